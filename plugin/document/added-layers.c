#include "plugin/document/added-layers.h"

#include "core/recipe/error.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/input-links.h"
#include "plugin/document/parasites.h"
#include "plugin/host/process.h"
#include "plugin/host/resources.h"
#include "plugin/pixels/storage.h"

#include <glib/gi18n-lib.h>

/* Holds the layer's tattoo, which a duplicate does not share. */
#define BACKDROP "tilenoise-backdrop"

static void stretch_over(TnItem layer, GdkPixbuf *pixels)
{
    g_autoptr(GeglBuffer) buffer = tn_storage_open(layer, false);
    const GeglRectangle *all = gegl_buffer_get_extent(buffer);
    g_autoptr(GdkPixbuf) tile =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, TN_TILE_SIDE, TN_TILE_SIDE);
    double x = (double)all->width / gdk_pixbuf_get_width(pixels);
    double y = (double)all->height / gdk_pixbuf_get_height(pixels);
    for (GeglRectangle box = {0}; tn_next_tile(all, &box);) {
        gdk_pixbuf_scale(pixels, tile, 0, 0, box.width, box.height, -box.x, -box.y, x, y,
                         x == 1 && y == 1 ? GDK_INTERP_NEAREST : GDK_INTERP_BILINEAR);
        gegl_buffer_set(buffer, &box, 0, babl_format("R'G'B'A u8"), gdk_pixbuf_get_pixels(tile),
                        gdk_pixbuf_get_rowstride(tile));
    }
}

/* `children` go into it, if it is a group. */
static void insert_hidden(TnItem layer, const TnItems *children)
{
    TnImage image = gimp_item_get_image(layer);
    g_autoptr(TnItems) active = tn_image_active_items(image);
    gimp_item_set_visible(layer, FALSE);
    gimp_image_undo_group_start(image);
    gimp_image_insert_layer(image, layer, TN_NONE, G_MAXINT);
    for (guint i = 0; children && i < children->len; i++)
        gimp_image_insert_layer(image, tn_item_at(children, i), layer, (int)i);
    tn_image_set_active_items(image, active);
    gimp_image_undo_group_end(image);
    gimp_displays_flush();
}

TnItem tn_add_hidden_pixels(TnImage image, const char *name, GdkPixbuf *pixels)
{
    GeglRectangle bounds = {0, 0, gdk_pixbuf_get_width(pixels), gdk_pixbuf_get_height(pixels)};
    TnItem layer = tn_layer_new(image, name, &bounds);
    if (layer == TN_NONE)
        return TN_NONE;
    stretch_over(layer, pixels);
    insert_hidden(layer, NULL);
    return layer;
}

TnItem tn_add_hidden_files(TnImage image, const char *name, char *const *files, GError **error)
{
    g_autoptr(TnItems) layers = tn_items_new();
    for (; *files; files++) {
        TnItem layer = tn_layer_from_file(image, *files);
        if (layer == TN_NONE) {
            g_autofree char *shown = g_filename_display_name(*files);
            tn_refuse(error, _("The picture %s cannot be read: %s"), shown,
                      tn_pdb_error() ? tn_pdb_error() : "");
            for (guint i = 0; i < layers->len; i++)
                gimp_item_delete(tn_item_at(layers, i));
            return TN_NONE;
        }
        gimp_layer_set_offsets(layer, 0, 0);
        g_array_append_val(layers, layer);
    }
    bool is_group = layers->len > 1;
    TnItem added = is_group ? gimp_group_layer_new(image, name) : tn_item_at(layers, 0);
    gimp_item_set_name(added, name);
    tn_let_fill_any_tile(added);
    insert_hidden(added, is_group ? layers : NULL);
    return added;
}

static TnItem find_backdrop(TnImage image)
{
    g_autoptr(TnItems) layers = tn_all_layers(image);
    for (guint i = 0; i < layers->len; i++) {
        TnItem layer = tn_item_at(layers, i);
        g_autoptr(GVariant) mark = tn_attached_variant(TN_NONE, layer, BACKDROP, "u");
        if (mark && g_variant_get_uint32(mark) == (guint32)gimp_item_get_tattoo(layer))
            return layer;
    }
    return TN_NONE;
}

/* Under this, GIMP remembers the process that shows the layer. A loaded copy has another ID. */
static char *process_key(TnItem layer)
{
    return g_strdup_printf(BACKDROP "-%d", tn_item_id(layer));
}

/* GIMP kills a plug-in that writes to a locked layer. */
static void lock(TnItem layer, bool locked)
{
    gimp_image_undo_freeze(gimp_item_get_image(layer));
    gimp_item_set_lock_content(layer, locked);
    gimp_image_undo_thaw(gimp_item_get_image(layer));
}

void tn_backdrop_show(TnImage image, const GeglRectangle *bounds, GdkPixbuf *pixels)
{
    TnItem layer = find_backdrop(image);
    if (layer != TN_NONE) {
        lock(layer, false);
        stretch_over(layer, pixels);
        lock(layer, true);
        gimp_drawable_update(layer, 0, 0, bounds->width, bounds->height);
    } else {
        layer = tn_layer_new(image, _("Preview, while you paint"), bounds);
        stretch_over(layer, pixels);
        tn_attach_variant(TN_NONE, layer, BACKDROP,
                          g_variant_new_uint32(gimp_item_get_tattoo(layer)));
        g_autofree char *key = process_key(layer);
        tn_remember(key, g_variant_new_int32(tn_process_id()));
        gimp_item_set_lock_content(layer, TRUE);
        gimp_item_set_lock_position(layer, TRUE);
        g_autoptr(TnItems) active = tn_image_active_items(image);
        gimp_image_undo_freeze(image);
        gimp_image_insert_layer(image, layer, TN_NONE, 0);
        tn_image_set_active_items(image, active);
        gimp_image_undo_thaw(image);
    }
    gimp_displays_flush();
}

void tn_backdrop_remove(TnImage image)
{
    TnItem layer = find_backdrop(image);
    if (layer == TN_NONE)
        return;
    gimp_image_undo_freeze(image);
    gimp_image_remove_layer(image, layer);
    gimp_image_undo_thaw(image);
    gimp_displays_flush();
}

void tn_backdrop_remove_leftover(TnImage image, TnItem spared)
{
    TnItem layer = image != TN_NONE && gimp_image_is_valid(image) ? find_backdrop(image) : TN_NONE;
    if (layer == TN_NONE || layer == spared)
        return;
    g_autofree char *key = process_key(layer);
    g_autoptr(GVariant) process = tn_recall(key, "i");
    if (!process || !tn_process_is_running(g_variant_get_int32(process)))
        tn_backdrop_remove(image);
}
