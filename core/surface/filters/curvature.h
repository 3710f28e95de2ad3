/* The signals crests and hollows: how far the height lies over or under its own blur. */
#ifndef TN_CURVATURE_H
#define TN_CURVATURE_H

#include "core/surface/eval/evaluator.h"

/* Lays a grid beneath each layer that reads them. Occlusion's grids must be laid first. */
void tn_plan_curvature(TnPlan *plan);

/* Of the surface as it is now, for the layer whose turn it is. */
const TnPlane *tn_read_curvature(TnEvaluator *evaluator, int reader, TnSignalKind kind);

#endif
