/* Chooses what the middle of the dialog edits: the dials, a layer, or one of four noises. */
#ifndef TN_LAYER_CHOOSER_H
#define TN_LAYER_CHOOSER_H

#include "ui/widgets.h"

/* It is hidden while there is only one noise. */
GtkWidget *tn_layer_chooser_new(TnModel *model);

#endif
