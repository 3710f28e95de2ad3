/* The maps that make one recipe into a material. */
#ifndef TN_MATERIAL_H
#define TN_MATERIAL_H

#include "core/recipe/recipe.h"
#include "core/surface/plan.h"

typedef struct {
    const char *name; /* translated */
    /* Never changes: color, height, normal, occlusion, mortar, cell-id, roughness, metallic or
     * emission. */
    const char *key;
    TnMap map;
    TnRecipe *recipe; /* gives this map alone */
} TnMaterialMap;

/* TnMaterialMaps, which the array owns: color, height, normal and occlusion; the mortar mask and
 * the cell ids, if there are cells; then roughness, metallic and emission, each if a layer sets
 * it. NULL if the recipe has no single height, as four noises have not. */
GPtrArray *tn_material_maps(const TnRecipe *recipe, GError **error);

/* Resolves every map for the destination. `settings` and the maps of `options` then give all of
 * them in one pass, in the array's order. The rest of `options` is left as it is. */
bool tn_material_resolve(const GPtrArray *maps, TnDestination destination, TnSettings *settings,
                         TnPlanOptions *options, GError **error);

#endif
