#include "core/surface/filters/distance.h"

#include <math.h>
#include <string.h>

static const double SAMPLES_IN_REACH = 20;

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
    ptrdiff_t corner = values - memory, area = stride * (tile->height + 2 * tile->halo[TN_Y]);
    memcpy(memory, means - corner, area * sizeof *memory);
    /* As one long row. The outermost samples, whose neighbors are then wrong, are not used. */
    for (ptrdiff_t at = stride + 1 - corner; at < area - stride - 1 - corner; at++) {
        bool lost = is_inside(extremes[at]) != is_inside(means[at]);
        for (int i = 0; lost && i < 9; i++)
            lost = is_inside(means[at + (i / 3 - 1) * stride + i % 3 - 1]) != wanted;
        if (lost)
            values[at] = wanted ? 0.51f : 0.49f;
    }
    return values;
}

static void find_squares(int taps, float scale, float *squares)
{
    for (int tap = 0; tap <= taps; tap++)
        squares[tap] = ((float)tap * scale) * ((float)tap * scale);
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
    ptrdiff_t area = (ptrdiff_t)width * height;
    for (ptrdiff_t i = 0; i < area; i++)
        out[i] = limit * limit;

    TnOutlineScan rows = {
        values - halo_y * tile->stride, tile->stride, width, width, height + 2 * halo_y, halo_x};
    tile->loops->scan_rows(&rows, scanned);
    find_squares(halo_y, scale_y, squares);
    tile->loops->erode(scanned + (ptrdiff_t)halo_y * width, out, area, width, squares, halo_y);

    TnOutlineScan columns = {values - halo_x,    tile->stride, tile->stride + TN_WIDEST_VECTOR,
                             width + 2 * halo_x, height,       halo_y};
    tile->loops->scan_columns(&columns, scale_y, scanned);
    find_squares(halo_x, 1, squares);
    for (ptrdiff_t y = 0; y < height; y++) {
        float *row = out + y * width, *roots = scanned + y * columns.out_stride;
        tile->loops->erode(roots + halo_x, row, width, 1, squares, halo_x);
        tile->loops->signed_roots(row, values + y * tile->stride, width, step_x, roots);
        memcpy(row, roots, width * sizeof *row);
    }
}
