#include "core/noise/kernels/remap.h"

#include "core/noise/kernels/positions.h"

INLINE Floats entry_of(const float *table, int count, Ints segment)
{
    Ints lane = segment & (LANES - 1);
    Floats entry = look_up(table, lane);
    for (int first = LANES; first < count; first += LANES)
        entry = choose(segment >= first, look_up(table + first, lane), entry);
    return entry;
}

static void remap(const TnSpline *spline, const TnWindow *window, TnPlane *plane)
{
    const int count = spline->count;
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x += LANES) {
            Floats value = read_vector(plane, x, y);
            Ints segment = {0};
            for (int i = 1; i < count; i++)
                segment -= value >= spline->start[i];
            Floats t = (value - entry_of(spline->start, count, segment)) *
                       entry_of(spline->per_width, count, segment);
            t = clamp(t, 0, 1);
            value = entry_of(spline->terms[3], count, segment);
            for (int power = 2; power >= 0; power--)
                value = value * t + entry_of(spline->terms[power], count, segment);
            *vector_at(plane, x, y) = clamp(value, 0, 1);
        }
}

const TnRemapKernel TN_IN_SET(tn_remap_kernel) = {remap};
