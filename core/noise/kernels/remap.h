/* Passes a plane through a spline. */
#ifndef TN_REMAP_H
#define TN_REMAP_H

#include "core/noise/kernels/planes.h"

/* A whole number of the widest vectors. */
enum { TN_MOST_SEGMENTS = 48 };

/* Each segment is a cubic in the share of the way along it. The last is level. */
typedef struct {
    int count;
    float start[TN_MOST_SEGMENTS], per_width[TN_MOST_SEGMENTS];
    float terms[4][TN_MOST_SEGMENTS];
} TnSpline;

typedef struct {
    void (*remap)(const TnSpline *spline, const TnWindow *window, TnPlane *plane);
} TnRemapKernel;

TN_DECLARE_KERNELS(TnRemapKernel, tn_remap_kernel);

#endif
