/* One stamp in the middle of the tile, or in each cell of another layer. */
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

static unsigned also_uses(const TnNoise *noise)
{
    unsigned uses = tn_stamp_uses(noise);
    bool random = noise->stamp == TN_STAMP_ROCK || noise->stamp == TN_STAMP_PICTURE ||
                  noise->outline_variation > 0;
    if (noise->in_cell)
        return uses | TN_USES_SCATTERING | TN_USES_HEIGHT_VARIATION | TN_USES_SEED;
    return uses | (random ? TN_USES_SEED : 0);
}

static void render_cells(const TnField *field, const TnBlock *block, TnCellMap map,
                         TnScratch *scratch, TnPlane *out)
{
    TnNoise noise = field->noise;
    if (!noise.in_cell) {
        noise.fill = 1;
        noise.angle_variation = noise.height_variation = 0;
    }
    TnBlock warped = tn_field_warp(field, block, scratch);
    TnLattice lattice;
    TnPattern pattern = tn_box_pattern(field, block, &lattice);
    pattern.noise = &noise;
    /* It keeps clear of the joint and the bevel that the cell is likely to have. */
    pattern.anchor_inset = (float)noise.stamp_size / 2 + 0.15f;
    TN_KERNELS(tn_shape_kernels, field->basis.simd)->shape(&pattern, &warped, map, scratch, out);
}

static double angle_in_use(const TnField *field)
{
    return field->noise.angle;
}

const TnSource tn_source_shape = {
    .name = "shape",
    .label = TN_LABEL("One shape"),
    .octaves = 1,
    .gain = 0.5,
    .sharp_corners = true,
    .uses = TN_USES_SPACE | TN_USES_ANGLE | TN_USES_RANGE | TN_USES_STAMPS | TN_USES_TILT,
    .also_uses = also_uses,
    .bounded = true,
    .fits_in_cells = true,
    .angle_in_use = angle_in_use,
    .render = tn_render_cell_heights,
    .render_cells = render_cells,
};
