/* projection=polar: each layer's tile is wrapped round the middle of the picture. */
#ifndef TN_POLAR_PROJECTION_H
#define TN_POLAR_PROJECTION_H

#include "core/surface/eval/evaluator.h"

/* Paint stays where it was painted, and is not wrapped. */
static inline bool tn_is_polar(const TnPlan *plan, const TnNoise *noise)
{
    return plan->settings->projection == TN_PROJECTION_POLAR && noise->type != TN_TYPE_INPUT &&
           !noise->in_cell;
}

/* As tn_place_window(). */
TnBlock tn_place_polar(TnEvaluator *evaluator, const TnField *field, bool moved);

/* Changes a place in the tile to where it shows in the picture. Both run from 0 to 1. */
void tn_polar_to_picture(const TnPlan *plan, double place[2]);

#endif
