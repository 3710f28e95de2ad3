#include "plugin/document/owner.h"

#include "plugin/document/image-inputs.h"
#include "plugin/document/material-group.h"
#include "plugin/document/parasites.h"
#include "plugin/document/slices.h"

#include <glib/gi18n-lib.h>

void tn_rendered_clear(TnRendered *rendered)
{
    g_clear_pointer(&rendered->recipe, tn_recipe_free);
}

bool tn_is_material(const TnRendered *rendered)
{
    return rendered->recipe && rendered->item != TN_NONE && gimp_item_is_group(rendered->item);
}

/* False if the item's recipe is damaged. */
static bool read_own(TnItem item, TnRendered *rendered, GError **error)
{
    g_autoptr(GError) damage = NULL;
    *rendered = (TnRendered){tn_attached_recipe(item, &damage), item};
    if (!damage)
        return true;
    g_autofree char *name = gimp_item_get_name(item);
    return tn_refuse(error, _("The recipe kept on \"%s\" cannot be read: %s"), name,
                     damage->message);
}

static bool read_nearest_group(TnItem item, TnRendered *rendered, GError **error)
{
    *rendered = (TnRendered){0};
    for (; item != TN_NONE && !rendered->recipe; item = gimp_item_get_parent(item)) {
        if (gimp_item_is_group(item) && !read_own(item, rendered, error))
            return false;
    }
    return true;
}

static bool is_map_of(TnItem layer, const TnRendered *material)
{
    g_autoptr(GArray) maps = tn_group_maps(material->item, material->recipe);
    for (guint i = 0; i < maps->len; i++) {
        if (g_array_index(maps, TnGroupMap, i).layer == layer)
            return true;
    }
    return false;
}

/* From what has a recipe of its own to the material or stack that it is a map or a slice of. */
static void widen(TnRendered *rendered)
{
    TnItem item = rendered->item;
    if (!gimp_item_is_layer(item) || gimp_item_is_group(item))
        return;
    g_auto(TnRendered) material = {0};
    g_auto(TnRendered) stack = {tn_attached_image_recipe(gimp_item_get_image(item), NULL), TN_NONE};
    TnRendered *wider = NULL;
    if (read_nearest_group(item, &material, NULL) && material.recipe && is_map_of(item, &material))
        wider = &material;
    else if (stack.recipe && tn_is_slice(item, stack.recipe, &(double){0}))
        wider = &stack;
    if (wider) {
        tn_rendered_clear(rendered);
        *rendered = (TnRendered){g_steal_pointer(&wider->recipe), wider->item};
    }
}

static bool reads_input(const TnRecipe *recipe, const char *name)
{
    TnSettings settings;
    if (!tn_recipe_resolve(recipe, (TnDestination){0}, &settings, NULL))
        return false;
    for (int i = 0; i < settings.layer_count; i++) {
        if (tn_painting_serves(name, &settings.layers[i]))
            return true;
    }
    return false;
}

/* The highest layer or group that reads the painting. */
static void find_reader(TnItem painting, TnRendered *rendered)
{
    g_autofree char *name = gimp_item_get_name(painting);
    g_autoptr(TnItems) layers = tn_all_layers(gimp_item_get_image(painting));
    for (guint i = 0; i < layers->len; i++) {
        read_own(tn_item_at(layers, i), rendered, NULL);
        if (rendered->recipe && reads_input(rendered->recipe, name)) {
            widen(rendered);
            return;
        }
        tn_rendered_clear(rendered);
    }
}

bool tn_rendered_around(TnItem drawable, TnRendered *rendered, GError **error)
{
    if (!read_own(drawable, rendered, error))
        return false;
    if (!rendered->recipe && gimp_item_is_layer_mask(drawable)) {
        drawable = gimp_layer_from_mask(drawable);
        if (drawable == TN_NONE)
            return true;
        if (!read_own(drawable, rendered, error))
            return false;
    }
    if (rendered->recipe) {
        widen(rendered);
        return true;
    }

    if (!read_nearest_group(drawable, rendered, error))
        return false;
    if (!rendered->recipe)
        find_reader(drawable, rendered);
    if (!rendered->recipe && gimp_item_is_layer(drawable))
        *rendered =
            (TnRendered){tn_attached_image_recipe(gimp_item_get_image(drawable), NULL), TN_NONE};
    return true;
}

static bool find_only_material(TnImage image, TnRendered *material, GError **error)
{
    g_autoptr(TnItems) layers = tn_all_layers(image);
    for (guint i = 0; i < layers->len; i++) {
        g_auto(TnRendered) group = {0};
        TnItem layer = tn_item_at(layers, i);
        if (gimp_item_is_group(layer) && !read_own(layer, &group, error))
            return false;
        if (group.recipe && material->recipe)
            return tn_refuse(error, _("The image has several materials. Select a layer of the one "
                                      "to export."));
        if (group.recipe)
            *material = (TnRendered){g_steal_pointer(&group.recipe), layer};
    }
    return material->recipe ||
           tn_refuse(error, _("The image has no material. Make one with Filters > Render > Noise > "
                              "Tileable Noise, rendered into a material."));
}

bool tn_material_around(TnImage image, TnItem drawable, TnRendered *material, GError **error)
{
    *material = (TnRendered){0};
    if (drawable != TN_NONE && gimp_item_is_layer_mask(drawable))
        drawable = gimp_layer_from_mask(drawable);
    return read_nearest_group(drawable, material, error) &&
           (material->recipe || find_only_material(image, material, error));
}
