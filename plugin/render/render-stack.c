#include "plugin/render/render-stack.h"

#include "plugin/document/parasites.h"
#include "plugin/document/slices.h"
#include "plugin/pixels/composite.h"
#include "plugin/pixels/storage.h"
#include "plugin/request/request.h"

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

/* GIMP keeps the image of a plug-in that is killed. The layers go into it at once, so that they at
 * least go when it is deleted. `layers` gets them, bottom first. */
static TnImage image_new(const TnStack *stack, GimpPrecision precision, int components,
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

static bool render_slices(TnOrder order, const GArray *slices, TnTargetAge age,
                          const TnRecipe *recipe, GError **error)
{
    g_autoptr(TnChange) change = tn_change_new(&order);
    for (guint i = 0; i < slices->len; i++) {
        const TnSlice *slice = &g_array_index(slices, TnSlice, i);
        g_autoptr(TnRecipe) own = tn_slice_recipe(recipe, slice->slice, order.depth);
        tn_change_add(change, slice->layer, age, slice->slice, own);
    }
    if (!tn_change_paint(change, recipe, error))
        return false;
    tn_change_begin_commit(change);
    tn_attach_image_recipe(order.image, recipe);
    return tn_change_end_commit(change, error);
}

TnImage tn_render_stack(const TnOrder *order, const TnStack *stack, const TnRecipe *recipe,
                        GError **error)
{
    TnSettings settings;
    if (!tn_recipe_resolve(recipe, order->destination, &settings, error))
        return TN_NONE;
    GimpPrecision precision = stack->bits == 8    ? GIMP_PRECISION_U8_NON_LINEAR
                              : stack->bits == 16 ? GIMP_PRECISION_U16_NON_LINEAR
                                                  : GIMP_PRECISION_FLOAT_NON_LINEAR;
    g_autoptr(TnItems) layers = tn_items_new();
    TnOrder own = *order;
    own.image = image_new(stack, precision, tn_map_channels(&settings.map), layers);

    g_autoptr(GArray) slices = g_array_new(FALSE, FALSE, sizeof(TnSlice));
    for (int slice = 0; slice < stack->depth; slice++)
        g_array_append_vals(slices, &(TnSlice){tn_item_at(layers, slice), slice}, 1);
    if (!render_slices(own, slices, TN_TARGET_BLANK, recipe, error)) {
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
    TnItem first = g_array_index(slices, TnSlice, 0).layer;
    *stack = (TnStack){.width = gimp_drawable_get_width(first),
                       .height = gimp_drawable_get_height(first),
                       .depth = depth,
                       .frame_rate = frame_rate_of(first)};
    for (guint i = 1; i < slices->len; i++) {
        TnItem layer = g_array_index(slices, TnSlice, i).layer;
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

bool tn_update_stack(const TnOrder *order, const TnRecipe *old, const TnRecipe *recipe,
                     GError **error)
{
    TnOrder own = *order;
    g_autoptr(GArray) slices = tn_slices_of(order->image, old, &own.depth);
    return tn_measure_slices(slices, own.depth, &(TnStack){0}, error) &&
           render_slices(own, slices, TN_TARGET_OLD, recipe, error);
}

bool tn_measure_atlas(TnItem atlas, int columns, int rows, TnStack *stack, GError **error)
{
    if (!tn_check_count("columns", columns, TN_MAX_DEPTH, error) ||
        !tn_check_count("rows", rows, TN_MAX_DEPTH, error))
        return false;

    int width = gimp_drawable_get_width(atlas);
    int height = gimp_drawable_get_height(atlas);
    *stack = (TnStack){.width = width / columns, .height = height / rows, .depth = columns * rows};
    if (width % columns)
        return tn_refuse(error, _("A width of %d pixels does not divide into %d columns."), width,
                         columns);
    if (height % rows)
        return tn_refuse(error, _("A height of %d pixels does not divide into %d rows."), height,
                         rows);
    if (stack->depth > TN_MAX_DEPTH)
        return tn_refuse(error, _("%d columns and %d rows make more than %d slices."), columns,
                         rows, TN_MAX_DEPTH);
    TnFrame frame = {.width = stack->width, .height = stack->height, .depth = stack->depth};
    return tn_stack_check_size(&frame, error);
}

TnImage tn_split_atlas(TnItem atlas, int columns, int rows, GError **error)
{
    TnStack stack;
    if (!tn_measure_atlas(atlas, columns, rows, &stack, error))
        return TN_NONE;

    TnImage source = gimp_item_get_image(atlas);
    g_auto(TnLook) look = tn_look_of(atlas, NULL);
    g_autoptr(TnItems) layers = tn_items_new();
    TnImage image = image_new(&stack, gimp_image_get_precision(source),
                              tn_storage_of(look.drawable).components, layers);
    GimpColorProfile *profile = gimp_image_get_color_profile(source);
    if (profile && gimp_item_is_layer(atlas))
        gimp_image_set_color_profile(image, profile);
    g_clear_object(&profile);

    g_autoptr(GeglBuffer) from = tn_storage_open(look.drawable, false);
    for (int slice = 0; slice < stack.depth; slice++) {
        GeglRectangle box = {slice % columns * stack.width, slice / columns * stack.height,
                             stack.width, stack.height};
        GeglBuffer *to = tn_storage_open(tn_item_at(layers, slice), false);
        tn_storage_copy(from, &box, to, 0, 0);
        g_object_unref(to);
        gimp_drawable_update(tn_item_at(layers, slice), 0, 0, stack.width, stack.height);
        gimp_progress_update((slice + 1.0) / stack.depth);
    }
    gimp_image_undo_enable(image);
    return image;
}
