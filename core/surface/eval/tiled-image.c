#include "core/surface/eval/tiled-image.h"

#include "core/surface/plan/keys.h"

#include <stdlib.h>
#include <string.h>

/* Samples along one axis that are asked for side by side, and lie so in one tile. */
typedef struct {
    int tile_first, tile_length;
    int offset, length;
} Run;

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static int modulo(int number, int divisor)
{
    return (number % divisor + divisor) % divisor;
}

/* Where nothing wraps, each filter in a chain reads a little further outside the picture. Whole
 * tiles there would add a ring of them for each, so they are narrow, and widen with the distance.
 * One much narrower than its halo would be nearly all waste. */
static Run tile_outside(int sample, int raster, int side, int halo)
{
    enum { NARROWEST = 8, WIDTHS_AWAY = 16 };
    int distance = sample < 0 ? -1 - sample : sample - raster, width = smaller(NARROWEST, side);
    while ((WIDTHS_AWAY * width <= distance || width < halo) && width < side)
        width *= 2;
    distance -= distance % width;
    return (Run){.tile_first = sample < 0 ? -distance - width : raster + distance,
                 .tile_length = width};
}

static Run find_run(const TnTiledImage *image, const TnWindow *region, int axis, int done)
{
    int sample = (axis == TN_X ? region->x : region->y) + done;
    int wanted = (axis == TN_X ? region->width : region->height) - done;
    int raster = region->raster[axis], side = image->side[axis];
    bool is_bounded = !image->wraps && image->end[axis] != 0;
    if (image->wraps)
        sample = modulo(sample, raster);
    Run run;
    if (image->is_staggered && sample >= 0 && sample < smaller(side / 2, raster)) {
        run = (Run){.tile_length = smaller(side / 2, raster)};
    } else if (is_bounded || (sample >= 0 && sample < raster)) {
        int origin = image->is_staggered ? side / 2 : image->first[axis];
        run.tile_first = sample - modulo(sample - origin, side);
        run.tile_length = smaller(side, (is_bounded ? image->end[axis] : raster) - run.tile_first);
    } else {
        run = tile_outside(sample, raster, side, image->halo[axis]);
    }
    run.offset = sample - run.tile_first;
    run.length = smaller(wanted, run.tile_length - run.offset);
    return run;
}

static void copy_runs(const float *tile, int planes, Run across, Run down, TnSamples to)
{
    for (int p = 0; p < planes; p++)
        for (int y = 0; y < down.length; y++) {
            ptrdiff_t row = (ptrdiff_t)p * down.tile_length + down.offset + y;
            memcpy(to.data + p * to.plane_stride + y * to.stride,
                   tile + row * across.tile_length + across.offset, across.length * sizeof *tile);
        }
}

/* With `may_skip`, it gives false for a tile that another thread is making. */
static bool read_tile(TnEvaluator *evaluator, const TnTiledImage *image, TnWindow tile, Run across,
                      Run down, bool may_skip, TnSamples to)
{
    TnCache *cache = evaluator->plan->cache;
    tile.x = across.tile_first;
    tile.y = down.tile_first;
    tile.width = across.tile_length;
    tile.height = down.tile_length;
    TnKey key = tn_window_key(TN_KEY_ADD(image->key, image->planes), &tile);
    const float *kept = tn_cache_find(cache, key);
    if (kept) {
        copy_runs(kept, image->planes, across, down, to);
        tn_cache_release(cache, kept);
        return true;
    }
    bool claimed = tn_cache_claim(cache, key);
    if (!claimed && may_skip)
        return false;

    size_t count = (size_t)image->planes * tile.width * tile.height;
    uint64_t work = evaluator->workspace->work;
    float *made = tn_workspace_floats(evaluator->workspace, count);
    if (made && tn_workspace_goes_on(evaluator->workspace))
        image->make(evaluator, image->data, &tile, tn_samples_for(made, &tile));
    if (made && tn_workspace_goes_on(evaluator->workspace)) {
        tn_cache_keep(cache, key, made, count * sizeof *made, evaluator->workspace->work - work);
        copy_runs(made, image->planes, across, down, to);
    }
    if (claimed)
        tn_cache_unclaim(cache, key);
    free(made);
    return true;
}

bool tn_tiled_image_read(TnEvaluator *evaluator, const TnTiledImage *image, const TnWindow *region,
                         TnSamples to)
{
    /* Tiles that other threads are making are left for last, and by then most are ready. */
    enum { MAX_SKIPPED = 16 };
    struct {
        Run across, down;
        TnSamples to;
    } skipped[MAX_SKIPPED];
    int count = 0;
    Run across, down;
    for (int y = 0; y < region->height; y += down.length) {
        down = find_run(image, region, TN_Y, y);
        for (int x = 0; x < region->width; x += across.length) {
            across = find_run(image, region, TN_X, x);
            TnSamples part = {to.data + y * to.stride + x, to.stride, to.plane_stride};
            if (read_tile(evaluator, image, *region, across, down, count < MAX_SKIPPED, part))
                continue;
            skipped[count].across = across;
            skipped[count].down = down;
            skipped[count++].to = part;
        }
    }
    for (int i = 0; i < count; i++)
        read_tile(evaluator, image, *region, skipped[i].across, skipped[i].down, false,
                  skipped[i].to);
    return tn_workspace_goes_on(evaluator->workspace);
}
