/* Keeps the recipe of a cancelled dialog in GIMP's profile, and offers it at the next opening. */
#ifndef TN_RECOVERY_H
#define TN_RECOVERY_H

#include "ui/widgets.h"

/* Saves the model's recipe, if the user has changed it from `initial`. */
void tn_recovery_save(const TnModel *model, const TnRecipe *initial);

void tn_recovery_discard(void);

/* Adds a bar with Restore and Discard to the column, if a recipe was saved. */
void tn_recovery_bar_add(GtkWidget *column, TnModel *model);

#endif
