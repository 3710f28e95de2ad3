#include "plugin/document/owner.h"

#include "core/inputs/inputs.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/input-links.h"
#include "plugin/document/material-group.h"
#include "plugin/document/parasites.h"
#include "plugin/document/slices.h"

#include <glib/gi18n-lib.h>

void tn_recipe_owner_clear(TnRecipeOwner *owner)
{
    g_clear_pointer(&owner->recipe, tn_recipe_free);
}

bool tn_is_material(const TnRecipeOwner *owner)
{
    return owner->recipe && owner->item != TN_NONE && gimp_item_is_group(owner->item);
}

/* False if the item's recipe is damaged. */
static bool read_own(TnItem item, TnRecipeOwner *owner, GError **error)
{
    g_autoptr(GError) damage = NULL;
    *owner = (TnRecipeOwner){tn_attached_recipe(item, &damage), item};
    if (!damage)
        return true;
    g_autofree char *name = gimp_item_get_name(item);
    return tn_refuse(error, _("The recipe kept on \"%s\" cannot be read: %s"), name,
                     damage->message);
}

static bool read_nearest_group(TnItem item, TnRecipeOwner *owner, GError **error)
{
    *owner = (TnRecipeOwner){0};
    for (; item != TN_NONE && !owner->recipe; item = gimp_item_get_parent(item)) {
        if (gimp_item_is_group(item) && !read_own(item, owner, error))
            return false;
    }
    return true;
}

/* From what has a recipe of its own to the material or stack that it is a map or a slice of. */
static void widen(TnRecipeOwner *owner)
{
    TnItem item = owner->item;
    if (!gimp_item_is_layer(item) || gimp_item_is_group(item))
        return;
    g_auto(TnRecipeOwner) material = {0};
    g_auto(TnRecipeOwner)
        stack = {tn_attached_image_recipe(gimp_item_get_image(item), NULL), TN_NONE};
    TnRecipeOwner *wider = NULL;
    if (tn_lies_as_map(item) && read_nearest_group(item, &material, NULL))
        wider = &material;
    else if (stack.recipe && tn_is_slice(item, stack.recipe, &(double){0}))
        wider = &stack;
    if (wider) {
        tn_recipe_owner_clear(owner);
        *owner = (TnRecipeOwner){g_steal_pointer(&wider->recipe), wider->item};
    }
}

TnItems *tn_inputs_of(TnImage image, const TnRecipe *recipe)
{
    g_autoptr(TnSettings) settings = tn_recipe_resolve(recipe, (TnDestination){0}, NULL);
    if (!settings)
        return tn_items_new();
    g_auto(GStrv) pictures = tn_input_pictures(settings);
    return tn_find_inputs(image, pictures);
}

/* The item itself, or a group that it lies in. */
static bool is_among(const TnItems *inputs, TnItem item)
{
    while (item != TN_NONE && !tn_items_contain(inputs, item))
        item = gimp_item_get_parent(item);
    return item != TN_NONE;
}

/* The highest layer or group that reads the input. */
static void find_reader(TnItem input, TnRecipeOwner *owner)
{
    TnImage image = gimp_item_get_image(input);
    g_autoptr(TnItems) layers = tn_all_layers(image);
    for (guint i = 0; i < layers->len; i++) {
        read_own(tn_item_at(layers, i), owner, NULL);
        g_autoptr(TnItems) inputs = owner->recipe ? tn_inputs_of(image, owner->recipe) : NULL;
        if (inputs && is_among(inputs, input)) {
            widen(owner);
            return;
        }
        tn_recipe_owner_clear(owner);
    }
}

bool tn_is_read_as_input(TnItem item)
{
    g_auto(TnRecipeOwner) reader = {0};
    find_reader(item, &reader);
    return reader.recipe != NULL;
}

bool tn_find_owner(TnItem drawable, TnRecipeOwner *owner, GError **error)
{
    if (!read_own(drawable, owner, error))
        return false;
    if (!owner->recipe && gimp_item_is_layer_mask(drawable)) {
        drawable = gimp_layer_from_mask(drawable);
        if (drawable == TN_NONE)
            return true;
        if (!read_own(drawable, owner, error))
            return false;
    }
    if (owner->recipe) {
        widen(owner);
        return true;
    }

    if (!read_nearest_group(drawable, owner, error))
        return false;
    if (!owner->recipe)
        find_reader(drawable, owner);
    if (!owner->recipe && gimp_item_is_layer(drawable))
        *owner =
            (TnRecipeOwner){tn_attached_image_recipe(gimp_item_get_image(drawable), NULL), TN_NONE};
    return true;
}

static bool find_only_material(TnImage image, TnRecipeOwner *material, GError **error)
{
    g_autoptr(TnItems) layers = tn_all_layers(image);
    for (guint i = 0; i < layers->len; i++) {
        g_auto(TnRecipeOwner) group = {0};
        TnItem layer = tn_item_at(layers, i);
        if (gimp_item_is_group(layer) && !read_own(layer, &group, error))
            return false;
        if (group.recipe && material->recipe)
            return tn_refuse(error, _("The image has several materials. Select a layer of the one "
                                      "to export."));
        if (group.recipe)
            *material = (TnRecipeOwner){g_steal_pointer(&group.recipe), layer};
    }
    return material->recipe ||
           tn_refuse(error, _("The image has no material. Make one with Filters > Render > Noise > "
                              "Tileable Noise, rendered into a material."));
}

bool tn_find_material(TnImage image, TnItem drawable, TnRecipeOwner *material, GError **error)
{
    *material = (TnRecipeOwner){0};
    if (drawable != TN_NONE && gimp_item_is_layer_mask(drawable))
        drawable = gimp_layer_from_mask(drawable);
    return read_nearest_group(drawable, material, error) &&
           (material->recipe || find_only_material(image, material, error));
}
