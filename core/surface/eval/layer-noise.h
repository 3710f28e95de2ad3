/* Renders a layer's noise for a window, placed by its warp-by, per-cell and in-cell. */
#ifndef TN_LAYER_NOISE_H
#define TN_LAYER_NOISE_H

#include "core/surface/eval/evaluator.h"

/* TN_MAP_COMBINE stands for the noise's value. `out` has tn_cell_map_planes() planes. */
void tn_render_layer_noise(TnEvaluator *evaluator, int index, const TnField *field, TnCellMap map,
                           TnPlane *out);

/* How far warp-by moves each sample along x and y, in tiles. */
void tn_read_warp(TnEvaluator *evaluator, int index, TnTerm warp[2]);

#endif
