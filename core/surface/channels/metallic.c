/* The surface channel that tells metal from all else. */
#include "core/surface/channels/channel.h"
#include "core/surface/eval/evaluator.h"

static const TnPlane *shade(TnEvaluator *evaluator, TnPlane *out)
{
    return tn_shade_channel(evaluator, TN_SURFACE_METALLIC, out);
}

const TnSurfaceChannel tn_channel_metallic = {
    .span = {"metallic", TN_LABEL("_Metallic"),
             TN_LABEL("1 for bare metal, and 0 for all else, such as paint or rust."), .max = 1},
    .start = 0,
    .map = {.name = "metallic",
            .label = TN_LABEL("Metallic"),
            .channels = 1,
            .is_bounded = true,
            .needs = TN_NEEDS_METALLIC,
            .shade = shade},
};
