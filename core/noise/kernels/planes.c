/* Passes over a whole plane: folding, tone, extent, and storing pixels. */
#include "core/noise/kernels/planes.h"
#include "core/noise/kernels/accumulate.h"
#include "core/noise/kernels/simd/power.h"

#include <float.h>

/* A window that is a whole block wide gets loops of its own, with no test in a row. */
INLINE bool is_whole_width(const TnWindow *window)
{
    return window->width == TN_BLOCK_SIDE;
}

INLINE void fold_plane(TnShape shape, bool first, TnFold fold, int width, int height,
                       const TnPlane *signal, TnPlane *feedback, TnPlane *sum)
{
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x += LANES)
            fold_vector(shape, first, false, &fold, signal ? read_vector(signal, x, y) : splat(0),
                        feedback, sum, x, y);
}

static void add_octave(const TnFold *fold, const TnWindow *window, const TnPlane *signal,
                       TnPlane *feedback, TnPlane *sum)
{
    signal = fold->visibility > 0 ? signal : NULL;
    if (signal && fold->shape == TN_SHAPE_PLAIN && !fold->first && is_whole_width(window))
        fold_plane(TN_SHAPE_PLAIN, false, *fold, TN_BLOCK_SIDE, window->height, signal, NULL, sum);
    else
        fold_plane(fold->shape, fold->first, *fold, window->width, window->height, signal, feedback,
                   sum);
}

INLINE void tone_plane(bool shaped, TnTone tone, int width, int height, TnPlane *plane)
{
    float min = tone.clamp ? 0 : -FLT_MAX, max = tone.clamp ? 1 : FLT_MAX;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x += LANES) {
            Floats value = (read_vector(plane, x, y) - tone.origin) * tone.scale + tone.bias;
            value = clamp(value, min, max);
            if (shaped && tone.levels)
                value = clamp((value - tone.black) / tone.levels_range, 0, 1);
            if (shaped && tone.exponent != 0)
                value = vmin(vpow(value, tone.exponent), splat(1));
            if (shaped && tone.bands != 0) {
                value = value * tone.bands + tone.band_shift;
                value -= to_floats(vfloor(value));
            }
            *vector_at(plane, x, y) = shaped && tone.invert ? 1 - value : value;
        }
}

static void apply_tone(const TnTone *tone, const TnWindow *window, TnPlane *plane)
{
    if (tone->levels || tone->exponent != 0 || tone->bands != 0 || tone->invert)
        tone_plane(true, *tone, window->width, window->height, plane);
    else if (is_whole_width(window))
        tone_plane(false, *tone, TN_BLOCK_SIDE, window->height, plane);
    else
        tone_plane(false, *tone, window->width, window->height, plane);
}

INLINE Floats cubic_at(Floats value, Floats start, Floats per_width, const Floats terms[4])
{
    Floats t = clamp((value - start) * per_width, 0, 1);
    return clamp(((terms[3] * t + terms[2]) * t + terms[1]) * t + terms[0], 0, 1);
}

/* For as many segments as look_up() can reach. */
static void remap_by_few(const TnSpline *restrict spline, const TnWindow *window, TnPlane *plane)
{
    const int count = spline->count;
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x += LANES) {
            Floats value = read_vector(plane, x, y), terms[4];
            Ints segment = {0};
            for (int i = 1; i < count; i++)
                segment -= value >= spline->start[i];
            for (int power = 0; power < 4; power++)
                terms[power] = look_up(spline->terms[power], segment);
            *vector_at(plane, x, y) = cubic_at(value, look_up(spline->start, segment),
                                               look_up(spline->per_width, segment), terms);
        }
}

/* The segments are searched in two steps: for one of eight runs, and then within that run. */
enum { RUNS = 8, IN_RUN = TN_MAX_SEGMENTS / RUNS };

INLINE Words find_segment(float starts[IN_RUN][LANES + RUNS], Floats value)
{
    Ints run = {0};
    for (int i = 1; i < RUNS; i++)
        run -= value >= starts[0][i];
    Ints segment = run * IN_RUN;
    for (int i = 1; i < IN_RUN; i++)
        segment -= value >= look_up(starts[i], run);
    return (Words)segment;
}

static void remap_by_many(const TnSpline *spline, const TnWindow *window, TnPlane *plane)
{
    float starts[IN_RUN][LANES + RUNS] = {0}, terms[TN_MAX_SEGMENTS][4],
                                 spans[TN_MAX_SEGMENTS][4] = {0};
    for (int i = 0; i < TN_MAX_SEGMENTS; i++) {
        /* No value reaches NaN. */
        starts[i % IN_RUN][i / IN_RUN] = spans[i][0] = i < spline->count ? spline->start[i] : NAN;
        spans[i][1] = spline->per_width[i];
        for (int power = 0; power < 4; power++)
            terms[i][power] = spline->terms[power][i];
    }
    for (int y = 0; y < window->height; y++) {
        Words pairs[TN_BLOCK_SIDE / LANES];
        for (int x = 0; x < window->width; x += LANES)
            pairs[x / LANES] = 2 * find_segment(starts, read_vector(plane, x, y));
        for (int x = 0; x < window->width; x += LANES) {
            Floats span[4], cubic[4];
            look_up_fours((const float *)spans, &pairs[x / LANES], span);
            look_up_fours((const float *)terms, &pairs[x / LANES], cubic);
            *vector_at(plane, x, y) = cubic_at(read_vector(plane, x, y), span[0], span[1], cubic);
        }
    }
}

static void remap(const TnSpline *spline, const TnWindow *window, TnPlane *plane)
{
    if (spline->count <= 8 || spline->count <= LANES)
        remap_by_few(spline, window, plane);
    else
        remap_by_many(spline, window, plane);
}

static void min_max(const TnPlane *plane, const TnWindow *window, float *min, float *max)
{
    for (int x = 0; x < window->width; x += LANES) {
        Floats low = splat(*min), high = splat(*max);
        for (int y = 0; y < window->height; y++) {
            low = vmin(low, read_vector(plane, x, y));
            high = vmax(high, read_vector(plane, x, y));
        }
        for (int lane = 0; lane < LANES && x + lane < window->width; lane++) {
            *min = low[lane] < *min ? low[lane] : *min;
            *max = high[lane] > *max ? high[lane] : *max;
        }
    }
}

/* A plain loop, which the compiler turns into each instruction set's own shuffles. */
INLINE void store_samples(TnSample sample, int channels, const TnPlane *restrict planes, int y,
                          ptrdiff_t first, int count, void *restrict row)
{
    for (ptrdiff_t x = first; x < first + count; x++)
        for (int c = 0; c < channels; c++) {
            float value = planes[c].at[y][x];
            ptrdiff_t index = x * channels + c;
            if (sample == TN_SAMPLE_FLOAT)
                ((float *)row)[index] = value;
            else if (sample == TN_SAMPLE_U16)
                ((uint16_t *)row)[index] = (uint16_t)(int)(tn_clamp_unit(value) * 65535 + 0.5f);
            else
                ((uint8_t *)row)[index] = (uint8_t)(int)(tn_clamp_unit(value) * 255 + 0.5f);
        }
}

/* A loop of a known length has no slow remainder, so a row is stored as two halves that may
 * overlap. A block's rows are too short for the processor to see what comes next, so the memory of
 * the block to the right is asked for now, and arrives while that block is rendered. */
INLINE void store_rows_as(TnSample sample, int channels, const TnPlane *planes, TnWindow window,
                          TnPixels pixels)
{
    enum { CACHE_LINE = 64, HALF = TN_BLOCK_SIDE / 2 };
    const size_t block_bytes = (size_t)TN_BLOCK_SIDE * channels * sample / 8;
    for (int y = 0; y < window.height; y++) {
        void *row = (char *)pixels.data + (size_t)y * pixels.stride;
        if (window.width < HALF) {
            store_samples(sample, channels, planes, y, 0, window.width, row);
            continue;
        }
        for (size_t at = block_bytes; at < 2 * block_bytes; at += CACHE_LINE)
            __builtin_prefetch((void *)((uintptr_t)row + at), 1, 2);
        store_samples(sample, channels, planes, y, 0, HALF, row);
        store_samples(sample, channels, planes, y, window.width - HALF, HALF, row);
    }
}

INLINE void store_rows(int channels, const TnPlane *planes, TnWindow window, TnPixels pixels)
{
    if (pixels.sample == TN_SAMPLE_FLOAT)
        store_rows_as(TN_SAMPLE_FLOAT, channels, planes, window, pixels);
    else if (pixels.sample == TN_SAMPLE_U16)
        store_rows_as(TN_SAMPLE_U16, channels, planes, window, pixels);
    else
        store_rows_as(TN_SAMPLE_U8, channels, planes, window, pixels);
}

static void store_pixels(const TnPlane *planes, int channels, const TnWindow *window,
                         const TnPixels *pixels)
{
    if (channels == 1)
        store_rows(1, planes, *window, *pixels);
    else if (channels == 3)
        store_rows(3, planes, *window, *pixels);
    else
        store_rows(4, planes, *window, *pixels);
}

const TnPlaneKernels TN_WITH_ISA(tn_plane_kernels) = {
    .fold = add_octave,
    .tone = apply_tone,
    .remap = remap,
    .min_max = min_max,
    .store = store_pixels,
};
