/* What the units give to table.c. kernels.h says what each does. */
#ifndef TN_EXPORTS_H
#define TN_EXPORTS_H

#include "core/noise/kernels/planes.h"

void TN_IN_SET(tn_render_perlin)(const TnLattice *lattice, const TnBlock *block, int slope_axis,
                                 const TnFold *fold, TnPlane *feedback, TnPlane *sum);
void TN_IN_SET(tn_render_worley)(const TnCells *cells, const TnLattice *lattice,
                                 const TnBlock *block, TnCellMap map, TnScratch *scratch,
                                 TnPlane *out);
int TN_IN_SET(tn_list_cell_points)(const TnCells *cells, const TnLattice *lattice, int dimensions,
                                   const uint32_t cell[TN_AXES],
                                   TnPoint points[TN_MOST_POINTS_IN_CELL]);
void TN_IN_SET(tn_fold_octave)(const TnFold *fold, const TnWindow *window, const TnPlane *signal,
                               TnPlane *feedback, TnPlane *sum);
void TN_IN_SET(tn_apply_tone)(const TnTone *tone, const TnWindow *window, TnPlane *plane);
void TN_IN_SET(tn_widen_extent)(const TnPlane *plane, const TnWindow *window, float *least,
                                float *greatest);
void TN_IN_SET(tn_store_pixels)(const TnPlane *planes, int channels, const TnWindow *window,
                                const TnPixels *pixels);

#endif
