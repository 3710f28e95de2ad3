/* Clouds: gradient noise (Perlin 1985, 2002). */
#include "core/noise/sources/common.h"

static void prepare(TnField *field, const TnFrame *frame)
{
    tn_add_fractal(field, frame, TN_BASIS_PERLIN, field->noise.gain);
}

const TnSource tn_source_perlin = {
    .name = "perlin",
    .label = TN_LABEL("Clouds (Perlin)"),
    .octaves = 5,
    .gain = 0.5,
    .uses = TN_USES_FRACTAL | TN_USES_OFFSET,
    .prepare = prepare,
    .render = tn_render_one_fractal,
};
