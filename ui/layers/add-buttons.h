/* The buttons that lay something on top of the recipe. */
#ifndef TN_ADD_BUTTONS_H
#define TN_ADD_BUTTONS_H

#include "ui/widgets.h"

/* Its menu has the materials, the ready-made layers and a plain noise. */
GtkWidget *tn_add_button_new(TnModel *model, const char *name);

GtkWidget *tn_add_material_button_new(TnModel *model);

#endif
