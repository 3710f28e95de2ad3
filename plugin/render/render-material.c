#include "plugin/render/render-material.h"

#include "core/recipe/resolve/material-maps.h"
#include "plugin/document/duplicates.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/material-group.h"
#include "plugin/document/parasites.h"
#include "plugin/host/progress.h"
#include "plugin/render/render-drawable.h"

#include <glib/gi18n-lib.h>

typedef struct {
    TnItem layer;
    TnOutput role;
    bool is_new;
    bool was_deleted; /* so the user's layers over it may have been left behind */
} MapLayer;

/* One material, on its way into the image. */
typedef struct {
    const TnRenderOptions *options;
    const TnRecipe *recipe;
    const TnMaterialGroup *present;
    GeglRectangle bounds;
    TnTransaction *transaction;
    GArray *layers; /* of MapLayer, in the recipe's order */
    GString *notes;
} Build;

static bool has_role(const GPtrArray *maps, TnOutput role)
{
    for (guint i = 0; maps && i < maps->len; i++) {
        if (tn_map_role(((const TnMaterialMap *)maps->pdata[i])->map.output) == role)
            return true;
    }
    return false;
}

/* Gives each of the recipe's maps its present layer, or a new one. */
static void add_maps(Build *build, const GPtrArray *maps, const GPtrArray *old_maps)
{
    for (guint i = 0; i < maps->len; i++) {
        const TnMaterialMap *map = maps->pdata[i];
        MapLayer layer = {.role = tn_map_role(map->map.output)};
        const TnGroupMap *old = tn_group_map(build->present, layer.role);
        layer.is_new = !old;
        layer.was_deleted = !old && has_role(old_maps, layer.role);
        layer.layer =
            old ? old->layer : tn_layer_new(build->options->image, map->name, &build->bounds);
        tn_transaction_add(build->transaction, layer.layer, old ? TN_TARGET_OLD : TN_TARGET_NEW, 0,
                           map->recipe);
        g_array_append_val(build->layers, layer);
    }
}

static bool needs_cells(TnOutput role)
{
    return tn_map_kind(role)->needs & TN_NEEDS_CELLS;
}

/* A map that the recipe no longer has is rendered all the same if it can be, as a plain roughness
 * or a black emission. Else it is left, for the user may have worked on it. */
static void add_spare_maps(Build *build, const GPtrArray *maps)
{
    for (guint i = 0; i < build->present->maps->len; i++) {
        const TnGroupMap *map = tn_group_map_at(build->present, i);
        if (has_role(maps, map->role))
            continue;
        g_autoptr(TnRecipe) own = tn_recipe_copy(build->recipe);
        tn_recipe_set(own, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT), map->role, NULL);
        if (needs_cells(map->role)) {
            g_autofree char *name = gimp_item_get_name(map->layer);
            tn_add_sentence(build->notes,
                            _("The recipe has no cells now, so \"%s\" was left as it was."), name);
        } else if (build->layers->len < TN_MAX_MAPS) {
            tn_transaction_add(build->transaction, map->layer, TN_TARGET_OLD, 0, own);
        }
        MapLayer layer = {.layer = map->layer, .role = map->role};
        g_array_append_val(build->layers, layer);
    }
}

/* Whether it is a map, or is known to belong to one that is still there. */
static bool is_spoken_for(const Build *build, TnItem layer)
{
    for (guint i = 0; i < build->layers->len; i++) {
        const MapLayer *map = &g_array_index(build->layers, MapLayer, i);
        if (map->layer == layer || (!map->is_new && tn_was_over(layer, map->role)))
            return true;
    }
    return false;
}

/* From `position` down past the user's layers that the deleted map has left behind. */
static int pass_orphans(const Build *build, TnItem group, int position, const MapLayer *map)
{
    g_autoptr(TnItems) children = tn_item_children(group);
    for (; position < (int)children->len; position++) {
        TnItem layer = tn_item_at(children, position);
        if (is_spoken_for(build, layer))
            break;
        if (tn_was_over(layer, map->role))
            continue;
        g_autofree char *name = gimp_item_get_name(layer);
        g_autofree char *map_name = gimp_item_get_name(map->layer);
        tn_add_sentence(
            build->notes,
            _("\"%s\" lies over the new \"%s\". Drag it lower if it is for another map."), name,
            map_name);
    }
    return position;
}

/* Each new layer goes right under the map before it, so the user's layers keep their maps. */
static void insert_maps(const Build *build, TnItem group)
{
    TnImage image = build->options->image;
    int position = 0;
    for (guint i = 0; i < build->layers->len; i++) {
        const MapLayer *map = &g_array_index(build->layers, MapLayer, i);
        tn_mark_map(map->layer, map->role);
        if (map->was_deleted)
            position = pass_orphans(build, group, position, map);
        if (map->is_new)
            gimp_image_insert_layer(image, map->layer, group, position);
        position = gimp_image_get_item_position(image, map->layer) + 1;
    }
}

static void settle_user_layers(const Build *build, TnItem group)
{
    const TnItems *duplicates = build->present->duplicates;
    for (guint i = 0; i < duplicates->len; i++)
        tn_disown_duplicate(tn_item_at(duplicates, i));
    g_auto(TnMaterialGroup) material = tn_material_group_read(group, build->recipe);
    tn_mark_user_layers(&material);
    for (guint i = 0; i < material.maps->len; i++)
        tn_note_covering_duplicates(&material, tn_group_map_at(&material, i), build->notes);
}

/* Returns the group, which is made if there is none; or TN_NONE. */
static TnItem commit(const Build *build, GError **error)
{
    TnImage image = build->options->image;
    TnItem group = build->present->group;
    g_autoptr(TnItems) active = tn_image_active_items(image);
    tn_transaction_begin_commit(build->transaction);
    if (group == TN_NONE) {
        group = gimp_group_layer_new(image, _("Material"));
        tn_attach_recipe(image, group, build->recipe);
        tn_insert_above_active(image, group);
        g_array_append_vals(g_array_set_size(active, 0), &group, 1);
    } else {
        tn_attach_recipe(image, group, build->recipe);
    }
    insert_maps(build, group);
    if (build->present->group != TN_NONE)
        settle_user_layers(build, group);
    tn_image_set_active_items(image, active);
    bool done = tn_transaction_end_commit(build->transaction, group, build->notes->str, error);
    return done ? group : TN_NONE;
}

static bool has_paint_on_data(const TnAudit *audit, const void *group)
{
    const TnMaterialGroup *material = group;
    for (guint i = 0; i < material->maps->len; i++) {
        const TnGroupMap *map = tn_group_map_at(material, i);
        if (!tn_map_kind(map->role)->is_color &&
            (map->above->len > 0 || tn_audit_edits(audit, map->layer)->kind == TN_EDITS_STROKES))
            return true;
    }
    return false;
}

/* `old` is NULL for a new material. */
static TnItem render(const TnRenderOptions *options, TnItem group, const TnRecipe *old,
                     const TnRecipe *recipe, GError **error)
{
    g_auto(TnMaterialGroup) present = tn_material_group_read(group, old);
    g_autoptr(GPtrArray) maps = tn_material_maps(recipe, error);
    GeglRectangle bounds = tn_canvas_bounds(options->image);
    if (!maps || (old && !tn_group_bounds(&present, &bounds, error)))
        return TN_NONE;

    g_auto(TnAudit) audit = tn_audit_new(old, group, 0);
    for (guint i = 0; i < present.maps->len; i++) {
        const TnGroupMap *map = tn_group_map_at(&present, i);
        if (has_role(maps, map->role) || !needs_cells(map->role))
            tn_audit_add(&audit, map->layer, map->role, 0);
    }

    g_autoptr(TnTransaction) transaction = tn_transaction_new(options);
    g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(MapLayer));
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GPtrArray) old_maps = old ? tn_material_maps(old, NULL) : NULL;
    Build build = {options, recipe, &present, bounds, transaction, layers, notes};
    if (old)
        tn_transaction_keep_edits(transaction, &audit, has_paint_on_data, &present);
    add_maps(&build, maps, old_maps);
    add_spare_maps(&build, maps);
    return tn_transaction_paint(transaction, NULL, error) ? commit(&build, error) : TN_NONE;
}

TnItem tn_render_material(const TnRenderOptions *options, const TnRecipe *recipe, GError **error)
{
    return render(options, TN_NONE, NULL, recipe, error);
}

bool tn_update_material(const TnRenderOptions *options, TnItem group, const TnRecipe *old,
                        const TnRecipe *recipe, GError **error)
{
    return render(options, group, old, recipe, error) != TN_NONE;
}
