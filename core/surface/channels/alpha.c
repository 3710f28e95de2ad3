/* The surface channel that cuts holes in it. */
#include "core/surface/channels/channel.h"
#include "core/surface/eval/evaluator.h"

static const TnPlane *shade(TnEvaluator *evaluator, TnPlane *out)
{
    return tn_shade_channel(evaluator, TN_SURFACE_ALPHA, out);
}

const TnSurfaceChannel tn_channel_alpha = {
    .span = {"alpha", TN_LABEL("Alpha"),
             TN_LABEL("How solid the surface is where the layer is black, and where it is white. 0 "
                      "is a hole."),
             .max = 1},
    .start = 1,
    .map = {.name = "opacity",
            .label = TN_LABEL("Opacity"),
            .channels = 1,
            .is_bounded = true,
            .needs = TN_NEEDS_ALPHA,
            .shade = shade},
};
