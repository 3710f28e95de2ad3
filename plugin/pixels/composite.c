#include "plugin/pixels/composite.h"

#include "plugin/pixels/storage.h"

/* An empty image with the colors and precision of `image`. */
static TnImage scratch_image_new(TnImage image, const GeglRectangle *bounds)
{
    TnImage scratch = gimp_image_new_with_precision(bounds->width, bounds->height,
                                                    gimp_image_get_base_type(image),
                                                    gimp_image_get_precision(image));
    gimp_image_undo_disable(scratch);
    GimpColorProfile *profile = gimp_image_get_color_profile(image);
    if (profile)
        gimp_image_set_color_profile(scratch, profile);
    g_clear_object(&profile);
    return scratch;
}

static TnItem add_copy(TnImage scratch, TnItem layer, const GeglRectangle *bounds)
{
    GeglRectangle own = tn_drawable_bounds(layer);
    TnItem copy = gimp_layer_new_from_drawable(layer, scratch);
    gimp_image_insert_layer(scratch, copy, TN_NONE, 0);
    gimp_item_set_lock_position(copy, FALSE);
    gimp_layer_set_offsets(copy, own.x - bounds->x, own.y - bounds->y);
    if (gimp_layer_get_mask(copy) != TN_NONE)
        gimp_layer_set_show_mask(copy, FALSE);
    return copy;
}

TnLook tn_look_of(TnItem drawable, const TnItems *above)
{
    guint count = above ? above->len : 0;
    if (count == 0 && !tn_has_live_filters(drawable))
        return (TnLook){.drawable = drawable};

    TnImage image = gimp_item_get_image(drawable);
    GeglRectangle bounds = tn_drawable_bounds(drawable);
    TnImage scratch = scratch_image_new(image, &bounds);
    TnItem base = add_copy(scratch, drawable, &bounds);
    gimp_item_set_visible(base, TRUE);
    gimp_layer_set_opacity(base, 100);
    gimp_layer_set_mode(base, GIMP_LAYER_MODE_NORMAL);
    if (gimp_layer_get_mask(base) != TN_NONE)
        gimp_layer_set_apply_mask(base, FALSE);
    for (guint i = count; i-- > 0;)
        add_copy(scratch, tn_item_at(above, i), &bounds);

    TnLook look = {gimp_layer_new_from_visible(scratch, image, "look"), .is_copy = true};
    gimp_image_delete(scratch);
    return look;
}

void tn_look_clear(TnLook *look)
{
    if (look->is_copy)
        gimp_item_delete(look->drawable);
    look->is_copy = false;
}

static void clear_look(void *look)
{
    tn_look_clear(look);
}

GArray *tn_looks_new(void)
{
    GArray *looks = g_array_new(FALSE, FALSE, sizeof(TnLook));
    g_array_set_clear_func(looks, clear_look);
    return looks;
}
