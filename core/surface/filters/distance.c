#include "core/surface/filters/distance.h"

#include <math.h>

static const double SAMPLES_IN_REACH = 20;
static const float FAR_AWAY = 1e9f;

TnFilterExtent tn_distance_extent(const TnFilterSettings *settings)
{
    double reach = fabs(settings->amount), spacing = reach / SAMPLES_IN_REACH;
    return (TnFilterExtent){{reach, reach}, {spacing, spacing}};
}

static bool is_inside(float value)
{
    return value >= 0.5f;
}

/* A line that is thinner than a coarse sample does not bring its mean across the half. Where no
 * outline is near to stand for it, the sample is moved just across. */
static const float *keep_thin_lines(const TnFilterTile *tile, TnReduction thin, float *memory)
{
    const float *means = tile->input[TN_REDUCE_MEAN], *extremes = tile->input[thin];
    bool wanted = thin == TN_REDUCE_MAX;
    ptrdiff_t stride = tile->stride;
    float *values = memory + tile->halo[TN_Y] * stride + tile->halo[TN_X];
    for (int y = 1 - tile->halo[TN_Y]; y < tile->height + tile->halo[TN_Y] - 1; y++)
        for (int x = 1 - tile->halo[TN_X]; x < tile->width + tile->halo[TN_X] - 1; x++) {
            ptrdiff_t at = y * stride + x;
            bool lost = is_inside(extremes[at]) == wanted && is_inside(means[at]) != wanted;
            for (int i = 0; lost && i < 9; i++)
                lost = is_inside(means[at + (i / 3 - 1) * stride + i % 3 - 1]) != wanted;
            values[at] = !lost ? means[at] : wanted ? 0.51f : 0.49f;
        }
    return values;
}

/* How far past `from` the outline lies, on the way to the next sample. Across a hard edge, samples
 * are shares of their area, and their sum places it exactly. Interpolating would be out by up to a
 * twelfth of a sample, which shows as streaks on a bevel. */
static float find_crossing(const float *from, ptrdiff_t step, bool has_neighbors)
{
    const float flat = 0.02f;
    float before = has_neighbors ? from[-step] : 0.5f, after = has_neighbors ? from[2 * step] : 0.5f;
    float sum = (before + after) + (from[0] + from[step]);
    if (is_inside(from[0]) && before > 1 - flat && after < flat)
        return tn_clamp_unit(sum - 1.5f);
    if (!is_inside(from[0]) && before < flat && after > 1 - flat)
        return tn_clamp_unit(2.5f - sum);
    return (0.5f - from[0]) / (from[step] - from[0]);
}

/* Along one row or column: the squared distance from each of `count` samples to the nearest
 * crossing on that line, which is looked for up to `halo` samples past each end. */
static void scan_line(const float *values, ptrdiff_t step, int count, int halo, float scale,
                      float *out, ptrdiff_t out_step)
{
    int previous = 0, filled = 0, last = count + halo - 1;
    float previous_share = -FAR_AWAY;
    for (int i = -halo; filled < count; i++) {
        float share = FAR_AWAY;
        while (i < last && is_inside(values[i * step]) == is_inside(values[(i + 1) * step]))
            i++;
        if (i < last)
            share = find_crossing(values + i * step, step, i > -halo && i + 1 < last);
        for (; filled <= i && filled < count; filled++) {
            float before = (float)(filled - previous) - previous_share;
            float after = (float)(i - filled) + share;
            float distance = (before < after ? before : after) * scale;
            out[filled * out_step] = distance * distance;
        }
        previous = i;
        previous_share = share;
    }
}

static void find_squares(int taps, float scale, float *squares)
{
    for (int tap = -taps; tap <= taps; tap++)
        squares[tap + taps] = ((float)tap * scale) * ((float)tap * scale);
}

/* Crossings lie on the grid's rows or on its columns. For each kind, the nearest is found exactly
 * by a scan along the lines and then the least sum across them. Lengths are in steps along x. */
void tn_signed_distance(const TnFilterTile *tile, TnReduction thin, float *out)
{
    const float *values = tile->is_coarse ? keep_thin_lines(tile, thin, tile->scratch[0])
                                          : tile->input[TN_REDUCE_MEAN];
    float *scanned = tile->scratch[1], *squares = tile->scratch[2];
    int width = tile->width, height = tile->height;
    int halo_x = tile->halo[TN_X] - 1, halo_y = tile->halo[TN_Y] - 1;
    float step_x = (float)tile->spacing[TN_X],
          scale_y = (float)(tile->spacing[TN_Y] / tile->spacing[TN_X]);
    /* Nothing that the halo leaves out can be nearer than this. */
    float limit = fminf((float)(halo_x - 1), (float)(halo_y - 1) * scale_y);
    ptrdiff_t area = (ptrdiff_t)width * height, wide = width + 2 * halo_x;
    for (ptrdiff_t i = 0; i < area; i++)
        out[i] = limit * limit;

    for (ptrdiff_t y = -halo_y; y < height + halo_y; y++)
        scan_line(values + y * tile->stride, 1, width, halo_x, 1, scanned + (y + halo_y) * width,
                  1);
    find_squares(halo_y, scale_y, squares);
    tile->blends->erode(scanned, out, area, width, squares, 2 * halo_y + 1);

    for (int x = -halo_x; x < width + halo_x; x++)
        scan_line(values + x, tile->stride, height, halo_y, scale_y, scanned + x + halo_x, wide);
    find_squares(halo_x, 1, squares);
    for (ptrdiff_t y = 0; y < height; y++) {
        float *row = out + y * width;
        tile->blends->erode(scanned + y * wide, row, width, 1, squares, 2 * halo_x + 1);
        for (int x = 0; x < width; x++)
            row[x] = sqrtf(row[x]) * (is_inside(values[y * tile->stride + x]) ? step_x : -step_x);
    }
}
