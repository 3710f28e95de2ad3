/* Walls, floors and planks. A tile is one cell wide, and `stretch` cells high. */
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

#include <math.h>

/* A rotated row winds round the tile and meets itself. A random bond needs a few that do not, where
 * they are narrow enough to leave the angle fine. */
enum { FEWEST_TURNED_ROWS = 4 };

static bool is_parquet(const TnNoise *noise)
{
    return noise->bond == TN_BOND_HERRINGBONE || noise->bond == TN_BOND_BASKET;
}

static unsigned also_uses(const TnNoise *noise)
{
    return is_parquet(noise) ? 0 : TN_USES_LENGTH_VARIATION;
}

/* Parquet repeats in a square that is two planks long, and this many planks wide. */
static int planks_in_repeat(const TnNoise *noise)
{
    return 2 * (int)fmax(fmax(noise->stretch, 1 / noise->stretch) + 0.5, 2);
}

static void prepare_parquet(TnField *field)
{
    const TnNoise *noise = &field->noise;
    const double cells = 2 * fmax(noise->stretch, 1);
    TnGrid grid = {.row_height = 1 / noise->stretch,
                   .steps = {1, 1},
                   .right_angles = noise->bond == TN_BOND_BASKET};
    tn_prepare_pattern(field, cells, grid);
    const TnRotation *rotation = &field->fractals->octaves->lattice.rotation;
    if (noise->bond == TN_BOND_BASKET || !rotation->rotated ||
        tn_rotation_slant(rotation, field->basis.space.aspect) <= TN_SLIGHT_SLANT)
        return;
    /* Whole repeats do not fit. A herringbone also repeats at each step of its staircases. */
    grid.steps[TN_X] = planks_in_repeat(noise);
    grid.diagonal = grid.right_angles = true;
    tn_prepare_pattern(field, cells / planks_in_repeat(noise), grid);
}

static void prepare(TnField *field, const TnFrame *frame)
{
    (void)frame;
    const TnNoise *noise = &field->noise;
    if (is_parquet(noise)) {
        prepare_parquet(field);
        return;
    }
    TnGrid grid = {.row_height = 1,
                   .steps = {1, 1},
                   .staggered = noise->bond == TN_BOND_RUNNING,
                   .right_angles = true};
    bool slanted_planks = remainder(noise->angle, 90) != 0 && noise->stretch <= 0.5;
    if (noise->bond == TN_BOND_RANDOM || noise->bond == TN_BOND_ASHLAR)
        grid.steps[TN_Y] = slanted_planks ? FEWEST_TURNED_ROWS : 2;
    tn_prepare_pattern(field, 1, grid);
}

static void render_cells(const TnField *field, const TnBlock *block, TnCellMap map,
                         TnScratch *scratch, TnPlane *out)
{
    const TnNoise *noise = &field->noise;
    TnBlock warped = tn_field_warp(field, block, scratch);
    TnPattern pattern = tn_pattern_of(field, 0, block);
    if (is_parquet(noise)) {
        pattern.repeat = planks_in_repeat(noise);
        pattern.in_squares = field->cells_in_one < 2;
    }
    TN_KERNELS(tn_tiles_kernels, field->basis.simd)->render(&pattern, &warped, map, out);
}

const TnSource tn_source_tiles = {
    .name = "tiles",
    .label = TN_LABEL("Tiles and planks"),
    .octaves = 1,
    .gain = 0.5,
    .sharp_corners = true,
    .uses = TN_USES_LATTICE | TN_USES_RANGE | TN_USES_BOND | TN_USES_STONES,
    .also_uses = also_uses,
    .bounded = true,
    .prepare = prepare,
    .render = tn_render_cell_heights,
    .render_cells = render_cells,
};
