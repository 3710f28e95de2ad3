/* A smooth curve through knots that never overshoots them (Fritsch and Butland 1984). It is level
 * before the first knot and after the last. */
#ifndef TN_SPLINE_H
#define TN_SPLINE_H

#include "core/noise/kernels/planes.h"

/* `count` is TN_MAX_SEGMENTS at most, and x rises. With no knots, the spline changes nothing. */
void tn_spline_init(TnSpline *spline, const TnKnot *knots, int count);

/* What the setting `curve` makes of a value, for drawing it. */
double tn_curve_at(const TnCurve *curve, double x);

#endif
