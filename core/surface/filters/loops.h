/* The filters' vector loops. They are compiled for each instruction set, and all give the same
 * bits. Each works on whole vectors, and so reads and writes up to TN_WIDEST_VECTOR past a row's
 * end. */
#ifndef TN_LOOPS_H
#define TN_LOOPS_H

#include "core/noise/kernels/simd/dispatch.h"

/* Samples in rows. The outline runs where they cross a half. */
typedef struct {
    const float *values; /* the first sample that a result is wanted for */
    ptrdiff_t stride,
        out_stride;    /* for scan_columns(), rows of results have room for whole vectors */
    int width, height; /* of the results */
    int halo;          /* how far past each end of a line the outline is looked for */
} TnOutlineScan;

/* One row of a slope blur. */
typedef struct {
    int width;
    /* Each sample of the tile and its halo, followed by the one under it. */
    const float *pairs;
    int first; /* the index there of the row's first sample */
    ptrdiff_t stride;
    const float *slopes[2], *mean_squares;
    /* For each TN_SLOPE_FLOOR_WIDTH samples: nothing that they can find is lower. */
    const float *floors;
    float step[2];  /* in samples, where the slope is as steep as usual */
    bool with_self; /* the sample itself counts too */
} TnSlopeRow;

enum { TN_SLOPE_STEPS = 16, TN_MAX_SLOPE_LENGTH = 2, TN_SLOPE_FLOOR_WIDTH = 16 };

typedef struct {
    /* The squared distance to the nearest crossing in the same row, or in the same column times
     * `scale`. */
    void (*scan_rows)(const TnOutlineScan *scan, float *out);
    void (*scan_columns)(const TnOutlineScan *scan, float scale, float *out);
    /* Lowers to[i] to the least of squares[|tap|] + from[i + tap * step], for taps up to `reach`
     * each way. Neither is negative, and the squares rise. It stays within `count`. */
    void (*erode)(const float *from, float *to, ptrdiff_t count, ptrdiff_t step,
                  const float *squares, int reach);
    /* `scale` times each root, and negative where the value is under a half. */
    void (*signed_roots)(const float *squares, const float *values, int count, float scale,
                         float *out);
    /* Fades the stains by a row: by about e^-rate, or e^(-rate / length). `lengths` may be NULL.
     * `out` gets them or the means, and they then take up the peaks, whichever are greater. */
    void (*drip)(const float *means, const float *peaks, const float *lengths, int count,
                 float rate, float *stains, float *out);
    /* out[i] = (from[i + step] - from[i - step]) * scale */
    void (*differences)(const float *from, ptrdiff_t step, int count, float scale, float *out);
    void (*slope_blur)(const TnSlopeRow *row, float *out);
} TnFilterLoops;

TN_DECLARE_KERNELS(TnFilterLoops, tn_filter_loops);

#endif
