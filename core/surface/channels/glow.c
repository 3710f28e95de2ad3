/* The surface channel that makes it give off light. Its map is the color times the glow. */
#include "core/surface/channels/channel.h"
#include "core/surface/eval/evaluator.h"

static const TnPlane *shade(TnEvaluator *evaluator, TnPlane *out)
{
    const TnPlane *color = tn_surface_color(evaluator->surface);
    const TnPlane *glow = tn_shade_channel(evaluator, TN_SURFACE_GLOW, evaluator->memory.spare);
    for (int c = 0; c < 3; c++)
        for (int y = 0; y < evaluator->window.height; y++)
            for (int x = 0; x < evaluator->window.width; x++)
                out[c].at[y][x] = glow->at[y][x] * color[c].at[y][x];
    return out;
}

const TnSurfaceChannel tn_channel_glow = {
    .span = {"glow", TN_LABEL("Glo_w"),
             TN_LABEL("How much of its color the surface gives off as light."), .max = 1},
    .map = {.name = "emission",
            .label = TN_LABEL("Emission"),
            .channels = 3,
            .is_color = true,
            .is_bounded = true,
            .needs = TN_NEEDS_COLOR | TN_NEEDS_GLOW,
            .shade = shade},
};
