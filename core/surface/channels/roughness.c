/* The surface channel that says how matte it is. */
#include "core/surface/channels/channel.h"
#include "core/surface/eval/evaluator.h"

static const TnPlane *shade(TnEvaluator *evaluator, TnPlane *out)
{
    return tn_shade_channel(evaluator, TN_SURFACE_ROUGHNESS, out);
}

const TnSurfaceChannel tn_channel_roughness = {
    .span = {"roughness", TN_LABEL("Ro_ughness"),
             TN_LABEL(
                 "How matte the layer is where it is black, and where it is white. 0 is a mirror."),
             .max = 1},
    .blend = {"roughness-blend", TN_LABEL("Roughness blend"),
              .help = TN_LABEL(
                  "Multiply keeps the variety of the roughness beneath, as a wet film does.")},
    .start = 0.7f,
    .map = {.name = "roughness",
            .label = TN_LABEL("Roughness"),
            .channels = 1,
            .is_bounded = true,
            .needs = TN_NEEDS_ROUGHNESS,
            .shade = shade},
};
