#include "plugin/pixels/scratch-image.h"

/* GIMP's number for a precision is that of its linear form, plus one for the transfer function. */
enum { PRECISION_STEP = 100, NON_LINEAR = GIMP_PRECISION_U8_NON_LINEAR - GIMP_PRECISION_U8_LINEAR };

GimpPrecision tn_image_number_type(TnImage image)
{
    return gimp_image_get_precision(image) / PRECISION_STEP * PRECISION_STEP;
}

TnImage tn_scratch_image_new(TnImage like, GimpImageBaseType base, GimpPrecision number_type,
                             TnTransfer transfer, int width, int height)
{
    int offset = (int)gimp_image_get_precision(like) % PRECISION_STEP;
    if (transfer == TN_TRANSFER_LINEAR)
        offset = 0;
    else if (transfer == TN_TRANSFER_SRGB && offset == 0)
        offset = NON_LINEAR;
    TnImage scratch = gimp_image_new_with_precision(width, height, base, number_type + offset);
    gimp_image_undo_disable(scratch);
    GimpColorProfile *profile = gimp_image_get_color_profile(like);
    if (profile && base == gimp_image_get_base_type(like))
        gimp_image_set_color_profile(scratch, profile);
    g_clear_object(&profile);
    return scratch;
}

static TnItem insert_hidden(TnImage scratch, TnItem layer)
{
    gimp_item_set_visible(layer, FALSE);
    gimp_image_insert_layer(scratch, layer, TN_NONE, G_MAXINT);
    return layer;
}

TnItem tn_scratch_layer_new(TnImage scratch, int width, int height)
{
    bool gray = gimp_image_get_base_type(scratch) == GIMP_GRAY;
    return insert_hidden(scratch, gimp_layer_new(scratch, "scratch", width, height,
                                                 gray ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE, 100,
                                                 GIMP_LAYER_MODE_NORMAL));
}

TnItem tn_scratch_layer_copy(TnImage scratch, TnItem layer, const GeglRectangle *origin)
{
    GeglRectangle own = tn_drawable_bounds(layer);
    TnItem copy = gimp_layer_new_from_drawable(layer, scratch);
    gimp_image_insert_layer(scratch, copy, TN_NONE, 0);
    gimp_item_set_lock_position(copy, FALSE);
    gimp_item_set_lock_content(copy, FALSE);
    gimp_layer_set_offsets(copy, own.x - origin->x, own.y - origin->y);
    if (gimp_layer_get_mask(copy) != TN_NONE)
        gimp_layer_set_show_mask(copy, FALSE);
    return copy;
}

void tn_scratch_layer_show_plainly(TnItem layer)
{
    gimp_item_set_visible(layer, TRUE);
    gimp_layer_set_opacity(layer, 100);
    gimp_layer_set_mode(layer, GIMP_LAYER_MODE_NORMAL);
    if (gimp_layer_get_mask(layer) != TN_NONE)
        gimp_layer_set_apply_mask(layer, FALSE);
}

TnItem tn_scratch_image_composite(TnImage scratch)
{
    return insert_hidden(scratch, gimp_layer_new_from_visible(scratch, scratch, "composite"));
}
