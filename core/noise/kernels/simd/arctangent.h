/* The arctangent, which libm would give differently on each system. */
#ifndef TN_SIMD_ARCTANGENT_H
#define TN_SIMD_ARCTANGENT_H

#include "core/noise/kernels/simd/vector.h"

/* atan2, in turns from -1/2 to 1/2. Good to a few parts in 10^7, for small angles too. */
INLINE Floats vatan2(Floats y, Floats x)
{
    Floats min = vmin(vabs(x), vabs(y)), max = vmax(vmax(vabs(x), vabs(y)), splat(1e-30f));
    /* Past a sixteenth of a turn, the series is taken about an eighth. */
    Ints far = min > 0.41421356f * max;
    Floats t = vselect(far, min - max, min) / vselect(far, min + max, max), t2 = t * t;
    Floats series = splat(1.0f / 13);
    for (int power = 11; power > 0; power -= 2)
        series = 1 / (float)power - t2 * series;
    Floats turns = t * series * 0.15915494f + vselect(far, splat(0.125f), splat(0));
    turns = vselect(vabs(y) > vabs(x), 0.25f - turns, turns);
    turns = vselect(x < 0, 0.5f - turns, turns);
    return vselect(y < 0, -turns, turns);
}

#endif
