/* The list of the recipe's layers, top first, each with an eye and thumbnails of its noise and
 * mask. A group is one row, which unfolds. */
#ifndef TN_LAYER_LIST_H
#define TN_LAYER_LIST_H

#include "ui/widgets.h"

/* A GtkTreeView, in a scrolled `window`. A double click or F2 emits its "row-activated". */
GtkWidget *tn_layer_list_new(TnModel *model, GtkWidget **window);

#endif
