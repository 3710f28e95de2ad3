/* Renders a layer's noise for a window, moved by its warp-by and per-cell. */
#ifndef TN_LAYER_NOISE_H
#define TN_LAYER_NOISE_H

#include "core/surface/eval/evaluator.h"

/* TN_MAP_COMBINE stands for the noise's value. `out` has tn_plane_count() planes. */
void tn_render_layer_noise(TnEvaluator *evaluator, int index, const TnField *field, TnCellMap map,
                           TnPlane *out);
int tn_plane_count(TnCellMap map);

/* How far warp-by moves each sample along x and y, in tiles. */
void tn_read_warp(TnEvaluator *evaluator, int index, TnTerm warp[2]);

#endif
