/* Blurs a height grid that lies on a globe, with one reach at every latitude: along the meridians
 * and over the poles, and then along each parallel, over more samples the shorter it is. */
#ifndef TN_GLOBE_BLUR_H
#define TN_GLOBE_BLUR_H

#include "core/surface/eval/evaluator.h"

/* The region may reach past a pole. False if the work has failed. */
bool tn_globe_blur(TnEvaluator *evaluator, const TnHeightGrid *grid, const TnWindow *region,
                   float *to);

#endif
