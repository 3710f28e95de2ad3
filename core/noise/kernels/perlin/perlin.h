/* The kernel of Perlin noise. */
#ifndef TN_PERLIN_H
#define TN_PERLIN_H

#include "core/noise/kernels/planes.h"

enum { TN_NO_SLOPE = -1 };

typedef struct {
    /* Adds to `sum` one octave from -1 to 1, or its slope along an axis, per cell. `feedback` is as
     * for TnPlaneKernels. */
    void (*add)(const TnLattice *lattice, const TnBlock *block, int slope_axis, const TnFold *fold,
                TnPlane *feedback, TnPlane *sum);
} TnPerlinKernels;

TN_DECLARE_KERNELS(TnPerlinKernels, tn_perlin_kernels);

#endif
