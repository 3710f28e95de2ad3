/* Perlin noise for a block: chooses among three paths, which give the same bits. */
#include "core/noise/kernels/perlin/lookup.h"
#include "core/noise/kernels/perlin/per-lane.h"
#include "core/noise/kernels/perlin/separable.h"

static void render_octave(Octave *octave)
{
    const TnBlock *block = &octave->block;
    const TnLattice *lattice = &octave->lattice;
    bool flat = is_flat(lattice, block) && lattice->axis[TN_X].count < block->window.raster[TN_X];
    if (flat) {
        flat_perlin(octave);
    } else {
        SubtileSet left;
        fill_subtile_set(&left, &block->window);
        if (!is_flat(lattice, block))
            perlin_by_subtiles(octave, &left);
        if (holds_any_subtile(&left))
            perlin_by_lanes(octave, &left);
    }
}

static void add_perlin(const TnLattice *lattice, const TnBlock *block, int slope_axis,
                       const TnFold *fold, TnPlane *feedback, TnPlane *sum)
{
    Octave octave;
    octave.lattice = *lattice;
    octave.block = *block;
    octave.slope_axis = slope_axis;
    octave.fold = *fold;
    octave.feedback = feedback;
    octave.sum = sum;
    place_block(&octave.places, lattice, block);
    if (!lattice->rotation.rotated || slope_axis == TN_NO_SLOPE || slope_axis == TN_Z) {
        render_octave(&octave);
        return;
    }
    /* A step along the picture's axis is a step along both of the lattice's. */
    for (int a = TN_X; a <= TN_Y; a++) {
        double share = lattice->rotation.sides[slope_axis][a] / lattice->axis[slope_axis].count;
        octave.slope_axis = a;
        octave.fold.first = fold->first && a == TN_X;
        octave.fold.weight = fold->weight * (float)share;
        render_octave(&octave);
    }
}

const TnPerlinKernels TN_WITH_ISA(tn_perlin_kernels) = {add_perlin};
