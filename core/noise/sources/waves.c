/* Ripples and ribs, with one upright crest in each cell. */
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

static void prepare(TnField *field, const TnFrame *frame)
{
    (void)frame;
    /* Waves have no rows, so the stretch is undone: it must not affect how `angle` is rounded. */
    tn_prepare_pattern(field, 1, (TnGrid){.row_height = 1 / field->noise.stretch, .steps = {1, 1}});
}

/* The tone would take a value halfway up a jump for one that the wave passes through. That does no
 * harm while the tone only rises or only falls. */
static bool tone_turns_back(const TnNoise *noise)
{
    bool rises = false, falls = false;
    for (int i = 1; i < noise->curve.count; i++) {
        rises |= noise->curve.knots[i].y > noise->curve.knots[i - 1].y;
        falls |= noise->curve.knots[i].y < noise->curve.knots[i - 1].y;
    }
    bool banded = noise->bands > 1 || noise->band_shift > 0 || noise->band_cycles != 0;
    return noise->range != TN_RANGE_RAW && (banded || (rises && falls));
}

static void render(const TnField *field, const TnBlock *block, TnScratch *scratch, TnPlane *out)
{
    TnBlock warped = tn_field_warp(field, block, scratch);
    TnPattern pattern = tn_pattern_of(field, 0, block);
    if (tone_turns_back(&field->noise))
        pattern.pixel = 0;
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
