/* Gradient noise that shows no grid. */
#ifndef TN_PERLIN_ISOTROPIC_H
#define TN_PERLIN_ISOTROPIC_H

#include "core/noise/block.h"
#include "core/noise/kernels/simd/dispatch.h"

/* The lattice has staggered rows. */
typedef struct {
    void (*render)(const TnLattice *lattice, const TnBlock *block, TnPlane *out);
    /* In 2D: the value, then its slopes along the lattice's x and y. */
    void (*render_sloped)(const TnLattice *lattice, const TnBlock *block, TnPlane out[3]);
} TnIsotropicKernels;

TN_DECLARE_KERNELS(TnIsotropicKernels, tn_isotropic_kernels);

#endif
