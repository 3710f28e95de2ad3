/* Billows: each octave is folded at its middle, to 2|n| - 1. */
#include "core/noise/sources/common.h"

static void lay(TnField *field, const TnFrame *frame)
{
    TnSum *sum = tn_lay_sum(field, frame, field->noise.basis, field->noise.gain);
    sum->fold.shape = TN_SHAPE_BILLOW;
    sum->scale *= 2;
    sum->bias -= sum->total_gain;
}

const TnSource tn_source_billow = {
    .name = "billow",
    .label = TN_LABEL("Billows"),
    .octaves = 5,
    .gain = 0.5,
    .uses = TN_USES_FRACTAL | TN_USES_OFFSET | TN_USES_BASIS,
    .also_uses = tn_basis_uses,
    .lay = lay,
    .render = tn_render_one_sum,
};
