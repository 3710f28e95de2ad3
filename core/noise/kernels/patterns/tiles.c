/* Rectangles in a bond. A sample's tile follows from its place, with no search. */
#include "core/noise/kernels/patterns/rectangles.h"
#include "core/noise/kernels/stones.h"

/* In tiles: how far a joint moves at length-variation=1, and how near a random row's joints may
 * come to those of the rows beside it. */
static const float JOINT_TRAVEL = 0.4f, MIN_LAP = 0.15f;

/* In ashlar: how far a course's bed moves, the share of the tall courses' stones that are two
 * thinner ones, and the share of those that are two shorter ones. */
static const float BED_TRAVEL = 0.3f, SPLIT_CHANCE = 0.45f, SHORT_CHANCE = 0.5f;

enum { DRAW_SPLIT = DRAW_TILT + 1, DRAW_SPLIT_PLACE };

/* Even rows are shifted at random. Odd ones put their joints in the wider space that is left. */
INLINE Floats random_shift(const TnLattice *lattice, Words row)
{
    Floats own = unit(hash_line(lattice, TN_Y, row));
    Floats above = unit(hash_line(lattice, TN_Y, row - 1));
    Floats below = unit(hash_line(lattice, TN_Y, row + 1));
    Floats between = vabs(above - below), first = vmin(above, below);
    Ints inner = between > 0.5f;
    Floats start = vselect(inner, first, first + between);
    Floats room = vselect(inner, between, 1 - between) - 2 * MIN_LAP;
    return vselect((Ints)(row & 1) != 0, start + MIN_LAP + own * room, own);
}

/* How far the joint at the start of a column, or of a row, has moved. In a stack, all rows agree.
 */
INLINE Floats joint_at(const TnPattern *pattern, int a, Words line, Words row)
{
    const TnNoise *noise = pattern->noise;
    if (a == TN_Y)
        return signed_unit(draw(hash_line(pattern->lattice, TN_Y, line), 1)) * BED_TRAVEL;
    Words hash = noise->bond == TN_BOND_STACK ? hash_line(pattern->lattice, TN_X, line)
                                              : hash_any_cell(pattern->lattice, line, row);
    float variation = (float)noise->length_variation;
    variation = noise->bond == TN_BOND_ASHLAR ? 0.6f + 0.4f * variation : variation;
    return signed_unit(draw(hash, 1)) * (JOINT_TRAVEL * variation);
}

/* Moves a place from its cell to the stretch between two joints that have moved, and returns that
 * stretch's length. The nearer joint tells which of two it is. */
INLINE Floats between_joints(const TnPattern *pattern, int a, Words row, Place *place)
{
    Ints second_half = place->fraction >= 0.5f;
    Words line = place->cell - (Words)second_half;
    Floats near = joint_at(pattern, a, line, row);
    Floats along = place->fraction + (to_floats(second_half) - near);
    Ints before = along < 0;
    Floats far = joint_at(pattern, a, line + (Words)(before | 1), row);
    Floats length = 1 + vselect(before, near - far, far - near);
    *place = (Place){line + (Words)before, vselect(before, along + length, along) / length};
    return length;
}

/* Cuts some stones in two, across their u or their v. Returns which. */
INLINE Ints split_stones(Ints may, float chance, Words *hash, Floats *part, Floats *side)
{
    Ints split = may & (unit(draw(*hash, DRAW_SPLIT)) < chance);
    Floats cut = 0.35f + 0.3f * unit(draw(*hash, DRAW_SPLIT_PLACE));
    Ints second = *part >= cut;
    Floats share = vselect(second, 1 - cut, cut);
    *part = vselect(split, vselect(second, *part - cut, *part) / share, *part);
    *side = vselect(split, *side * share, *side);
    *hash = vselect_words(split, hash_member(*hash, -second), *hash);
    return split;
}

INLINE Rectangle tile_in_row(const TnPattern *pattern, const Place at[TN_AXES])
{
    const TnBond bond = pattern->noise->bond;
    const bool ashlar = bond == TN_BOND_ASHLAR;
    Place row = at[TN_Y];
    Floats height = ashlar ? between_joints(pattern, TN_Y, row.cell, &row) : splat(1);
    Floats along = at[TN_X].fraction;
    if (bond == TN_BOND_RUNNING)
        along -= 0.5f * to_floats((Ints)(row.cell & 1));
    if (bond == TN_BOND_RANDOM || ashlar)
        along += random_shift(pattern->lattice, row.cell);
    Ints carry = vfloor(along);
    Place column = {at[TN_X].cell + (Words)carry, along - to_floats(carry)};
    Floats length = splat(1);
    if (pattern->noise->length_variation > 0 || ashlar)
        length = between_joints(pattern, TN_X, row.cell, &column);

    Rectangle tile = {
        .hash = hash_any_cell(pattern->lattice, column.cell, row.cell),
        .u = column.fraction,
        .v = row.fraction,
        .length = length * pattern->size[TN_X],
        .width = height * pattern->size[TN_Y],
    };
    if (ashlar) {
        Ints thin = split_stones(height > 1, SPLIT_CHANCE, &tile.hash, &tile.v, &tile.width);
        split_stones(thin & (length > 0.9f), SHORT_CHANCE, &tile.hash, &tile.u, &tile.length);
    }
    tile.id = cell_id(tile.hash);
    return tile;
}

/* A cell of the lattice is two planks long each way, and is cut into squares one plank wide. */
INLINE Rectangle parquet_tile(const TnPattern *pattern, const Place at[TN_AXES])
{
    const float repeat = (float)pattern->repeat, squares = repeat / 2;
    Cut x = cut_cell(at[TN_X], pattern->repeat), y = cut_cell(at[TN_Y], pattern->repeat);
    Ints upright;
    Floats passed; /* whole squares since the plank's start */
    if (pattern->noise->bond == TN_BOND_HERRINGBONE) {
        Floats diagonal = modulo(x.part - y.part, repeat);
        upright = diagonal >= squares;
        passed = vselect(upright, (repeat - 1) - diagonal, diagonal);
    } else {
        upright = (x.part >= squares) ^ (y.part >= squares);
        passed = modulo(vselect(upright, y.part, x.part), squares);
    }
    Floats column = vselect(upright, x.part, x.part - passed);
    Floats row = vselect(upright, y.part - passed, y.part);
    Words cell_hash = hash_any_cell(pattern->lattice, at[TN_X].cell + (Words)(column < 0),
                                    at[TN_Y].cell + (Words)(row < 0));
    Words hash =
        hash_member(cell_hash, vfloor(modulo(row, repeat) * repeat + modulo(column, repeat)));
    Floats across = splat(pattern->size[TN_X]), down = splat(pattern->size[TN_Y]);
    return (Rectangle){hash,
                       directed_id(hash, upright),
                       (passed + vselect(upright, y.fraction, x.fraction)) / squares,
                       vselect(upright, x.fraction, y.fraction),
                       vselect(upright, down, across) * 0.5f,
                       vselect(upright, across, down) / repeat,
                       upright};
}

/* The same herringbone, where each cell of the lattice is one of its squares. */
INLINE Rectangle herringbone_tile(const TnPattern *pattern, const Place at[TN_AXES])
{
    const int squares = pattern->repeat / 2;
    Ints diagonal =
        (Ints)wrap_cell(&(TnAxis){.period = pattern->repeat}, at[TN_X].cell - at[TN_Y].cell);
    Ints upright = diagonal >= squares;
    Ints passed = vselect_ints(upright, (pattern->repeat - 1) - diagonal, diagonal);
    Words hash = hash_any_cell(pattern->lattice, at[TN_X].cell - (Words)(passed & ~upright),
                               at[TN_Y].cell - (Words)(passed & upright));
    Floats x = at[TN_X].fraction, y = at[TN_Y].fraction;
    Floats across = splat(pattern->size[TN_X]), down = splat(pattern->size[TN_Y]);
    return (Rectangle){hash,
                       directed_id(hash, upright),
                       (to_floats(passed) + vselect(upright, y, x)) / (float)squares,
                       vselect(upright, x, y),
                       vselect(upright, down, across) * (float)squares,
                       vselect(upright, across, down),
                       upright};
}

/* From the middle of the nearest joint. At roundness=1 a tile's ends are half circles. */
INLINE Floats border_of(const TnPattern *pattern, const Rectangle *tile)
{
    Floats to_end = vmin(tile->u, 1 - tile->u) * tile->length;
    Floats to_side = vmin(tile->v, 1 - tile->v) * tile->width;
    Floats border = vmin(to_end, to_side);
    if (pattern->noise->roundness == 0)
        return border;
    float gap = pattern->cells->gap;
    Floats narrow = vmax(vmin(tile->length, tile->width) - gap, splat(0));
    Floats center = 0.5f * (gap + narrow * (float)pattern->noise->roundness);
    Floats x = center - to_end, y = center - to_side;
    return vselect((x > 0) & (y > 0), center - vsqrt(x * x + y * y), border);
}

static void draw_tiles(const TnPattern *pattern, const TnBlock *block, TnCellMap map, TnPlane *out)
{
    Sampler sampler;
    start_sampler(&sampler, pattern->lattice, block);
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x += LANES) {
            Place at[TN_AXES];
            sample_places(2, &sampler, x, y, at);
            Rectangle tile = pattern->in_squares   ? herringbone_tile(pattern, at)
                             : pattern->repeat > 1 ? parquet_tile(pattern, at)
                                                   : tile_in_row(pattern, at);
            if (map == TN_MAP_ID || map == TN_MAP_PLACE || map == TN_MAP_LOCAL) {
                store_rectangle(pattern, map, &tile, out, x, y);
                continue;
            }
            Floats border = border_of(pattern, &tile);
            *vector_at(out, x, y) = map == TN_MAP_EDGE ? clamp(2 * border, 0, 1)
                                    : map == TN_MAP_MORTAR
                                        ? mortar_coverage(pattern->cells, border, pattern->pixel)
                                        : stone_height(pattern->cells, border, pattern->pixel,
                                                       tile.hash, tile.u - 0.5f, tile.v - 0.5f);
        }
}

const TnPatternKernels TN_WITH_ISA(tn_tiles_kernels) = {draw_tiles};
