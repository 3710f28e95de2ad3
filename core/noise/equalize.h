/* range=even: the curve that makes every value equally common. */
#ifndef TN_EQUALIZE_H
#define TN_EQUALIZE_H

#include "core/noise/spline.h"

/* From the range samples, which it sorts, and the two of them that the range makes 0 and 1. */
void tn_even_spline(TnSpline *spline, float *values, int count, double black, double white);

#endif
