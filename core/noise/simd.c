#include "core/noise/kernels/planes.h"

const TnKernels *tn_kernels(TnSimd simd)
{
#ifdef TN_HAS_AVX
    if ((simd == TN_SIMD_BEST || simd == TN_SIMD_AVX512) && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl"))
        return &tn_kernels_avx512;
    if ((simd == TN_SIMD_BEST || simd == TN_SIMD_AVX2) && __builtin_cpu_supports("avx2"))
        return &tn_kernels_avx2;
#endif
    return simd == TN_SIMD_BEST || simd == TN_SIMD_GENERIC ? &tn_kernels_generic : NULL;
}

bool tn_simd_available(TnSimd simd)
{
    return tn_kernels(simd) != NULL;
}

TnSimd tn_simd_best(void)
{
    if (tn_simd_available(TN_SIMD_AVX512))
        return TN_SIMD_AVX512;
    return tn_simd_available(TN_SIMD_AVX2) ? TN_SIMD_AVX2 : TN_SIMD_GENERIC;
}
