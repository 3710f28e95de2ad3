/* The menus that give a recipe an input. Each picks one of the image's channels or layers, or makes
 * a channel, and has a layer of the recipe read it. */
#ifndef TN_INPUT_MENUS_H
#define TN_INPUT_MENUS_H

#include "ui/widgets.h"

/* The name of the ready-made layer that reads a painting. */
#define TN_PAINTED_LAYER "painted"

/* Fills a menu with the paintings, each of which adds that layer on top. */
void tn_painted_layer_menu_fill(GtkWidget *menu, TnModel *model);

/* A button that makes a painting the mask of the selected layer. */
GtkWidget *tn_mask_painter_new(TnModel *model);

/* Adds the line of a table that says which painting the selected layer reads, if it reads one. */
void tn_painting_row_add(GtkWidget *table, TnModel *model);

#endif
