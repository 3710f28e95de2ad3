/* The normal map. Heights beyond the tile's border are rendered like any others, so the normal map
 * wraps, or meets the picture next door. */
#include "core/surface/filters/normals.h"

static const TnPlane *shade_normal(TnEvaluator *evaluator, TnPlane *out)
{
    tn_find_normals(evaluator, evaluator->plan->settings->relief,
                    tn_surface_clamped_height(evaluator->surface),
                    evaluator->plan->settings->y_axis, out);
    return out;
}

const TnMapKind tn_map_normal = {
    .name = "normal",
    .label = TN_LABEL("Normal map"),
    .channels = 3,
    .is_bounded = true,
    .is_directed = true,
    .needs = TN_NEEDS_HEIGHT | TN_NEEDS_NEIGHBORS,
    .mean = TN_MEAN_NORMAL,
    .shade = shade_normal,
};
