#include "plugin/pixels/composite.h"

#include "plugin/pixels/scratch-image.h"

TnComposite tn_composite_of(TnItem drawable)
{
    if (!tn_has_live_filters(drawable))
        return (TnComposite){.drawable = drawable};

    TnImage image = gimp_item_get_image(drawable);
    GeglRectangle bounds = tn_drawable_bounds(drawable);
    TnImage scratch =
        tn_scratch_image_new(image, gimp_image_get_base_type(image), tn_image_number_type(image),
                             TN_TRANSFER_STORED, bounds.width, bounds.height);
    tn_scratch_layer_show_plainly(tn_scratch_layer_copy(scratch, drawable, &bounds));
    TnComposite composite = {gimp_layer_new_from_visible(scratch, image, "composite"), true};
    gimp_image_delete(scratch);
    return composite;
}

void tn_composite_clear(TnComposite *composite)
{
    if (composite->is_copy)
        gimp_item_delete(composite->drawable);
    composite->is_copy = false;
}

static void clear_composite(void *composite)
{
    tn_composite_clear(composite);
}

GArray *tn_composites_new(void)
{
    GArray *composites = g_array_new(FALSE, FALSE, sizeof(TnComposite));
    g_array_set_clear_func(composites, clear_composite);
    return composites;
}
