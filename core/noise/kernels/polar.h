/* The polar projection: where each sample of a picture lies in the tile that is wrapped round its
 * middle. */
#ifndef TN_POLAR_H
#define TN_POLAR_H

#include "core/noise/block.h"
#include "core/noise/kernels/simd/dispatch.h"

typedef struct {
    /* In tiles. x runs anticlockwise from the top, and y is 1 at the picture's nearer edges.
     * `aspect` is its height over its width. */
    void (*place)(const TnWindow *window, double aspect, TnPlane out[2]);
} TnPolarKernels;

TN_DECLARE_KERNELS(TnPolarKernels, tn_polar_kernels);

#endif
