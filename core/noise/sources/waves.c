/* Ripples and ribs, with one upright crest in each cell. */
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

static void prepare(TnField *field, const TnFrame *frame)
{
    (void)frame;
    /* Rows do not show. Undoing the stretch keeps it out of the rounding of a turn. */
    tn_prepare_pattern(field, 1, (TnGrid){.row_height = 1 / field->noise.stretch, .steps = {1, 1}});
}

static void render(const TnField *field, const TnBlock *block, TnScratch *scratch, TnPlane *out)
{
    TnBlock warped = tn_field_warp(field, block, scratch);
    TnPattern pattern = tn_pattern_of(field, 0, block);
    TN_KERNELS(tn_waves_kernels, field->basis.simd)->render(&pattern, &warped, TN_MAP_COMBINE, out);
}

const TnSource tn_source_waves = {
    .name = "waves",
    .label = TN_LABEL("Waves"),
    .octaves = 1,
    .gain = 0.5,
    .uses = TN_USES_SPACE | TN_USES_FREQUENCY | TN_USES_ANGLE | TN_USES_RANGE | TN_USES_PROFILE,
    .bounded = true,
    .prepare = prepare,
    .render = render,
};
