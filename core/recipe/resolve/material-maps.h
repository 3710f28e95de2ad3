/* The maps that make one recipe into a material. */
#ifndef TN_MATERIAL_MAPS_H
#define TN_MATERIAL_MAPS_H

#include "core/recipe/recipe.h"
#include "core/surface/plan.h"

typedef struct {
    const char *name; /* translated */
    /* Never changes: color, height, normal, occlusion, mortar, cell-id, roughness, metallic,
     * emission or opacity. */
    const char *key;
    TnMap map;
    TnRecipe *recipe; /* gives this map alone */
} TnMaterialMap;

/* TnMaterialMaps, which the array owns: color, height, normal and occlusion; the mortar mask and
 * the cell ids, if there are cells; then roughness, metallic, emission and opacity, each if a layer
 * sets it. NULL if the recipe has no single height, as four noises have not. */
GPtrArray *tn_material_maps(const TnRecipe *recipe, GError **error);

/* The same, for a recipe that has been resolved. */
GPtrArray *tn_material_maps_of(const TnRecipe *recipe, const TnSettings *settings, GError **error);

/* Whether the settings can give every one of the maps to the destination. */
bool tn_material_check(const GPtrArray *maps, const TnSettings *settings, TnDestination destination,
                       GError **error);

/* Resolves and checks them. The settings and the maps of `options` then give all of them in one
 * pass, in the array's order. The rest of `options` is left as it is. */
TnSettings *tn_material_resolve(const GPtrArray *maps, TnDestination destination,
                                TnPlanOptions *options, GError **error);

#endif
