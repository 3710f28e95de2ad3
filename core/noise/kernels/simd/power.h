/* Functions that libm would give differently on each system, and a soft minimum. */
#ifndef TN_SIMD_POWER_H
#define TN_SIMD_POWER_H

#include "core/noise/kernels/simd/vector.h"

/* Good to two parts in 10^7. Tiny results are held above the denormals, which are slow. */
INLINE Floats vexp2(Floats exponent)
{
    const float rounder = 0x1.8p23f;
    exponent = clamp(exponent, -110, 120);
    Floats rounded = exponent + rounder;
    Floats x = exponent - (rounded - rounder);
    Floats x2 = x * x;
    /* The series of e^(x ln 2), in pairs of terms that do not wait for each other. */
    Floats series =
        (1 + x * 0.69314718f) + x2 * ((0.24022651f + x * 0.05550411f) +
                                      x2 * ((0.00961813f + x * 0.00133336f) + x2 * 0.00015404f));
    return (Floats)((Words)series + ((Words)rounded << 23));
}

/* For positive values, by ln m = 2 atanh((m - 1) / (m + 1)) with m near 1. */
INLINE Floats vlog2(Floats values)
{
    const int32_t root_half = 0x3f3504f3;
    Ints whole = (Ints)((Words)values - root_half) >> 23;
    Floats mantissa = (Floats)((Words)values - ((Words)whole << 23));
    Floats x = (mantissa - 1) / (mantissa + 1);
    Floats x2 = x * x;
    return to_floats(whole) +
           x * ((2.88539008f + x2 * 0.96179669f) + x2 * x2 * (0.57707802f + x2 * 0.41219858f));
}

/* `base` is not negative. */
OUTLINE Floats vpow(Floats base, float exponent)
{
    return (Floats)((Ints)vexp2(vlog2(base) * exponent) & (base > 0));
}

/* The s for which the squares of max(s + reach - d, 0), over the four sorted d, add up to the
 * square of `reach`. It has no creases, and a d that is `reach` past the least adds nothing. */
INLINE Floats soft_minimum(const Floats sorted[4], float reach)
{
    Floats level = splat(1), sum = {0}, squares = splat(-1);
    for (int i = 1; i < 4; i++) {
        Floats excess = vmin((sorted[i] - sorted[0]) * (1 / reach), splat(1));
        Ints counts = excess < level;
        if (!any(counts))
            break;
        sum += excess;
        squares += excess * excess;
        float terms = (float)(i + 1);
        Floats root = vsqrt(vmax(sum * sum - terms * squares, splat(0)));
        level = vselect(counts, (sum + root) * (1 / terms), level);
    }
    return sorted[0] + reach * (level - 1);
}

#endif
