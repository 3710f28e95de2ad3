/* The layers that carve a picture, scatter it, or make a material of it. Work on a copy: a call
 * that refuses may have changed it. Those that return a layer give the one to select, or -1. */
#ifndef TN_PICTURE_LAYERS_H
#define TN_PICTURE_LAYERS_H

#include "core/editing/picture-colors.h"
#include "core/recipe/recipe.h"

/* Cuts the picture's outline into the surface, or with `raised` lifts it out, with dials for depth,
 * bevel and profile. Heights end at 0 and 1, so what is there becomes a group that leaves room,
 * unless it is one already. `recipe` is replaced. */
int tn_add_carving(TnRecipe **recipe, const char *picture, TnOutline outline, bool raised,
                   GError **error);

/* Strews the picture over the surface, with dials for size and amount. Without its `own_colors`, it
 * gets a dial for its color. */
int tn_add_scattering(TnRecipe *recipe, const char *picture, bool own_colors, GError **error);

/* Makes the picture the layer's stamp. */
bool tn_set_picture_stamp(TnRecipe *recipe, int layer, const char *picture, bool own_colors,
                          GError **error);

/* A new recipe, of the picture made seamless and a height from its lightness. */
TnRecipe *tn_recipe_of_photograph(const char *picture, GError **error);

/* The picture that a layer reads or would read. */
char *tn_picture_of_layer(const TnRecipe *recipe, int layer);

#endif
