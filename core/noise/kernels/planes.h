/* The kernels that pass over whole planes: adding an octave, tone, curves, and storing pixels. */
#ifndef TN_PLANES_H
#define TN_PLANES_H

#include "core/noise/block.h"
#include "core/noise/kernels/simd/dispatch.h"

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

/* A whole number of the widest vectors. */
enum { TN_MAX_SEGMENTS = 48 };

/* Each segment is a cubic in the share of the way along it. The last is level. */
typedef struct {
    int count;
    float start[TN_MAX_SEGMENTS], per_width[TN_MAX_SEGMENTS];
    float terms[4][TN_MAX_SEGMENTS];
} TnSpline;

typedef struct {
    /* Adds the octave `signal` to `sum`. An octave that has faded away is not read. Only ridges
     * need `feedback`: they keep their state in it. */
    void (*fold)(const TnFold *fold, const TnWindow *window, const TnPlane *signal,
                 TnPlane *feedback, TnPlane *sum);
    void (*tone)(const TnTone *tone, const TnWindow *window, TnPlane *plane);
    /* Passes each value through the spline. */
    void (*remap)(const TnSpline *spline, const TnWindow *window, TnPlane *plane);
    /* Lowers `min` and raises `max` until they hold the window's values. */
    void (*min_max)(const TnPlane *plane, const TnWindow *window, float *min, float *max);
    /* Interleaves 1, 3 or 4 planes, and converts them to the pixels' type. */
    void (*store)(const TnPlane *planes, int channels, const TnWindow *window,
                  const TnPixels *pixels);
} TnPlaneKernels;

TN_DECLARE_KERNELS(TnPlaneKernels, tn_plane_kernels);

#endif
