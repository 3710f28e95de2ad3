/* A window that offers the image's layers, or GIMP's brushes or palettes, as a grid of thumbnails.
 */
#ifndef TN_PICTURE_CHOOSER_H
#define TN_PICTURE_CHOOSER_H

#include "ui/widgets.h"

/* Gives up with an error, which is shown. */
typedef bool (*TnPictureUse)(TnModel *model, const TnInputCandidate *candidate, GError **error);

typedef struct {
    const char *title, *hint; /* translated */
    unsigned kinds;           /* a sum of TnInputKinds */
    TnPictureUse use;
} TnPictureQuestion;

/* Asks until `use` takes one, or the user cancels. `parent` may be an item of a menu. */
void tn_choose_picture(GtkWidget *parent, TnModel *model, const TnPictureQuestion *question);

#endif
