/* The kernels of the sources that are drawn, not summed: tiles, threads, waves, stamps and ramps.
 */
#ifndef TN_PATTERNS_H
#define TN_PATTERNS_H

#include "core/noise/block.h"
#include "core/noise/cells.h"
#include "core/noise/kernels/simd/dispatch.h"

/* Of a row of knitting, in widths of a stitch. */
#define TN_KNIT_ROW_HEIGHT 0.75f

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
    bool in_squares; /* for herringbone: a cell of `lattice` is one of those parts */
    float cell;      /* one cell of the first octave, in widths of the tile */

    /* For shapes and ramps, whose lengths above are in widths of the tile. */
    float aspect;
    float anchor_inset; /* from a cell's side to an anchor there, in the cell's unit */
    float direction[2]; /* of a ramp, to the right and down; if it wraps, in runs for each tile */
} TnPattern;

/* TN_MAP_COMBINE gives the height. */
typedef struct {
    void (*render)(const TnPattern *pattern, const TnBlock *block, TnCellMap map, TnPlane *out);
} TnPatternKernels;

TN_DECLARE_KERNELS(TnPatternKernels, tn_tiles_kernels);
TN_DECLARE_KERNELS(TnPatternKernels, tn_weave_kernels);
TN_DECLARE_KERNELS(TnPatternKernels, tn_knit_kernels);
TN_DECLARE_KERNELS(TnPatternKernels, tn_waves_kernels);

typedef struct {
    void (*shape)(const TnPattern *pattern, const TnBlock *block, TnCellMap map, TnScratch *scratch,
                  TnPlane *out);
    void (*ramp)(const TnPattern *pattern, const TnBlock *block, TnCellMap map, TnPlane *out);
    /* Where each sample is in a picture that lies in its host cell: from 0 to 1 across and down,
     * and then the picture's width, in widths of the tile. `aspect` is the picture's height over
     * its width. */
    void (*place_picture)(const TnPattern *pattern, const TnBlock *block, float aspect,
                          TnPlane out[3]);
} TnShapeKernels;

TN_DECLARE_KERNELS(TnShapeKernels, tn_shape_kernels);

/* One octave of stamps. */
typedef struct {
    TnPattern pattern;
    float weight;     /* of its heights */
    float visibility; /* of its heights and its coverage */
} TnStamps;

typedef struct {
    void (*render)(const TnStamps *octaves, int count, const TnBlock *block, TnCellMap map,
                   TnScratch *scratch, TnPlane *out);
} TnScatterKernels;

TN_DECLARE_KERNELS(TnScatterKernels, tn_scatter_kernels);

#endif
