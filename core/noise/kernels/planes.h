/* Passes over a whole plane: adding an octave, tone, and storing pixels. */
#ifndef TN_PLANES_H
#define TN_PLANES_H

#include "core/noise/kernels/curves.h"
#include "core/noise/kernels/kernels.h"
#include "core/noise/kernels/places.h"

#include <float.h>

INLINE void fold_shape(TnShape shape, bool first, TnFold fold, TnWindow window, TnScratch *scratch,
                       TnPlane *sum)
{
    float weight = fold.weight * (shape == TN_SHAPE_RIDGED ? 1 : fold.visibility);
    float faded = fold.mean * (1 - fold.visibility);
    for (int y = 0; y < window.height; y++)
        for (int x = 0; x < window.width; x += LANES) {
            Floats value = read_vector(&scratch->signal, x, y);
            if (shape != TN_SHAPE_PLAIN)
                value = magnitude(value - fold.center) * fold.amplitude;
            if (shape == TN_SHAPE_RIDGED) {
                /* An octave that has faded away leaves the last signal here, at no weight. */
                value = fold.offset - value;
                value = value * value * fold.visibility + faded;
                Floats *feedback = vector_at(&scratch->feedback, x, y);
                if (!first)
                    value *= *feedback;
                *feedback = lesser(value * fold.gain, splat(1));
            }
            Floats *total = vector_at(sum, x, y);
            *total = first ? value * weight : *total + value * weight;
        }
}

INLINE void fold_either(TnShape shape, const TnFold *fold, const TnWindow *window,
                        TnScratch *scratch, TnPlane *sum)
{
    if (fold->first)
        fold_shape(shape, true, *fold, *window, scratch, sum);
    else
        fold_shape(shape, false, *fold, *window, scratch, sum);
}

static void fold_octave(const TnFold *fold, const TnWindow *window, TnScratch *scratch,
                        TnPlane *sum)
{
    if (fold->shape == TN_SHAPE_PLAIN)
        fold_either(TN_SHAPE_PLAIN, fold, window, scratch, sum);
    else if (fold->shape == TN_SHAPE_BILLOW)
        fold_either(TN_SHAPE_BILLOW, fold, window, scratch, sum);
    else
        fold_either(TN_SHAPE_RIDGED, fold, window, scratch, sum);
}

INLINE void tone_plane(bool shaped, TnTone tone, TnWindow window, TnPlane *plane)
{
    float least = tone.clamp ? 0 : -FLT_MAX, greatest = tone.clamp ? 1 : FLT_MAX;
    for (int y = 0; y < window.height; y++)
        for (int x = 0; x < window.width; x += LANES) {
            Floats value = (read_vector(plane, x, y) - tone.origin) * tone.scale + tone.bias;
            value = clamp(value, least, greatest);
            if (shaped && tone.levels)
                value = clamp((value - tone.black) / tone.levels_range, 0, 1);
            if (shaped && tone.exponent != 0)
                value = lesser(to_power(value, tone.exponent), splat(1));
            if (shaped && tone.bands != 0) {
                value = value * tone.bands + tone.band_shift;
                value -= to_floats(round_down(value));
            }
            *vector_at(plane, x, y) = shaped && tone.invert ? 1 - value : value;
        }
}

static void apply_tone(const TnTone *tone, const TnWindow *window, TnPlane *plane)
{
    if (tone->levels || tone->exponent != 0 || tone->bands != 0 || tone->invert)
        tone_plane(true, *tone, *window, plane);
    else
        tone_plane(false, *tone, *window, plane);
}

static void widen_extent(const TnPlane *plane, const TnWindow *window, float *least,
                         float *greatest)
{
    for (int x = 0; x < window->width; x += LANES) {
        Floats low = splat(*least), high = splat(*greatest);
        for (int y = 0; y < window->height; y++) {
            low = lesser(low, read_vector(plane, x, y));
            high = greater(high, read_vector(plane, x, y));
        }
        for (int lane = 0; lane < LANES && x + lane < window->width; lane++) {
            *least = low[lane] < *least ? low[lane] : *least;
            *greatest = high[lane] > *greatest ? high[lane] : *greatest;
        }
    }
}

/* Plain loops, which the compiler turns into each instruction set's own shuffles. */
INLINE void store_row(TnSample sample, int channels, const TnPlane *restrict planes, int y,
                      int width, void *restrict row)
{
    for (int x = 0; x < width; x++)
        for (int c = 0; c < channels; c++) {
            float value = planes[c].at[y][x];
            int index = x * channels + c;
            if (sample == TN_SAMPLE_FLOAT)
                ((float *)row)[index] = value;
            else if (sample == TN_SAMPLE_U16)
                ((uint16_t *)row)[index] = (uint16_t)(int)(tn_clamp_unit(value) * 65535 + 0.5f);
            else
                ((uint8_t *)row)[index] = (uint8_t)(int)(tn_clamp_unit(value) * 255 + 0.5f);
        }
}

INLINE void store_rows(int channels, const TnPlane *planes, TnWindow window, TnPixels pixels)
{
    for (int y = 0; y < window.height; y++) {
        void *row = (char *)pixels.data + (size_t)y * pixels.stride;
        if (pixels.sample == TN_SAMPLE_FLOAT)
            store_row(TN_SAMPLE_FLOAT, channels, planes, y, window.width, row);
        else if (pixels.sample == TN_SAMPLE_U16)
            store_row(TN_SAMPLE_U16, channels, planes, y, window.width, row);
        else
            store_row(TN_SAMPLE_U8, channels, planes, y, window.width, row);
    }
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

#endif
