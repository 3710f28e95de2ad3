/* The filter `grow`: dilation or erosion of the outline by a disc. */
#include "core/surface/filters/distance.h"

static void run(const TnFilterTile *tile, float *out)
{
    tn_signed_distance(tile, tile->settings->amount > 0 ? TN_REDUCE_MAX : TN_REDUCE_MIN, out);
}

/* The new edge is one sample wide. */
static TnTerm finish(const TnFilterSettings *settings, double spacing)
{
    return (TnTerm){NULL, (float)(0.5 + settings->amount / spacing), (float)(1 / spacing)};
}

const TnFilter tn_filter_grow = {
    .amount = {"grow", TN_LABEL("Grow"),
               TN_LABEL("Moves the outline of the light parts outward by this much, or inward if "
                        "it is negative, in widths of the picture."),
               -TN_MAX_FILTER_AMOUNT, TN_MAX_FILTER_AMOUNT, -0.05, 0.05},
    .extent = tn_distance_extent,
    .run = run,
    .finish = finish,
};
