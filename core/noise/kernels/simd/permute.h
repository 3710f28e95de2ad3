/* A look-up whose indices rise by one at most from lane to lane. On AVX2 each half of the vector
 * then needs only its own four entries, and a shuffle within halves is the quicker kind. */
#ifndef TN_SIMD_PERMUTE_H
#define TN_SIMD_PERMUTE_H

#include "core/noise/kernels/simd/vector.h"

typedef struct {
    Ints indices; /* from the first of their half, or of the whole vector */
    int first[2]; /* for each half */
} Picks;

INLINE Picks make_picks(Ints indices)
{
#if defined(USE_AVX2)
    Ints firsts = (Ints)_mm256_permute_ps((Floats)indices, 0);
#else
    Ints firsts = indices[0] + (Ints){0};
#endif
    return (Picks){indices - firsts, {firsts[0], firsts[LANES / 2]}};
}

/* A whole vector of the table may be read from any of the indices. */
INLINE Floats pick(const float *table, const Picks *picks)
{
#if defined(USE_AVX2)
    Floats halves = _mm256_set_m128(_mm_loadu_ps(table + picks->first[1]),
                                    _mm_loadu_ps(table + picks->first[0]));
    return _mm256_permutevar_ps(halves, (__m256i)picks->indices);
#else
    return look_up(table + picks->first[0], picks->indices);
#endif
}

#endif
