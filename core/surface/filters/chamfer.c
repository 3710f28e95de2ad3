/* The filter `chamfer`: a slope that rises inward from the outline. */
#include "core/surface/filters/distance.h"

#include <math.h>

static void run(const TnFilterTile *tile, float *out)
{
    tn_signed_distance(tile, TN_REDUCE_MIN, out);
}

/* A slope narrower than a sample would leave the edge jagged. */
static TnTerm finish(const TnFilterSettings *settings, double spacing)
{
    return (TnTerm){.rise = (float)(1 / fmax(settings->amount, spacing))};
}

const TnFilter tn_filter_chamfer = {
    .amount = {"chamfer", TN_LABEL("Chamfer"),
               TN_LABEL("Bevels the light parts: they rise from their outline over this distance, "
                        "in widths of the picture."),
               0, TN_MAX_FILTER_AMOUNT, 0, 0.05},
    .extent = tn_distance_extent,
    .run = run,
    .finish = finish,
};
