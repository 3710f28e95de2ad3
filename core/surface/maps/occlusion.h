/* What a plan works out for the occlusion map. */
#ifndef TN_OCCLUSION_H
#define TN_OCCLUSION_H

#include "core/surface/plan/planned.h"

/* Lays the grids that occlusion reads. */
void tn_plan_surroundings(TnPlan *plan);

#endif
