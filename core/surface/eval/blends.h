/* The surface's vector loops. Like the noise kernels, they are compiled for each instruction set,
 * and all give the same bits. */
#ifndef TN_BLENDS_H
#define TN_BLENDS_H

#include "core/noise/kernels/simd/dispatch.h"
#include "core/surface/plan/gradient-lookup.h"

/* from + rise * the plane's value; with no plane, just `from`. */
typedef struct {
    const TnPlane *plane;
    float from, rise;
} TnTerm;

typedef struct {
    int count;
    TnTerm factors[TN_MAX_MASK_SIGNALS];
    float low, high, opacity;
} TnMask;

/* The share to which a layer acts: a plane's values, or with no plane `everywhere`. */
typedef struct {
    const TnPlane *plane;
    float everywhere;
} TnCoverage;

enum { TN_MAX_REGIONS = 8 };

/* The samples that have one id lie within these columns and rows of a window. */
typedef struct {
    float id;
    int left, right, top, bottom; /* the ends are one past the last */
} TnRegion;

/* Where a window's columns or rows fall among a grid's: a share of the way from a sample to the
 * next. The grid is no finer than the window. Spare entries repeat the last. */
typedef struct {
    _Alignas(TN_ALIGNMENT) int32_t samples[TN_BLOCK_SIDE];
    float shares[TN_BLOCK_SIDE];
} TnGridPlaces;

typedef struct {
    void (*copy)(TnTerm term, const TnWindow *window, TnPlane *out);
    /* The same, held between 0 and 1. */
    void (*copy_clamped)(TnTerm term, const TnWindow *window, TnPlane *out);
    /* False if it is zero everywhere. */
    bool (*mask)(const TnMask *mask, const TnWindow *window, TnPlane *coverage);
    /* For max and min, `shown` gets the coverage that is left for the layer's other keys. */
    void (*height)(TnHeightBlend blend, TnTerm term, float softness, TnCoverage coverage,
                   const TnWindow *window, const TnPlane *old, TnPlane *out, TnPlane *shown);
    void (*mix)(TnSpanBlend blend, TnTerm term, TnCoverage coverage, const TnWindow *window,
                TnPlane *plane);
    void (*color)(TnColorBlend blend, const TnGradientLookup *lookup, TnTerm by,
                  TnCoverage coverage, const TnWindow *window, TnPlane color[3]);
    /* The same with colors that are given. */
    void (*color_planes)(TnColorBlend blend, const TnPlane own[3], TnCoverage coverage,
                         const TnWindow *window, TnPlane color[3]);
    /* `steepness` turns the difference of two neighbors into a slope: along x for each row, and
     * along y. Samples at the window's edges come out wrong. */
    void (*normals)(const TnPlane *height, const float *steepness_x, float steepness_y,
                    const TnWindow *window, TnPlane out[3]);
    /* to[i] = the sum of weights[tap] * from[i + tap * step], in the order of the taps. */
    void (*convolve)(const float *from, float *to, ptrdiff_t count, ptrdiff_t step,
                     const float *weights, int taps);
    /* Adds the slope from each height up to a grid's values, where they are higher. It reads a
     * vector past the places. */
    void (*enclose)(const float *grid, ptrdiff_t stride, const TnGridPlaces places[2],
                    const TnPlane *height, float steepness, const TnWindow *window, TnPlane *out);
    /* Returns how many regions there are, or 0 if there are too many. */
    int (*find_regions)(const TnPlane *ids, const TnWindow *window,
                        TnRegion regions[TN_MAX_REGIONS]);
    /* Takes the region's samples from a plane that starts at its top left corner. */
    void (*take_region)(const TnRegion *region, const TnPlane *ids, const TnPlane *from,
                        TnPlane *to);
    /* Moves samples by `warp` and by the shift of their cell, which each may lack a plane. */
    void (*displace)(const TnTerm warp[2], const TnPlane *ids, const TnWindow *window,
                     TnPlane out[2]);
} TnBlends;

TN_DECLARE_KERNELS(TnBlends, tn_blends);

/* per-cell moves a cell's noise by its id along x, and by the fraction of this many ids along y. */
#define TN_SHIFT_Y_FACTOR 4096.0f

#endif
