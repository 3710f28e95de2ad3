/* A layer's signals in one window. Each is rendered when it is first read. */
#ifndef TN_SIGNALS_H
#define TN_SIGNALS_H

#include "core/surface/eval/evaluator.h"

/* A signal of the surface must be read in the turn of its `reader`. */
TnTerm tn_read_signal(TnSurface *surface, int reader, TnSignal signal);

const TnPlane *tn_read_value(TnSurface *surface, int index);

/* TN_MAP_PLACE gives three planes, with y running down. */
const TnPlane *tn_read_cells(TnSurface *surface, int index, TnCellMap map);

#endif
