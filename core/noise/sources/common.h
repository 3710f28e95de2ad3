/* What the sources share. */
#ifndef TN_SOURCES_COMMON_H
#define TN_SOURCES_COMMON_H

#include "core/noise/kernels/patterns/patterns.h"
#include "core/noise/source.h"

/* Adds a plain sum of this basis to the field, and returns it. */
TnFractal *tn_add_fractal(TnField *field, const TnFrame *frame, TnBasis basis, double ratio);

/* A `render` for a source that is one sum. */
void tn_render_one_fractal(const TnField *field, const TnBlock *block, TnScratch *scratch,
                           TnPlane *out);

/* A `render` for a source whose `render_cells` gives its value as TN_MAP_COMBINE. */
void tn_render_cell_heights(const TnField *field, const TnBlock *block, TnScratch *scratch,
                            TnPlane *out);

/* An `also_uses` for a source that folds its `basis`. */
unsigned tn_basis_uses(const TnNoise *noise);

/* Gives the field one lattice, each of whose cells is `cells_in_one` of `frequency`'s wide. */
void tn_prepare_pattern(TnField *field, double cells_in_one, TnGrid grid);

/* What a kernel needs to draw one of the field's octaves. */
TnPattern tn_pattern_of(const TnField *field, int octave, const TnBlock *block);

/* The same for a source that has one shape, ramp or picture in a box. It fills `lattice`, which has
 * a cell for each of the tiles that `scale` shows. */
TnPattern tn_box_pattern(const TnField *field, const TnBlock *block, TnLattice *lattice);

/* An `also_uses` for a source that draws its `stamp`. */
unsigned tn_stamp_uses(const TnNoise *noise);

#endif
