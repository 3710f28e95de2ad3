/* The slopes of a height: the normal map, and the signal `slope`. */
#ifndef TN_NORMALS_H
#define TN_NORMALS_H

#include "core/surface/eval/evaluator.h"

/* Half of one plus the unit normal, where green runs along `y_axis`. It needs a halo of 1. */
void tn_find_normals(const TnEvaluator *evaluator, double relief, const TnPlane *height,
                     TnYAxis y_axis, TnPlane out[3]);

/* Of the surface as it is now, for the layer whose turn it is. */
const TnPlane *tn_read_slope(TnEvaluator *evaluator, int reader);

#endif
