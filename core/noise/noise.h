/* What every part of the core shares: the frame that is rendered, and boxes of its pixels. */
#ifndef TN_NOISE_H
#define TN_NOISE_H

#include "core/noise/settings.h"

#include <stddef.h>

typedef enum { TN_SIMD_BEST, TN_SIMD_GENERIC, TN_SIMD_AVX2, TN_SIMD_AVX512 } TnSimd;

bool tn_simd_available(TnSimd simd);

/* `simd`, or for TN_SIMD_BEST the widest instruction set that this CPU has. */
TnSimd tn_simd_resolve(TnSimd simd);

/* The tile, and how it is to be computed. Zero is the usual value of all but width and height. */
typedef struct {
    int width, height; /* in pixels, up to 524288 */
    int depth;         /* slices in a stack; 0 for a single picture */
    double aspect;     /* for a scaled-down view: the real picture's height over its width */
    TnSimd simd;       /* must be available */
    bool draft;        /* fit the range from few samples: quick, but not the final pixels */
} TnFrame;

/* Pixels within one slice of the frame. A single picture is slice 0. */
typedef struct {
    int x, y, width, height;
    int slice;
} TnBox;

/* The value is the number of bits. Whole samples are rounded to nearest, so 0.5 is 128. */
typedef enum { TN_SAMPLE_U8 = 8, TN_SAMPLE_U16 = 16, TN_SAMPLE_FLOAT = 32 } TnSample;

/* Where a box goes: the output's channels interleaved, in the machine's byte order. */
typedef struct {
    void *data;    /* the box's top left pixel */
    size_t stride; /* bytes from one row to the next */
    TnSample sample;
} TnPixels;

/* The core has no threads, but can borrow the caller's for the sampling behind range=fit. share()
 * calls `work` on parts that cover the box once, cut at multiples of TN_BLOCK_SIDE, on any threads.
 * It returns false if any call did, or to give the plan up. */
typedef bool (*TnWork)(const TnBox *part, void *work_data);
typedef struct {
    bool (*share)(const TnBox *box, TnWork work, void *work_data, const void *data);
    const void *data;
} TnParallelFor;

/* The side of the square of samples that is worked on at once. */
enum { TN_BLOCK_SIDE = 64 };

/* What is in use, after any rounding that tiling asks for. */
typedef struct {
    double counts[3]; /* the first octave's cells along x, y and z */
    double angle, skew, warp_frequency;
    double slant; /* degrees by which the corners of tiles or threads are out of square */
} TnRounding;

TnRounding tn_rounding(const TnNoise *noise, const TnFrame *frame);

/* How many tiles the shift and the scroll have moved a noise along x (0) or y (1), in the slice
 * that is `loop` of the way along its stack. */
double tn_noise_travel(const TnNoise *noise, double aspect, double loop, int axis);

typedef struct {
    double x, y, z; /* in cells, from the picture's top left corner and from z = 0 */
    double weight;  /* multiplies the distance to the point */
    double id;      /* what combine=cell shows, 0 to 1 */
} TnPoint;

/* Return false to stop. */
typedef bool (*TnPointVisitor)(const TnPoint *point, void *data);

/* Visits the first octave's feature points within the tile, before any warp. In 3D that is the
 * whole loop. False if the visitor stopped or memory ran out. */
bool tn_visit_points(const TnNoise *noise, const TnFrame *frame, TnPointVisitor visit, void *data);

#endif
