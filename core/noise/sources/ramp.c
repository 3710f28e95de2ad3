/* A run from black to white: down the tile, out from its middle, or round it. */
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

#include <math.h>

static unsigned also_uses(const TnNoise *noise)
{
    return noise->ramp == TN_RAMP_RADIAL ? 0 : TN_USES_ANGLE;
}

static bool is_rounded(const TnNoise *noise)
{
    return noise->tile && noise->ramp == TN_RAMP_LINEAR && !noise->in_cell;
}

/* To tile, a ramp must make a whole run across and a whole run down, or none. Of the eight ways to
 * do that, this finds the nearest to the angle. */
static void round_direction(const TnSpace *space, float runs[2])
{
    double nearest = 0;
    for (int right = -1; right <= 1; right++)
        for (int down = -1; down <= 1; down++) {
            double x = right * space->aspect, y = down;
            double along = x * space->direction[1] + y * space->direction[0];
            if (along <= 0 || along * along / (x * x + y * y) <= nearest)
                continue;
            nearest = along * along / (x * x + y * y);
            runs[TN_X] = (float)right;
            runs[TN_Y] = (float)down;
        }
}

static double angle_in_use(const TnField *field)
{
    float runs[2] = {0, 1};
    if (!is_rounded(&field->noise))
        return field->noise.angle;
    round_direction(&field->basis.space, runs);
    return atan2(runs[TN_X] * field->basis.space.aspect, runs[TN_Y]) *
           (180 / 3.14159265358979323846);
}

static void render(const TnField *field, const TnBlock *block, TnScratch *scratch, TnPlane *out)
{
    const TnSpace *space = &field->basis.space;
    TnBlock warped = tn_field_warp(field, block, scratch);
    TnLattice lattice;
    TnPattern pattern = tn_box_pattern(field, block, &lattice);
    pattern.direction[TN_X] = (float)space->direction[1];
    pattern.direction[TN_Y] = (float)space->direction[0];
    if (is_rounded(&field->noise))
        round_direction(space, pattern.direction);
    TN_KERNELS(tn_shape_kernels, field->basis.simd)->ramp(&pattern, &warped, TN_MAP_COMBINE, out);
}

const TnSource tn_source_ramp = {
    .name = "ramp",
    .label = TN_LABEL("Ramp"),
    .octaves = 1,
    .gain = 0.5,
    .uses = TN_USES_SPACE | TN_USES_RANGE | TN_USES_RAMP,
    .also_uses = also_uses,
    .bounded = true,
    .fits_in_cells = true,
    .angle_in_use = angle_in_use,
    .render = render,
};
