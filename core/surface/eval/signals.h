/* A layer's signals in one window. Each is rendered when it is first read. */
#ifndef TN_SIGNALS_H
#define TN_SIGNALS_H

#include "core/surface/eval/evaluator.h"

/* A signal of the surface must be read in the turn of its `reader`. */
TnTerm tn_read_signal(TnEvaluator *evaluator, int reader, TnSignal signal);

const TnPlane *tn_read_value(TnEvaluator *evaluator, int index);

/* TN_MAP_PLACE gives three planes, with y running down. */
const TnPlane *tn_read_cells(TnEvaluator *evaluator, int index, TnCellMap map);

/* The layer's value as it goes into one of its filters. TN_FILTER_COUNT is after all of them. */
void tn_render_filter_input(TnEvaluator *evaluator, int index, int filter, TnPlane *out);

/* TN_MAP_COLOR, for the layer whose turn it is. */
const TnPlane *tn_read_picture_colors(TnEvaluator *evaluator, int index);

#endif
