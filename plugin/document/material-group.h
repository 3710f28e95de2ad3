/* Tells the maps in a material group from the user's own layers. */
#ifndef TN_MATERIAL_GROUP_H
#define TN_MATERIAL_GROUP_H

#include "core/recipe/recipe.h"
#include "plugin/host/gimp-calls.h"

typedef struct {
    TnOutput output; /* see tn_map_role() */
    TnItem layer;
    TnItems *above; /* the user's layers between it and the next map up, top first */
} TnGroupMap;

/* The output that names a map's place in a material. Cell colors stand where the color does. */
TnOutput tn_map_role(const TnRecipe *map_recipe);

/* Whether the layer carries that recipe, but for its output. */
bool tn_is_map_of_recipe(TnItem layer, const TnRecipe *group_recipe);

void tn_mark_map(TnItem layer, TnOutput role);

/* TnGroupMaps, bottom first. They lie directly in the group. A duplicate of one is the user's. */
GArray *tn_group_maps(TnItem group, const TnRecipe *group_recipe);

/* NULL if the group has none. */
const TnGroupMap *tn_group_map(const GArray *maps, TnOutput role);

/* Where they lie in the image. Refuses maps that do not lie on each other. */
bool tn_group_bounds(TnItem group, const GArray *maps, GeglRectangle *bounds, GError **error);

#endif
