#include "plugin/render/split-atlas.h"

#include "plugin/pixels/composite.h"
#include "plugin/request/request.h"

#include <glib/gi18n-lib.h>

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
    g_auto(TnComposite) composite = tn_composite_of(atlas);
    g_autoptr(TnItems) layers = tn_items_new();
    TnImage image = tn_stack_image_new(&stack, gimp_image_get_precision(source),
                                       tn_storage_of(composite.drawable).components, layers);
    GimpColorProfile *profile = gimp_image_get_color_profile(source);
    if (profile && gimp_item_is_layer(atlas))
        gimp_image_set_color_profile(image, profile);
    g_clear_object(&profile);

    g_autoptr(GeglBuffer) from = tn_storage_open(composite.drawable, false);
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
