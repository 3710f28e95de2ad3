#include "plugin/host/gimp-calls.h"

int tn_image_id(TnImage image)
{
    return gimp_image_get_id(image);
}

int tn_item_id(TnItem item)
{
    return gimp_item_get_id(item);
}

/* Frees the list, which ends with NULL. */
static TnItems *take_items(void *list)
{
    TnItems *items = tn_items_new();
    for (TnItem *item = list; item && *item; item++)
        g_array_append_vals(items, item, 1);
    g_free(list);
    return items;
}

TnItems *tn_image_layers(TnImage image)
{
    return take_items(gimp_image_get_layers(image));
}

TnItems *tn_image_channels(TnImage image)
{
    return take_items(gimp_image_get_channels(image));
}

TnItems *tn_item_children(TnItem group)
{
    return take_items(gimp_item_get_children(group));
}

TnItems *tn_image_active_items(TnImage image)
{
    g_autoptr(TnItems) channels = take_items(gimp_image_get_selected_channels(image));
    return channels->len > 0 ? g_steal_pointer(&channels)
                             : take_items(gimp_image_get_selected_layers(image));
}

void tn_image_set_active_items(TnImage image, const TnItems *items)
{
    GList *list = NULL;
    for (guint i = 0; i < items->len; i++)
        list = g_list_append(list, tn_item_at(items, i));
    if (list && gimp_item_is_layer(list->data))
        gimp_image_take_selected_layers(image, list);
    else if (list)
        gimp_image_take_selected_channels(image, list);
}

char *tn_image_path(TnImage image)
{
    g_autoptr(GFile) file = gimp_image_get_file(image);
    return file ? g_file_get_path(file) : NULL;
}

TnItem tn_channel_new(TnImage image, const char *name, guint32 color)
{
    g_autofree char *text = g_strdup_printf("#%06x", color);
    GeglColor *shown = gegl_color_new(text);
    TnItem channel = gimp_channel_new(image, name, gimp_image_get_width(image),
                                      gimp_image_get_height(image), 50, shown);
    g_object_unref(shown);
    return channel;
}

bool tn_has_live_filters(TnItem drawable)
{
    g_autoptr(TnItems) filters = take_items(gimp_drawable_get_filters(drawable));
    for (guint i = 0; i < filters->len; i++) {
        if (gimp_drawable_filter_get_visible(tn_item_at(filters, i)))
            return true;
    }
    return false;
}

const char *tn_pdb_error(void)
{
    GimpPDB *pdb = gimp_get_pdb();
    return gimp_pdb_get_last_status(pdb) == GIMP_PDB_SUCCESS ? NULL : gimp_pdb_get_last_error(pdb);
}
