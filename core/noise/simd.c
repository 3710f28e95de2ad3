/* Which instruction sets this CPU has. */
#include "core/noise/noise.h"

bool tn_simd_available(TnSimd simd)
{
#ifdef TN_HAS_AVX
    if (simd == TN_SIMD_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    if (simd == TN_SIMD_AVX2)
        return __builtin_cpu_supports("avx2");
#endif
    return simd == TN_SIMD_BEST || simd == TN_SIMD_GENERIC;
}

TnSimd tn_simd_resolve(TnSimd simd)
{
    if (simd != TN_SIMD_BEST)
        return simd;
    if (tn_simd_available(TN_SIMD_AVX512))
        return TN_SIMD_AVX512;
    return tn_simd_available(TN_SIMD_AVX2) ? TN_SIMD_AVX2 : TN_SIMD_GENERIC;
}
