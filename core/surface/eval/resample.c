#include "core/surface/eval/resample.h"

#include "core/surface/eval/layer-noise.h"

#include <limits.h>
#include <math.h>

/* Where samples are scattered more widely than this, the window is read in parts. */
enum { MAX_REGION_SIDE = 3 * TN_BLOCK_SIDE };

/* In tiles. Further off, the numbers of the samples could overflow. */
enum { MAX_TRAVEL = 256 };

TnSplineTaps tn_catmull_rom_taps(double position)
{
    double whole = floor(position);
    float t = (float)(position - whole), s = 1 - t;
    return (TnSplineTaps){(int)whole - TN_SPLINE_BEFORE,
                          {-0.5f * t * s * s, 1 + t * t * (1.5f * t - 2.5f),
                           1 + s * s * (1.5f * s - 2.5f), -0.5f * s * t * t}};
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

/* The offset alone gives the weights, so that they do not depend on where the window lies. */
static TnSplineTaps taps_at(const TnWindow *window, const TnPlane offsets[2], int axis, int x,
                            int y)
{
    TnSplineTaps taps = tn_catmull_rom_taps((double)offsets[axis].at[y][x] * window->raster[axis]);
    taps.first += axis == TN_X ? window->x + x : window->y + y;
    return taps;
}

static TnWindow region_read_by(const TnWindow *window, const TnPlane offsets[2], TnBox part)
{
    double first[2] = {INT_MAX, INT_MAX}, last[2] = {INT_MIN, INT_MIN};
    for (int y = part.y; y < part.y + part.height; y++)
        for (int x = part.x; x < part.x + part.width; x++)
            for (int a = TN_X; a <= TN_Y; a++) {
                double position =
                    (double)offsets[a].at[y][x] * window->raster[a] + (a == TN_X ? x : y);
                first[a] = position < first[a] ? position : first[a];
                last[a] = position > last[a] ? position : last[a];
            }
    /* One more at each side, for the rounding of those sums. */
    TnWindow region = *window;
    region.x += (int)floor(first[TN_X]) - TN_SPLINE_BEFORE - 1;
    region.y += (int)floor(first[TN_Y]) - TN_SPLINE_BEFORE - 1;
    region.width = (int)(floor(last[TN_X]) - floor(first[TN_X])) + TN_SPLINE_TAPS + 2;
    region.height = (int)(floor(last[TN_Y]) - floor(first[TN_Y])) + TN_SPLINE_TAPS + 2;
    return region;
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
    for (int y = part.y; y < part.y + part.height; y++)
        for (int x = part.x; x < part.x + part.width; x++) {
            TnSplineTaps across = taps_at(window, offsets, TN_X, x, y);
            TnSplineTaps down = taps_at(window, offsets, TN_Y, x, y);
            const float *corner =
                pulled.data + (down.first - region.y) * pulled.stride + across.first - region.x;
            for (int p = 0; p < image->planes; p++, corner += pulled.plane_stride) {
                float columns[TN_SPLINE_TAPS];
                for (int i = 0; i < TN_SPLINE_TAPS; i++)
                    columns[i] = weigh(down.weights, corner + i, pulled.stride);
                out[p]->at[y][x] = tn_clamp_unit(weigh(across.weights, columns, 1));
            }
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
