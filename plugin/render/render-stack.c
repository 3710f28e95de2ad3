#include "plugin/render/render-stack.h"

#include "plugin/document/image-layers.h"
#include "plugin/document/parasites.h"
#include "plugin/document/slices.h"
#include "plugin/host/progress.h"
#include "plugin/pixels/storage.h"

#include <glib/gi18n-lib.h>

enum { MILLISECONDS = 1000 };

static char *layer_name(const TnStack *stack, int slice)
{
    if (!stack->frame_rate)
        return g_strdup_printf(_("Slice %d"), slice);
    /* GIMP's playback and exports read the tags, in English. */
    g_autofree char *frame = g_strdup_printf(_("Frame %d"), slice + 1);
    int delay = (MILLISECONDS + stack->frame_rate / 2) / stack->frame_rate;
    return g_strdup_printf("%s (%dms) (replace)", frame, delay);
}

/* 0 if the layer's name gives no delay. */
static int frame_rate_of(TnItem layer)
{
    g_autofree char *name = gimp_item_get_name(layer);
    for (const char *tag = strchr(name, '('); tag; tag = strchr(tag + 1, '(')) {
        char *unit = NULL;
        guint64 delay = g_ascii_strtoull(tag + 1, &unit, 10);
        if (delay > 0 && g_str_has_prefix(g_strchug(unit), "ms)"))
            return (int)MAX(1, (MILLISECONDS + delay / 2) / delay);
    }
    return 0;
}

TnImage tn_stack_image_new(const TnStack *stack, GimpPrecision precision, int components,
                           TnItems *layers)
{
    static const GimpImageType types[] = {GIMP_GRAY_IMAGE, GIMP_GRAYA_IMAGE, GIMP_RGB_IMAGE,
                                          GIMP_RGBA_IMAGE};
    TnImage image = gimp_image_new_with_precision(stack->width, stack->height,
                                                  components < 3 ? GIMP_GRAY : GIMP_RGB, precision);
    gimp_image_undo_disable(image);
    gimp_image_freeze_layers(image);
    for (int slice = 0; slice < stack->depth; slice++) {
        g_autofree char *name = layer_name(stack, slice);
        TnItem layer = gimp_layer_new(image, name, stack->width, stack->height,
                                      types[components - 1], 100, GIMP_LAYER_MODE_NORMAL);
        gimp_image_insert_layer(image, layer, TN_NONE, 0);
        g_array_append_vals(layers, &layer, 1);
    }
    gimp_image_thaw_layers(image);
    return image;
}

static bool paint_slices(TnTransaction *transaction, const GArray *slices, int depth,
                         TnTargetAge age, const TnRecipe *recipe, GError **error)
{
    for (guint i = 0; i < slices->len; i++) {
        const TnClaim *slice = &g_array_index(slices, TnClaim, i);
        g_autoptr(TnRecipe) own = tn_slice_recipe(recipe, slice->place, depth);
        tn_transaction_add(transaction, slice->layer, age, slice->place, own);
    }
    return tn_transaction_paint(transaction, recipe, error);
}

static bool fill_new_stack(const TnRenderOptions *options, const GArray *slices,
                           const TnRecipe *recipe, GError **error)
{
    g_autoptr(TnTransaction) transaction = tn_transaction_new(options);
    if (!paint_slices(transaction, slices, options->depth, TN_TARGET_BLANK, recipe, error))
        return false;
    tn_transaction_begin_commit(transaction);
    tn_attach_recipe(options->image, TN_NONE, recipe);
    return tn_transaction_end_commit(transaction, TN_NONE, NULL, error);
}

TnImage tn_render_stack(const TnRenderOptions *options, const TnStack *stack,
                        const TnRecipe *recipe, GError **error)
{
    g_autoptr(TnSettings) settings = tn_recipe_resolve(recipe, options->destination, error);
    if (!settings)
        return TN_NONE;
    GimpPrecision precision = stack->bits == 8    ? GIMP_PRECISION_U8_NON_LINEAR
                              : stack->bits == 16 ? GIMP_PRECISION_U16_NON_LINEAR
                                                  : GIMP_PRECISION_FLOAT_NON_LINEAR;
    g_autoptr(TnItems) layers = tn_items_new();
    TnRenderOptions own = *options;
    own.image = tn_stack_image_new(stack, precision, tn_map_channels(&settings->map), layers);

    g_autoptr(GArray) slices = g_array_new(FALSE, FALSE, sizeof(TnClaim));
    for (int slice = 0; slice < stack->depth; slice++)
        g_array_append_vals(slices, &(TnClaim){tn_item_at(layers, slice), slice}, 1);
    if (!fill_new_stack(&own, slices, recipe, error)) {
        gimp_image_delete(own.image);
        return TN_NONE;
    }
    gimp_image_undo_enable(own.image);
    return own.image;
}

bool tn_measure_slices(const GArray *slices, int depth, TnStack *stack, GError **error)
{
    if (slices->len == 0)
        return tn_refuse(error, _("The image has none of its slices left."));
    TnItem first = g_array_index(slices, TnClaim, 0).layer;
    *stack = (TnStack){.width = gimp_drawable_get_width(first),
                       .height = gimp_drawable_get_height(first),
                       .depth = depth,
                       .frame_rate = frame_rate_of(first)};
    for (guint i = 1; i < slices->len; i++) {
        TnItem layer = g_array_index(slices, TnClaim, i).layer;
        if (gimp_drawable_get_width(layer) != stack->width ||
            gimp_drawable_get_height(layer) != stack->height) {
            g_autofree char *name = gimp_item_get_name(layer);
            g_autofree char *other = gimp_item_get_name(first);
            return tn_refuse(error,
                             _("The slices \"%s\" and \"%s\" differ in size. Use Layer > Layer to "
                               "Image Size on the one that was changed."),
                             name, other);
        }
    }
    return true;
}

static void disown_duplicates(const TnItems *duplicates, GString *notes)
{
    for (guint i = 0; i < duplicates->len; i++)
        tn_disown_duplicate(tn_item_at(duplicates, i));
    if (duplicates->len == 0)
        return;
    g_autofree char *name = gimp_item_get_name(tn_item_at(duplicates, 0));
    tn_add_sentence(notes, _("Your copies, such as \"%s\", were left as they are."), name);
}

static bool has_artists_work(const TnAudit *audit, const void *all_layers)
{
    return ((const TnItems *)all_layers)->len > audit->drawables->len || tn_audit_has_edits(audit);
}

bool tn_update_stack(const TnRenderOptions *options, const TnRecipe *old, const TnRecipe *recipe,
                     GError **error)
{
    TnRenderOptions own = *options;
    g_autoptr(TnItems) duplicates = tn_items_new();
    g_autoptr(GArray) slices = tn_slices_of(own.image, old, &own.depth, duplicates);
    if (!tn_measure_slices(slices, own.depth, &(TnStack){0}, error))
        return false;

    g_auto(TnAudit) audit = tn_audit_new(old, TN_NONE, own.depth);
    for (guint i = 0; i < slices->len; i++) {
        const TnClaim *slice = &g_array_index(slices, TnClaim, i);
        tn_audit_add(&audit, slice->layer, TN_OWN_OUTPUT, slice->place);
    }

    g_autoptr(TnItems) layers = tn_all_layers(own.image);
    g_autoptr(TnTransaction) transaction = tn_transaction_new(&own);
    tn_transaction_keep_edits(transaction, &audit, has_artists_work, layers);
    if (!paint_slices(transaction, slices, own.depth, TN_TARGET_OLD, recipe, error))
        return false;
    g_autoptr(GString) notes = g_string_new(NULL);
    tn_transaction_begin_commit(transaction);
    tn_attach_recipe(own.image, TN_NONE, recipe);
    disown_duplicates(duplicates, notes);
    return tn_transaction_end_commit(transaction, TN_NONE, notes->str, error);
}
