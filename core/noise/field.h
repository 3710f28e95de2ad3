/* One noise, from its settings to the raw values of a block. */
#ifndef TN_NOISE_FIELD_H
#define TN_NOISE_FIELD_H

#include "core/noise/sources/curl.h"
#include "core/noise/sources/table.h"

/* False if memory runs out, or `parallel` gives up. */
bool tn_field_init(TnField *field, const TnNoise *noise, const TnFrame *frame,
                   const TnParallelFor *parallel);

/* Where the window lies in this noise's space, before the warp. */
TnBlock tn_field_place(const TnField *field, const TnWindow *window);

/* Takes a block before its warp. */
void tn_field_render(const TnField *field, const TnBlock *block, TnScratch *scratch, TnPlane *out);

/* A field for the cell maps alone: that of tn_noise_of_cells(). */
void tn_field_init_cells(TnField *field, const TnNoise *noise, const TnFrame *frame);

/* Takes a block before its warp. It fills tn_cell_map_planes(), with y running down. */
void tn_field_render_cells(const TnField *field, const TnBlock *block, TnCellMap map,
                           TnScratch *scratch, TnPlane *out);

#endif
