/* Blurs a height grid that lies on a globe. The kernel is laid on the surface round each sample, so
 * it has one reach at every latitude, and goes over the poles. */
#ifndef TN_GLOBE_BLUR_H
#define TN_GLOBE_BLUR_H

#include "core/surface/eval/evaluator.h"

/* The region may reach past a pole. False if the work has failed. */
bool tn_globe_blur(TnEvaluator *evaluator, const TnHeightGrid *grid, const TnWindow *region,
                   float *to);

#endif
