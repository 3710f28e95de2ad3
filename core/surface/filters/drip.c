/* The filter `drip`: each value runs down its column and fades, as a stain does. */
#include "core/surface/filters/filter.h"

#include <math.h>
#include <string.h>

static const double ROWS_IN_REACH = 48, COLUMNS_IN_REACH = 16, WIDEST_COLUMN = 1.0 / 4096;

/* After these, white has faded to black, so nothing above the halo can reach the tile. */
static const float DECAYS_IN_LENGTH = 3;

static TnFilterExtent extent_of(const TnFilterSettings *settings)
{
    double amount = settings->amount;
    return (TnFilterExtent){
        {0, amount}, {fmin(amount / COLUMNS_IN_REACH, WIDEST_COLUMN), amount / ROWS_IN_REACH}};
}

static void run(const TnFilterTile *tile, float *out)
{
    float rate = DECAYS_IN_LENGTH * (float)(tile->spacing[TN_Y] / tile->settings->amount);
    float *stains = memset(tile->scratch[0], 0, (tile->width + TN_WIDEST_VECTOR) * sizeof *stains);
    for (ptrdiff_t y = -tile->halo[TN_Y]; y < tile->height; y++)
        tile->loops->drip(tile->input[TN_REDUCE_MEAN] + y * tile->stride,
                          tile->input[TN_REDUCE_MAX] + y * tile->stride,
                          tile->by ? tile->by + y * tile->stride : NULL, tile->width, rate, stains,
                          out + (y < 0 ? 0 : y) * tile->width);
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
