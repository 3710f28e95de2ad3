/* Billows: each octave is folded at its middle, to 2|n| - 1. */
#include "core/noise/sources/common.h"

static void prepare(TnField *field, const TnFrame *frame)
{
    TnFractal *fractal = tn_add_fractal(field, frame, field->noise.basis, field->noise.gain);
    fractal->fold.shape = TN_SHAPE_BILLOW;
    fractal->scale *= 2;
    fractal->bias -= fractal->total_gain;
}

const TnSource tn_source_billow = {
    .name = "billow",
    .label = TN_LABEL("Billows"),
    .octaves = 5,
    .gain = 0.5,
    .uses = TN_USES_FRACTAL | TN_USES_OFFSET | TN_USES_BASIS,
    .also_uses = tn_basis_uses,
    .prepare = prepare,
    .render = tn_render_one_fractal,
};
