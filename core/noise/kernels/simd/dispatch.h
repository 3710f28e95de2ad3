/* Each unit of kernels is compiled once for each instruction set, so what it exports needs a name
 * for each. README.md shows how these are used. */
#ifndef TN_SIMD_DISPATCH_H
#define TN_SIMD_DISPATCH_H

/* Within a unit: `name`, for the instruction set that it is being compiled for. */
#define TN_IN_SET(name) TN_JOIN(name, TN_SET)
#define TN_JOIN(name, set) TN_PASTE(name, set)
#define TN_PASTE(name, set) name##_##set

/* Declares a table that a unit defines as `const Type TN_IN_SET(name)`. */
#define TN_DECLARE_KERNELS(Type, name) extern const Type name##_generic, name##_avx2, name##_avx512

/* That table, for the instruction set in a TnKernels' `simd`. */
#ifdef TN_HAS_AVX
#define TN_PICK_KERNELS(name, simd)                                                                \
    ((simd) == TN_SIMD_AVX512 ? &name##_avx512                                                     \
     : (simd) == TN_SIMD_AVX2 ? &name##_avx2                                                       \
                              : &name##_generic)
#else
#define TN_PICK_KERNELS(name, simd) ((void)(simd), &name##_generic)
#endif

#endif
