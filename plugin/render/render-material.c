#include "plugin/render/render-material.h"

#include "core/recipe/resolve/material-maps.h"
#include "plugin/document/material-group.h"
#include "plugin/document/parasites.h"
#include "plugin/host/progress.h"
#include "plugin/render/render-drawable.h"

#include <glib/gi18n-lib.h>

typedef struct {
    TnItem layer;
    TnOutput role;
    bool is_new;
} MapLayer;

/* Gives each of the recipe's maps its layer from `present`, or a new one. */
static void add_maps(TnChange *change, TnImage image, const GPtrArray *maps, const GArray *present,
                     const GeglRectangle *bounds, GArray *layers)
{
    for (guint i = 0; i < maps->len; i++) {
        const TnMaterialMap *map = maps->pdata[i];
        MapLayer layer = {.role = tn_map_role(map->recipe)};
        const TnGroupMap *old = tn_group_map(present, layer.role);
        layer.is_new = !old;
        layer.layer =
            old ? old->layer : tn_layer_new(image, map->name, bounds->width, bounds->height);
        if (layer.is_new)
            gimp_layer_set_offsets(layer.layer, bounds->x, bounds->y);
        tn_change_add(change, layer.layer, old ? TN_TARGET_OLD : TN_TARGET_NEW, 0, map->recipe);
        g_array_append_val(layers, layer);
    }
}

static bool is_listed(const GArray *layers, TnItem layer)
{
    for (guint i = 0; i < layers->len; i++) {
        if (g_array_index(layers, MapLayer, i).layer == layer)
            return true;
    }
    return false;
}

/* A map that the recipe no longer has is rendered all the same if it can be, as a plain roughness
 * or a black emission. Else it is left, for the user may have worked on it. */
static void add_spare_maps(TnChange *change, const TnRecipe *recipe, const GArray *present,
                           GArray *layers, GString *notes)
{
    for (guint i = 0; i < present->len; i++) {
        const TnGroupMap *map = &g_array_index(present, TnGroupMap, i);
        if (is_listed(layers, map->layer))
            continue;
        g_autoptr(TnRecipe) own = tn_recipe_copy(recipe);
        tn_recipe_set(own, TN_WHOLE_RECIPE, tn_setting_find("output"), map->output, NULL);
        if (tn_map_kind(map->output)->needs & TN_NEEDS_CELLS) {
            g_autofree char *name = gimp_item_get_name(map->layer);
            tn_add_sentence(notes, _("The recipe has no cells now, so \"%s\" was left as it was."),
                            name);
        } else if (layers->len < TN_MAX_MAPS) {
            tn_change_add(change, map->layer, TN_TARGET_OLD, 0, own);
        }
        MapLayer layer = {map->layer, map->output, false};
        g_array_append_val(layers, layer);
    }
}

/* Each new layer goes right under the map before it, so the user's layers keep their maps. */
static void insert_maps(TnImage image, TnItem group, const GArray *layers)
{
    int position = 0;
    for (guint i = 0; i < layers->len; i++) {
        const MapLayer *map = &g_array_index(layers, MapLayer, i);
        if (map->is_new)
            gimp_image_insert_layer(image, map->layer, group, position);
        tn_mark_map(map->layer, map->role);
        position = gimp_image_get_item_position(image, map->layer) + 1;
    }
}

/* Makes the group if it is TN_NONE. */
static bool render(const TnOrder *order, TnItem *group, const GArray *present,
                   const GeglRectangle *bounds, const TnRecipe *recipe, GError **error)
{
    TnImage image = order->image;
    g_autoptr(GPtrArray) maps = tn_material_maps(recipe, error);
    if (!maps)
        return false;
    g_autoptr(TnChange) change = tn_change_new(order);
    g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(MapLayer));
    g_autoptr(GString) notes = g_string_new(NULL);
    add_maps(change, image, maps, present, bounds, layers);
    add_spare_maps(change, recipe, present, layers, notes);
    if (!tn_change_paint(change, NULL, error))
        return false;

    g_autoptr(TnItems) active = tn_image_active_items(image);
    tn_change_begin_commit(change);
    if (*group == TN_NONE) {
        *group = gimp_group_layer_new(image, _("Material"));
        tn_insert_above_active(image, *group);
        g_array_append_vals(g_array_set_size(active, 0), group, 1);
    }
    tn_attach_recipe(*group, recipe);
    insert_maps(image, *group, layers);
    tn_image_set_active_items(image, active);
    if (!tn_change_end_commit(change, error))
        return false;
    tn_tell(notes);
    return true;
}

TnItem tn_render_material(const TnOrder *order, const TnRecipe *recipe, GError **error)
{
    TnItem group = TN_NONE;
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(TnGroupMap));
    GeglRectangle bounds = {0, 0, gimp_image_get_width(order->image),
                            gimp_image_get_height(order->image)};
    return render(order, &group, none, &bounds, recipe, error) ? group : TN_NONE;
}

bool tn_update_material(const TnOrder *order, TnItem group, const TnRecipe *old,
                        const TnRecipe *recipe, GError **error)
{
    g_autoptr(GArray) present = tn_group_maps(group, old);
    GeglRectangle bounds;
    return tn_group_bounds(group, present, &bounds, error) &&
           render(order, &group, present, &bounds, recipe, error);
}
