/* Keeps the values that follow dials in step with them. Private to core/recipe. */
#ifndef TN_LINKS_H
#define TN_LINKS_H

#include "core/recipe/model/store.h"
#include "core/recipe/syntax/formula.h"

/* The dials of a group, or of TN_WHOLE_RECIPE. */
TnDialScope tn_scope_of_group(const TnRecipe *recipe, int group);
/* Those that a section's setting can follow. */
TnDialScope tn_scope_of_setting(const TnRecipe *recipe, int section, const TnSetting *setting);

/* Its index among the group's dials, or -1. */
int tn_dial_find(const TnRecipe *recipe, int group, const char *name);

/* Renames the dial in every formula that follows it. With no new name, its value is written in. */
void tn_links_rewrite(TnRecipe *recipe, int group, int dial, const char *new_name);

/* Ends a change to the recipe: works out every formula, checks what no single value can show, and
 * removes the dials that nothing follows. If it refuses, `line` gets the line at fault or 0, and
 * the recipe is of no more use. */
bool tn_links_settle(TnRecipe *recipe, int *line, GError **error);

/* Ends a change that was tried on a copy, and makes it the recipe's. */
bool tn_recipe_commit(TnRecipe *recipe, TnRecipe *changed, GError **error);

#endif
