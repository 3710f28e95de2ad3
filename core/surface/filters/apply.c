#include "core/surface/filters/apply.h"

#include "core/surface/eval/resample.h"
#include "core/surface/eval/signals.h"
#include "core/surface/filters/filter.h"
#include "core/surface/filters/reduce.h"
#include "core/surface/plan/keys.h"

#include <math.h>
#include <string.h>

enum {
    TILE_SIDE = 2 * TN_BLOCK_SIDE,
    /* A coarse grid is reduced from no more samples than these, to each of its own and in all. */
    MAX_FACTOR = 32,
    MAX_INPUT_SIDE = 4096,
    MAX_SHARED_SAMPLES = 2048 * 2048,
};

/* One filter of one layer, on the grid that suits a window's raster. */
typedef struct {
    int index, filter;
    TnWindow raster;
    TnReducedGrid reduced;
    bool shares_input; /* its fine samples are cached, since they are wanted twice */
    TnFilterTile tile; /* all that its tiles have in common */
} Stage;

static void lay_axis(Stage *stage, const TnWindow *window, int axis, double length,
                     const TnFilterExtent *extent)
{
    /* Powers of two divide the usual sizes, so the input's samples are the picture's own. */
    int samples = window->raster[axis], factor = 1, count = samples;
    while (2 * factor * length <= extent->spacing[axis] * samples && 2 * factor < samples)
        factor *= 2;
    /* Even, so that a pan of half a tile lands on the same samples. */
    if (factor > 1)
        count = 2 * ((samples + 2 * factor - 1) / (2 * factor));
    while (factor > MAX_FACTOR || (factor > 1 && count * factor > MAX_INPUT_SIDE))
        factor /= 2;
    stage->reduced.factor[axis] = factor;
    stage->raster.raster[axis] = count;
    stage->raster.inset[axis] = count * factor == samples ? window->inset[axis] / factor : 0;
    stage->tile.is_coarse |= count != samples;
    stage->tile.spacing[axis] = length / count;
    stage->tile.halo[axis] = (int)ceil(extent->halo[axis] * count / length) + TN_SPARE_HALO;
}

static Stage stage_for(const TnPlan *plan, int index, int filter, const TnWindow *window)
{
    const TnFilterSettings *settings = &plan->settings->layers[index].filters[filter];
    TnFilterExtent extent = tn_filter(filter)->extent(settings);
    Stage stage = {
        index, filter, *window,
        .tile = {.settings = settings, .blends = plan->blends, .loops = plan->filter_loops}};
    lay_axis(&stage, window, TN_X, 1, &extent);
    lay_axis(&stage, window, TN_Y, tn_plan_aspect(plan), &extent);

    const TnKey *keys = plan->layers[index].filter_keys;
    stage.shares_input = stage.tile.is_coarse && tn_filter(filter)->keep != TN_KEEP_RESULT &&
                         keys[filter] == keys[0] && keys[filter + 1] != keys[TN_FILTER_COUNT] &&
                         (double)window->raster[TN_X] * window->raster[TN_Y] <= MAX_SHARED_SAMPLES;
    for (int a = TN_X; a <= TN_Y; a++)
        stage.shares_input &= stage.raster.raster[a] * stage.reduced.factor[a] == window->raster[a];
    return stage;
}

size_t tn_filter_cache_bytes(const TnPlan *plan, int index, int filter)
{
    /* A window may lie across two rows of tiles, while a filter further on reads a third. A small
     * picture has room to spare for what lies outside it, and for the rasters of other filters. */
    enum { RESULT_ROWS = 3 * TILE_SIDE, MIN_BYTES = 8 << 20 };
    Stage stage = stage_for(plan, index, filter, &plan->samples);
    size_t inputs = tn_reduced_planes(&stage.reduced);
    inputs *= stage.tile.settings->by.kind == TN_SIGNAL_NONE ? 1 : 2;
    size_t rows = RESULT_ROWS + inputs * 2 * (TILE_SIDE + stage.tile.halo[TN_Y]);
    size_t bytes = sizeof(float) * rows * stage.raster.raster[TN_X];
    if (stage.shares_input)
        bytes += sizeof(float) * plan->samples.raster[TN_X] * plan->samples.raster[TN_Y];
    return bytes > MIN_BYTES ? bytes : MIN_BYTES;
}

/* Loops read past the ends of rows, so it holds only numbers: zeros, or what a tile before left. */
static float *reserve_floats(TnEvaluator *evaluator, size_t count)
{
    TnBuffer *buffer = &evaluator->filter_memory;
    size_t before = buffer->size;
    if (!tn_scratch_reserve(evaluator->workspace->scratch, buffer, count * sizeof(float)))
        return NULL;
    memset((char *)buffer->data + before, 0, buffer->size - before);
    return buffer->data;
}

static void make_tile(TnEvaluator *evaluator, const void *data, const TnWindow *window,
                      TnSamples to)
{
    const Stage *stage = data;
    TnFilterTile tile = stage->tile;
    TnWindow region = *window;
    region.x -= tile.halo[TN_X];
    region.y -= tile.halo[TN_Y];
    region.width += 2 * tile.halo[TN_X];
    region.height += 2 * tile.halo[TN_Y];
    tile.width = window->width;
    tile.height = window->height;
    tile.stride = region.width;

    enum { SCRATCH_COUNT = sizeof tile.scratch / sizeof *tile.scratch };
    bool has_by = tile.settings->by.kind != TN_SIGNAL_NONE;
    int planes = tn_reduced_planes(&stage->reduced);
    size_t area = (size_t)region.width * region.height;
    ptrdiff_t corner = tile.halo[TN_Y] * tile.stride + tile.halo[TN_X];
    size_t scratch_area = (size_t)(region.width + TN_WIDEST_VECTOR) * region.height;
    size_t count =
        SCRATCH_COUNT * scratch_area + (has_by ? 2 : 1) * (planes * area + TN_WIDEST_VECTOR);
    float *memory = reserve_floats(evaluator, count);
    if (!memory)
        return;
    float *input = memory + SCRATCH_COUNT * scratch_area, *by = input + planes * area;
    for (int i = 0; i < SCRATCH_COUNT; i++)
        tile.scratch[i] = memory + i * scratch_area;
    for (int i = 0; i < TN_REDUCTIONS; i++)
        tile.input[i] = input + (planes > 1 ? i * area : 0) + corner;

    TnLazyImage image = tn_image_of_filter_input(evaluator->plan, stage->index, stage->filter);
    bool read =
        tn_pull_reduced(evaluator, &image, &stage->reduced, stage->shares_input, &region, input);
    if (read && has_by) {
        image = tn_image_of_signal(evaluator->plan, stage->index, tile.settings->by);
        read = tn_pull_reduced(evaluator, &image, &stage->reduced, false, &region, by);
        tile.by = by + corner;
    }
    tn_count_work(evaluator, &region);
    if (read)
        tn_filter(stage->filter)->run(&tile, to.data);
}

static void interpolate(TnEvaluator *evaluator, const Stage *stage, const TnTiledImage *result,
                        TnPlane *out)
{
    const TnWindow *window = &evaluator->window;
    TnSplineTaps taps[2][TN_BLOCK_SIDE] = {0};
    int first[2] = {0}, count[2] = {0};
    for (int a = TN_X; a <= TN_Y; a++) {
        int start = a == TN_X ? window->x : window->y;
        for (int i = 0; i < (a == TN_X ? window->width : window->height); i++) {
            double place =
                (start + i + 0.5 + window->inset[a]) * stage->raster.raster[a] / window->raster[a];
            taps[a][i] = tn_catmull_rom_taps(place - 0.5 - stage->raster.inset[a]);
            first[a] = i == 0 ? taps[a][i].first : first[a];
            taps[a][i].first -= first[a];
            count[a] = taps[a][i].first + TN_SPLINE_TAPS;
        }
    }
    TnWindow region = stage->raster;
    region.x = first[TN_X];
    region.y = first[TN_Y];
    region.width = count[TN_X];
    region.height = count[TN_Y];
    if (tn_scratch_reserve(evaluator->workspace->scratch, &evaluator->samples,
                           sizeof(float) * region.width * region.height) &&
        tn_tiled_image_read(evaluator, result, &region,
                            tn_samples_for(evaluator->samples.data, &region)))
        tn_interpolate(evaluator, evaluator->samples.data, region.width, region.height, taps[TN_X],
                       taps[TN_Y], out);
}

static void keep_detail(TnEvaluator *evaluator, const Stage *stage, TnKeep keep, TnPlane *out)
{
    TnPlane *input = tn_take_planes(evaluator, 1);
    TnLazyImage image = tn_image_of_filter_input(evaluator->plan, stage->index, stage->filter);
    TnSamples to = {(float *)input, TN_BLOCK_SIDE, 0};
    /* For a later filter of the layer, this evaluator has composed nothing. */
    if (image.follows_filter || evaluator->pass != image.pass) {
        tn_render_filter_input(evaluator, stage->index, stage->filter, input);
    } else {
        tn_plane_fill(input, &evaluator->window, 0);
        if (stage->shares_input)
            tn_pull(evaluator, &image, &evaluator->window, to);
        else
            tn_image_render(evaluator, &image, &evaluator->window, to);
    }
    evaluator->plan->blends->height(keep == TN_KEEP_MAX_WITH_INPUT ? TN_HEIGHT_MAX : TN_HEIGHT_MIN,
                                    (TnTerm){input, 0, 1}, 1, (TnCoverage){.everywhere = 1},
                                    &evaluator->window, out, out, evaluator->memory.spare);
}

void tn_apply_filter(TnEvaluator *evaluator, int index, int filter, TnPlane *out)
{
    const TnPlan *plan = evaluator->plan;
    const TnWindow *window = &evaluator->window;
    const TnFilter *kind = tn_filter(filter);
    Stage stage = stage_for(plan, index, filter, window);
    const TnFilterSettings *settings = stage.tile.settings;
    TnKey key = TN_KEY_ADD(plan->layers[index].filter_keys[filter + 1], stage.reduced);
    /* In a chain, a tile and its halo so lie on four tiles of the filter before, and not on nine.
     */
    int place = plan->layers[index].filters_beneath +
                tn_layer_filters_before(&plan->settings->layers[index], filter);
    TnTiledImage result = {.key = TN_KEY_ADD(key, stage.tile.is_coarse),
                           .planes = 1,
                           .side = {TILE_SIDE, TILE_SIDE},
                           .halo = {stage.tile.halo[TN_X], stage.tile.halo[TN_Y]},
                           .is_staggered = place % 2 == 1,
                           .wraps = tn_plan_wraps(plan),
                           .make = make_tile,
                           .data = &stage};

    tn_plane_fill(out, window, 0);
    if (stage.tile.is_coarse)
        interpolate(evaluator, &stage, &result, out);
    else
        tn_tiled_image_read(evaluator, &result, window,
                            (TnSamples){(float *)out, TN_BLOCK_SIDE, 0});
    TnTerm value =
        kind->finish ? kind->finish(settings, 1.0 / window->raster[TN_X]) : (TnTerm){.rise = 1};
    value.plane = out;
    plan->blends->copy_clamped(value, window, out);
    if (stage.tile.is_coarse && kind->keep != TN_KEEP_RESULT)
        keep_detail(evaluator, &stage, kind->keep, out);
}
