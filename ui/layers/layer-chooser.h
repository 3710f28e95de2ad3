/* The drop-down lists that choose which layer, or which of four noises, the settings edit. */
#ifndef TN_LAYER_CHOOSER_H
#define TN_LAYER_CHOOSER_H

#include "ui/widgets.h"

/* It is hidden while there is only one noise. */
GtkWidget *tn_layer_chooser_new(TnModel *model);

#endif
