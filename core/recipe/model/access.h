/* What the parser needs of access.c, beside the getters and setters in recipe.h. */
#ifndef TN_ACCESS_H
#define TN_ACCESS_H

#include "core/recipe/model/store.h"

/* As tn_recipe_set_text(), with messages that name the key. */
bool tn_recipe_set_typed(TnRecipe *recipe, int layer, const TnSetting *setting, const char *value,
                         GError **error);

#endif
