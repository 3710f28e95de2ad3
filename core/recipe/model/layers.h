/* The list of a recipe's layers, bottom first. Signals follow their layers through every change. A
 * call that refuses says why, and leaves the recipe as it was. */
#ifndef TN_LAYERS_H
#define TN_LAYERS_H

#include "core/recipe/recipe.h"

/* 0 for a plain recipe, whose one layer is reached as TN_WHOLE_RECIPE. */
int tn_recipe_layer_count(const TnRecipe *recipe);
const char *tn_recipe_layer_name(const TnRecipe *recipe, int layer);
/* -1 if there is none. */
int tn_recipe_find_layer(const TnRecipe *recipe, const char *name);

/* Makes a plain recipe into the layer "base", with the same look. Four noises, flow vectors and
 * raw values cannot have layers. The calls that add layers do this first. */
bool tn_recipe_make_layered(TnRecipe *recipe, GError **error);

/* These return the index of the topmost new layer, or -1. A name that is taken gets a number. */
int tn_recipe_add_layer(TnRecipe *recipe, const char *name, GError **error); /* empty, on top */
int tn_recipe_add_layers_of(TnRecipe *recipe, const TnRecipe *other, GError **error);
/* The copy lies just above, and has the same pattern. */
int tn_recipe_duplicate_layer(TnRecipe *recipe, int layer, GError **error);

/* Keeps the picture. Capitals become small letters, and spaces become hyphens. */
bool tn_recipe_rename_layer(TnRecipe *recipe, int layer, const char *name, GError **error);
/* `to` is the layer's index afterwards. */
bool tn_recipe_move_layer(TnRecipe *recipe, int layer, int to, GError **error);
bool tn_recipe_delete_layer(TnRecipe *recipe, int layer, GError **error);

/* True if the resolved layer shows the artist's own pixels. A front end then looks them up by the
 * layer's `picture`, and sets its noise's `input`. */
bool tn_layer_is_input(const TnLayer *layer);

typedef struct {
    TnSignal signal;
    char *text;  /* as a recipe says it */
    char *label; /* translated */
} TnSignalChoice;

/* Every signal that this key of the layer may hold, as TnSignalChoices that the array owns. None
 * and the inverted ones are left out. */
GPtrArray *tn_recipe_signal_choices(const TnRecipe *recipe, int layer, const TnSetting *setting);

#endif
