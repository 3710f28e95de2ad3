/* Tells the maps in a material's group from the user's own layers. */
#ifndef TN_MATERIAL_GROUP_H
#define TN_MATERIAL_GROUP_H

#include "core/recipe/recipe.h"
#include "plugin/host/gimp-calls.h"

typedef struct {
    TnOutput role; /* see tn_map_role() */
    TnItem layer;
    TnItems *above; /* the user's layers between it and the next map up, top first */
} TnGroupMap;

typedef struct {
    TnItem group;
    GArray *maps;        /* of TnGroupMap, bottom first. They lie directly in the group */
    TnItems *beneath;    /* the user's layers under every map */
    TnItems *duplicates; /* those of the user's layers that began as a map */
} TnMaterialGroup;

/* The output that names a map's place in a material. Cell colors stand where the color does. */
TnOutput tn_map_role(TnOutput output);

/* Which of its material's maps a layer is, whatever the user names it or renders into it. */
void tn_mark_map(TnItem layer, TnOutput role);

/* Whether the layer is a map of the material that it lies in, or a duplicate of one. */
bool tn_lies_as_map(TnItem layer);

TnMaterialGroup tn_material_group_read(TnItem group, const TnRecipe *recipe);
void tn_material_group_clear(TnMaterialGroup *material);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnMaterialGroup, tn_material_group_clear)

static inline const TnGroupMap *tn_group_map_at(const TnMaterialGroup *material, guint index)
{
    return &g_array_index(material->maps, TnGroupMap, index);
}

/* NULL if the group has none. */
const TnGroupMap *tn_group_map(const TnMaterialGroup *material, TnOutput role);

/* Where the maps lie in the image. Refuses maps that do not lie on each other. */
bool tn_group_bounds(const TnMaterialGroup *material, GeglRectangle *bounds, GError **error);

/* Whether the user's layer is a duplicate of a map, and hides all that is under it. */
bool tn_is_covering_duplicate(const TnMaterialGroup *material, TnItem layer);

/* Adds a sentence for each such layer over the map. */
void tn_note_covering_duplicates(const TnMaterialGroup *material, const TnGroupMap *map,
                                 GString *notes);

/* Notes on each of the user's layers which map it lies over, in case that map is deleted. */
void tn_mark_user_layers(const TnMaterialGroup *material);

/* Whether the layer lay over that map when it was last marked. */
bool tn_was_over(TnItem layer, TnOutput role);

#endif
