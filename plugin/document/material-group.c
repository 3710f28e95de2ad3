#include "plugin/document/material-group.h"

#include "plugin/document/duplicates.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/parasites.h"
#include "plugin/host/progress.h"
#include "plugin/pixels/storage.h"

#include <glib/gi18n-lib.h>

#define MAP "tilenoise-map"
#define OVER "tilenoise-over"

enum { NO_MAP = -1 };

TnOutput tn_map_role(TnOutput output)
{
    return output == TN_OUTPUT_CELL_COLOR ? TN_OUTPUT_COLOR : output;
}

void tn_mark_map(TnItem layer, TnOutput role)
{
    tn_attach_text(layer, MAP, tn_map_kind(role)->name);
}

static int role_in(TnItem layer, const char *parasite)
{
    g_autofree char *name = tn_attached_text(layer, parasite);
    for (int output = 0; name && output < TN_OUTPUT_COUNT; output++) {
        if (strcmp(name, tn_map_kind(output)->name) == 0)
            return output;
    }
    return NO_MAP;
}

/* Release 1.0 left no marks. Its maps have the group's recipe, each with its own output. */
static int inferred_role(TnItem layer, const TnRecipe *group_recipe)
{
    g_autoptr(TnRecipe) own = gimp_item_is_group(layer) ? NULL : tn_attached_recipe(layer, NULL);
    if (!own)
        return NO_MAP;
    const TnSetting *setting = TN_SETTING(OUTPUT);
    TnOutput output = (TnOutput)tn_recipe_get(own, TN_WHOLE_RECIPE, setting);
    g_autoptr(TnRecipe) map = tn_recipe_copy(group_recipe);
    tn_recipe_set(map, TN_WHOLE_RECIPE, setting, output, NULL);
    return tn_same_recipe(own, map) ? (int)tn_map_role(output) : NO_MAP;
}

bool tn_lies_as_map(TnItem layer)
{
    TnItem group = gimp_item_is_layer(layer) ? (TnItem)gimp_item_get_parent(layer) : TN_NONE;
    g_autoptr(TnRecipe) recipe = group != TN_NONE ? tn_attached_recipe(group, NULL) : NULL;
    return recipe && !tn_is_disowned_duplicate(layer) &&
           (role_in(layer, MAP) != NO_MAP || inferred_role(layer, recipe) != NO_MAP);
}

/* Bottom first. */
static GArray *list_claims(const TnItems *children, const TnRecipe *recipe, TnItems *duplicates)
{
    bool marked = false;
    for (guint i = 0; i < children->len && !marked; i++)
        marked = role_in(tn_item_at(children, i), MAP) != NO_MAP;

    GArray *claims = g_array_new(FALSE, FALSE, sizeof(TnClaim));
    for (guint i = children->len; i-- > 0;) {
        TnItem layer = tn_item_at(children, i);
        TnClaim claim = {layer, marked ? role_in(layer, MAP) : inferred_role(layer, recipe)};
        if (tn_is_disowned_duplicate(layer))
            g_array_append_val(duplicates, layer);
        else if (claim.place != NO_MAP)
            g_array_append_val(claims, claim);
    }
    tn_separate_duplicates(claims, duplicates);
    return claims;
}

static void clear_map(void *map)
{
    g_array_unref(((TnGroupMap *)map)->above);
}

TnMaterialGroup tn_material_group_read(TnItem group, const TnRecipe *recipe)
{
    TnMaterialGroup material = {group, g_array_new(FALSE, FALSE, sizeof(TnGroupMap)),
                                tn_items_new(), tn_items_new()};
    g_array_set_clear_func(material.maps, clear_map);
    g_autoptr(TnItems) children = group != TN_NONE ? tn_item_children(group) : tn_items_new();
    g_autoptr(GArray) claims = list_claims(children, recipe, material.duplicates);

    TnItems *users = material.beneath;
    for (guint i = children->len; i-- > 0;) {
        TnItem layer = tn_item_at(children, i);
        guint next = material.maps->len;
        if (next < claims->len && g_array_index(claims, TnClaim, next).layer == layer) {
            users = tn_items_new();
            TnGroupMap map = {g_array_index(claims, TnClaim, next).place, layer, users};
            g_array_append_val(material.maps, map);
        } else {
            g_array_prepend_val(users, layer);
        }
    }
    return material;
}

void tn_material_group_clear(TnMaterialGroup *material)
{
    g_clear_pointer(&material->maps, g_array_unref);
    g_clear_pointer(&material->beneath, g_array_unref);
    g_clear_pointer(&material->duplicates, g_array_unref);
}

const TnGroupMap *tn_group_map(const TnMaterialGroup *material, TnOutput role)
{
    for (guint i = 0; i < material->maps->len; i++) {
        if (tn_group_map_at(material, i)->role == role)
            return tn_group_map_at(material, i);
    }
    return NULL;
}

bool tn_group_bounds(const TnMaterialGroup *material, GeglRectangle *bounds, GError **error)
{
    *bounds = tn_canvas_bounds(gimp_item_get_image(material->group));
    for (guint i = 0; i < material->maps->len; i++) {
        TnItem layer = tn_group_map_at(material, i)->layer;
        GeglRectangle own = tn_drawable_bounds(layer);
        if (i > 0 && !gegl_rectangle_equal(&own, bounds)) {
            g_autofree char *name = gimp_item_get_name(layer);
            g_autofree char *other = gimp_item_get_name(tn_group_map_at(material, 0)->layer);
            return tn_refuse(error,
                             _("The maps \"%s\" and \"%s\" differ in size or position. Use Layer > "
                               "Layer to Image Size on the one that was changed."),
                             name, other);
        }
        *bounds = own;
    }
    return true;
}

bool tn_is_covering_duplicate(const TnMaterialGroup *material, TnItem layer)
{
    return tn_items_contain(material->duplicates, layer) && gimp_item_get_visible(layer) &&
           tn_is_plain_layer(layer);
}

void tn_note_covering_duplicates(const TnMaterialGroup *material, const TnGroupMap *map,
                                 GString *notes)
{
    for (guint i = 0; i < map->above->len; i++) {
        if (!tn_is_covering_duplicate(material, tn_item_at(map->above, i)))
            continue;
        g_autofree char *name = gimp_item_get_name(tn_item_at(map->above, i));
        g_autofree char *covered = gimp_item_get_name(map->layer);
        tn_add_sentence(notes,
                        _("The copy \"%s\" covers \"%s\". It is never updated, and is exported in "
                          "place of that map unless you hide it."),
                        name, covered);
    }
}

void tn_mark_user_layers(const TnMaterialGroup *material)
{
    for (guint i = 0; i < material->maps->len; i++) {
        const TnGroupMap *map = tn_group_map_at(material, i);
        for (guint j = 0; j < map->above->len; j++)
            tn_attach_text(tn_item_at(map->above, j), OVER, tn_map_kind(map->role)->name);
    }
}

bool tn_was_over(TnItem layer, TnOutput role)
{
    return role_in(layer, OVER) == (int)role;
}
