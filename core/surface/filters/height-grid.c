#include "core/surface/filters/height-grid.h"

#include "core/surface/eval/pull.h"
#include "core/surface/filters/globe-blur.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* No reader looks further than this from a position, before the blur. */
enum { MAX_OVERHANG = 2 };

void tn_grid_lay(TnPlan *plan, TnHeightGrid *grid, int layer, const int spare[2])
{
    grid->layer = layer;
    grid->wraps = tn_plan_wraps(plan) || tn_plan_is_globe(plan);
    for (int a = TN_X; a <= TN_Y; a++) {
        grid->first[a] = grid->wraps ? 0 : -spare[a] * grid->supersampling;
        grid->end[a] = grid->count[a] * grid->supersampling - grid->first[a];
    }
    grid->halo = tn_image_of_height(plan, layer, false).halo;
    grid->side = TN_BLOCK_SIDE - 2 * grid->halo;
    if (grid->wraps && grid->supersampling == 1 &&
        grid->count[TN_X] == plan->samples.raster[TN_X] &&
        grid->count[TN_Y] == plan->samples.raster[TN_Y] && plan->pass->halo >= grid->halo) {
        /* The same windows as the pixels have. */
        plan->samples_are_a_grid = true;
        grid->halo = plan->pass->halo;
        grid->side = TN_BLOCK_SIDE - 2 * grid->halo;
        grid->side -= grid->side % plan->settings->antialias;
    }
}

double tn_grid_position(const TnHeightGrid *grid, const TnWindow *window, int axis, int sample)
{
    int first = axis == TN_X ? window->x : window->y;
    double position =
        (first + sample + 0.5 + window->inset[axis]) * grid->count[axis] / window->raster[axis] -
        0.5;
    if (grid->wraps)
        return position;
    int least = grid->first[axis] / grid->supersampling + grid->taps + MAX_OVERHANG;
    int greatest = grid->count[axis] - 1 - least;
    return position < least ? least : position > greatest ? greatest : position;
}

size_t tn_grid_bytes(const TnHeightGrid *grid)
{
    if (grid->side == 0)
        return 0;
    size_t blocks = 1;
    for (int a = TN_X; a <= TN_Y; a++)
        blocks *= (grid->end[a] - grid->first[a] + grid->side - 1) / grid->side;
    return blocks * sizeof(TnPlane);
}

/* From `supersampling` times as many each way. It works in place. */
static void take_means(float *samples, const int count[2], int supersampling, float *row)
{
    ptrdiff_t width = (ptrdiff_t)count[TN_X] * supersampling;
    for (int y = 0; y < count[TN_Y]; y++) {
        const float *from = samples + y * width * supersampling;
        memcpy(row, from, width * sizeof *row);
        for (int k = 1; k < supersampling; k++)
            for (ptrdiff_t x = 0; x < width; x++)
                row[x] += from[k * width + x];
        for (ptrdiff_t x = 0; x < count[TN_X]; x++) {
            float sum = 0;
            for (int k = 0; k < supersampling; k++)
                sum += row[x * supersampling + k];
            samples[(ptrdiff_t)y * count[TN_X] + x] = sum / (float)(supersampling * supersampling);
        }
    }
}

bool tn_grid_read_heights(TnEvaluator *evaluator, const TnHeightGrid *grid, const TnWindow *region,
                          TnSamples to)
{
    const TnPlan *plan = evaluator->plan;
    TnLazyImage image = tn_image_of_height(plan, grid->layer, grid->clamped);
    image.halo = grid->halo;
    if (grid->layer < plan->settings->layer_count && plan->layers[grid->layer].resumed_pass)
        image.pass = plan->layers[grid->layer].resumed_pass;
    TnTiledImage tiles = tn_image_tiles(plan, &image);
    tiles.wraps = grid->wraps;
    for (int a = TN_X; a <= TN_Y; a++) {
        tiles.side[a] = grid->side;
        tiles.first[a] = grid->first[a];
        tiles.end[a] = grid->end[a];
    }
    return tn_tiled_image_read(evaluator, &tiles, region, to);
}

bool tn_grid_read(TnEvaluator *evaluator, const TnHeightGrid *grid, const TnWindow *region,
                  float *to)
{
    int factor = grid->supersampling;
    TnWindow fine = {region->x * factor,
                     region->y * factor,
                     region->width * factor,
                     region->height * factor,
                     {grid->count[TN_X] * factor, grid->count[TN_Y] * factor},
                     .loop = region->loop};
    if (!tn_grid_read_heights(evaluator, grid, &fine, tn_samples_for(to, &fine)))
        return false;
    float *row = factor > 1 ? tn_workspace_floats(evaluator->workspace, fine.width) : NULL;
    if (row)
        take_means(to, (int[]){region->width, region->height}, factor, row);
    free(row);
    return tn_workspace_goes_on(evaluator->workspace);
}

static bool blur_flat(TnEvaluator *evaluator, const TnHeightGrid *grid, TnWindow region,
                      TnBlurred *blurred)
{
    region.x -= grid->taps;
    region.y -= grid->taps;
    region.width += 2 * grid->taps;
    region.height += 2 * grid->taps;
    ptrdiff_t stride = region.width, area = stride * region.height;
    TnScratch *scratch = evaluator->workspace->scratch;
    if (!tn_scratch_reserve(scratch, &evaluator->samples,
                            area * grid->supersampling * grid->supersampling * sizeof(float)) ||
        !tn_scratch_reserve(scratch, &evaluator->blurred, area * sizeof(float)) ||
        !tn_grid_read(evaluator, grid, &region, evaluator->samples.data))
        return false;

    /* All rows are blurred as one long one. What runs over a row's end is never read. */
    float *samples = evaluator->samples.data, *half_blurred = evaluator->blurred.data;
    int taps = 2 * grid->taps + 1;
    const TnBlends *blends = evaluator->plan->blends;
    blends->convolve(samples, half_blurred, area - (taps - 1), 1, grid->weights[TN_X], taps);
    blends->convolve(half_blurred, samples, stride * blurred->count[TN_Y] - (taps - 1), stride,
                     grid->weights[TN_Y], taps);
    blurred->stride = stride;
    blurred->values = samples;
    return true;
}

bool tn_grid_blur(TnEvaluator *evaluator, const TnHeightGrid *grid, int before, int after,
                  TnBlurred *blurred)
{
    const TnWindow *window = &evaluator->window;
    bool globe = tn_plan_is_globe(evaluator->plan);
    for (int a = TN_X; a <= TN_Y; a++) {
        int last = (a == TN_X ? window->width : window->height) - 1;
        blurred->first[a] = (int)floor(tn_grid_position(grid, window, a, 0)) - before;
        blurred->count[a] =
            (int)floor(tn_grid_position(grid, window, a, last)) + after + 1 - blurred->first[a];
        /* Over both poles and back is twice the map's height. */
        int period = grid->count[a] * (globe && a == TN_Y ? 2 : 1);
        /* Occlusion's grids are never finer than the window, and so never come to this. */
        bool repeats = grid->wraps && blurred->count[a] > period + 2 * TN_BLOCK_SIDE;
        blurred->period[a] = repeats ? period : 0;
        if (repeats)
            blurred->count[a] = period + before + after;
    }
    TnWindow region = {blurred->first[TN_X],
                       blurred->first[TN_Y],
                       blurred->count[TN_X],
                       blurred->count[TN_Y],
                       {grid->count[TN_X], grid->count[TN_Y]},
                       .loop = window->loop};
    if (!globe)
        return blur_flat(evaluator, grid, region, blurred);

    /* Occlusion reads a vector past the last sample. */
    size_t count = (size_t)region.width * region.height + 2 * (size_t)TN_BLOCK_SIDE;
    if (!tn_scratch_reserve(evaluator->workspace->scratch, &evaluator->samples,
                            count * sizeof(float)))
        return false;
    blurred->stride = region.width;
    blurred->values = evaluator->samples.data;
    return tn_globe_blur(evaluator, grid, &region, evaluator->samples.data);
}
