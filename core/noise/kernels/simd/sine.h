/* Sine and cosine, which libm would give differently on each system. */
#ifndef TN_SIMD_SINE_H
#define TN_SIMD_SINE_H

#include "core/noise/kernels/simd/vector.h"

typedef struct {
    Floats cosine, sine;
} Phasor;

/* The sine of `turns` from -1/4 to 1/4, by its series. Good to one part in 10^6. */
INLINE Floats quarter_sine(Floats turns)
{
    Floats t2 = turns * turns;
    return turns *
           (6.28318531f +
            t2 * (-41.3417022f +
                  t2 * (81.6052493f + t2 * (-76.7058598f + t2 * (42.0586939f - t2 * 14.5f)))));
}

/* From -1/2 to 1/2. */
INLINE Floats within_half_turn(Floats turns)
{
    const float rounder = 0x1.8p23f;
    return turns - ((turns + rounder) - rounder);
}

INLINE Floats cosine_of(Floats turns)
{
    return quarter_sine(0.25f - vabs(within_half_turn(turns)));
}

INLINE Phasor phasor_of(Floats turns)
{
    return (Phasor){cosine_of(turns), cosine_of(turns - 0.25f)};
}

#endif
