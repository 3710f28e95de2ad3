/* Thumbnails of recipes as GdkPixbufs, for lists and buttons. They are rendered in the background.
 */
#ifndef TN_THUMBNAILS_H
#define TN_THUMBNAILS_H

#include "core/noise/noise.h"
#include "core/preview/scene/framebuffer.h"
#include "core/preview/view-request.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct TnThumbnails TnThumbnails;

/* Runs on the main thread. `index` is what tn_thumbnails_add() was given. */
typedef void (*TnThumbnailReady)(int index, GdkPixbuf *thumbnail, void *data);

/* `side` is in the units of widget sizes, and the pixbufs in device pixels. Show them with
 * tn_image_set_thumbnail() or tn_cell_show_thumbnails(). */
TnThumbnails *tn_thumbnails_new(int side, TnThumbnailReady ready, void *data);

/* Asks for the middle square of the tile, in any flat view. It takes the place of a waiting one
 * with the same index. The recipe is copied, and no more is done before its turn; if it does not
 * resolve then, it gets no thumbnail. */
void tn_thumbnails_add(TnThumbnails *thumbnails, int index, const TnViewRequest *view_request,
                       const TnFrame *tile);

/* Makes this one the next, if it is still waiting. */
void tn_thumbnails_hurry(TnThumbnails *thumbnails, int index);

/* Forgets all that has not arrived. */
void tn_thumbnails_cancel(TnThumbnails *thumbnails);

/* Cancels, and does not wait. */
void tn_thumbnails_free(TnThumbnails *thumbnails);

/* With no alpha: holes are gray. */
GdkPixbuf *tn_pixbuf_of_framebuffer(const TnFramebuffer *framebuffer);

/* A placeholder, until the thumbnail arrives. */
GdkPixbuf *tn_thumbnail_blank(int side);

#endif
