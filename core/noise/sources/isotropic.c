/* Clouds that favor no direction. */
#include "core/noise/sources/common.h"

static void prepare(TnField *field, const TnFrame *frame)
{
    tn_add_fractal(field, frame, TN_BASIS_ISOTROPIC, field->noise.gain);
}

const TnSource tn_source_isotropic = {
    .name = "isotropic",
    .label = TN_LABEL("Clouds with no grid"),
    .octaves = 5,
    .gain = 0.5,
    .uses = TN_USES_FRACTAL | TN_USES_OFFSET,
    .prepare = prepare,
    .render = tn_render_one_fractal,
};
