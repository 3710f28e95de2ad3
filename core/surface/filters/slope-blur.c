/* The filter `slope-blur`: each sample looks along the slope of a signal, and sinks toward anything
 * lower that it finds there. That eats chips out of edges. */
#include "core/surface/filters/filter.h"

#include <math.h>

enum { STEPS = 16, RMS_TAPS = 5 };

/* What is found at the last step counts as this much higher, which gives a chip its slope. */
static const float RISE = 0.8f;
/* The look is the amount long where the slope is as steep as usual, and this many times at most. */
static const float MAX_LENGTH = 2;

static TnFilterExtent extent_of(const TnFilterSettings *settings)
{
    double halo = MAX_LENGTH * settings->amount, spacing = settings->amount / STEPS;
    return (TnFilterExtent){{halo, halo}, {spacing, spacing}};
}

typedef struct {
    const float *guide;
    int apart[2]; /* a slope is the difference over this many samples each way */
    float scale[2];
    ptrdiff_t stride;
} Slopes;

static float slope_at(const Slopes *slopes, ptrdiff_t at, int axis)
{
    ptrdiff_t step = slopes->apart[axis] * (axis == TN_X ? 1 : slopes->stride);
    return (slopes->guide[at + step] - slopes->guide[at - step]) * slopes->scale[axis];
}

static int samples_in(const TnFilterTile *tile, int axis, double share)
{
    return (int)fmax(floor(share * tile->settings->amount / tile->spacing[axis] + 0.5), 1);
}

/* The mean of the squared slopes around each sample. Only slopes nearby count, so that pictures
 * which are rendered apart still meet. */
static void find_mean_squares(const TnFilterTile *tile, const Slopes *slopes, float *out)
{
    const float weights[RMS_TAPS] = {0.125f, 0.25f, 0.25f, 0.25f, 0.125f};
    int step_x = samples_in(tile, TN_X, 0.5), step_y = samples_in(tile, TN_Y, 0.5);
    int reach_x = RMS_TAPS / 2 * step_x, reach_y = RMS_TAPS / 2 * step_y;
    float *row = tile->scratch[1], *across = tile->scratch[2];
    for (ptrdiff_t y = -reach_y; y < tile->height + reach_y; y++) {
        for (int x = -reach_x; x < tile->width + reach_x; x++) {
            float u = slope_at(slopes, y * tile->stride + x, TN_X);
            float v = slope_at(slopes, y * tile->stride + x, TN_Y);
            row[x + reach_x] = u * u + v * v;
        }
        tile->blends->convolve(row, across + (y + reach_y) * tile->width, tile->width, step_x,
                               weights, RMS_TAPS);
    }
    tile->blends->convolve(across, out, (ptrdiff_t)tile->width * tile->height,
                           (ptrdiff_t)step_y * tile->width, weights, RMS_TAPS);
}

static float read_between(const float *from, ptrdiff_t stride, float x, float y)
{
    int left = (int)x - (x < 0), top = (int)y - (y < 0);
    float right_share = x - (float)left, bottom_share = y - (float)top;
    from += top * stride + left;
    float above = from[0] + (from[1] - from[0]) * right_share;
    float below = from[stride] + (from[stride + 1] - from[stride]) * right_share;
    return above + (below - above) * bottom_share;
}

static void run(const TnFilterTile *tile, float *out)
{
    const float *values = tile->input[TN_REDUCE_MEAN];
    Slopes slopes = {tile->by ? tile->by : values, .stride = tile->stride};
    float steps[2];
    for (int a = TN_X; a <= TN_Y; a++) {
        slopes.apart[a] = samples_in(tile, a, 0.125);
        slopes.scale[a] = (float)(tile->settings->amount / (slopes.apart[a] * tile->spacing[a]));
        steps[a] = (float)(tile->settings->amount / tile->spacing[a] / STEPS);
    }
    float *mean_squares = tile->scratch[0];
    find_mean_squares(tile, &slopes, mean_squares);

    for (ptrdiff_t y = 0; y < tile->height; y++)
        for (int x = 0; x < tile->width; x++) {
            ptrdiff_t at = y * tile->stride + x;
            float u = slope_at(&slopes, at, TN_X), v = slope_at(&slopes, at, TN_Y);
            float lowest = (u * u + v * v) / (MAX_LENGTH * MAX_LENGTH) + 1e-12f;
            float mean_square = mean_squares[y * tile->width + x];
            float per_usual = 1 / sqrtf(mean_square > lowest ? mean_square : lowest);
            u *= per_usual * steps[TN_X];
            v *= per_usual * steps[TN_Y];
            /* On a coarse grid, the sample itself is added later, at its full sharpness. */
            float least = tile->is_coarse ? 1 + RISE / STEPS : values[at];
            for (int k = 1; k <= STEPS && RISE / STEPS * (float)k < least; k++) {
                float found = read_between(values + at, tile->stride, u * (float)k, v * (float)k) +
                              RISE / STEPS * (float)k;
                least = found < least ? found : least;
            }
            out[y * tile->width + x] = least;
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
