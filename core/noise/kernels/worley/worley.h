/* The kernels of Worley noise. */
#ifndef TN_WORLEY_H
#define TN_WORLEY_H

#include "core/noise/block.h"
#include "core/noise/cells.h"
#include "core/noise/kernels/simd/dispatch.h"

typedef struct {
    void (*render)(const TnCells *cells, const TnLattice *lattice, const TnBlock *block,
                   TnCellMap map, TnScratch *scratch, TnPlane *out);
    /* One cell's points, in cells from its corner. Returns how many. */
    int (*cell_points)(const TnCells *cells, const TnLattice *lattice, int dimensions,
                       const uint32_t cell[TN_AXES], TnPoint points[TN_MAX_POINTS_IN_CELL]);
} TnWorleyKernels;

TN_DECLARE_KERNELS(TnWorleyKernels, tn_worley_kernels);

#endif
