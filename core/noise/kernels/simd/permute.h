/* Look-ups in which each four lanes need only four entries. A shuffle within those fours is the
 * quicker kind. */
#ifndef TN_SIMD_PERMUTE_H
#define TN_SIMD_PERMUTE_H

#include "core/noise/kernels/simd/vector.h"

/* For indices that rise by one at most from lane to lane. */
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

/* The entries after those. On AVX2 they come from the same load, so no four lanes' indices may span
 * more than three entries. */
INLINE Floats pick_next(const float *table, const Picks *picks)
{
#if defined(USE_AVX2)
    return pick(table, &(Picks){picks->indices + 1, {picks->first[0], picks->first[1]}});
#else
    return pick(table + 1, picks);
#endif
}

/* A table of four: the first floats of two pairs at `upper` and two at `lower`, or the second. */
INLINE Floats make_quad(const float *upper, const float *lower, bool second)
{
#if defined(USE_AVX512)
    Floats a = _mm512_broadcast_f32x4(_mm_loadu_ps(upper));
    Floats b = _mm512_broadcast_f32x4(_mm_loadu_ps(lower));
    return second ? _mm512_shuffle_ps(a, b, 0xdd) : _mm512_shuffle_ps(a, b, 0x88);
#elif defined(USE_AVX2)
    Floats a = _mm256_broadcast_ps((const __m128 *)upper);
    Floats b = _mm256_broadcast_ps((const __m128 *)lower);
    return second ? _mm256_shuffle_ps(a, b, 0xdd) : _mm256_shuffle_ps(a, b, 0x88);
#else
    return (Floats){upper[second], upper[2 + second], lower[second], lower[2 + second]};
#endif
}

/* Only an index's low two bits count. */
INLINE Floats pick_from_quad(Floats quad, Ints indices)
{
#if defined(USE_AVX512)
    return _mm512_permutevar_ps(quad, (__m512i)indices);
#elif defined(USE_AVX2)
    return _mm256_permutevar_ps(quad, (__m256i)indices);
#else
    return look_up((const float *)&quad, indices & 3);
#endif
}

#endif
