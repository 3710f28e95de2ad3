#include "plugin/document/material-group.h"

#include "plugin/document/parasites.h"
#include "plugin/pixels/storage.h"

#include <glib/gi18n-lib.h>

enum { NO_MAP = -1 };

static TnOutput output_of(const TnRecipe *recipe)
{
    return (TnOutput)tn_recipe_get(recipe, TN_WHOLE_RECIPE, tn_setting_find("output"));
}

TnOutput tn_map_role(const TnRecipe *map_recipe)
{
    TnOutput output = output_of(map_recipe);
    return output == TN_OUTPUT_CELL_COLOR ? TN_OUTPUT_COLOR : output;
}

void tn_mark_map(TnItem layer, TnOutput role)
{
    tn_attach_map_name(layer, tn_map_kind(role)->name);
}

static int marked_role(TnItem layer)
{
    g_autofree char *name = tn_attached_map_name(layer);
    for (int output = 0; name && output < tn_output_count(); output++) {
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
    g_autoptr(TnRecipe) map = tn_recipe_copy(group_recipe);
    tn_recipe_set(map, TN_WHOLE_RECIPE, tn_setting_find("output"), output_of(own), NULL);
    return tn_same_recipe(own, map) ? (int)tn_map_role(own) : NO_MAP;
}

bool tn_is_map_of_recipe(TnItem layer, const TnRecipe *group_recipe)
{
    return inferred_role(layer, group_recipe) != NO_MAP;
}

static void clear_map(void *map)
{
    g_array_unref(((TnGroupMap *)map)->above);
}

GArray *tn_group_maps(TnItem group, const TnRecipe *group_recipe)
{
    g_autoptr(TnItems) children = tn_item_children(group);
    bool marked = false;
    for (guint i = 0; i < children->len && !marked; i++)
        marked = marked_role(tn_item_at(children, i)) != NO_MAP;

    GArray *maps = g_array_new(FALSE, FALSE, sizeof(TnGroupMap));
    g_array_set_clear_func(maps, clear_map);
    for (guint i = children->len; i-- > 0;) {
        TnItem layer = tn_item_at(children, i);
        int role = marked ? marked_role(layer) : inferred_role(layer, group_recipe);
        if (role != NO_MAP && !tn_group_map(maps, role)) {
            TnGroupMap map = {role, layer, tn_items_new()};
            g_array_append_val(maps, map);
        } else if (maps->len > 0) {
            g_array_prepend_vals(g_array_index(maps, TnGroupMap, maps->len - 1).above, &layer, 1);
        }
    }
    return maps;
}

const TnGroupMap *tn_group_map(const GArray *maps, TnOutput role)
{
    for (guint i = 0; i < maps->len; i++) {
        if (g_array_index(maps, TnGroupMap, i).output == role)
            return &g_array_index(maps, TnGroupMap, i);
    }
    return NULL;
}

bool tn_group_bounds(TnItem group, const GArray *maps, GeglRectangle *bounds, GError **error)
{
    TnImage image = gimp_item_get_image(group);
    *bounds = (GeglRectangle){0, 0, gimp_image_get_width(image), gimp_image_get_height(image)};
    for (guint i = 0; i < maps->len; i++) {
        TnItem layer = g_array_index(maps, TnGroupMap, i).layer;
        GeglRectangle own = tn_drawable_bounds(layer);
        if (i > 0 && !gegl_rectangle_equal(&own, bounds)) {
            g_autofree char *name = gimp_item_get_name(layer);
            g_autofree char *other = gimp_item_get_name(g_array_index(maps, TnGroupMap, 0).layer);
            return tn_refuse(error,
                             _("The maps \"%s\" and \"%s\" differ in size or position. Use Layer > "
                               "Layer to Image Size on the one that was changed."),
                             name, other);
        }
        *bounds = own;
    }
    return true;
}
