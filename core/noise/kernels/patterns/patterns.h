/* The kernels of the sources that are drawn, not summed: tiles, weave, waves and scatter. */
#ifndef TN_PATTERNS_H
#define TN_PATTERNS_H

#include "core/noise/block.h"
#include "core/noise/cells.h"
#include "core/noise/kernels/simd/dispatch.h"

/* What a kernel reads. It lasts for one call. */
typedef struct {
    const TnNoise *noise;
    const TnCells *cells;
    const TnLattice *lattice;
    /* True lengths, in cells of the first octave: one cell of `lattice`, and a pixel. */
    float size[2], pixel;
    /* Herringbone, basket and weave repeat in a cell of `lattice`, which they cut this many times
     * each way. */
    int repeat;
} TnPattern;

/* TN_MAP_COMBINE gives the height. */
typedef struct {
    void (*render)(const TnPattern *pattern, const TnBlock *block, TnCellMap map, TnPlane *out);
} TnPatternKernels;

TN_DECLARE_KERNELS(TnPatternKernels, tn_tiles_kernels);
TN_DECLARE_KERNELS(TnPatternKernels, tn_weave_kernels);
TN_DECLARE_KERNELS(TnPatternKernels, tn_waves_kernels);

/* One octave of stamps. */
typedef struct {
    TnPattern pattern;
    float weight;     /* of its heights */
    float visibility; /* of its heights and its coverage */
} TnStamps;

typedef struct {
    void (*render)(const TnStamps *octaves, int count, const TnBlock *block, TnCellMap map,
                   TnPlane *out);
} TnScatterKernels;

TN_DECLARE_KERNELS(TnScatterKernels, tn_scatter_kernels);

#endif
