#include "plugin/render/render-drawable.h"

#include "plugin/pixels/storage.h"

#include <glib/gi18n-lib.h>

void tn_insert_above_active(TnImage image, TnItem layer)
{
    g_autoptr(TnItems) items = tn_image_active_items(image);
    TnItem active = items->len > 0 ? tn_item_at(items, 0) : TN_NONE;
    if (active == TN_NONE || !gimp_item_is_layer(active)) {
        gimp_image_insert_layer(image, layer, TN_NONE, 0);
        return;
    }
    for (TnItem group = gimp_item_get_parent(active); group != TN_NONE;
         group = gimp_item_get_parent(group)) {
        if (gimp_item_get_lock_content(group))
            active = group;
    }
    TnItem parent = gimp_item_get_parent(active);
    gimp_image_insert_layer(image, layer, parent, gimp_image_get_item_position(image, active));
}

static bool render(const TnOrder *order, TnItem drawable, TnTargetAge age, const TnRecipe *recipe,
                   GError **error)
{
    g_autoptr(TnChange) change = tn_change_new(order);
    tn_change_add(change, drawable, age, 0, recipe);
    if (!tn_change_paint(change, NULL, error))
        return false;

    tn_change_begin_commit(change);
    if (age == TN_TARGET_NEW && gimp_item_is_layer(drawable))
        tn_insert_above_active(order->image, drawable);
    else if (age == TN_TARGET_NEW)
        gimp_image_insert_channel(order->image, drawable, TN_NONE, 0);
    return tn_change_end_commit(change, error);
}

bool tn_render_into(const TnOrder *order, TnItem drawable, const TnRecipe *recipe, GError **error)
{
    return render(order, drawable, TN_TARGET_OLD, recipe, error);
}

bool tn_render_layer(const TnOrder *order, const TnRecipe *recipe, GError **error)
{
    TnImage image = order->image;
    TnItem layer =
        tn_layer_new(image, _("Noise"), gimp_image_get_width(image), gimp_image_get_height(image));
    return render(order, layer, TN_TARGET_NEW, recipe, error);
}

bool tn_render_channel(const TnOrder *order, const TnRecipe *recipe, GError **error)
{
    tn_start_gegl();
    TnItem channel = tn_channel_new(order->image, _("Noise"), 0x000000);
    return render(order, channel, TN_TARGET_NEW, recipe, error);
}
