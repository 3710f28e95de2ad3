/* The signals that look at the surface's shape: crests, hollows and slope. */
#ifndef TN_HOLLOWS_H
#define TN_HOLLOWS_H

#include "core/surface/eval/evaluator.h"

/* Lays a grid beneath each layer that reads crests or hollows. The surroundings come first. */
void tn_plan_hollows(TnPlan *plan);

/* Of the surface as it is now, for the layer whose turn it is. */
const TnPlane *tn_surface_signal(TnSurface *surface, int reader, TnSignalKind kind);

/* Half of one plus the unit normal, where green runs along `y_axis`. */
void tn_surface_normals(const TnSurface *surface, const TnPlane *height, TnYAxis y_axis,
                        TnPlane out[3]);

#endif
