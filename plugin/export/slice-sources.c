#include "plugin/export/slice-sources.h"

#include "plugin/document/image-inputs.h"
#include "plugin/document/image-layers.h"
#include "plugin/document/slices.h"
#include "plugin/edits/audit.h"
#include "plugin/edits/kept-work.h"
#include "plugin/pixels/scratch-image.h"

static const TnAudited *slice_at(const TnAudit *audit, guint index)
{
    return &g_array_index(audit->drawables, TnAudited, index);
}

static TnAudit audit_slices(TnImage image, const TnRecipe *recipe)
{
    int depth = 0;
    g_autoptr(GArray) slices = tn_slices_of(image, recipe, &depth, NULL);
    TnAudit audit = tn_audit_new(recipe, TN_NONE, depth);
    GeglRectangle first = {0};
    for (guint i = 0; i < slices->len; i++) {
        const TnClaim *slice = &g_array_index(slices, TnClaim, i);
        GeglRectangle bounds = tn_drawable_bounds(slice->layer), canvas = tn_canvas_bounds(image);
        if (i == 0 || gegl_rectangle_equal(&bounds, &canvas))
            first = bounds;
    }
    /* One that has been resized by itself is exported as it is. */
    for (guint i = 0; i < slices->len; i++) {
        const TnClaim *slice = &g_array_index(slices, TnClaim, i);
        GeglRectangle bounds = tn_drawable_bounds(slice->layer);
        if (gegl_rectangle_equal(&bounds, &first))
            tn_audit_add(&audit, slice->layer, TN_OWN_OUTPUT, slice->place);
    }
    tn_audit_run(&audit);
    return audit;
}

static bool is_the_recipe(const TnAudit *audit, const TnItems *layers)
{
    if (audit->depth != (int)layers->len || audit->drawables->len != layers->len ||
        audit->orientation != TN_UPRIGHT || tn_audit_has_edits(audit))
        return false;
    for (guint i = 0; i < layers->len; i++) {
        const TnAudited *slice = slice_at(audit, i);
        if (slice->slice != (int)i || slice->drawable != tn_item_at(layers, layers->len - 1 - i) ||
            tn_has_live_filters(slice->drawable))
            return false;
    }
    return true;
}

/* Puts a scratch layer in place of each slice that the recipe can stand for. */
static bool render_slices(TnSliceSources *sources, const TnAudit *audit, const TnSettings *settings,
                          GError **error)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(TnPaintTarget));
    g_autoptr(GPtrArray) slices = g_ptr_array_new();
    for (guint i = 0; i < audit->drawables->len; i++) {
        const TnAudited *slice = slice_at(audit, i);
        TnComposite *composite = (TnComposite *)sources->composites->data;
        const TnComposite *end = composite + sources->composites->len;
        while (composite < end && composite->drawable != slice->drawable)
            composite++;
        if (composite == end || slice->edits.kind == TN_EDITS_ALL_OVER || slice->edits.is_erased)
            continue;
        composite->drawable =
            tn_scratch_layer_new(sources->scratch, gimp_drawable_get_width(slice->drawable),
                                 gimp_drawable_get_height(slice->drawable));
        TnPaintTarget target = {.drawable = composite->drawable, .slice = slice->slice};
        g_array_append_val(targets, target);
        g_ptr_array_add(slices, (void *)slice);
    }
    TnPaintPass pass = {.settings = settings,
                        .options = {.map_count = 1, .maps = {settings->map}},
                        .depth = audit->depth,
                        .orientation = audit->orientation};
    if (targets->len > 0 &&
        !tn_paint(&pass, (TnPaintTarget *)targets->data, (int)targets->len, error))
        return false;
    for (guint i = 0; i < targets->len; i++) {
        const TnAudited *slice = slices->pdata[i];
        if (slice->edits.kind == TN_EDITS_STROKES)
            tn_copy_edits(&slice->edits, slice->drawable, &g_array_index(targets, TnPaintTarget, i),
                          sources->transfer);
    }
    return true;
}

bool tn_slice_sources_init(TnSliceSources *sources, const TnItems *layers, const TnRecipe *recipe,
                           int bits, GError **error)
{
    *sources = (TnSliceSources){.composites = tn_composites_new(), .scratch = TN_NONE};
    for (guint i = layers->len; i-- > 0;) {
        TnComposite composite = tn_composite_of(tn_item_at(layers, i));
        g_array_append_val(sources->composites, composite);
    }
    TnImage image = gimp_item_get_image(tn_item_at(layers, 0));
    GimpImageBaseType base = gimp_image_get_base_type(image);
    TnDestination destination = {.gray = base == GIMP_GRAY, .stack = true};
    g_autoptr(TnSettings) settings = NULL;
    if (!recipe || !(settings = tn_recipe_resolve(recipe, destination, NULL)))
        return true;
    g_auto(TnAudit) audit = audit_slices(image, recipe);
    if (audit.drawables->len == 0)
        return true;
    bool is_color = tn_map_kind(settings->map.output)->is_color;
    sources->transfer = is_color ? TN_TRANSFER_SRGB : audit.data_transfer;
    sources->is_the_recipe = is_the_recipe(&audit, layers);

    /* The slices' inputs are in another image, so use the copies kept with the stack. */
    g_autoptr(TnInputs) inputs = tn_attached_inputs(image, TN_NONE);
    if (!inputs)
        inputs = tn_inputs_new(&(TnInputSource){0});
    if (!audit.is_recognized || (!audit.is_resampled && bits <= tn_image_bits(image)) ||
        !tn_inputs_bind(inputs, settings, NULL))
        return true;
    GimpPrecision type = bits == 32 || tn_image_is_float(image) ? GIMP_PRECISION_FLOAT_LINEAR
                         : bits == 16                           ? GIMP_PRECISION_U16_LINEAR
                                                                : GIMP_PRECISION_U8_LINEAR;
    sources->scratch = tn_scratch_image_new(image, base, type, sources->transfer, 1, 1);
    return render_slices(sources, &audit, settings, error);
}

void tn_slice_sources_clear(TnSliceSources *sources)
{
    if (!sources->composites)
        return;
    g_clear_pointer(&sources->composites, g_array_unref);
    if (sources->scratch != TN_NONE)
        gimp_image_delete(sources->scratch);
}
