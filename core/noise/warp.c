/* Domain warping: adds a Perlin field to a block's displacement. */
#include "core/noise/warp.h"

#include "core/noise/kernels/perlin/perlin.h"

TnBlock tn_field_warp(const TnField *field, const TnBlock *block, TnScratch *scratch)
{
    TnBlock warped = *block;
    if (field->noise.warp == 0)
        return warped;

    const TnPerlinKernels *perlin = TN_KERNELS(tn_perlin_kernels, field->basis.simd);
    const TnSpace *space = &field->basis.space;
    bool moved = block->displacement || block->shifted;
    for (int a = 0; moved && a < block->dimensions; a++)
        if (block->displacement)
            scratch->displacement[a] = block->displacement[a];
        else
            tn_plane_fill(&scratch->displacement[a], &block->window, block->shift[a]);

    TnSubtileRanges ranges;
    ranges.measured = false;
    TnBlock shared = *block;
    shared.ranges = &ranges;

    /* Each field pushes along an axis of the pattern. If it is rotated, that moves both x and y. */
    for (int from = 0; from < block->dimensions; from++) {
        TnFold fold = {.first = !moved, .visibility = 1};
        if (!space->rotated || from == TN_Z) {
            fold.weight = (float)tn_space_step(space, field->noise.warp, from, from);
            perlin->add(&field->warp[from], &shared, TN_NO_SLOPE, &fold, NULL,
                        &scratch->displacement[from]);
            continue;
        }
        TnFold alone = {.first = true, .weight = 1, .visibility = 1};
        perlin->add(&field->warp[from], &shared, TN_NO_SLOPE, &alone, NULL, &scratch->signal);
        fold.first &= from == TN_X;
        for (int to = TN_X; to <= TN_Y; to++) {
            fold.weight = (float)tn_space_step(space, field->noise.warp, from, to);
            TN_KERNELS(tn_plane_kernels, field->basis.simd)
                ->fold(&fold, &block->window, &scratch->signal, NULL, &scratch->displacement[to]);
        }
    }
    warped.displacement = scratch->displacement;
    warped.shifted = false;
    return warped;
}
