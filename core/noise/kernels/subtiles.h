/* A block, cut into subtiles: one vector across and a few rows down.
 *
 * However samples are displaced, those of one subtile usually stay close together, and so do the
 * subtiles of one block. A kernel can then hash the few cells under a cluster of subtiles once,
 * into a table. The subtiles that do not stay together are left to a path where each lane works
 * alone. */
#ifndef TN_SUBTILES_H
#define TN_SUBTILES_H

#include "core/noise/kernels/positions.h"

enum {
    SUBTILE_ROWS = 8,
    SUBTILES_ACROSS = TN_BLOCK_SIDE / LANES,
    SUBTILES = SUBTILES_ACROSS * (TN_BLOCK_SIDE / SUBTILE_ROWS),
    SUBTILE_GROUPS = SUBTILES / LANES, /* work on subtiles is done with one in each lane */
};

/* Bounds are worked out in floats, and are good to this much of a cell within this many cells. */
static const float BOUNDS_ERROR = 0x1p-9f, FURTHEST_SUBTILE = 8192;

typedef struct {
    Ints groups[SUBTILE_GROUPS];
} SubtileSet;

typedef struct {
    Floats low[TN_AXES], high[TN_AXES];
} Bounds;

/* Positions are in cells from `base`. */
typedef struct {
    bool flat, rotated;
    int dimensions, width, height;
    uint32_t base[TN_AXES];
    _Alignas(TN_ALIGNMENT) int32_t cell[SHARES][TN_BLOCK_SIDE];
    float fraction[SHARES][TN_BLOCK_SIDE];
    float rough[SHARES][TN_BLOCK_SIDE]; /* the sum of those two, rounded */

    float constant[TN_AXES][TN_BLOCK_SIDE]; /* stands for every row of a displacement */
    const float *displacement[TN_AXES];
    ptrdiff_t stride;
    float scale[TN_AXES], cross_scale[2]; /* cells for a tile along the same axis, and the other */

    Bounds bounds[SUBTILE_GROUPS];
    float usual_extent[TN_AXES]; /* of the block before its displacement */
    SubtileSet open;             /* compact, and in no cluster yet */
} Subtiles;

/* Subtiles that lie near each other. */
typedef struct {
    SubtileSet members;
    int count;
    float low[TN_AXES], high[TN_AXES];
} Cluster;

INLINE int subtile_x(int subtile)
{
    return (int)((unsigned)subtile % SUBTILES_ACROSS) * LANES;
}

INLINE int subtile_y(int subtile)
{
    return (int)((unsigned)subtile / SUBTILES_ACROSS) * SUBTILE_ROWS;
}

INLINE bool holds_subtile(const SubtileSet *set, int x, int y)
{
    int subtile = y / SUBTILE_ROWS * SUBTILES_ACROSS + x / LANES;
    return set->groups[subtile / LANES][subtile % LANES] != 0;
}

INLINE bool holds_any_subtile(const SubtileSet *set)
{
    Ints held = {0};
    for (int g = 0; g < SUBTILE_GROUPS; g++)
        held |= set->groups[g];
    return any(held);
}

INLINE void fill_subtile_set(SubtileSet *set, const TnWindow *window)
{
    for (int g = 0; g < SUBTILE_GROUPS; g++) {
        Words subtile = (Words)lane_numbers() + (uint32_t)(g * LANES);
        set->groups[g] = ((Ints)(subtile % SUBTILES_ACROSS * LANES) < window->width) &
                         ((Ints)(subtile / SUBTILES_ACROSS * SUBTILE_ROWS) < window->height);
    }
}

INLINE Floats sum_of_shares(bool rotated, const float shares[SHARES][TN_BLOCK_SIDE], int a, int x,
                            int y)
{
    if (!rotated || a == TN_Z)
        return a == TN_X ? *(const Floats *)&shares[a][x] : splat(shares[a][y]);
    return *(const Floats *)&shares[a == TN_X ? a : Y_FROM_COLUMN][x] +
           shares[a == TN_X ? X_FROM_ROW : a][y];
}

INLINE Ints cell_at(bool rotated, const Subtiles *subtiles, int a, int x, int y)
{
    if (!rotated || a == TN_Z)
        return a == TN_X ? *(const Ints *)&subtiles->cell[a][x] : subtiles->cell[a][y] + (Ints){0};
    return *(const Ints *)&subtiles->cell[a == TN_X ? a : Y_FROM_COLUMN][x] +
           subtiles->cell[a == TN_X ? X_FROM_ROW : a][y];
}

/* A subtile's spare lanes and rows may hold anything. */
INLINE Floats displacement_in_tiles(const Subtiles *subtiles, int a, int x, int y)
{
    return *(const Floats *)&subtiles->displacement[a][y * subtiles->stride + x];
}

INLINE Floats displacement_in_cells(bool rotated, const Subtiles *subtiles, int a, int x, int y)
{
    Floats cells = displacement_in_tiles(subtiles, a, x, y) * subtiles->scale[a];
    if (rotated && a != TN_Z)
        cells += displacement_in_tiles(subtiles, !a, x, y) * subtiles->cross_scale[a];
    return cells;
}

/* What displaced() gives, before the fraction is carried into the cell. */
typedef struct {
    Words cell;
    Ints fixed;
} Position;

INLINE Position position_at(bool rotated, const Subtiles *subtiles, int a, int x, int y)
{
    Floats cells = displacement_in_cells(rotated, subtiles, a, x, y);
    Ints whole = __builtin_convertvector(cells, Ints);
    Floats fraction =
        (cells - to_floats(whole)) + sum_of_shares(rotated, subtiles->fraction, a, x, y);
    return (Position){(Words)whole + (Words)cell_at(rotated, subtiles, a, x, y),
                      __builtin_convertvector(fraction * 0x1p23f, Ints)};
}

INLINE Floats fraction_of(Position position)
{
    return (Floats)((position.fixed & ((1 << FRACTION_BITS) - 1)) | (Ints)splat(1)) - 1;
}

/* Exact within two cells of the anchor. */
INLINE Floats offset_of(Position position, int32_t anchor)
{
    Words fixed = ((position.cell - (uint32_t)anchor) << FRACTION_BITS) + (Words)position.fixed;
    return to_floats((Ints)fixed) * 0x1p-23f;
}

INLINE void copy_share(Subtiles *subtiles, const Places *places, int share, int placed)
{
    for (int i = 0; i < TN_BLOCK_SIDE; i += LANES) {
        Place place = side_by_side(places, share, i < placed_count(placed) ? i : 0);
        Ints cell = (Ints)(place.cell - places->cell[share][0]);
        *(Ints *)&subtiles->cell[share][i] = cell;
        *(Floats *)&subtiles->fraction[share][i] = place.fraction;
        *(Floats *)&subtiles->rough[share][i] = to_floats(cell) + place.fraction;
    }
}

INLINE void copy_places(Subtiles *subtiles, const Places *places, const TnLattice *lattice,
                        const TnBlock *block)
{
    subtiles->stride = block->displacement ? TN_BLOCK_SIDE : 0;
    for (int a = 0; a < subtiles->dimensions; a++) {
        int count = a == TN_X ? subtiles->width : subtiles->height;
        copy_share(subtiles, places, a, a == TN_Z && subtiles->flat ? 1 : count);
        subtiles->base[a] = places->cell[a][0];
        subtiles->scale[a] = (float)lattice->axis[a].count;
        bool rotated = subtiles->rotated && a != TN_Z;
        if (rotated) {
            count = a == TN_X ? subtiles->height : subtiles->width;
            copy_share(subtiles, places, X_FROM_ROW + a, count);
            subtiles->base[a] += places->cell[X_FROM_ROW + a][0];
            subtiles->scale[a] = (float)lattice->rotation.sides[a][a];
            subtiles->cross_scale[a] = (float)lattice->rotation.sides[!a][a];
        }
        subtiles->displacement[a] =
            block->displacement ? &block->displacement[a].at[0][0] : subtiles->constant[a];
        for (int x = 0; !block->displacement && !subtiles->flat && x < TN_BLOCK_SIDE; x += LANES)
            *(Floats *)&subtiles->constant[a][x] =
                splat(rotated && block->shifted ? block->shift[a] : 0);
    }
}

INLINE void bound_flat_subtiles(Subtiles *subtiles)
{
    for (int g = 0; g < SUBTILE_GROUPS; g++) {
        Bounds *bounds = &subtiles->bounds[g];
        for (int lane = 0; lane < LANES; lane++) {
            int x = subtile_x(g * LANES + lane), y = subtile_y(g * LANES + lane);
            bounds->low[TN_X][lane] = subtiles->rough[TN_X][x];
            bounds->high[TN_X][lane] = subtiles->rough[TN_X][x + LANES - 1];
            bounds->low[TN_Y][lane] = subtiles->rough[TN_Y][y];
            bounds->high[TN_Y][lane] = subtiles->rough[TN_Y][y + SUBTILE_ROWS - 1];
        }
        if (subtiles->dimensions == 3)
            bounds->low[TN_Z] = bounds->high[TN_Z] = splat(subtiles->rough[TN_Z][0]);
    }
}

/* Each lane's least and greatest position, over some rows. */
INLINE void bound_lanes(bool rotated, const Subtiles *subtiles, int a, int x, int top, int rows,
                        Floats ends[2])
{
    /* Then every row has the same start, and the displacement alone need be compared. */
    bool same_start = !rotated && a == TN_X;
    for (int row = 0, y = top; row < rows; row++, y++) {
        Floats at = same_start ? displacement_in_tiles(subtiles, a, x, y)
                               : displacement_in_cells(rotated, subtiles, a, x, y) +
                                     sum_of_shares(rotated, subtiles->rough, a, x, y);
        ends[0] = row == 0 ? at : vmin(ends[0], at);
        ends[1] = row == 0 ? at : vmax(ends[1], at);
    }
    for (int end = 0; same_start && end < 2; end++)
        ends[end] =
            ends[end] * subtiles->scale[a] + sum_of_shares(false, subtiles->rough, a, x, top);
}

INLINE void bound_displaced_subtiles(bool rotated, int a, Subtiles *restrict subtiles)
{
    for (int g = 0; g < SUBTILE_GROUPS; g++) {
        /* The highs are negated, so that one reduction serves both. */
        Floats lows[LANES], highs[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            int x = subtile_x(g * LANES + lane), top = subtile_y(g * LANES + lane);
            int rows = subtiles->height - top, lanes = subtiles->width - x;
            Floats ends[2] = {0};
            if (rows >= SUBTILE_ROWS && lanes >= LANES) {
                bound_lanes(rotated, subtiles, a, x, top, SUBTILE_ROWS, ends);
            } else if (rows > 0 && lanes > 0) {
                bound_lanes(rotated, subtiles, a, x, top, rows < SUBTILE_ROWS ? rows : SUBTILE_ROWS,
                            ends);
                for (int end = 0; end < 2; end++)
                    ends[end] = vselect(lane_numbers() < lanes, ends[end], splat(ends[end][0]));
            }
            lows[lane] = ends[0];
            highs[lane] = -ends[1];
        }
        subtiles->bounds[g].low[a] = min_of_each(lows);
        subtiles->bounds[g].high[a] = -min_of_each(highs);
    }
}

/* Cells that a step of one sample passes along an axis, before any displacement. */
INLINE float cells_in_step(const TnLattice *lattice, const TnBlock *block, int a, int along)
{
    double side = lattice->rotation.rotated && a != TN_Z ? lattice->rotation.sides[along][a]
                  : a == along                           ? lattice->axis[a].count
                  : a == TN_Z && along == TN_Y           ? lattice->axis[a].count * block->skew
                                                         : 0;
    return block->gathered ? 0 : (float)fabs(side) / (float)block->window.raster[along];
}

/* Opens the subtiles that span `widest` cells at most. False if there can be none worth the work.
 */
OUTLINE bool cut_subtiles(Subtiles *subtiles, const Places *places, const TnLattice *lattice,
                          const TnBlock *block, float widest)
{
    subtiles->flat = is_flat(lattice, block);
    subtiles->rotated = lattice->rotation.rotated;
    subtiles->dimensions = block->dimensions == 2 ? 2 : 3;
    subtiles->width = block->window.width;
    subtiles->height = block->window.height;
    if (subtiles->height < SUBTILE_ROWS / 2)
        return false;
    for (int a = 0; a < subtiles->dimensions; a++) {
        float across = cells_in_step(lattice, block, a, TN_X);
        float down = cells_in_step(lattice, block, a, TN_Y);
        if (across * (LANES - 1) + down * (SUBTILE_ROWS - 1) > widest)
            return false;
        subtiles->usual_extent[a] =
            across * (float)subtiles->width + down * (float)subtiles->height;
    }
    copy_places(subtiles, places, lattice, block);
    if (subtiles->flat) {
        bound_flat_subtiles(subtiles);
    } else if (subtiles->rotated) {
        bound_displaced_subtiles(true, TN_X, subtiles);
        bound_displaced_subtiles(true, TN_Y, subtiles);
    } else {
        bound_displaced_subtiles(false, TN_X, subtiles);
        bound_displaced_subtiles(false, TN_Y, subtiles);
    }
    if (!subtiles->flat && subtiles->dimensions == 3)
        bound_displaced_subtiles(false, TN_Z, subtiles);

    fill_subtile_set(&subtiles->open, &block->window);
    for (int g = 0; g < SUBTILE_GROUPS; g++)
        for (int a = 0; a < subtiles->dimensions; a++) {
            Floats low = subtiles->bounds[g].low[a] -= BOUNDS_ERROR;
            Floats high = subtiles->bounds[g].high[a] += BOUNDS_ERROR;
            subtiles->open.groups[g] &=
                (high - low <= widest) & (low > -FURTHEST_SUBTILE) & (high < FURTHEST_SUBTILE);
        }
    return true;
}

/* Takes the first open subtile, and those near it. False if none is open. */
OUTLINE bool next_cluster(Subtiles *subtiles, Cluster *cluster)
{
    int first = 0;
    while (first < SUBTILE_GROUPS && !any(subtiles->open.groups[first]))
        first++;
    if (first == SUBTILE_GROUPS)
        return false;
    int lane = __builtin_ctz(lane_bits(subtiles->open.groups[first]));
    cluster->members = subtiles->open;
    for (int a = 0; a < subtiles->dimensions; a++) {
        float seed = subtiles->bounds[first].low[a][lane],
              reach = 1.5f * subtiles->usual_extent[a] + 2;
        for (int g = first; g < SUBTILE_GROUPS; g++)
            cluster->members.groups[g] &= vabs(subtiles->bounds[g].low[a] - seed) <= reach;
    }
    for (int a = 0; a < subtiles->dimensions; a++) {
        Floats low = splat(INFINITY), high = splat(-INFINITY);
        for (int g = first; g < SUBTILE_GROUPS; g++) {
            Ints members = cluster->members.groups[g];
            low = vselect(members, vmin(low, subtiles->bounds[g].low[a]), low);
            high = vselect(members, vmax(high, subtiles->bounds[g].high[a]), high);
        }
        cluster->low[a] = min_lane(low);
        cluster->high[a] = -min_lane(-high);
    }
    Ints counts = {0};
    for (int g = first; g < SUBTILE_GROUPS; g++) {
        subtiles->open.groups[g] &= ~cluster->members.groups[g];
        counts -= cluster->members.groups[g];
    }
    cluster->count = 0;
    for (lane = 0; lane < LANES; lane++)
        cluster->count += counts[lane];
    return true;
}

#endif
