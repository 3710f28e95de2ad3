#include "plugin/document/input-links.h"

#include "core/inputs/inputs.h"
#include "core/recipe/resolve/material-maps.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/parasites.h"
#include "plugin/document/render-record.h"
#include "plugin/host/resources.h"

#include <glib/gi18n-lib.h>

/* The item's tattoo, which a duplicate does not share, and its TnTransfer when it was linked. */
#define LINK_TYPE "(ui)"

/* GIMP 2.10 may save paths without their parasites, so the image has a linked path's tattoo too. */
#define PATH_LINK_TYPE "u"

#define FILLS_ANY_TILE "tilenoise-fills-any-tile"

static char *parasite_name(const char *picture)
{
    return g_strconcat("tilenoise-picture-", picture, NULL);
}

static bool read_link(TnItem item, const char *picture, guint32 *tattoo, int *transfer)
{
    g_autofree char *name = parasite_name(picture);
    g_autoptr(GVariant) link = tn_attached_variant(TN_NONE, item, name, LINK_TYPE);
    if (link)
        g_variant_get(link, LINK_TYPE, tattoo, transfer);
    return link != NULL;
}

TnItems *tn_input_candidates(TnImage image)
{
    if (!gimp_image_is_valid(image))
        return tn_items_new();
    g_autoptr(TnItems) layers = tn_all_layers(image);
    g_autoptr(TnItems) paths = tn_image_paths(image);
    TnItems *items = g_array_append_vals(tn_image_channels(image), layers->data, layers->len);
    return g_array_append_vals(items, paths->data, paths->len);
}

static TnItem find_linked_path(TnImage image, const char *picture)
{
    g_autofree char *name = parasite_name(picture);
    g_autoptr(GVariant) link = tn_attached_variant(image, TN_NONE, name, PATH_LINK_TYPE);
    g_autoptr(TnItems) paths = link ? tn_image_paths(image) : tn_items_new();
    for (guint i = 0; link && i < paths->len; i++) {
        if (g_variant_get_uint32(link) == (guint32)gimp_item_get_tattoo(tn_item_at(paths, i)))
            return tn_item_at(paths, i);
    }
    return TN_NONE;
}

static TnItem find_linked(TnImage image, const TnItems *items, const char *picture)
{
    /* A duplicate starts above its original. */
    TnItem lowest = TN_NONE;
    for (guint i = 0; i < items->len; i++) {
        guint32 tattoo = 0;
        if (!read_link(tn_item_at(items, i), picture, &tattoo, NULL))
            continue;
        lowest = tn_item_at(items, i);
        if (tattoo == (guint32)gimp_item_get_tattoo(lowest))
            break;
    }
    return lowest != TN_NONE || items->len == 0 ? lowest : find_linked_path(image, picture);
}

static bool reads_picture(const TnRecipe *recipe, const char *picture)
{
    g_autoptr(TnSettings) settings = tn_recipe_resolve(recipe, (TnDestination){0}, NULL);
    g_auto(GStrv) pictures = settings ? tn_input_pictures(settings) : NULL;
    return pictures && g_strv_contains((const char *const *)pictures, picture);
}

/* Of an item that has the picture's name: whether it was rendered from that picture, or is a
 * material's group or map under the name that it was made with. */
static bool is_named_by_chance(TnItem item, const char *picture)
{
    g_autoptr(TnRecipe) recipe = tn_attached_recipe(item, NULL);
    if (!recipe)
        return false;
    if (reads_picture(recipe, picture))
        return true;
    if (gimp_item_is_group(item))
        return tn_picture_is_named(_("Material"), picture);
    TnItem group = gimp_item_get_parent(item);
    g_autoptr(TnRecipe) material = group != TN_NONE ? tn_attached_recipe(group, NULL) : NULL;
    g_autoptr(GPtrArray) maps = material ? tn_material_maps(material, NULL) : NULL;
    for (guint i = 0; maps && i < maps->len; i++) {
        if (tn_picture_is_named(((const TnMaterialMap *)maps->pdata[i])->name, picture))
            return true;
    }
    return false;
}

TnItem tn_find_input(TnImage image, const char *picture)
{
    g_autoptr(TnItems) items = tn_input_candidates(image);
    for (guint i = 0; i < items->len; i++) {
        TnItem item = tn_item_at(items, i);
        g_autofree char *name = gimp_item_get_name(item);
        if (!name || !tn_picture_is_named(name, picture))
            continue;
        if (!is_named_by_chance(item, picture))
            return item;
        TnItem linked = find_linked(image, items, picture);
        if (linked == TN_NONE || linked == item)
            return item;
    }
    return find_linked(image, items, picture);
}

TnItems *tn_find_inputs(TnImage image, char *const *pictures)
{
    TnItems *items = tn_items_new();
    for (; *pictures; pictures++) {
        TnItem item = tn_find_input(image, *pictures);
        g_array_append_vals(items, &item, item != TN_NONE);
    }
    return items;
}

void tn_link_input(TnItem item, const char *picture)
{
    g_autofree char *name = parasite_name(picture);
    TnImage image = gimp_item_get_image(item);
    guint32 tattoo = (guint32)gimp_item_get_tattoo(item);
    g_autoptr(TnItems) items = tn_input_candidates(image);
    for (guint i = 0; i < items->len; i++) {
        if (tn_item_at(items, i) != item)
            tn_attach_text(tn_item_at(items, i), name, NULL);
    }
    tn_attach_variant(TN_NONE, item, name,
                      g_variant_new(LINK_TYPE, tattoo, tn_input_transfer(item, picture)));
    if (gimp_item_is_drawable(item))
        tn_attach_bytes(image, TN_NONE, name, NULL);
    else
        tn_attach_variant(image, TN_NONE, name, g_variant_new(PATH_LINK_TYPE, tattoo));
}

char *tn_picture_name_for(TnItem item)
{
    g_autofree char *name = gimp_item_get_name(item);
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    g_autoptr(GString) stem = g_string_new(NULL);
    for (const char *c = ascii; *c && stem->len < TN_MAX_LAYER_NAME; c++) {
        if (g_ascii_isalnum(*c))
            g_string_append_c(stem, g_ascii_tolower(*c));
        else if (stem->len > 0 && g_ascii_isalnum(c[1]))
            g_string_append_c(stem, '-');
    }
    if (stem->len == 0)
        g_string_assign(stem, "picture");

    for (int number = 1;; number++) {
        g_autofree char *picture =
            number > 1 ? g_strdup_printf("%.24s-%d", stem->str, number) : g_strdup(stem->str);
        TnItem found = tn_find_input(gimp_item_get_image(item), picture);
        if (found == item || found == TN_NONE)
            return g_steal_pointer(&picture);
    }
}

TnTransfer tn_input_transfer(TnItem item, const char *picture)
{
    if (!gimp_item_is_drawable(item))
        return TN_TRANSFER_SRGB;
    g_auto(TnRenderRecord) record = tn_render_record_of(item);
    if (record.hashes)
        return record.is_color ? TN_TRANSFER_SRGB : record.placement.data;
    /* A layer is read as it looks, and a channel's numbers keep the meaning that they first had. */
    if (gimp_item_is_layer(item) && (!tn_has_recipe(item) || gimp_item_is_group(item)))
        return TN_TRANSFER_SRGB;
    int linked = TN_TRANSFER_STORED;
    read_link(item, picture, NULL, &linked);
    return linked == TN_TRANSFER_SRGB || linked == TN_TRANSFER_LINEAR
               ? (TnTransfer)linked
               : tn_storage_of(item).transfer;
}

void tn_let_fill_any_tile(TnItem item)
{
    tn_attach_text(item, FILLS_ANY_TILE, "true");
}

bool tn_fills_any_tile(TnItem item)
{
    g_autofree char *mark = tn_attached_text(item, FILLS_ANY_TILE);
    return mark != NULL;
}
