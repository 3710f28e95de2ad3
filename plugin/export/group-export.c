#include "plugin/export/group-export.h"

#include "core/recipe/resolve/material-maps.h"
#include "plugin/document/checks.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/render-record.h"
#include "plugin/host/progress.h"
#include "plugin/pixels/tile-hashes.h"

#include <glib/gi18n-lib.h>

static bool check_maps(const TnGroupExport *export, GError **error)
{
    g_autoptr(GPtrArray) wanted = tn_material_maps(export->owner.recipe, error);
    for (guint i = 0; wanted && i < wanted->len; i++) {
        const TnMaterialMap *map = wanted->pdata[i];
        TnOutput role = tn_map_role(map->map.output);
        /* Few targets take the mortar and the cell ids, and users delete them. */
        if (!(tn_map_kind(role)->needs & TN_NEEDS_CELLS) && !tn_group_map(&export->group, role)) {
            g_autofree char *name = gimp_item_get_name(export->owner.item);
            return tn_refuse(error,
                             _("The group \"%s\" has lost its map \"%s\". Put it back directly in "
                               "the group, or use Filters > Render > Noise > Update Tileable Noise "
                               "to render it again."),
                             name, map->name);
        }
    }
    return wanted != NULL;
}

static bool check_group(TnItem group, GError **error)
{
    g_autofree char *name = gimp_item_get_name(group);
    if (tn_applied_mask(group) != TN_NONE)
        return tn_refuse(error,
                         _("The group \"%s\" has a mask, which a material's files cannot hold. "
                           "Disable or delete the mask."),
                         name);
    return !tn_has_live_filters(group) ||
           tn_refuse(error,
                     _("The group \"%s\" has a filter, which cannot suit all of its maps. Hide or "
                       "delete it, and put it on the map that it is meant for."),
                     name);
}

static bool check_normals_uncovered(const TnGroupExport *export, GError **error)
{
    const TnGroupMap *normal = tn_group_map(&export->group, TN_OUTPUT_NORMAL);
    for (guint i = 0; i < normal->above->len; i++) {
        if (!tn_is_covering_duplicate(&export->group, tn_item_at(normal->above, i)))
            continue;
        g_autofree char *name = gimp_item_get_name(tn_item_at(normal->above, i));
        return tn_refuse(error,
                         _("The copy \"%s\" covers the normals, so they would not follow the "
                           "height. Hide it, or give it a layer mask to export it all the same."),
                         name);
    }
    return true;
}

/* A material that the user has masked is paint. Without a mask it has only strayed in. */
static TnItems *list_left_out(const TnGroupExport *export)
{
    TnItems *left_out = tn_inputs_of(export->image, export->owner.recipe);
    g_autoptr(TnItems) layers = tn_item_children(export->owner.item);
    for (guint i = 0; i < layers->len; i++) {
        TnItem layer = tn_item_at(layers, i);
        if (tn_is_material_group(layer) && tn_is_plain_layer(layer))
            g_array_append_val(left_out, layer);
    }
    return left_out;
}

/* Strokes on the emission map glow, even if no layer of the recipe does any more. */
static bool has_painted_glow(const TnGroupExport *export)
{
    const TnGroupMap *emission = tn_group_map(&export->group, TN_OUTPUT_EMISSION);
    if (!emission)
        return false;
    g_autoptr(TnItems) paint = tn_paint_over(export, emission);
    g_auto(TnRenderRecord) record = tn_render_record_of(emission->layer);
    g_autoptr(GArray) hashes = tn_tile_hashes_of(emission->layer);
    return paint->len > 0 || (record.hashes && !tn_tile_hashes_equal(hashes, record.hashes));
}

bool tn_group_export_open(TnImage image, TnItem drawable, TnGroupExport *export, GError **error)
{
    *export = (TnGroupExport){.image = image};
    g_autoptr(TnSettings) settings = NULL;
    if (!(drawable == TN_NONE ? tn_check_image(image, error)
                              : tn_check_drawable(image, drawable, error)) ||
        !tn_check_anchored(image, error) ||
        !tn_find_material(image, drawable, &export->owner, error) ||
        !(settings = tn_recipe_resolve(export->owner.recipe, (TnDestination){0}, error)))
        return false;
    if (gimp_image_get_base_type(image) != GIMP_RGB)
        return tn_refuse(error, _("The image has been made grayscale, so its material has lost "
                                  "its colors and normals. Undo that, or choose Image > Mode > RGB "
                                  "and then Update Tileable Noise."));

    export->group = tn_material_group_read(export->owner.item, export->owner.recipe);
    export->left_out = list_left_out(export);
    if (!check_maps(export, error) || !tn_group_bounds(&export->group, &export->bounds, error) ||
        !check_group(export->owner.item, error) || !check_normals_uncovered(export, error))
        return false;
    export->source =
        (TnMaterialSource){export->owner.recipe, export->bounds.width, export->bounds.height,
                           tn_material_glows(settings) || has_painted_glow(export)};
    return true;
}

void tn_group_export_clear(TnGroupExport *export)
{
    tn_recipe_owner_clear(&export->owner);
    tn_material_group_clear(&export->group);
    g_clear_pointer(&export->left_out, g_array_unref);
}

TnItems *tn_paint_over(const TnGroupExport *export, const TnGroupMap *map)
{
    TnItems *paint = tn_items_new();
    for (guint i = 0; i < map->above->len; i++) {
        TnItem layer = tn_item_at(map->above, i);
        if (gimp_item_get_visible(layer) && !tn_items_contain(export->left_out, layer))
            g_array_append_val(paint, layer);
    }
    return paint;
}

bool tn_role_is_exported(const TnPlanOptions *options, TnOutput role)
{
    for (int i = 0; i < options->map_count; i++) {
        TnPack pack = tn_map_as_pack(&options->maps[i]);
        for (int c = 0; c < pack.count; c++) {
            TnOutput output = pack.channels[c].output;
            bool follows_height = output == TN_OUTPUT_NORMAL || output == TN_OUTPUT_OCCLUSION;
            if (!pack.channels[c].blank &&
                (tn_map_role(output) == role || (role == TN_OUTPUT_HEIGHT && follows_height)))
                return true;
        }
    }
    return false;
}

static void add_notes_on_map(const TnGroupExport *export, const TnGroupMap *map, bool is_exported,
                             GString *notes)
{
    g_autofree char *name = gimp_item_get_name(map->layer);
    if (is_exported &&
        (tn_applied_mask(map->layer) != TN_NONE || gimp_layer_get_opacity(map->layer) < 100))
        tn_add_sentence(notes, _("\"%s\" is exported whole, without its own mask and opacity."),
                        name);
    if (is_exported)
        tn_note_covering_duplicates(&export->group, map, notes);
    for (guint i = 0; i < map->above->len; i++) {
        TnItem layer = tn_item_at(map->above, i);
        g_autofree char *above = gimp_item_get_name(layer);
        bool is_visible = gimp_item_get_visible(layer);
        if (tn_items_contain(export->left_out, layer)) {
            if (tn_is_material_group(layer))
                tn_add_sentence(notes, _("\"%s\" is another material, and is left out."), above);
        } else if (!is_exported && is_visible) {
            tn_add_sentence(notes, _("\"%s\" lies over \"%s\", which is in no file."), above, name);
        } else if (!is_visible && !tn_items_contain(export->group.duplicates, layer)) {
            tn_add_sentence(notes, _("\"%s\" is hidden, and is left out."), above);
        }
    }
}

void tn_group_export_add_notes(const TnGroupExport *export, const TnPlanOptions *options,
                               GString *notes)
{
    for (guint i = export->group.maps->len; i-- > 0;) {
        const TnGroupMap *map = tn_group_map_at(&export->group, i);
        add_notes_on_map(export, map, tn_role_is_exported(options, map->role), notes);
    }
    for (guint i = 0; i < export->group.beneath->len; i++) {
        TnItem layer = tn_item_at(export->group.beneath, i);
        g_autofree char *name = gimp_item_get_name(layer);
        if (gimp_item_get_visible(layer) && !tn_items_contain(export->left_out, layer))
            tn_add_sentence(notes, _("\"%s\" lies under every map, and is left out."), name);
    }
}

char *tn_group_export_list_paint(const TnGroupExport *export)
{
    GString *text = g_string_new(NULL);
    for (guint i = export->group.maps->len; i-- > 0;) {
        const TnGroupMap *map = tn_group_map_at(&export->group, i);
        g_autofree char *map_name = gimp_item_get_name(map->layer);
        g_autoptr(TnItems) paint = tn_paint_over(export, map);
        g_autofree char *name = paint->len > 0 ? gimp_item_get_name(tn_item_at(paint, 0)) : NULL;
        if (name)
            tn_add_sentence(text,
                            paint->len > 1 ? _("\"%s\" and the layers under it go into \"%s\".")
                                           : _("\"%s\" goes into \"%s\"."),
                            name, map_name);
    }
    return g_string_free(text, FALSE);
}
