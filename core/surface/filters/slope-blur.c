/* The filter `slope-blur`: each sample looks along the slope of a signal, and sinks toward anything
 * lower that it finds there. That eats chips out of edges. */
#include "core/surface/filters/filter.h"

#include <math.h>
#include <string.h>

enum { RMS_TAPS = 5, ROWS_FOR_FLOORS = 16 };

/* The look is the amount long where the slope is as steep as usual, and longer where it is steeper.
 */
static TnFilterExtent extent_of(const TnFilterSettings *settings)
{
    double halo = TN_MAX_SLOPE_LENGTH * settings->amount,
           spacing = settings->amount / TN_SLOPE_STEPS;
    return (TnFilterExtent){{halo, halo}, {spacing, spacing}};
}

static int samples_in(const TnFilterTile *tile, int axis, double share)
{
    return (int)fmax(floor(share * tile->settings->amount / tile->spacing[axis] + 0.5), 1);
}

/* Of `count` samples from `first` on. They are taken over a part of the amount, and not over a
 * sample, so that they are the same at every size. */
static void find_slopes(const TnFilterTile *tile, ptrdiff_t first, int count,
                        float *const slopes[2])
{
    const float *guide = tile->by ? tile->by : tile->input[TN_REDUCE_MEAN];
    for (int a = TN_X; a <= TN_Y; a++) {
        int apart = samples_in(tile, a, 0.125);
        tile->loops->differences(guide + first, apart * (a == TN_X ? 1 : tile->stride), count,
                                 (float)(tile->settings->amount / (apart * tile->spacing[a])),
                                 slopes[a]);
    }
}

/* The mean of the squared slopes around each sample. Only slopes nearby count, so that pictures
 * which are rendered apart still meet. */
static void find_mean_squares(const TnFilterTile *tile, float *const slopes[2], float *out)
{
    const float weights[RMS_TAPS] = {0.125f, 0.25f, 0.25f, 0.25f, 0.125f};
    int step_x = samples_in(tile, TN_X, 0.5), step_y = samples_in(tile, TN_Y, 0.5);
    int reach_x = RMS_TAPS / 2 * step_x, reach_y = RMS_TAPS / 2 * step_y,
        count = tile->width + 2 * reach_x;
    float *restrict u = slopes[TN_X], *restrict v = slopes[TN_Y], *across = tile->scratch[1];
    for (ptrdiff_t y = -reach_y; y < tile->height + reach_y; y++) {
        find_slopes(tile, y * tile->stride - reach_x, count, (float *[]){u, v});
        for (int x = 0; x < count; x++)
            u[x] = u[x] * u[x] + v[x] * v[x];
        tile->blends->convolve(u, across + (y + reach_y) * tile->width, tile->width, step_x,
                               weights, RMS_TAPS);
    }
    tile->blends->convolve(across, out, (ptrdiff_t)tile->width * tile->height,
                           (ptrdiff_t)step_y * tile->width, weights, RMS_TAPS);
}

/* The least value within reach of the rows from `top` on. A look ends as soon as that can make no
 * difference, which on a smooth or flat input is at once. */
static void find_floors(const TnFilterTile *tile, int top, float *restrict columns, float *floors)
{
    const float rounding = 1e-5f;
    int reach_x = tile->halo[TN_X] - TN_SPARE_HALO + 2, count = tile->width + 2 * reach_x;
    int reach_y = tile->halo[TN_Y] - TN_SPARE_HALO + 2;
    int bottom = top + ROWS_FOR_FLOORS < tile->height ? top + ROWS_FOR_FLOORS : tile->height;
    const float *restrict row =
        tile->input[TN_REDUCE_MEAN] + (top - reach_y) * tile->stride - reach_x;
    memcpy(columns, row, count * sizeof *row);
    for (int y = top - reach_y; y < bottom + reach_y; y++, row += tile->stride)
        for (int x = 0; x < count; x++)
            columns[x] = row[x] < columns[x] ? row[x] : columns[x];
    for (int left = 0; left < tile->width; left += TN_SLOPE_FLOOR_WIDTH) {
        float least = columns[left];
        for (int x = left; x < left + TN_SLOPE_FLOOR_WIDTH + 2 * reach_x && x < count; x++)
            least = columns[x] < least ? columns[x] : least;
        *floors++ = least > rounding ? least - rounding : 0;
    }
}

static void run(const TnFilterTile *tile, float *out)
{
    /* Two rows of slopes and one of floors fit after the means, where the halo's rows would be. */
    float *mean_squares = tile->scratch[0], *slopes[2];
    slopes[TN_X] = mean_squares + (ptrdiff_t)tile->width * tile->height + TN_WIDEST_VECTOR;
    slopes[TN_Y] = slopes[TN_X] + tile->stride + TN_WIDEST_VECTOR;
    float *floors = slopes[TN_Y] + tile->stride + TN_WIDEST_VECTOR;
    find_mean_squares(tile, slopes, mean_squares);

    ptrdiff_t corner = tile->halo[TN_Y] * tile->stride + tile->halo[TN_X];
    const float *restrict values = tile->input[TN_REDUCE_MEAN] - corner;
    float *restrict pairs = tile->scratch[1];
    for (ptrdiff_t i = 0, stride = tile->stride,
                   count = stride * (tile->height + 2 * tile->halo[TN_Y] - 1);
         i < count; i++) {
        pairs[2 * i] = values[i];
        pairs[2 * i + 1] = values[i + stride];
    }

    /* On a coarse grid, the sample itself is added later, at its full sharpness. */
    TnSlopeRow row = {tile->width,
                      pairs,
                      .stride = tile->stride,
                      .slopes = {slopes[TN_X], slopes[TN_Y]},
                      .floors = floors,
                      .with_self = !tile->is_coarse};
    for (int a = TN_X; a <= TN_Y; a++)
        row.step[a] = (float)(tile->settings->amount / tile->spacing[a] / TN_SLOPE_STEPS);
    for (ptrdiff_t y = 0; y < tile->height; y++) {
        if (y % ROWS_FOR_FLOORS == 0)
            find_floors(tile, (int)y, slopes[TN_X], floors);
        find_slopes(tile, y * tile->stride, tile->width, slopes);
        row.first = (int)(corner + y * tile->stride);
        row.mean_squares = mean_squares + y * tile->width;
        tile->loops->slope_blur(&row, out + y * tile->width);
    }
}

const TnFilter tn_filter_slope_blur = {
    .amount = {"slope-blur", TN_LABEL("Slope blur"),
               TN_LABEL(
                   "Eats chips of about this size out of the edges, in widths of the picture."),
               0, TN_MAX_FILTER_AMOUNT, 0, 0.05},
    .by = {"slope-blur-by", TN_LABEL("Slope blur by"),
           .help =
               TN_LABEL("A signal whose slopes say where the chips lie. Rough clouds suit stone.")},
    .extent = extent_of,
    .run = run,
    .keep = TN_KEEP_MIN_WITH_INPUT,
};
