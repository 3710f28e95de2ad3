#include "core/surface/filters/globe-blur.h"

#include "core/noise/portable-math.h"
#include "core/surface/eval/pull.h"
#include "core/surface/filters/height-grid.h"
#include "core/surface/plan/keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

/* The angle of (x, y), in turns from -1/2 to 1/2, with the same bits everywhere. */
static double angle_of(double x, double y)
{
    const double turns_in_radian = 0.15915494309189533577;
    double length = sqrt(x * x + y * y);
    if (length + x <= 1e-12 * length)
        return length > 0 ? 0.5 : 0;
    /* Halved five times, the tangent is so small that four terms of the series do. */
    double t = y / (length + x);
    for (int i = 0; i < 4; i++)
        t /= 1 + sqrt(1 + t * t);
    return 32 * turns_in_radian * t * (1 - t * t * (1.0 / 3 - t * t * (1.0 / 5 - t * t / 7)));
}

/* Where one gets to from a sample of this row, by going some samples of the equator east and some
 * south along a great circle: a row, and a count of columns further on. */
static void find_tap(const TnHeightGrid *grid, int row, int east, int south, double place[2])
{
    double u = (double)east / grid->count[TN_X], v = 0.5 * south / grid->count[TN_Y];
    double distance = sqrt(u * u + v * v), stay, go, up, out;
    tn_cos_sin(distance, &stay, &go);
    tn_cos_sin(0.5 * (row + 0.5) / grid->count[TN_Y], &up, &out);
    go = distance > 0 ? go / distance : 0;
    double x = stay * out + go * v * up, y = go * u, z = stay * up - go * v * out;
    place[TN_X] = angle_of(x, y) * grid->count[TN_X];
    place[TN_Y] = 2 * angle_of(z, sqrt(x * x + y * y)) * grid->count[TN_Y] - 0.5;
}

/* Each row is there twice over, so that it can be read from any column on. */
static void add_tap(const TnPlan *plan, const float *rows, ptrdiff_t width, const double place[2],
                    float weight, float *spare, float *out)
{
    double column = floor(place[TN_X]), row = floor(place[TN_Y]);
    float right = (float)(place[TN_X] - column), below = (float)(place[TN_Y] - row);
    for (ptrdiff_t y = 0; y < 2; y++) {
        float share = weight * (y == 0 ? 1 - below : below);
        const float *from =
            rows + ((ptrdiff_t)row + y) * 2 * width + ((ptrdiff_t)column + width) % width;
        plan->blends->convolve(from, spare, width, 1, (float[]){share * (1 - right), share * right},
                               2);
        for (ptrdiff_t x = 0; x < width; x++)
            out[x] += spare[x];
    }
}

static void make_tile(TnEvaluator *evaluator, const void *data, const TnWindow *tile, TnSamples to)
{
    const TnHeightGrid *grid = data;
    ptrdiff_t width = tile->width;
    double farthest = grid->taps * (1 + 2.0 * grid->count[TN_Y] / grid->count[TN_X]) + 2;
    int first = (int)fmax(tile->y - farthest, -1);
    int end = (int)fmin(tile->y + tile->height + farthest, grid->count[TN_Y] + 1);
    ptrdiff_t spare_rows = (ptrdiff_t)grid->supersampling * grid->supersampling;
    float *heights =
        tn_workspace_floats(evaluator->workspace, 2 * width * (end - first + spare_rows));
    bool read = heights != NULL;
    for (ptrdiff_t y = first; read && y < end; y++) {
        TnWindow row = row_of(*tile, (int)y - tile->y);
        float *samples = heights + (y - first) * 2 * width;
        read = tn_grid_read(evaluator, grid, &row, samples);
        memcpy(samples + width, samples, width * sizeof *samples);
    }
    for (int y = 0; read && y < tile->height; y++)
        for (int south = -grid->taps; south <= grid->taps; south++)
            for (int east = -grid->taps; east <= grid->taps; east++) {
                float weight = grid->weights[TN_X][east + grid->taps] *
                               grid->weights[TN_Y][south + grid->taps];
                double place[2];
                if (weight == 0)
                    continue;
                find_tap(grid, tile->y + y, east, south, place);
                place[TN_Y] -= first;
                add_tap(evaluator->plan, heights, width, place, weight,
                        heights + 2 * width * (end - first), to.data + y * to.stride);
            }
    free(heights);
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
