#include "core/surface/filters/globe-blur.h"

#include "core/surface/eval/globe.h"
#include "core/surface/eval/pull.h"
#include "core/surface/filters/height-grid.h"
#include "core/surface/plan/keys.h"

#include <math.h>
#include <stdlib.h>

enum { ROWS_IN_TILE = 16 };

/* One row of the region. Past a pole, that is a row on the far side of the globe. */
static TnWindow row_of(TnWindow region, int row)
{
    int rows = region.raster[TN_Y];
    region.y = ((region.y + row) % (2 * rows) + 2 * rows) % (2 * rows);
    region.height = 1;
    if (region.y >= rows) {
        region.y = 2 * rows - 1 - region.y;
        region.x += region.raster[TN_X] / 2;
    }
    return region;
}

/* The sum of a parallel's samples up to any position, which may go round it many times. */
static double sum_up_to(const double *sums, int count, double position)
{
    double turns = floor(position / count);
    position = fmax(position - turns * count, 0);
    int whole = position < count ? (int)position : count - 1;
    return turns * sums[count] + sums[whole] + (position - whole) * (sums[whole + 1] - sums[whole]);
}

/* Each tap stands for the mean of `stretch` samples. It is a difference of running sums, so a
 * parallel near a pole costs no more than the equator. `sums` has room for count + 1. */
static void blur_parallel(const TnHeightGrid *grid, double stretch, float *row, double *sums)
{
    int count = grid->count[TN_X], taps = 2 * grid->taps + 1;
    sums[0] = 0;
    for (int x = 0; x < count; x++)
        sums[x + 1] = sums[x] + row[x];
    for (int x = 0; x < count; x++) {
        double start = x + 0.5 - 0.5 * taps * stretch, total = 0;
        double before = sum_up_to(sums, count, start);
        for (int tap = 0; tap < taps; tap++) {
            double after = sum_up_to(sums, count, start + (tap + 1) * stretch);
            total += (after - before) * grid->weights[TN_X][tap];
            before = after;
        }
        row[x] = (float)(total / stretch);
    }
}

static void make_tile(TnEvaluator *evaluator, const void *data, const TnWindow *tile, TnSamples to)
{
    const TnHeightGrid *grid = data;
    size_t width = tile->width, rows = tile->height + 2 * (size_t)grid->taps;
    size_t spare_rows = (size_t)grid->supersampling * grid->supersampling;
    float *heights = tn_workspace_floats(evaluator->workspace, width * (rows + spare_rows));
    double *sums = malloc((width + 1) * sizeof *sums);
    evaluator->workspace->failed |= !sums;
    bool read = heights && sums;
    for (size_t y = 0; read && y < rows; y++) {
        TnWindow row = row_of(*tile, (int)y - grid->taps);
        read = tn_grid_read(evaluator, grid, &row, heights + y * width);
    }
    if (read)
        evaluator->plan->blends->convolve(heights, to.data, to.plane_stride, to.stride,
                                          grid->weights[TN_Y], 2 * grid->taps + 1);
    for (int y = 0; read && y < tile->height; y++)
        blur_parallel(grid, 1 / tn_globe_row_length(tile, y), to.data + y * to.stride, sums);
    free(heights);
    free(sums);
}

bool tn_globe_blur(TnEvaluator *evaluator, const TnHeightGrid *grid, const TnWindow *region,
                   float *to)
{
    TnKey key = tn_image_of_height(evaluator->plan, grid->layer, grid->clamped).key;
    TnTiledImage tiles = {.key = TN_KEY_ADD(key, *grid),
                          .planes = 1,
                          .side = {grid->count[TN_X], ROWS_IN_TILE},
                          .wraps = true,
                          .make = make_tile,
                          .data = grid};
    for (int y = 0; y < region->height; y++) {
        TnWindow row = row_of(*region, y);
        if (!tn_tiled_image_read(evaluator, &tiles, &row,
                                 tn_samples_for(to + (ptrdiff_t)y * region->width, &row)))
            return false;
    }
    return true;
}
