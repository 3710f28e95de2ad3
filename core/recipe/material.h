/* The maps that make one recipe into a material. */
#ifndef TN_MATERIAL_H
#define TN_MATERIAL_H

#include "core/recipe/recipe.h"

typedef struct {
    const char *name; /* translated */
    TnRecipe *recipe;
} TnMaterialMap;

/* TnMaterialMaps, which the array owns: colour, height, normal and occlusion, then for cell noise
 * the mortar mask and the cell ids. NULL if the recipe has no single height, as a pack has not. */
GPtrArray *tn_material_maps(const TnRecipe *recipe, GError **error);

#endif
