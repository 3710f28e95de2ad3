/* Where a window's samples lie in a layer's noise: on the flat tile, or on a globe. */
#ifndef TN_GLOBE_H
#define TN_GLOBE_H

#include "core/surface/eval/evaluator.h"

/* The frame and the noise that a layer's fields are made with. */
TnFrame tn_field_frame(const TnPlan *plan);
TnNoise tn_field_noise(const TnPlan *plan, int index);

/* With `moved`, evaluator->memory.displacement holds how far each sample moves along x and y. */
TnBlock tn_place_window(TnEvaluator *evaluator, const TnField *field, bool moved);

/* The length of a row of the window, against that of the equator. */
double tn_globe_row_length(const TnWindow *window, int row);

#endif
