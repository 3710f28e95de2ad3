/* Ridges: Musgrave's ridged multifractal, at libnoise's scale. */
#include "core/noise/portable-math.h"
#include "core/noise/sources/common.h"

static void prepare(TnField *field, const TnFrame *frame)
{
    const TnNoise *noise = &field->noise;
    TnFractal *fractal =
        tn_add_fractal(field, frame, noise->basis, tn_pow(noise->lacunarity, -noise->exponent));
    fractal->fold.shape = TN_SHAPE_RIDGED;
    fractal->scale *= 1.25;
    fractal->bias = -1;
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
    .prepare = prepare,
    .render = tn_render_one_fractal,
};
