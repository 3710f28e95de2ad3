/* A group's own surface. It is composed when something first reads it, so a group costs nothing in
 * a window where its mask is zero. */
#ifndef TN_GROUP_SURFACE_H
#define TN_GROUP_SURFACE_H

#include "core/surface/eval/evaluator.h"

/* During the group's own turn. NULL if memory ran out. */
TnSurface *tn_group_surface(TnEvaluator *evaluator, int group);

/* Its height, from 0 to 1. */
const TnPlane *tn_group_height(TnEvaluator *evaluator, int group);

/* Lets its layers have their turns, which makes the signals that depend on its surface. */
void tn_group_compose(TnEvaluator *evaluator, int group);

#endif
