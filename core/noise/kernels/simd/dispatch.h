/* Dispatch by instruction set (ISA). Each file of kernels is compiled once for each ISA, and
 * defines a table of functions under a name that ends in that ISA. Callers pick one at run time. */
#ifndef TN_SIMD_DISPATCH_H
#define TN_SIMD_DISPATCH_H

#include "core/noise/noise.h"

/* In a file of kernels: `name`, ending in the ISA that it is being compiled for. */
#define TN_WITH_ISA(name) TN_JOIN(name, TN_ISA)
#define TN_JOIN(name, isa) TN_PASTE(name, isa)
#define TN_PASTE(name, isa) name##_##isa

/* Declares a table that a file of kernels defines as `const Type TN_WITH_ISA(name)`. */
#define TN_DECLARE_KERNELS(Type, name) extern const Type name##_generic, name##_avx2, name##_avx512

/* That table's address, for a TnSimd that tn_simd_resolve() gave. */
#ifdef TN_HAS_AVX
#define TN_KERNELS(name, simd)                                                                     \
    ((simd) == TN_SIMD_AVX512 ? &name##_avx512                                                     \
     : (simd) == TN_SIMD_AVX2 ? &name##_avx2                                                       \
                              : &name##_generic)
#else
#define TN_KERNELS(name, simd) ((void)(simd), &name##_generic)
#endif

#endif
