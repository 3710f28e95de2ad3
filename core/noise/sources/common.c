/* What the sources share: fractals, and the lattices of patterns. */
#include "core/noise/sources/common.h"

#include "core/noise/bases.h"
#include "core/noise/warp.h"

TnFractal *tn_add_fractal(TnField *field, const TnFrame *frame, TnBasis basis, double ratio)
{
    TnSeries series = {tn_basis_kind(basis), ratio, .copy = field->fractal_count};
    TnFractal *fractal = &field->fractals[field->fractal_count++];
    tn_fractal_prepare(fractal, &field->basis, &field->noise, frame, series);
    return fractal;
}

void tn_render_one_fractal(const TnField *field, const TnBlock *block, TnScratch *scratch,
                           TnPlane *out)
{
    TnBlock warped = tn_field_warp(field, block, scratch);
    tn_fractal_render(field->fractals, &field->basis, &warped, scratch, out);
}

unsigned tn_basis_uses(const TnNoise *noise)
{
    return noise->basis == TN_BASIS_WORLEY ? TN_USES_POINTS | TN_USES_DISTANCES : 0;
}

void tn_prepare_pattern(TnField *field, double cells_in_one, TnGrid grid)
{
    const TnSpace *space = &field->basis.space;
    TnLattice *lattice = &field->fractals->octaves->lattice;
    *lattice = tn_lattice(space, space->length[TN_X] / cells_in_one, &grid);
    for (int a = 0; a < TN_AXES; a++)
        lattice->axis[a].salt = tn_derive_seed(space->seed, TN_STREAM_CELLS, a);
    field->cells_in_one = cells_in_one;
}

TnPattern tn_pattern_of(const TnField *field, int octave, const TnBlock *block)
{
    const TnLattice *lattice = &field->fractals->octaves[octave].lattice;
    const double *length = field->basis.space.length;
    return (TnPattern){
        .noise = &field->noise,
        .cells = &field->basis.cells,
        .lattice = lattice,
        .size = {(float)(length[TN_X] / lattice->axis[TN_X].count),
                 (float)(length[TN_Y] / lattice->axis[TN_Y].count)},
        .pixel = block->pixel * (float)length[TN_X],
        .repeat = 1,
        .cell = (float)(1 / length[TN_X]),
    };
}

TnPattern tn_box_pattern(const TnField *field, const TnBlock *block, TnLattice *lattice)
{
    const TnNoise *noise = &field->noise;
    const double aspect = field->basis.space.aspect;
    const TnAxis axis = {
        .count = noise->scale, .size = 1, .salt = tn_derive_seed(noise->seed, TN_STREAM_CELLS, 0)};
    *lattice = (TnLattice){.axis = {axis, axis, axis}};
    return (TnPattern){
        .noise = noise,
        .lattice = lattice,
        .size = {(float)(1 / noise->scale), (float)(aspect / noise->scale)},
        .pixel = block->pixel,
        .aspect = (float)aspect,
        .anchor_inset = noise->anchor == TN_ANCHOR_ENDS ? 0.5f : 0.25f,
    };
}

unsigned tn_stamp_uses(const TnNoise *noise)
{
    const unsigned polygon = TN_USES_BEVEL | TN_USES_ROUNDNESS;
    const unsigned uses[] = {
        [TN_STAMP_LEAF] = TN_USES_OUTLINE_VARIATION,
        [TN_STAMP_ROCK] = TN_USES_BEVEL,
        [TN_STAMP_BOX] = polygon,
        [TN_STAMP_POLYGON] = polygon | TN_USES_STAMP_SIDES,
        [TN_STAMP_STAR] = polygon | TN_USES_STAMP_SIDES | TN_USES_STAMP_INNER,
        [TN_STAMP_RING] = TN_USES_BEVEL | TN_USES_STAMP_INNER,
        [TN_STAMP_PICTURE] = TN_USES_INPUT,
    };
    return uses[noise->stamp] | (noise->stamp_bend != 0 ? TN_USES_OUTLINE_VARIATION : 0);
}

void tn_render_cell_heights(const TnField *field, const TnBlock *block, TnScratch *scratch,
                            TnPlane *out)
{
    field->source->render_cells(field, block, TN_MAP_COMBINE, scratch, out);
}
