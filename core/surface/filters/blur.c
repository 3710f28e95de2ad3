/* The filter `blur`: a Gaussian, along x and then along y. */
#include "core/noise/portable-math.h"
#include "core/surface/filters/filter.h"

#include <math.h>

static const double DEVIATIONS_IN_HALO = 4, SAMPLES_IN_DEVIATION = 2.5;

static double deviation_along(const TnFilterSettings *settings, int axis)
{
    return fmin(settings->amount * (axis == TN_Y ? settings->ratio : 1), TN_MAX_FILTER_AMOUNT);
}

static TnFilterExtent extent_of(const TnFilterSettings *settings)
{
    TnFilterExtent extent;
    for (int a = TN_X; a <= TN_Y; a++) {
        extent.halo[a] = DEVIATIONS_IN_HALO * deviation_along(settings, a);
        extent.spacing[a] = deviation_along(settings, a) / SAMPLES_IN_DEVIATION;
    }
    return extent;
}

/* Returns how many taps there are on each side. */
static int find_weights(const TnFilterTile *tile, int axis, float *weights)
{
    const double log2_e = 1.44269504088896340736;
    double deviation = deviation_along(tile->settings, axis) / tile->spacing[axis];
    double variance = deviation * deviation, total = 0;
    /* The means of a coarse grid have blurred it a little already. */
    if (tile->is_coarse && deviation >= SAMPLES_IN_DEVIATION)
        variance -= 1.0 / 12;
    int taps = tile->halo[axis] - TN_SPARE_HALO;
    for (int tap = -taps; tap <= taps; tap++) {
        double exponent = tap == 0 ? 0 : fmax(-log2_e * tap * tap / (2 * variance), -64);
        total += weights[tap + taps] = (float)tn_exp2(exponent);
    }
    for (int tap = 0; tap <= 2 * taps; tap++)
        weights[tap] = (float)(weights[tap] / total);
    return taps;
}

static void run(const TnFilterTile *tile, float *out)
{
    float *across = tile->scratch[0], *down = tile->scratch[1], *half_blurred = tile->scratch[2];
    int taps_x = find_weights(tile, TN_X, across), taps_y = find_weights(tile, TN_Y, down);
    for (ptrdiff_t y = -taps_y; y < tile->height + taps_y; y++)
        tile->blends->convolve(tile->input[TN_REDUCE_MEAN] + y * tile->stride - taps_x,
                               half_blurred + (y + taps_y) * tile->width, tile->width, 1, across,
                               2 * taps_x + 1);
    tile->blends->convolve(half_blurred, out, (ptrdiff_t)tile->width * tile->height, tile->width,
                           down, 2 * taps_y + 1);
}

const TnFilter tn_filter_blur = {
    .amount = {"blur", TN_LABEL("Blur"),
               TN_LABEL("Softens the layer over this distance, in widths of the picture."), 0,
               TN_MAX_FILTER_AMOUNT, 0, 0.05},
    .ratio = {"blur-stretch", TN_LABEL("Blur stretch"),
              TN_LABEL("How many times taller than wide the blur is."), 1.0 / 32, 32, 1.0 / 16, 16},
    .extent = extent_of,
    .run = run,
};
