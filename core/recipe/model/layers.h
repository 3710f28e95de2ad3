/* The list of a recipe's layers, bottom first. A group comes just after the layers that it holds.
 * Signals follow their layers through every change. A call that refuses says why, and leaves the
 * recipe as it was. */
#ifndef TN_LAYERS_H
#define TN_LAYERS_H

#include "core/recipe/recipe.h"

/* With the layers inside groups. A plain recipe has one, which is named "base". */
int tn_recipe_n_layers(const TnRecipe *recipe);
/* Its path, as in "plaster/trowel", and the last name of that. */
const char *tn_recipe_layer_name(const TnRecipe *recipe, int layer);
const char *tn_recipe_layer_short_name(const TnRecipe *recipe, int layer);
/* -1 if there is none. */
int tn_recipe_find_layer(const TnRecipe *recipe, const char *name);
/* A number that stays with the layer, in copies of the recipe too, as it is moved or renamed. */
int tn_recipe_layer_id(const TnRecipe *recipe, int layer);
/* The lowest outside all groups that has a height. Those beneath it are helper layers. */
int tn_recipe_main_layer(const TnRecipe *recipe);

bool tn_recipe_layer_is_group(const TnRecipe *recipe, int layer);
/* How many layers a group holds, at any depth. */
int tn_recipe_inner_count(const TnRecipe *recipe, int layer);
/* How many groups lie round the layer, and the innermost of them or TN_WHOLE_RECIPE. */
int tn_recipe_layer_depth(const TnRecipe *recipe, int layer);
int tn_recipe_layer_group(const TnRecipe *recipe, int layer);
/* The next layer of the same group, upward or downward; or -1. */
int tn_recipe_layer_beside(const TnRecipe *recipe, int layer, bool upward);

/* Makes a plain recipe into the layer "base", with the same look. Four noises, flow vectors and
 * raw values cannot have layers. The calls that add layers do this first. */
bool tn_recipe_make_layered(TnRecipe *recipe, GError **error);

/* These return the index of the topmost new layer, or -1. A name that is taken gets a number. */
int tn_recipe_add_layer(TnRecipe *recipe, const char *name, GError **error); /* empty, on top */
/* With their dials. */
int tn_recipe_add_layers_of(TnRecipe *recipe, const TnRecipe *other, GError **error);
/* One group, which holds the layers and the dials of `material`. */
int tn_recipe_add_material(TnRecipe *recipe, const char *name, const TnRecipe *material,
                           GError **error);
/* The copy lies just above, and has the same pattern. */
int tn_recipe_duplicate_layer(TnRecipe *recipe, int layer, GError **error);

/* Keeps the picture. `name` is a short one. Capitals become small letters, and spaces become
 * hyphens. */
bool tn_recipe_rename_layer(TnRecipe *recipe, int layer, const char *name, GError **error);
/* The layer takes the place of `to`, which lies in the same group. A group takes its layers along.
 */
bool tn_recipe_move_layer(TnRecipe *recipe, int layer, int to, GError **error);
bool tn_recipe_delete_layer(TnRecipe *recipe, int layer, GError **error);

/* True if the resolved layer shows or stamps the artist's own pixels, which core/inputs binds. */
bool tn_layer_reads_picture(const TnLayer *layer);

typedef struct {
    TnSignal signal;
    char *text;  /* as a recipe says it */
    char *label; /* translated */
} TnSignalChoice;

/* Every signal that this key of the layer may hold, as TnSignalChoices that the array owns. None
 * and the inverted ones are left out. */
GPtrArray *tn_recipe_signal_choices(const TnRecipe *recipe, int layer, const TnSetting *setting);

#endif
