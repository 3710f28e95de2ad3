#include "plugin/document/image-layers.h"

#include "plugin/document/parasites.h"

TnItems *tn_all_layers(TnImage image)
{
    TnItems *layers = tn_image_layers(image);
    for (guint i = 0; i < layers->len; i++) {
        if (gimp_item_is_group(tn_item_at(layers, i))) {
            g_autoptr(TnItems) children = tn_item_children(tn_item_at(layers, i));
            g_array_insert_vals(layers, i + 1, children->data, children->len);
        }
    }
    return layers;
}

bool tn_items_contain(const TnItems *items, TnItem item)
{
    for (guint i = 0; i < items->len; i++) {
        if (tn_item_at(items, i) == item)
            return true;
    }
    return false;
}

TnItem tn_applied_mask(TnItem layer)
{
    TnItem mask = gimp_layer_get_mask(layer);
    return mask != TN_NONE && gimp_layer_get_apply_mask(layer) ? mask : TN_NONE;
}

bool tn_is_plain_layer(TnItem layer)
{
    GimpLayerMode mode = gimp_layer_get_mode(layer);
    return (mode == GIMP_LAYER_MODE_NORMAL || mode == GIMP_LAYER_MODE_NORMAL_LEGACY) &&
           gimp_layer_get_opacity(layer) == 100 && tn_applied_mask(layer) == TN_NONE;
}

bool tn_is_material_group(TnItem item)
{
    return gimp_item_is_group(item) && tn_has_recipe(item);
}

TnItem tn_layer_new(TnImage image, const char *name, const GeglRectangle *bounds)
{
    GimpImageType type =
        gimp_image_get_base_type(image) == GIMP_GRAY ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE;
    TnItem layer = gimp_layer_new(image, name, bounds->width, bounds->height, type, 100,
                                  gimp_image_get_default_new_layer_mode(image));
    gimp_layer_set_offsets(layer, bounds->x, bounds->y);
    return layer;
}

void tn_insert_above(TnItem layer, TnItem beneath)
{
    TnImage image = gimp_item_get_image(beneath);
    gimp_image_insert_layer(image, layer, (TnItem)gimp_item_get_parent(beneath),
                            gimp_image_get_item_position(image, beneath));
}

GeglRectangle tn_canvas_bounds(TnImage image)
{
    return (GeglRectangle){0, 0, gimp_image_get_width(image), gimp_image_get_height(image)};
}
