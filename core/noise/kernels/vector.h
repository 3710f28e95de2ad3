/* Vectors as wide as the instruction set allows. This is the only file that knows which set that
 * is. A comparison gives a mask: Ints that are all ones or all zeros. */
#ifndef TN_VECTOR_H
#define TN_VECTOR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#if defined(__SSE2__)
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
#define LANES 16
#elif defined(__AVX2__)
#define LANES 8
#else
#define LANES 4
#endif

/* With constant arguments, such a function is a template: each call gets its own loop. */
#define INLINE static inline __attribute__((always_inline))

/* Too big to copy into every template. */
#define OUTLINE static __attribute__((noinline))

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef float UnalignedFloats __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t Words __attribute__((vector_size(4 * LANES)));

INLINE Floats splat(float value)
{
    return value - (Floats){0};
}

INLINE Words splat_word(uint32_t value)
{
    return value + (Words){0};
}

INLINE Ints lane_numbers(void)
{
    Ints numbers;
    for (int lane = 0; lane < LANES; lane++)
        numbers[lane] = lane;
    return numbers;
}

INLINE Floats to_floats(Ints values)
{
    return __builtin_convertvector(values, Floats);
}

INLINE Words choose_words(Ints mask, Words yes, Words no)
{
    return ((Words)mask & yes) | (~(Words)mask & no);
}

INLINE Floats choose(Ints mask, Floats yes, Floats no)
{
#if LANES == 8
    return _mm256_blendv_ps(no, yes, (Floats)mask);
#else
    return (Floats)choose_words(mask, (Words)yes, (Words)no);
#endif
}

INLINE Floats lesser(Floats a, Floats b)
{
#if LANES == 16
    return _mm512_min_ps(a, b);
#elif LANES == 8
    return _mm256_min_ps(a, b);
#elif defined(__SSE2__)
    return _mm_min_ps(a, b);
#else
    return choose(a < b, a, b);
#endif
}

INLINE Floats greater(Floats a, Floats b)
{
#if LANES == 16
    return _mm512_max_ps(a, b);
#elif LANES == 8
    return _mm256_max_ps(a, b);
#elif defined(__SSE2__)
    return _mm_max_ps(a, b);
#else
    return choose(a > b, a, b);
#endif
}

INLINE Floats square_root(Floats values)
{
#if LANES == 16
    return _mm512_sqrt_ps(values);
#elif LANES == 8
    return _mm256_sqrt_ps(values);
#elif defined(__SSE2__)
    return _mm_sqrt_ps(values);
#else
    for (int lane = 0; lane < LANES; lane++)
        values[lane] = sqrtf(values[lane]);
    return values;
#endif
}

INLINE bool any(Ints mask)
{
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)mask) != 0;
#elif LANES == 8
    return _mm256_movemask_ps((Floats)mask) != 0;
#elif defined(__SSE2__)
    return _mm_movemask_ps((Floats)mask) != 0;
#else
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
}

INLINE bool any_at_most(Floats a, Floats b)
{
#if LANES == 16
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ) != 0;
#else
    return any(a <= b);
#endif
}

INLINE void store_unaligned(float *place, Floats values)
{
    *(UnalignedFloats *)place = values;
}

/* Each index is under LANES, and a whole vector of the table may be read. */
INLINE Floats look_up(const float *table, Ints indices)
{
#if LANES == 16
    return _mm512_permutexvar_ps((__m512i)indices, *(const UnalignedFloats *)table);
#elif LANES == 8
    return _mm256_permutevar8x32_ps(*(const UnalignedFloats *)table, (__m256i)indices);
#else
    return (Floats){table[indices[0]], table[indices[1]], table[indices[2]], table[indices[3]]};
#endif
}

/* The values must fit 31 bits. */
INLINE Ints round_down(Floats values)
{
    Ints truncated = __builtin_convertvector(values, Ints);
    return truncated + (to_floats(truncated) > values);
}

INLINE Floats magnitude(Floats values)
{
    return (Floats)((Words)values & 0x7fffffffu);
}

INLINE Floats clamp(Floats values, float least, float greatest)
{
    return lesser(greater(values, splat(least)), splat(greatest));
}

/* Puts `value` in its place among the `count` least so far. */
INLINE void keep_least(Floats *sorted, int count, Floats value)
{
    for (int i = count - 1; i > 0; i--)
        sorted[i] = lesser(sorted[i], greater(sorted[i - 1], value));
    sorted[0] = lesser(sorted[0], value);
}

#endif
