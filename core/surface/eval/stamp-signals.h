/* fill-by and angle-by: signals that are read at the middle of each stamp. */
#ifndef TN_STAMP_SIGNALS_H
#define TN_STAMP_SIGNALS_H

#include "core/surface/eval/evaluator.h"

/* Renders a block of the layer's stamps. TN_MAP_COMBINE stands for their value. */
void tn_render_with_stamp_signals(TnEvaluator *evaluator, int index, const TnField *field,
                                  TnBlock block, TnCellMap map, TnPlane *out);

#endif
