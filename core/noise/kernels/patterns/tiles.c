/* Rectangles in a bond. A sample's tile follows from its place, with no search. */
#include "core/noise/kernels/patterns/patterns.h"
#include "core/noise/kernels/sampler.h"
#include "core/noise/kernels/stones.h"

/* In tiles: how far a joint moves at length-variation=1, and how near a random row's joints may
 * come to those of the rows beside it. */
static const float JOINT_TRAVEL = 0.4f, MIN_LAP = 0.15f;

typedef struct {
    Words hash;
    Floats id;
    Floats u, v;          /* from 0 to 1, between the middles of the joints */
    Floats length, width; /* along u and along v */
} Tile;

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

/* How far the joint at the start of a column has moved. In a stack, all rows agree. */
INLINE Floats joint_at(const TnPattern *pattern, Words column, Words row)
{
    Words hash = pattern->noise->bond == TN_BOND_STACK
                     ? hash_line(pattern->lattice, TN_X, column)
                     : hash_any_cell(pattern->lattice, column, row);
    return signed_unit(draw(hash, 1)) * (JOINT_TRAVEL * (float)pattern->noise->length_variation);
}

INLINE Tile tile_in_row(const TnPattern *pattern, const Place at[TN_AXES])
{
    const TnBond bond = pattern->noise->bond;
    Words row = at[TN_Y].cell;
    Floats along = at[TN_X].fraction;
    if (bond == TN_BOND_RUNNING)
        along -= 0.5f * to_floats((Ints)(row & 1));
    if (bond == TN_BOND_RANDOM)
        along += random_shift(pattern->lattice, row);
    Ints carry = vfloor(along);
    Words column = at[TN_X].cell + (Words)carry;
    along -= to_floats(carry);

    Floats length = splat(1);
    if (pattern->noise->length_variation > 0) {
        /* The nearer joint tells which of two tiles this is. */
        Ints second_half = along >= 0.5f;
        column -= (Words)second_half;
        Floats near = joint_at(pattern, column, row);
        along += to_floats(second_half) - near;
        Ints before = along < 0;
        Floats far = joint_at(pattern, column + (Words)(before | 1), row);
        length = 1 + vselect(before, near - far, far - near);
        along = vselect(before, along + length, along) / length;
        column += (Words)before;
    }
    Words hash = hash_any_cell(pattern->lattice, column, row);
    return (Tile){hash,
                  cell_id(hash),
                  along,
                  at[TN_Y].fraction,
                  length * pattern->size[TN_X],
                  splat(pattern->size[TN_Y])};
}

/* A cell of the lattice is two planks long each way, and is cut into squares one plank wide. */
INLINE Tile parquet_tile(const TnPattern *pattern, const Place at[TN_AXES])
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
    return (Tile){hash,
                  directed_id(hash, upright),
                  (passed + vselect(upright, y.fraction, x.fraction)) / squares,
                  vselect(upright, x.fraction, y.fraction),
                  vselect(upright, down, across) * 0.5f,
                  vselect(upright, across, down) / repeat};
}

/* From the middle of the nearest joint. At roundness=1 a tile's ends are half circles. */
INLINE Floats border_of(const TnPattern *pattern, const Tile *tile)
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
            Tile tile = pattern->repeat > 1 ? parquet_tile(pattern, at) : tile_in_row(pattern, at);
            if (map == TN_MAP_ID || map == TN_MAP_PLACE) {
                store_identity(map, out, x, y, tile.id, tile.u, tile.v);
                continue;
            }
            Floats border = border_of(pattern, &tile);
            *vector_at(out, x, y) = map == TN_MAP_MORTAR
                                        ? mortar_coverage(pattern->cells, border, pattern->pixel)
                                        : stone_height(pattern->cells, border, pattern->pixel,
                                                       tile.hash, tile.u - 0.5f, tile.v - 0.5f);
        }
}

const TnPatternKernels TN_WITH_ISA(tn_tiles_kernels) = {draw_tiles};
