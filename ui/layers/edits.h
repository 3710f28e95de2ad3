/* Commands on the selected recipe layer. Each makes one undo step, or shows why it cannot. */
#ifndef TN_EDITS_H
#define TN_EDITS_H

#include "ui/model.h"

/* As tn_recipe_make_layered(), but a gray noise goes on to show the colors that it is given. */
bool tn_layers_begin(TnRecipe *recipe, GError **error);

/* `name` is that of a ready-made layer, or NULL for a fresh noise. */
void tn_layer_add(TnModel *model, const char *name);

/* The same for a copy of the recipe. Returns the topmost new layer, or -1. */
int tn_layer_add_to(TnRecipe *recipe, const char *name, GError **error);

void tn_layer_duplicate(TnModel *model);
void tn_layer_delete(TnModel *model);
void tn_layer_raise(TnModel *model);
void tn_layer_lower(TnModel *model);
void tn_layer_move(TnModel *model, int to);

/* Returns the error instead of showing it. */
bool tn_layer_rename(TnModel *model, const char *name, GError **error);

/* Shows or hides any layer, without selecting it. */
void tn_layer_toggle(TnModel *model, int layer);

#endif
