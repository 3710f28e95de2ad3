#include "core/surface/eval/resample.h"

#include "core/surface/eval/layer-noise.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/* Where samples are scattered more widely than this, the window is read in parts. */
enum { MAX_REGION_SIDE = 3 * TN_BLOCK_SIDE };

/* In tiles. Further off, the numbers of the samples could overflow. */
enum { MAX_TRAVEL = 256 };

typedef float Four __attribute__((vector_size(TN_SPLINE_TAPS * sizeof(float)), aligned(4)));

/* floor() is a call into libm on a processor that may lack the instruction. */
static inline int round_down(double position)
{
    int whole = (int)position;
    return whole - (whole > position);
}

static inline void find_catmull_rom_weights(float t, float *weights, ptrdiff_t step)
{
    float s = 1 - t;
    weights[0] = -0.5f * t * s * s;
    weights[step] = 1 + t * t * (1.5f * t - 2.5f);
    weights[2 * step] = 1 + s * s * (1.5f * s - 2.5f);
    weights[3 * step] = -0.5f * s * t * t;
}

TnSplineTaps tn_catmull_rom_taps(double position)
{
    int whole = round_down(position);
    TnSplineTaps taps = {.first = whole - TN_SPLINE_BEFORE};
    find_catmull_rom_weights((float)(position - whole), taps.weights, 1);
    return taps;
}

TnSplineTaps tn_b_spline_taps(double position)
{
    double whole = floor(position);
    float t = (float)(position - whole), s = 1 - t;
    return (TnSplineTaps){(int)whole - TN_SPLINE_BEFORE,
                          {s * s * s / 6, 2.0f / 3 - t * t * (1 - t / 2),
                           2.0f / 3 - s * s * (1 - s / 2), t * t * t / 6}};
}

static float weigh(const float weights[TN_SPLINE_TAPS], const float *from, ptrdiff_t step)
{
    return (weights[0] * from[0] + weights[1] * from[step]) +
           (weights[2] * from[2 * step] + weights[3] * from[3 * step]);
}

void tn_interpolate(TnEvaluator *evaluator, const float *values, ptrdiff_t stride, int rows,
                    const TnSplineTaps *across, const TnSplineTaps *down, TnPlane *out)
{
    const TnWindow *window = &evaluator->window;
    if (!tn_scratch_reserve(evaluator->workspace->scratch, &evaluator->blurred,
                            rows * sizeof out->at[0])) {
        tn_plane_fill(out, window, 0);
        return;
    }
    float(*widened)[TN_BLOCK_SIDE] = evaluator->blurred.data;
    for (int x = 0; x < TN_BLOCK_SIDE; x++) {
        const TnSplineTaps taps = across[x < window->width ? x : window->width - 1];
        for (int row = 0; row < rows; row++)
            widened[row][x] = weigh(taps.weights, values + row * stride + taps.first, 1);
    }
    for (int y = 0; y < window->height; y++)
        evaluator->plan->blends->convolve(widened[down[y].first], out->at[y], TN_BLOCK_SIDE,
                                          TN_BLOCK_SIDE, down[y].weights, TN_SPLINE_TAPS);
}

/* The taps along one axis, for a row of the window. */
typedef struct {
    int first[TN_BLOCK_SIDE];
    float weights[TN_SPLINE_TAPS][TN_BLOCK_SIDE];
} RowTaps;

/* The offset alone gives the weights, so that they do not depend on where the window lies. */
static void find_row_taps(const float *offsets, int raster, int count, RowTaps *restrict taps)
{
    for (int x = 0; x < count; x++) {
        double position = (double)offsets[x] * raster;
        int whole = round_down(position);
        taps->first[x] = whole - TN_SPLINE_BEFORE;
        taps->weights[0][x] = (float)(position - whole);
    }
    for (int x = 0; x < count; x++)
        find_catmull_rom_weights(taps->weights[0][x], &taps->weights[0][x], TN_BLOCK_SIDE);
}

static TnWindow region_read_by(const TnWindow *window, const TnPlane offsets[2], TnBox part)
{
    int first[2], last[2];
    for (int a = TN_X; a <= TN_Y; a++) {
        float least[TN_BLOCK_SIDE], most[TN_BLOCK_SIDE];
        memcpy(least, offsets[a].at[part.y], sizeof least);
        memcpy(most, least, sizeof most);
        for (int y = part.y + 1; y < part.y + part.height; y++)
            for (int x = 0; x < TN_BLOCK_SIDE; x++) {
                float offset = offsets[a].at[y][x];
                least[x] = offset < least[x] ? offset : least[x];
                most[x] = offset > most[x] ? offset : most[x];
            }
        first[a] = INT_MAX;
        last[a] = INT_MIN;
        for (int x = part.x; x < part.x + part.width; x++) {
            int low = round_down((double)least[x] * window->raster[a]) + (a == TN_X ? x : part.y);
            int high = round_down((double)most[x] * window->raster[a]) +
                       (a == TN_X ? x : part.y + part.height - 1);
            first[a] = low < first[a] ? low : first[a];
            last[a] = high > last[a] ? high : last[a];
        }
    }
    TnWindow region = *window;
    region.x += first[TN_X] - TN_SPLINE_BEFORE;
    region.y += first[TN_Y] - TN_SPLINE_BEFORE;
    region.width = last[TN_X] - first[TN_X] + TN_SPLINE_TAPS;
    region.height = last[TN_Y] - first[TN_Y] + TN_SPLINE_TAPS;
    return region;
}

/* `from` is where the row's first sample would lie, if it were not moved. */
static void resample_row(const float *values, ptrdiff_t from, ptrdiff_t stride,
                         const RowTaps taps[2], int count, float *restrict out)
{
    const float(*across)[TN_BLOCK_SIDE] = taps[TN_X].weights;
    const float(*down)[TN_BLOCK_SIDE] = taps[TN_Y].weights;
    Four columns[TN_BLOCK_SIDE];
    for (int x = 0; x < count; x++) {
        const float *at = values + (from + taps[TN_Y].first[x] * stride + taps[TN_X].first[x] + x);
        columns[x] = (down[0][x] * *(const Four *)at + down[1][x] * *(const Four *)(at + stride)) +
                     (down[2][x] * *(const Four *)(at + 2 * stride) +
                      down[3][x] * *(const Four *)(at + 3 * stride));
    }
    const float *sums = (const float *)columns;
    for (ptrdiff_t x = 0; x < count; x++)
        out[x] = (across[0][x] * sums[4 * x] + across[1][x] * sums[4 * x + 1]) +
                 (across[2][x] * sums[4 * x + 2] + across[3][x] * sums[4 * x + 3]);
}

/* Each call halves the part, and one sample always fits. */
// NOLINTNEXTLINE(misc-no-recursion)
static void resample_part(TnEvaluator *evaluator, const TnLazyImage *image,
                          const TnPlane offsets[2], TnBox part, TnPlane *const *out)
{
    const TnWindow *window = &evaluator->window;
    TnWindow region = region_read_by(window, offsets, part);
    if (region.width > MAX_REGION_SIDE || region.height > MAX_REGION_SIDE) {
        TnBox rest = part;
        if (part.width > part.height) {
            rest.x += part.width /= 2;
            rest.width -= part.width;
        } else {
            rest.y += part.height /= 2;
            rest.height -= part.height;
        }
        resample_part(evaluator, image, offsets, part, out);
        resample_part(evaluator, image, offsets, rest, out);
        return;
    }
    size_t bytes = sizeof(float) * image->planes * region.width * region.height;
    if (!tn_scratch_reserve(evaluator->workspace->scratch, &evaluator->samples, bytes))
        return;
    TnSamples pulled = tn_samples_for(evaluator->samples.data, &region);
    if (!tn_pull(evaluator, image, &region, pulled))
        return;
    for (int y = part.y; y < part.y + part.height; y++) {
        RowTaps taps[2];
        for (int a = TN_X; a <= TN_Y; a++)
            find_row_taps(&offsets[a].at[y][part.x], window->raster[a], part.width, &taps[a]);
        ptrdiff_t from = (window->y + y - region.y) * pulled.stride + window->x + part.x - region.x;
        for (int p = 0; p < image->planes; p++)
            resample_row(pulled.data + p * pulled.plane_stride, from, pulled.stride, taps,
                         part.width, &out[p]->at[y][part.x]);
    }
}

void tn_resample(TnEvaluator *evaluator, const TnLazyImage *image, const TnPlane offsets[2],
                 TnPlane *const *out)
{
    const TnWindow *window = &evaluator->window;
    for (int p = 0; p < image->planes; p++)
        tn_plane_fill(out[p], window, 0);
    if (tn_workspace_goes_on(evaluator->workspace))
        resample_part(evaluator, image, offsets,
                      (TnBox){.width = window->width, .height = window->height}, out);
    for (int p = 0; p < image->planes; p++)
        evaluator->plan->blends->copy_clamped((TnTerm){out[p], 0, 1}, window, out[p]);
}

void tn_resample_warped(TnEvaluator *evaluator, int index, const TnLazyImage *image,
                        TnPlane *const *out)
{
    const TnPlan *plan = evaluator->plan;
    const TnLayer *layer = &plan->settings->layers[index];
    TnTerm warp[2] = {0};
    if (tn_layer_is_warped(layer))
        tn_read_warp(evaluator, index, warp);
    for (int a = TN_X; a <= TN_Y; a++) {
        double tiles = tn_noise_travel(&layer->noise, tn_frame_aspect(&plan->frame),
                                       evaluator->window.loop, a);
        warp[a].from -= (float)(tn_plan_wraps(plan) ? tiles - floor(tiles + 0.5)
                                                    : fmin(fmax(tiles, -MAX_TRAVEL), MAX_TRAVEL));
    }
    evaluator->plan->blends->displace(warp, NULL, &evaluator->window,
                                      evaluator->memory.displacement);
    tn_resample(evaluator, image, evaluator->memory.displacement, out);
}
