/* Ridges: Musgrave's ridged multifractal, at libnoise's scale. */
#include "core/noise/portable-math.h"
#include "core/noise/sources/common.h"

static void lay(TnField *field, const TnFrame *frame)
{
    const TnNoise *noise = &field->noise;
    TnSum *sum =
        tn_lay_sum(field, frame, noise->basis, tn_pow(noise->lacunarity, -noise->exponent));
    sum->fold.shape = TN_SHAPE_RIDGED;
    sum->scale *= 1.25;
    sum->bias = -1;
}

const TnSource tn_source_ridged = {
    .name = "ridged",
    .label = TN_LABEL("Ridges"),
    .octaves = 5,
    .gain = 2,
    .offset = 1,
    .uses = TN_USES_FRACTAL | TN_USES_OFFSET | TN_USES_BASIS | TN_USES_EXPONENT,
    .also_uses = tn_basis_uses,
    .offset_shapes = true,
    .lay = lay,
    .render = tn_render_one_sum,
};
