/* Vectors as wide as the instruction set allows. Only this file and permute.h know which set that
 * is. A comparison gives a mask: Ints that are all ones or all zeros. */
#ifndef TN_SIMD_VECTOR_H
#define TN_SIMD_VECTOR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#if defined(__SSE2__)
#include <immintrin.h>
#endif

/* The tests set TN_PLAIN_LANES, to run vectors of any width on any CPU. */
#if defined(TN_PLAIN_LANES)
#define LANES TN_PLAIN_LANES
#elif defined(__AVX512F__)
#define USE_AVX512
#define LANES 16
#elif defined(__AVX2__)
#define USE_AVX2
#define LANES 8
#elif defined(__SSE2__)
#define USE_SSE2
#define LANES 4
#else
#define LANES 4
#endif

/* With constant arguments, such a function is a template: each call gets its own loop. A build that
 * is for tests or for debugging need not be quick, and would take minutes to compile that way. */
#if defined(TN_PLAIN_LANES) || defined(TN_SANITIZED) || !defined(__OPTIMIZE__)
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif

/* Too big to copy into every template. */
#define OUTLINE static __attribute__((noinline, unused))

/* For a loop over an array that should stay in registers. */
#define UNROLLED _Pragma("GCC unroll 16")

/* For a short loop whose copies would run out of registers. */
#define ROLLED _Pragma("GCC unroll 1")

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

INLINE Words vselect_words(Ints mask, Words yes, Words no)
{
    return ((Words)mask & yes) | (~(Words)mask & no);
}

INLINE Floats vselect(Ints mask, Floats yes, Floats no)
{
#if defined(USE_AVX2)
    return _mm256_blendv_ps(no, yes, (Floats)mask);
#else
    return (Floats)vselect_words(mask, (Words)yes, (Words)no);
#endif
}

INLINE Floats vmin(Floats a, Floats b)
{
#if defined(USE_AVX512)
    return _mm512_min_ps(a, b);
#elif defined(USE_AVX2)
    return _mm256_min_ps(a, b);
#elif defined(USE_SSE2)
    return _mm_min_ps(a, b);
#else
    return vselect(a < b, a, b);
#endif
}

INLINE Floats vmax(Floats a, Floats b)
{
#if defined(USE_AVX512)
    return _mm512_max_ps(a, b);
#elif defined(USE_AVX2)
    return _mm256_max_ps(a, b);
#elif defined(USE_SSE2)
    return _mm_max_ps(a, b);
#else
    return vselect(a > b, a, b);
#endif
}

INLINE Floats vsqrt(Floats values)
{
#if defined(USE_AVX512)
    return _mm512_sqrt_ps(values);
#elif defined(USE_AVX2)
    return _mm256_sqrt_ps(values);
#elif defined(USE_SSE2)
    return _mm_sqrt_ps(values);
#else
    for (int lane = 0; lane < LANES; lane++)
        values[lane] = sqrtf(values[lane]);
    return values;
#endif
}

/* A bit for each lane of a mask. */
INLINE unsigned lane_bits(Ints mask)
{
#if defined(USE_AVX512)
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(USE_AVX2)
    return (unsigned)_mm256_movemask_ps((Floats)mask);
#elif defined(USE_SSE2)
    return (unsigned)_mm_movemask_ps((Floats)mask);
#else
    unsigned bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= (unsigned)mask[lane] & 1u << lane;
    return bits;
#endif
}

INLINE bool any(Ints mask)
{
    return lane_bits(mask) != 0;
}

INLINE bool any_at_most(Floats a, Floats b)
{
#if defined(USE_AVX512)
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ) != 0;
#else
    return any(a <= b);
#endif
}

INLINE void store_unaligned(float *place, Floats values)
{
    *(UnalignedFloats *)place = values;
}

/* Each index is under LANES or under 8, and a whole vector of the table may be read. */
INLINE Floats look_up(const float *table, Ints indices)
{
#if defined(USE_AVX512)
    return _mm512_permutexvar_ps((__m512i)indices, *(const UnalignedFloats *)table);
#elif defined(USE_AVX2)
    return _mm256_permutevar8x32_ps(*(const UnalignedFloats *)table, (__m256i)indices);
#else
    Floats values = {0};
    for (int lane = 0; lane < LANES; lane++)
        values[lane] = table[indices[lane]];
    return values;
#endif
}

/* Lane by lane, the four floats that start at the pair with that index. Plain loads and a
 * transposition beat a gather, by several times on some CPUs. */
INLINE void look_up_fours(const float *pairs, const Words *indices, Floats fours[4])
{
#if defined(USE_AVX512) || defined(USE_AVX2) || defined(USE_SSE2)
    const uint32_t *index = (const uint32_t *)indices;
#define FOUR(lane) _mm_loadu_ps(pairs + 2 * (size_t)index[lane])
    Floats rows[4];
    for (int i = 0; i < 4; i++) {
#if defined(USE_AVX512)
        rows[i] = _mm512_broadcast_f32x4(FOUR(i));
        for (int quarter = 1; quarter < 4; quarter++)
            rows[i] =
                _mm512_mask_broadcast_f32x4(rows[i], 0xf << 4 * quarter, FOUR(i + 4 * quarter));
#define SHUFFLE _mm512_shuffle_ps
#elif defined(USE_AVX2)
        rows[i] = _mm256_set_m128(FOUR(i + 4), FOUR(i));
#define SHUFFLE _mm256_shuffle_ps
#else
        rows[i] = FOUR(i);
#define SHUFFLE _mm_shuffle_ps
#endif
    }
    const Floats halves[4] = {SHUFFLE(rows[0], rows[1], 0x44), SHUFFLE(rows[2], rows[3], 0x44),
                              SHUFFLE(rows[0], rows[1], 0xee), SHUFFLE(rows[2], rows[3], 0xee)};
    for (int i = 0; i < 4; i += 2) {
        fours[i] = SHUFFLE(halves[i], halves[i + 1], 0x88);
        fours[i + 1] = SHUFFLE(halves[i], halves[i + 1], 0xdd);
    }
#undef SHUFFLE
#undef FOUR
#else
    /* Lane by lane, look_up() takes an index of any size. */
    for (int i = 0; i < 4; i++)
        fours[i] = look_up(pairs + i, (Ints)(2 * *indices));
#endif
}

/* Two vectors' worth, taking a lane of each in turn. */
INLINE void store_pairs(float *restrict pairs, Floats first, Floats second)
{
#if defined(USE_AVX512)
    Ints low = (lane_numbers() >> 1) + (lane_numbers() & 1) * LANES;
    store_unaligned(pairs, _mm512_permutex2var_ps(first, (__m512i)low, second));
    store_unaligned(pairs + LANES,
                    _mm512_permutex2var_ps(first, (__m512i)(low + LANES / 2), second));
#elif defined(USE_AVX2)
    Floats low = _mm256_unpacklo_ps(first, second), high = _mm256_unpackhi_ps(first, second);
    store_unaligned(pairs, _mm256_permute2f128_ps(low, high, 0x20));
    store_unaligned(pairs + LANES, _mm256_permute2f128_ps(low, high, 0x31));
#else
    for (int lane = 0; lane < LANES; lane++, pairs += 2) {
        pairs[0] = first[lane];
        pairs[1] = second[lane];
    }
#endif
}

/* The lesser of each two neighboring lanes: those of `a`, then those of `b`. */
INLINE Floats min_of_pairs(Floats a, Floats b)
{
#if defined(USE_AVX512)
    Ints even = 2 * lane_numbers();
    return vmin(_mm512_permutex2var_ps(a, (__m512i)even, b),
                _mm512_permutex2var_ps(a, (__m512i)(even + 1), b));
#else
    float even[LANES], odd[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        Floats from = lane < LANES / 2 ? a : b;
        even[lane] = from[2 * lane % LANES];
        odd[lane] = from[2 * lane % LANES + 1];
    }
    Floats evens, odds;
    __builtin_memcpy(&evens, even, sizeof evens);
    __builtin_memcpy(&odds, odd, sizeof odds);
    return vmin(evens, odds);
#endif
}

/* Lane i is the least lane of vector i. It spoils the vectors. */
INLINE Floats min_of_each(Floats vectors[LANES])
{
#if defined(USE_AVX2)
    /* A shuffle across the halves is slow, so only the last step has one. */
    for (int count = 4; count > 1; count /= 2)
        for (int i = 0; i < count; i++)
            vectors[i] = vmin(_mm256_shuffle_ps(vectors[2 * i], vectors[2 * i + 1], 0x88),
                              _mm256_shuffle_ps(vectors[2 * i], vectors[2 * i + 1], 0xdd));
    return vmin(_mm256_blend_ps(vectors[0], vectors[1], 0xf0),
                _mm256_permute2f128_ps(vectors[0], vectors[1], 0x21));
#else
    for (int count = LANES / 2; count > 0; count /= 2)
        for (int i = 0; i < count; i++)
            vectors[i] = min_of_pairs(vectors[2 * i], vectors[2 * i + 1]);
    return vectors[0];
#endif
}

INLINE float min_lane(Floats values)
{
#if defined(USE_AVX512)
    values = splat(_mm512_reduce_min_ps(values));
#elif defined(USE_AVX2)
    values = vmin(values, _mm256_permute2f128_ps(values, values, 1));
    values = vmin(values, _mm256_shuffle_ps(values, values, 0x4e));
    values = vmin(values, _mm256_shuffle_ps(values, values, 0xb1));
#else
    for (int count = LANES / 2; count > 0; count /= 2)
        values = min_of_pairs(values, values);
#endif
    return values[0];
}

/* The values must fit 31 bits. */
INLINE Ints vfloor(Floats values)
{
    Ints truncated = __builtin_convertvector(values, Ints);
    return truncated + (to_floats(truncated) > values);
}

INLINE Words vmin_words(Words a, Words b)
{
#if defined(USE_AVX512)
    return (Words)_mm512_min_epu32((__m512i)a, (__m512i)b);
#elif defined(USE_AVX2)
    return (Words)_mm256_min_epu32((__m256i)a, (__m256i)b);
#else
    return vselect_words(a < b, a, b);
#endif
}

INLINE Floats vabs(Floats values)
{
    return (Floats)((Words)values & 0x7fffffffu);
}

INLINE Floats clamp(Floats values, float min, float max)
{
    return vmin(vmax(values, splat(min)), splat(max));
}

/* Puts `value` in its place among the `count` least so far. */
INLINE void keep_smallest(Floats *sorted, int count, Floats value)
{
    for (int i = count - 1; i > 0; i--)
        sorted[i] = vmin(sorted[i], vmax(sorted[i - 1], value));
    sorted[0] = vmin(sorted[0], value);
}

/* The same for values with no sign bit. They sort as integers, for which some CPUs have more units.
 */
INLINE void keep_smallest_unsigned(Floats *sorted, int count, Floats value)
{
#if defined(USE_AVX2)
    for (int i = count - 1; i > 0; i--)
        sorted[i] = (Floats)vmin_words(
            (Words)sorted[i], (Words)_mm256_max_epu32((__m256i)sorted[i - 1], (__m256i)value));
    sorted[0] = (Floats)vmin_words((Words)sorted[0], (Words)value);
#else
    keep_smallest(sorted, count, value);
#endif
}

#endif
