/* Runs one of a layer's filters for a window: chooses its grid, brings it its input tile by tile,
 * and interpolates its result. */
#ifndef TN_APPLY_H
#define TN_APPLY_H

#include "core/surface/eval/evaluator.h"

void tn_apply_filter(TnEvaluator *evaluator, int index, int filter, TnPlane *out);

/* How much of the cache it takes to render the picture row by row with little done twice. */
size_t tn_filter_cache_bytes(const TnPlan *plan, int index, int filter);

#endif
