/* The Recipe Layers tab: the list of layers, and the buttons that add, arrange and view them. */
#ifndef TN_LAYER_PANEL_H
#define TN_LAYER_PANEL_H

#include "ui/widgets.h"

GtkWidget *tn_layer_panel_new(TnModel *model);

#endif
