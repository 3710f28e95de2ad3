#include "core/surface/filters/reduce.h"

#include "core/surface/filters/filter.h"
#include "core/surface/plan/keys.h"

#include <stdlib.h>

/* Of the fine samples that one tile is made from. */
enum { FINE_SIDE = 2 * TN_BLOCK_SIDE };

typedef struct {
    const TnLazyImage *image;
    const int *factor;
    bool caches_fine;
} Reduction;

int tn_reduced_planes(const TnReducedGrid *grid)
{
    return grid->factor[TN_X] * grid->factor[TN_Y] > 1 ? TN_REDUCTIONS : 1;
}

static void reduce_row(const float *fine, const int factor[2], int width, TnSamples to)
{
    float sums[FINE_SIDE], mins[FINE_SIDE], maxes[FINE_SIDE];
    for (int x = 0; x < FINE_SIDE; x++)
        sums[x] = mins[x] = maxes[x] = fine[x];
    for (ptrdiff_t y = 1; y < factor[TN_Y]; y++)
        for (int x = 0; x < FINE_SIDE; x++) {
            float value = fine[y * FINE_SIDE + x];
            sums[x] += value;
            mins[x] = value < mins[x] ? value : mins[x];
            maxes[x] = value > maxes[x] ? value : maxes[x];
        }
    for (int x = 0, from = 0; x < width; x++) {
        float sum = 0, min = mins[from], max = maxes[from];
        for (int i = 0; i < factor[TN_X]; i++, from++) {
            sum += sums[from];
            min = mins[from] < min ? mins[from] : min;
            max = maxes[from] > max ? maxes[from] : max;
        }
        to.data[TN_REDUCE_MEAN * to.plane_stride + x] = sum / (float)(factor[TN_X] * factor[TN_Y]);
        to.data[TN_REDUCE_MIN * to.plane_stride + x] = min;
        to.data[TN_REDUCE_MAX * to.plane_stride + x] = max;
    }
}

static void make_tile(TnEvaluator *evaluator, const void *data, const TnWindow *tile, TnSamples to)
{
    const Reduction *reduction = data;
    const int *factor = reduction->factor;
    TnWindow region = {tile->x * factor[TN_X], tile->y * factor[TN_Y], tile->width * factor[TN_X],
                       tile->height * factor[TN_Y], .loop = tile->loop};
    for (int a = TN_X; a <= TN_Y; a++) {
        region.raster[a] = tile->raster[a] * factor[a];
        region.inset[a] = tile->inset[a] * factor[a];
    }
    float *fine = tn_workspace_floats(evaluator->workspace, (size_t)FINE_SIDE * FINE_SIDE);
    if (!fine)
        return;
    if (reduction->caches_fine)
        tn_pull(evaluator, reduction->image, &region, (TnSamples){fine, FINE_SIDE, 0});
    else
        tn_image_render(evaluator, reduction->image, &region, (TnSamples){fine, FINE_SIDE, 0});
    for (ptrdiff_t y = 0; y < tile->height; y++, to.data += to.stride)
        reduce_row(fine + y * factor[TN_Y] * FINE_SIDE, factor, tile->width, to);
    free(fine);
}

bool tn_pull_reduced(TnEvaluator *evaluator, const TnLazyImage *image, const TnReducedGrid *grid,
                     bool caches_fine, const TnWindow *region, float *to)
{
    if (tn_reduced_planes(grid) == 1)
        return tn_pull(evaluator, image, region, tn_samples_for(to, region));
    TnTiledImage tiles = {.key = TN_KEY_ADD(image->key, *grid),
                          .planes = TN_REDUCTIONS,
                          .side = {FINE_SIDE / grid->factor[TN_X], FINE_SIDE / grid->factor[TN_Y]},
                          .wraps = tn_plan_wraps(evaluator->plan),
                          .make = make_tile,
                          .data = &(Reduction){image, grid->factor, caches_fine}};
    return tn_tiled_image_read(evaluator, &tiles, region, tn_samples_for(to, region));
}
