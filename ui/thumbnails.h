/* Renders small pictures of recipes, one after another, off the main thread. */
#ifndef TN_THUMBNAILS_H
#define TN_THUMBNAILS_H

#include "ui/preview/picture.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct TnThumbnails TnThumbnails;

/* Runs on the main thread. `index` is what tn_thumbnails_add() was given. */
typedef void (*TnThumbnailReady)(int index, GdkPixbuf *thumbnail, void *data);

TnThumbnails *tn_thumbnails_new(int side, TnThumbnailReady ready, void *data);

/* Shows the middle square of the tile. A recipe that does not resolve gets no thumbnail. `show` is
 * a TnShow. */
void tn_thumbnails_add(TnThumbnails *thumbnails, int index, const TnRecipe *recipe,
                       TnDestination destination, const TnFrame *tile, int show);

/* Forgets all that has not arrived. */
void tn_thumbnails_cancel(TnThumbnails *thumbnails);

/* Cancels, and does not wait. */
void tn_thumbnails_free(TnThumbnails *thumbnails);

/* Stands in until the thumbnail arrives. */
GdkPixbuf *tn_thumbnail_blank(int side);

#endif
