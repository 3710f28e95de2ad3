/* A stamp at each feature point. Each further octave adds finer and lower ones, and of them all the
 * highest wins. */
#include "core/noise/bases.h"
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

static void prepare(TnField *field, const TnFrame *frame)
{
    tn_fractal_prepare(
        field->fractals, &field->basis, &field->noise, frame,
        (TnSeries){.kind = tn_basis_kind(TN_BASIS_WORLEY), .ratio = field->noise.gain});
}

static void render_cells(const TnField *field, const TnBlock *block, TnCellMap map,
                         TnScratch *scratch, TnPlane *out)
{
    TnStamps stamps[TN_MAX_OCTAVES];
    int count = 0;
    for (int k = 0; k < field->fractals->count; k++) {
        const TnOctave *octave = &field->fractals->octaves[k];
        if (octave->visibility > 0)
            stamps[count++] = (TnStamps){tn_pattern_of(field, k, block), (float)octave->weight,
                                         (float)octave->visibility};
    }
    TnBlock warped = tn_field_warp(field, block, scratch);
    TN_KERNELS(tn_scatter_kernels, field->basis.simd)
        ->render(stamps, count, &warped, map, scratch, out);
}

const TnSource tn_source_scatter = {
    .name = "scatter",
    .label = TN_LABEL("Scattered stamps"),
    .octaves = 1,
    .gain = 0.5,
    .uses = TN_USES_LATTICE | TN_USES_OCTAVES | TN_USES_RANGE | TN_USES_POINTS | TN_USES_STAMPS |
            TN_USES_HEIGHT_VARIATION | TN_USES_TILT | TN_USES_SCATTERING,
    .also_uses = tn_stamp_uses,
    .bounded = true,
    .prepare = prepare,
    .render = tn_render_cell_heights,
    .render_cells = render_cells,
};
