#include "plugin/host/gimp-calls.h"

int tn_image_id(TnImage image)
{
    return image;
}

int tn_item_id(TnItem item)
{
    return item;
}

static TnItems *list_items(gint32 *(*list)(gint32 owner, int *count), gint32 owner)
{
    int count = 0;
    gint32 *ids = list(owner, &count);
    TnItems *items = g_array_append_vals(tn_items_new(), ids, count);
    g_free(ids);
    return items;
}

TnItems *tn_image_layers(TnImage image)
{
    return list_items(gimp_image_get_layers, image);
}

TnItems *tn_image_channels(TnImage image)
{
    return list_items(gimp_image_get_channels, image);
}

TnItems *tn_item_children(TnItem group)
{
    return list_items(gimp_item_get_children, group);
}

TnItems *tn_image_active_items(TnImage image)
{
    TnItem active = gimp_image_get_active_channel(image);
    if (active == TN_NONE)
        active = gimp_image_get_active_layer(image);
    return g_array_append_vals(tn_items_new(), &active, active != TN_NONE);
}

void tn_image_set_active_items(TnImage image, const TnItems *items)
{
    if (items->len == 0)
        return;
    TnItem item = tn_item_at(items, 0);
    if (gimp_item_is_layer(item))
        gimp_image_set_active_layer(image, item);
    else
        gimp_image_set_active_channel(image, item);
}

char *tn_image_path(TnImage image)
{
    g_autofree char *uri = gimp_image_get_uri(image);
    return uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
}

TnItem tn_channel_new(TnImage image, const char *name, guint32 color)
{
    GimpRGB shown;
    gimp_rgba_set_uchar(&shown, color >> 16, color >> 8, color, G_MAXUINT8);
    return gimp_channel_new(image, name, gimp_image_width(image), gimp_image_height(image), 50,
                            &shown);
}

bool tn_has_live_filters(G_GNUC_UNUSED TnItem drawable)
{
    return false;
}

const char *tn_pdb_error(void)
{
    return gimp_get_pdb_status() == GIMP_PDB_SUCCESS ? NULL : gimp_get_pdb_error();
}
