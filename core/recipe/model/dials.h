/* Dials: named controls of a recipe, each of which moves many settings. A setting follows one
 * through a formula such as "wear(0,0.8,1)", which is set as its text. A dial lasts for as long as
 * something follows it.
 *
 * `group` is the index of the group that has the dial, or TN_WHOLE_RECIPE. A call that refuses
 * leaves the recipe as it was. */
#ifndef TN_DIALS_H
#define TN_DIALS_H

#include "core/recipe/recipe.h"

enum { TN_MAX_DIALS = 32 }; /* of the recipe itself, and of each group */

typedef struct {
    char name[TN_MAX_LAYER_NAME + 1];
    bool is_color;
    double position; /* from 0 to 1, if it is a number */
    uint8_t rgb[3];  /* sRGB, if it is a color */
} TnDial;

/* In the order in which they were made. What it gives lasts until the recipe changes. */
int tn_recipe_dial_count(const TnRecipe *recipe, int group);
const TnDial *tn_recipe_dial(const TnRecipe *recipe, int group, int index);

/* Its value as a recipe says it: "0.5" or "#935139". */
char *tn_dial_to_text(const TnDial *dial);

/* `value` is such a text, or a formula. "none" removes the dial, and what followed it keeps its
 * present value. */
bool tn_recipe_set_dial(TnRecipe *recipe, int group, const char *name, const char *value,
                        GError **error);

/* Capitals become small letters, and spaces become hyphens. */
bool tn_recipe_rename_dial(TnRecipe *recipe, int group, const char *name, const char *new_name,
                           GError **error);

/* The formula that a setting has, or NULL if it follows no dial. */
const char *tn_recipe_formula(const TnRecipe *recipe, int layer, const TnSetting *setting);

/* Whether a setting is of a kind that can follow a dial, and the `group` whose dials it follows. */
bool tn_setting_can_follow(const TnSetting *setting);
int tn_recipe_dial_group(const TnRecipe *recipe, int layer, const TnSetting *setting);

/* Makes or sets a dial of that group, and gives the setting a formula that follows it. */
bool tn_recipe_follow_dial(TnRecipe *recipe, int layer, const TnSetting *setting, const char *name,
                           const char *value, const char *formula, GError **error);

#endif
