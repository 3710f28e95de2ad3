/* The filter `drip`: each value runs down its column and fades, as a stain does. */
#include "core/surface/filters/filter.h"

#include <math.h>

static const double ROWS_IN_REACH = 48, COLUMNS_IN_REACH = 16, WIDEST_COLUMN = 1.0 / 4096;

/* The fade is exponential toward a level just under black, 1 / (e^3 - 1). So white ends exactly at
 * its length, and nothing above the halo can reach the tile. */
static const float DECAYS_IN_LENGTH = 3, UNDER_BLACK = 0.0524f;

static TnFilterExtent extent_of(const TnFilterSettings *settings)
{
    double amount = settings->amount;
    return (TnFilterExtent){
        {0, amount}, {fmin(amount / COLUMNS_IN_REACH, WIDEST_COLUMN), amount / ROWS_IN_REACH}};
}

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static void run(const TnFilterTile *tile, float *out)
{
    float rate = DECAYS_IN_LENGTH * (float)(tile->spacing[TN_Y] / tile->settings->amount);
    float *restrict stains = tile->scratch[0];
    for (ptrdiff_t y = -tile->halo[TN_Y]; y < tile->height; y++) {
        const float *means = tile->input[TN_REDUCE_MEAN] + y * tile->stride;
        const float *peaks = tile->input[TN_REDUCE_MAX] + y * tile->stride;
        const float *lengths = tile->by ? tile->by + y * tile->stride : NULL;
        for (int x = 0; x < tile->width; x++) {
            /* (1 - r/4)^4 is close to e^-r, and never more. */
            float root = larger(1 - 0.25f * rate / (lengths ? larger(lengths[x], 1e-6f) : 1), 0);
            float kept = (root * root) * (root * root);
            float stain = larger((stains[x] + UNDER_BLACK) * kept - UNDER_BLACK, 0);
            if (y >= 0)
                out[y * tile->width + x] = larger(stain, means[x]);
            stains[x] = larger(stain, peaks[x]);
        }
    }
}

const TnFilter tn_filter_drip = {
    .amount = {"drip", TN_LABEL("Drip"),
               TN_LABEL("Runs the light parts down the picture, fading out over this distance, in "
                        "widths of the picture."),
               0, TN_MAX_FILTER_AMOUNT, 0, TN_MAX_FILTER_AMOUNT},
    .by =
        {"drip-by", TN_LABEL("Drip by"),
         .help = TN_LABEL(
             "A signal that shortens the drips where it is dark. Streaks make them run unevenly.")},
    .extent = extent_of,
    .run = run,
    .keep = TN_KEEP_MAX_WITH_INPUT,
};
