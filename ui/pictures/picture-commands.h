/* The commands that bring one of the artist's pictures into the recipe. Each asks which one, in a
 * window over `parent`, and makes one undo step. */
#ifndef TN_PICTURE_COMMANDS_H
#define TN_PICTURE_COMMANDS_H

#include "ui/widgets.h"

void tn_carve_picture(TnModel *model, GtkWidget *parent);
void tn_emboss_picture(TnModel *model, GtkWidget *parent);
void tn_scatter_picture(TnModel *model, GtkWidget *parent);

/* For the selected layer. */
void tn_choose_stamp(TnModel *model, GtkWidget *parent);

/* Starts a material from the active layer, and asks only if that will not do. */
void tn_start_from_picture(TnModel *model, GtkWidget *parent);

/* Adds the line of a table that shows the selected layer's stamp, if that is a picture. */
void tn_stamp_row_add(GtkWidget *table, TnModel *model);

/* Two buttons, which take the selected layer's gradient from a picture or a palette. */
GtkWidget *tn_gradient_sources_new(TnModel *model);

#endif
