/* One crest in each column of the lattice. */
#include "core/noise/kernels/patterns/patterns.h"
#include "core/noise/kernels/sampler.h"
#include "core/noise/kernels/simd/sine.h"

/* A jump is averaged over `pixel`, which is half a wave at most, unless that is 0. */
INLINE Floats wave(TnProfile profile, Floats phase, float pixel)
{
    Floats from_crest = vabs(phase - 0.5f);
    switch (profile) {
    case TN_PROFILE_SINE:
        return 0.5f - 0.5f * cosine_of(phase);
    case TN_PROFILE_TRIANGLE:
        return 1 - 2 * from_crest;
    case TN_PROFILE_SAW:
        if (pixel == 0)
            return phase;
        return phase + vmax(0.5f - phase / pixel, splat(0)) -
               vmax(0.5f - (1 - phase) / pixel, splat(0));
    case TN_PROFILE_SQUARE:
        if (pixel == 0)
            return vselect(from_crest < 0.25f, splat(1), splat(0));
        return 0.5f + (0.25f - from_crest) / pixel;
    }
    return splat(0);
}

static void draw_waves(const TnPattern *pattern, const TnBlock *block, TnCellMap map, TnPlane *out)
{
    (void)map;
    Sampler sampler;
    start_sampler(&sampler, pattern->lattice, block);
    const TnProfile profile = pattern->noise->profile;
    const float pixel = fminf(pattern->pixel / pattern->size[TN_X], 0.5f);
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x += LANES) {
            Place at[TN_AXES];
            sample_places(2, &sampler, x, y, at);
            *vector_at(out, x, y) = clamp(wave(profile, at[TN_X].fraction, pixel), 0, 1);
        }
}

const TnPatternKernels TN_WITH_ISA(tn_waves_kernels) = {draw_waves};
