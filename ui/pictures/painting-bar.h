/* While the model is painting, the dialog shrinks to a bar in the screen's corner, and the lit
 * material lies on the canvas, where it follows the strokes. */
#ifndef TN_PAINTING_BAR_H
#define TN_PAINTING_BAR_H

#include "ui/widgets.h"

/* It is hidden until then, when it takes the place of `contents`. */
GtkWidget *tn_painting_bar_new(TnModel *model, GtkWindow *window, GtkWidget *contents);

#endif
