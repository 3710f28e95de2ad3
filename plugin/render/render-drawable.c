#include "plugin/render/render-drawable.h"

#include "plugin/document/image-layers.h"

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
        if (gimp_item_get_lock_content(group) ||
            (gimp_item_is_group(layer) && tn_is_material_group(group)))
            active = group;
    }
    tn_insert_above(layer, active);
}

static bool has_strokes(const TnAudit *audit, const void *drawable)
{
    return tn_audit_edits(audit, *(const TnItem *)drawable)->kind == TN_EDITS_STROKES;
}

/* `audit` is NULL unless it is an update. */
static bool render(const TnRenderOptions *options, TnItem drawable, TnTargetAge age, TnAudit *audit,
                   const TnRecipe *recipe, GError **error)
{
    g_autoptr(TnTransaction) transaction = tn_transaction_new(options);
    if (audit)
        tn_transaction_keep_edits(transaction, audit, has_strokes, &drawable);
    tn_transaction_add(transaction, drawable, age, 0, recipe);
    if (!tn_transaction_paint(transaction, NULL, error))
        return false;

    tn_transaction_begin_commit(transaction);
    if (age == TN_TARGET_NEW && gimp_item_is_layer(drawable))
        tn_insert_above_active(options->image, drawable);
    else if (age == TN_TARGET_NEW)
        gimp_image_insert_channel(options->image, drawable, TN_NONE, 0);
    return tn_transaction_end_commit(transaction, drawable, NULL, error);
}

bool tn_render_into(const TnRenderOptions *options, TnItem drawable, const TnRecipe *recipe,
                    GError **error)
{
    return render(options, drawable, TN_TARGET_OLD, NULL, recipe, error);
}

bool tn_update_drawable(const TnRenderOptions *options, TnItem drawable, const TnRecipe *old,
                        const TnRecipe *recipe, GError **error)
{
    g_auto(TnAudit) audit = tn_audit_new(old, drawable, 0);
    tn_audit_add(&audit, drawable, TN_OWN_OUTPUT, 0);
    return render(options, drawable, TN_TARGET_OLD, &audit, recipe, error);
}

bool tn_render_layer(const TnRenderOptions *options, const TnRecipe *recipe, GError **error)
{
    GeglRectangle canvas = tn_canvas_bounds(options->image);
    TnItem layer = tn_layer_new(options->image, _("Noise"), &canvas);
    return render(options, layer, TN_TARGET_NEW, NULL, recipe, error);
}

bool tn_render_channel(const TnRenderOptions *options, const TnRecipe *recipe, GError **error)
{
    tn_start_gegl();
    TnItem channel = tn_channel_new(options->image, _("Noise"), 0x000000);
    /* A visible channel would darken the canvas. */
    gimp_item_set_visible(channel, FALSE);
    return render(options, channel, TN_TARGET_NEW, NULL, recipe, error);
}
