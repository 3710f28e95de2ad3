/* The setters of recipe.h and dials.h, as steps of a larger change that tn_links_settle() ends.
 * Private to core/recipe. */
#ifndef TN_ACCESS_H
#define TN_ACCESS_H

#include "core/recipe/model/store.h"

bool tn_put_text(TnRecipe *recipe, int layer, const TnSetting *setting, const char *text,
                 GError **error);
bool tn_put_dial(TnRecipe *recipe, int group, const char *name, const char *text, GError **error);

/* Reads a number from 0 to 1, or a color. */
bool tn_dial_read(const char *text, TnDial *dial);
void tn_dial_remove(TnRecipe *recipe, int group, int index);

#endif
