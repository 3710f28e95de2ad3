/* Adds ready-made layers, materials and masks to a recipe. Work on a copy: a call that refuses may
 * have changed it. Those that return a layer give the one to select, or -1. */
#ifndef TN_LAYER_EDITS_H
#define TN_LAYER_EDITS_H

#include "core/recipe/presets/presets.h"

/* As tn_recipe_make_layered(), but a gray noise goes on to show the colors that it is given. */
bool tn_layers_begin(TnRecipe *recipe, GError **error);

#define TN_FRESH_SHAPE "shape"

/* `name` is that of a ready-made layer, TN_FRESH_SHAPE, or NULL for a fresh noise. */
int tn_add_ready_layer(TnRecipe *recipe, const char *name, GError **error);

/* A preset as a group on top, where it covers all. */
int tn_add_material(TnRecipe *recipe, const TnPreset *preset, GError **error);

/* A layer with these pairs, just beneath `layer` and in its group. The name may get a number.
 * `recipe` is replaced. */
int tn_add_beneath(TnRecipe **recipe, int layer, const char *name, const char *pairs,
                   GError **error);

/* How high a group lies, from 0 to 1. At 1 it covers all; lower, it shows where it is the higher.
 */
double tn_material_level(const TnRecipe *recipe, int group);
bool tn_material_set_level(TnRecipe *recipe, int group, double level, GError **error);

/* Multiplies the layer's mask by a preset's height, through a disabled group beneath it. That takes
 * the place of one that was picked before. */
int tn_mask_by_preset(TnRecipe **recipe, int layer, const TnPreset *preset, bool inverted,
                      GError **error);

/* That group, or -1. */
int tn_mask_group(const TnRecipe *recipe, int layer);

/* Deletes the group that masks it too, if no other layer reads that. */
int tn_delete_layer(TnRecipe *recipe, int layer, GError **error);

/* True if it paints with its picture's colors. */
bool tn_layer_has_own_colors(const TnRecipe *recipe, int layer);

/* True if it changes no map itself, and is only read by others. */
bool tn_layer_is_helper(const TnRecipe *recipe, int layer);

/* The layer that has this id now, or -1. */
int tn_layer_with_id(const TnRecipe *recipe, int id);

#endif
