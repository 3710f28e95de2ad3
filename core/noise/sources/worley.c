/* Cells: distances to feature points (Worley 1996). */
#include "core/noise/kernels/worley/worley.h"
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

static void prepare(TnField *field, const TnFrame *frame)
{
    tn_add_fractal(field, frame, TN_BASIS_WORLEY, field->noise.gain);
}

static void render_cells(const TnField *field, const TnBlock *block, TnCellMap map,
                         TnScratch *scratch, TnPlane *out)
{
    TnBlock warped = tn_field_warp(field, block, scratch);
    TN_KERNELS(tn_worley_kernels, field->basis.simd)
        ->render(&field->basis.cells, &field->fractals->octaves->lattice, &warped, map, scratch,
                 out);
}

const TnSource tn_source_worley = {
    .name = "worley",
    .label = TN_LABEL("Cells (Worley)"),
    .octaves = 1,
    .gain = 0.5,
    .uses = TN_USES_FRACTAL | TN_USES_OFFSET | TN_USES_POINTS | TN_USES_DISTANCES,
    .prepare = prepare,
    .render = tn_render_one_fractal,
    .render_cells = render_cells,
};
