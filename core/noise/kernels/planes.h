/* The vector loops. They are compiled once for each instruction set, and each build fills one
 * table. All give the same bits: they use only operations that IEEE 754 defines exactly, in the
 * same order, and no lane's result depends on another's. */
#ifndef TN_PLANES_H
#define TN_PLANES_H

#include "core/noise/block.h"
#include "core/noise/cells.h"
#include "core/noise/kernels/simd/dispatch.h"

enum { TN_NO_SLOPE = -1 };

typedef enum {
    TN_MAP_COMBINE, /* what `combine` says */
    TN_MAP_MORTAR,
    TN_MAP_ID,
    TN_MAP_PLACE,          /* three planes: x and y within the cell, and its id */
    TN_MAP_COMBINE_AND_ID, /* two planes, from one search */
} TnCellMap;

typedef enum { TN_SHAPE_PLAIN, TN_SHAPE_BILLOW, TN_SHAPE_RIDGED } TnShape;

/* How one octave's signal joins the sum. */
typedef struct {
    TnShape shape;
    bool first; /* starts the sum */
    float weight, visibility;
    float center, amplitude;  /* billow and ridged fold at `center` */
    float offset, gain, mean; /* ridged */
    float lost_spread;        /* ridged: the standard deviation of what has faded away */
} TnFold;

/* The steps from a rendered value to a stored one, in their order. Zero turns a step off. */
typedef struct {
    float origin, scale, bias; /* (value - origin) * scale + bias */
    bool clamp;
    bool levels;
    float black, levels_range;
    float exponent;
    float bands, band_shift;
    bool invert;
} TnTone;

typedef struct {
    TnSimd simd; /* never TN_SIMD_BEST */
    /* Folds into `sum` one octave from -1 to 1, or its slope along an axis for each cell. */
    void (*perlin)(const TnLattice *lattice, const TnBlock *block, int slope_axis,
                   const TnFold *fold, TnPlane *feedback, TnPlane *sum);
    void (*worley)(const TnCells *cells, const TnLattice *lattice, const TnBlock *block,
                   TnCellMap map, TnScratch *scratch, TnPlane *out);
    /* One cell's points, in cells from its corner. Returns how many. */
    int (*cell_points)(const TnCells *cells, const TnLattice *lattice, int dimensions,
                       const uint32_t cell[TN_AXES], TnPoint points[TN_MOST_POINTS_IN_CELL]);
    /* Folds `signal`, which is not read once it has faded away, into `sum`. Only ridges need
     * `feedback`, here and above: they keep their state in it. */
    void (*fold)(const TnFold *fold, const TnWindow *window, const TnPlane *signal,
                 TnPlane *feedback, TnPlane *sum);
    void (*tone)(const TnTone *tone, const TnWindow *window, TnPlane *plane);
    /* Widens `least` and `greatest` to hold the window's values. */
    void (*widen)(const TnPlane *plane, const TnWindow *window, float *least, float *greatest);
    void (*store)(const TnPlane *planes, int channels, const TnWindow *window,
                  const TnPixels *pixels);
} TnKernels;

TN_DECLARE_KERNELS(TnKernels, tn_kernels);

/* NULL if this CPU lacks the instruction set. */
const TnKernels *tn_kernels(TnSimd simd);

#endif
