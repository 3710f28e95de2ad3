/* The maps that show the surface as the layers left it. */
#include "core/surface/channels/channel.h"
#include "core/surface/eval/evaluator.h"

static const TnPlane *shade_height(TnEvaluator *evaluator, TnPlane *out)
{
    (void)out;
    return tn_surface_clamped_height(evaluator->surface);
}

static const TnPlane *shade_color(TnEvaluator *evaluator, TnPlane *out)
{
    (void)out;
    return tn_surface_color(evaluator->surface);
}

/* Rounding can leave a span a hair outside 0 to 1. */
const TnPlane *tn_shade_channel(TnEvaluator *evaluator, int channel, TnPlane *out)
{
    evaluator->plan->blends->copy_clamped(tn_surface_read_channel(evaluator->surface, channel),
                                          &evaluator->window, out);
    return out;
}

const TnMapKind tn_map_gray = {
    .name = "gray",
    .alias = "height",
    .label = TN_LABEL("Gray"),
    .channels = 1,
    .needs = TN_NEEDS_HEIGHT,
    .shade = shade_height,
};

const TnMapKind tn_map_gradient = {
    .name = "gradient",
    .alias = "color",
    .label = TN_LABEL("Gradient colors"),
    .channels = 3,
    .is_color = true,
    .is_bounded = true,
    .needs = TN_NEEDS_COLOR,
    .shade = shade_color,
};

/* It has no shader: render.c takes each channel from another map. */
const TnMapKind tn_map_pack = {
    .name = "pack",
    .label = TN_LABEL("Packed maps"),
};
