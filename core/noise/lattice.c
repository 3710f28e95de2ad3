/* Rounds each octave's counts of cells so that it tiles, and derives its seeds. */
#include "core/noise/lattice.h"

#include "core/noise/portable-math.h"

#include <math.h>

/* Positions must fit 31 bits of cells. An axis that wants more is far finer than any pixel, so it
 * is squeezed to these counts. z leaves room for 16 loops of skew. */
static const double MAX_CELLS[TN_AXES] = {1 << 20, 1 << 29, 1 << 26};

static const double HEX_ROW_HEIGHT = 0.86602540378443864676;

/* The finalizer of SplitMix64 (Steele, Lea and Flood 2014; constants by Stafford). */
uint32_t tn_derive_seed(uint32_t seed, int stream, int index)
{
    uint64_t bits = (uint64_t)seed << 32 | (uint64_t)stream << 24 | (uint64_t)index;
    bits += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return (uint32_t)(bits >> 32);
}

/* To the nearest multiple of `step`, halves up. The epsilon keeps rounding errors from
 * sending a half down. */
static double round_count(bool tile, double count, double step)
{
    return tile ? step * fmax(1, floor(count / step + 0.5 + 1e-9)) : count;
}

double tn_frame_aspect(const TnFrame *frame)
{
    return frame->aspect > 0 ? frame->aspect : (double)frame->height / frame->width;
}

TnSpace tn_space(const TnNoise *noise, const TnFrame *frame)
{
    double aspect = tn_frame_aspect(frame);
    double across = round_count(noise->tile, noise->frequency, 1);
    double loop = round_count(noise->tile, noise->frequency_z, 1);
    TnSpace space = {
        .dimensions = noise->still       ? 2
                      : frame->depth > 0 ? 3
                                         : noise->dimensions,
        .tile = noise->tile,
        .seed = noise->seed,
        .aspect = aspect,
        .length = {across, across * aspect, loop},
        .span = {across, across * aspect / noise->stretch, loop},
        .paired = noise->type == TN_TYPE_SCATTER && noise->stamp_alternate,
        .rotated = noise->angle != 0,
        .stretch = noise->stretch,
    };
    tn_cos_sin(noise->angle / 360, &space.direction[0], &space.direction[1]);
    return space;
}

double tn_space_step(const TnSpace *space, double cells, int from, int to)
{
    if (!space->rotated || from == TN_Z || to == TN_Z)
        return from == to ? cells / space->span[to] : 0;
    double sine = from == TN_X ? -space->direction[1] : space->direction[1];
    double length = from == TN_Y ? cells * space->stretch : cells;
    return length * (from == to ? space->direction[0] : sine) / space->length[to];
}

/* Leaves the lattice as it is if the rotation rounds to none. */
static void rotate_lattice(TnLattice *lattice, const TnSpace *space, const TnGrid *grid)
{
    double width = lattice->axis[TN_X].count, aspect = space->length[TN_Y] / space->length[TN_X];
    double cosine = space->direction[0] * width, sine = space->direction[1] * width;
    double row = space->stretch * grid->row_height;
    TnRotation rotation = {
        .rotated = true, .sides = {{cosine, sine / row}, {-sine * aspect, cosine * aspect / row}}};
    if (space->tile && grid->right_angles)
        rotation = tn_rotation_squared(grid, rotation.sides, row, aspect);
    else if (space->tile)
        rotation = tn_rotation_rounded(grid, rotation.sides);
    const double *top = rotation.sides[TN_X], *left = rotation.sides[TN_Y];
    if (top[TN_Y] == 0 && left[TN_X] == 0 && top[TN_X] > 0 && !grid->diagonal)
        return;
    lattice->rotation = rotation;
    for (int a = TN_X; a <= TN_Y; a++) {
        double x = left[!a], y = top[!a] * aspect;
        lattice->axis[a] = (TnAxis){
            .count = tn_rotation_area(&rotation) / sqrt(x * x + y * y) * (a == TN_Y ? aspect : 1),
            .period = rotation.periods[a],
            .size = a == TN_Y ? (float)grid->row_height : 1,
        };
    }
}

TnLattice tn_lattice(const TnSpace *space, double frequency, const TnGrid *grid)
{
    /* A diagonal grid is always rotated, and is rounded then. */
    double across = fmin(round_count(space->tile && !grid->diagonal, frequency, grid->steps[TN_X]),
                         MAX_CELLS[TN_X]);
    const double steps[TN_AXES] = {1, grid->staggered ? 2 : grid->steps[TN_Y], 1};
    TnLattice lattice = {0};
    for (int a = 0; a < TN_AXES; a++) {
        double size = a == TN_Y ? grid->row_height : 1;
        double wanted = a == TN_X ? across : space->span[a] * across / space->span[TN_X] / size;
        wanted = fmin(wanted, MAX_CELLS[a]);
        double count = round_count(space->tile, wanted, steps[a]);
        lattice.axis[a] = (TnAxis){
            .count = count,
            .period = space->tile ? (int32_t)count : 0,
            .size = (float)(size * wanted / count),
        };
    }
    if (space->rotated)
        rotate_lattice(&lattice, space, grid);
    return lattice;
}

double tn_lattice_angle(const TnLattice *lattice, const TnSpace *space)
{
    if (!lattice->rotation.rotated)
        return 0;
    const double *top = lattice->rotation.sides[TN_X], *left = lattice->rotation.sides[TN_Y];
    double aspect = space->length[TN_Y] / space->length[TN_X];
    double radians = space->stretch > 1 ? atan2(-left[TN_X], top[TN_X] * aspect)
                                        : atan2(top[TN_Y] * aspect, left[TN_Y]);
    return radians * (180 / 3.14159265358979323846);
}

double tn_lattice_slant(const TnLattice *lattice, const TnSpace *space)
{
    if (!lattice->rotation.rotated)
        return 0;
    return asin(fmin(tn_rotation_slant(&lattice->rotation, space->aspect), 1)) *
           (180 / 3.14159265358979323846);
}

static uint32_t axis_seed(const TnSpace *space, int stream, int octave, int slot)
{
    return tn_derive_seed(space->seed, stream, octave * 2 * TN_AXES + slot);
}

TnLattice tn_perlin_lattice(const TnSpace *space, double frequency, int stream, int octave)
{
    TnLattice lattice = tn_lattice(space, frequency, &(TnGrid){.row_height = 1, .steps = {1, 1}});
    for (int a = 0; a < TN_AXES; a++) {
        lattice.axis[a].salt = axis_seed(space, stream, octave, a);
        /* Gradient noise is zero on its lattice, so no pixel may sit there in every octave. */
        lattice.axis[a].shift = axis_seed(space, stream, octave, TN_AXES + a) * 0x1p-32;
    }
    return lattice;
}

TnLattice tn_cell_lattice(const TnSpace *space, double frequency, TnPoints points, int octave)
{
    TnGrid grid = {
        .row_height = points == TN_POINTS_HEX ? HEX_ROW_HEIGHT : 1,
        .steps = {1, 1},
        .staggered = points == TN_POINTS_HEX || points == TN_POINTS_BRICK,
    };
    for (int a = grid.staggered ? TN_Y : TN_X; space->paired && a <= TN_Y; a++)
        grid.steps[a] = 2;
    TnLattice lattice = tn_lattice(space, frequency, &grid);
    for (int a = 0; a < TN_AXES; a++)
        lattice.axis[a].salt = axis_seed(space, TN_STREAM_CELLS, octave, a);
    return lattice;
}
