/* A block, cut into panes: one vector across and a few rows down.
 *
 * However samples are displaced, those of one pane usually stay close together, and so do the
 * panes of one block. A kernel can then hash the few cells under a cluster of panes once, into a
 * table. The panes that do not stay together are left to a path where each lane works alone. */
#ifndef TN_SUBTILES_H
#define TN_SUBTILES_H

#include "core/noise/kernels/positions.h"

enum {
    PANE_ROWS = 8,
    PANES_ACROSS = TN_BLOCK_SIDE / LANES,
    PANES = PANES_ACROSS * (TN_BLOCK_SIDE / PANE_ROWS),
    PANE_GROUPS = PANES / LANES, /* work on panes is done with one in each lane */
};

/* Bounds are worked out in floats, and are good to this much of a cell within this many cells. */
static const float BOUNDS_ERROR = 0x1p-9f, FURTHEST_PANE = 8192;

typedef struct {
    Ints groups[PANE_GROUPS];
} PaneSet;

typedef struct {
    Floats low[TN_AXES], high[TN_AXES];
} Bounds;

/* Positions are in cells from `base`. */
typedef struct {
    bool flat, turned;
    int dimensions, width, height;
    uint32_t base[TN_AXES];
    _Alignas(TN_ALIGNMENT) int32_t cell[SHARES][TN_BLOCK_SIDE];
    float fraction[SHARES][TN_BLOCK_SIDE];
    float rough[SHARES][TN_BLOCK_SIDE]; /* the sum of those two, rounded */

    float constant[TN_AXES][TN_BLOCK_SIDE]; /* stands for every row of a displacement */
    const float *displacement[TN_AXES];
    ptrdiff_t stride;
    float scale[TN_AXES], cross_scale[2]; /* cells for a tile along the same axis, and the other */

    Bounds bounds[PANE_GROUPS];
    float usual_extent[TN_AXES]; /* of the block before its displacement */
    PaneSet open;                /* compact, and in no cluster yet */
} Panes;

/* Panes that lie near each other. */
typedef struct {
    PaneSet members;
    int count;
    float low[TN_AXES], high[TN_AXES];
} Cluster;

INLINE int pane_x(int pane)
{
    return (int)((unsigned)pane % PANES_ACROSS) * LANES;
}

INLINE int pane_y(int pane)
{
    return (int)((unsigned)pane / PANES_ACROSS) * PANE_ROWS;
}

INLINE bool holds_pane(const PaneSet *set, int x, int y)
{
    int pane = y / PANE_ROWS * PANES_ACROSS + x / LANES;
    return set->groups[pane / LANES][pane % LANES] != 0;
}

INLINE bool holds_any_pane(const PaneSet *set)
{
    Ints held = {0};
    for (int g = 0; g < PANE_GROUPS; g++)
        held |= set->groups[g];
    return any(held);
}

INLINE void fill_pane_set(PaneSet *set, const TnWindow *window)
{
    for (int g = 0; g < PANE_GROUPS; g++) {
        Words pane = (Words)lane_numbers() + (uint32_t)(g * LANES);
        set->groups[g] = ((Ints)(pane % PANES_ACROSS * LANES) < window->width) &
                         ((Ints)(pane / PANES_ACROSS * PANE_ROWS) < window->height);
    }
}

INLINE Floats sum_of_shares(bool turned, const float shares[SHARES][TN_BLOCK_SIDE], int a, int x,
                            int y)
{
    if (!turned || a == TN_Z)
        return a == TN_X ? *(const Floats *)&shares[a][x] : splat(shares[a][y]);
    return *(const Floats *)&shares[a == TN_X ? a : Y_FROM_COLUMN][x] +
           shares[a == TN_X ? X_FROM_ROW : a][y];
}

INLINE Ints cell_at(bool turned, const Panes *panes, int a, int x, int y)
{
    if (!turned || a == TN_Z)
        return a == TN_X ? *(const Ints *)&panes->cell[a][x] : panes->cell[a][y] + (Ints){0};
    return *(const Ints *)&panes->cell[a == TN_X ? a : Y_FROM_COLUMN][x] +
           panes->cell[a == TN_X ? X_FROM_ROW : a][y];
}

/* A pane's spare lanes and rows may hold anything. */
INLINE Floats displacement_in_tiles(const Panes *panes, int a, int x, int y)
{
    return *(const Floats *)&panes->displacement[a][y * panes->stride + x];
}

INLINE Floats displacement_in_cells(bool turned, const Panes *panes, int a, int x, int y)
{
    Floats cells = displacement_in_tiles(panes, a, x, y) * panes->scale[a];
    if (turned && a != TN_Z)
        cells += displacement_in_tiles(panes, !a, x, y) * panes->cross_scale[a];
    return cells;
}

/* What displaced() gives, before the grains are carried into the cell. */
typedef struct {
    Words cell;
    Ints grains;
} Position;

INLINE Position position_at(bool turned, const Panes *panes, int a, int x, int y)
{
    Floats cells = displacement_in_cells(turned, panes, a, x, y);
    Ints whole = __builtin_convertvector(cells, Ints);
    Floats fraction = (cells - to_floats(whole)) + sum_of_shares(turned, panes->fraction, a, x, y);
    return (Position){(Words)whole + (Words)cell_at(turned, panes, a, x, y),
                      __builtin_convertvector(fraction * 0x1p23f, Ints)};
}

INLINE Floats fraction_of(Position position)
{
    return (Floats)((position.grains & ((1 << GRAIN_BITS) - 1)) | (Ints)splat(1)) - 1;
}

/* Exact within two cells of the anchor. */
INLINE Floats offset_of(Position position, int32_t anchor)
{
    Words grains = ((position.cell - (uint32_t)anchor) << GRAIN_BITS) + (Words)position.grains;
    return to_floats((Ints)grains) * 0x1p-23f;
}

INLINE void copy_share(Panes *panes, const Places *places, int share, int placed)
{
    for (int i = 0; i < TN_BLOCK_SIDE; i += LANES) {
        Place place = side_by_side(places, share, i < placed_count(placed) ? i : 0);
        Ints cell = (Ints)(place.cell - places->cell[share][0]);
        *(Ints *)&panes->cell[share][i] = cell;
        *(Floats *)&panes->fraction[share][i] = place.fraction;
        *(Floats *)&panes->rough[share][i] = to_floats(cell) + place.fraction;
    }
}

INLINE void copy_places(Panes *panes, const Places *places, const TnLattice *lattice,
                        const TnBlock *block)
{
    panes->stride = block->displacement ? TN_BLOCK_SIDE : 0;
    for (int a = 0; a < panes->dimensions; a++) {
        int count = a == TN_X ? panes->width : panes->height;
        copy_share(panes, places, a, a == TN_Z && panes->flat ? 1 : count);
        panes->base[a] = places->cell[a][0];
        panes->scale[a] = (float)lattice->axis[a].count;
        bool turned = panes->turned && a != TN_Z;
        if (turned) {
            count = a == TN_X ? panes->height : panes->width;
            copy_share(panes, places, X_FROM_ROW + a, count);
            panes->base[a] += places->cell[X_FROM_ROW + a][0];
            panes->scale[a] = (float)lattice->turn.sides[a][a];
            panes->cross_scale[a] = (float)lattice->turn.sides[!a][a];
        }
        panes->displacement[a] =
            block->displacement ? &block->displacement[a].at[0][0] : panes->constant[a];
        for (int x = 0; !block->displacement && !panes->flat && x < TN_BLOCK_SIDE; x += LANES)
            *(Floats *)&panes->constant[a][x] =
                splat(turned && block->shifted ? block->shift[a] : 0);
    }
}

INLINE void bound_flat_panes(Panes *panes)
{
    for (int g = 0; g < PANE_GROUPS; g++) {
        Bounds *bounds = &panes->bounds[g];
        for (int lane = 0; lane < LANES; lane++) {
            int x = pane_x(g * LANES + lane), y = pane_y(g * LANES + lane);
            bounds->low[TN_X][lane] = panes->rough[TN_X][x];
            bounds->high[TN_X][lane] = panes->rough[TN_X][x + LANES - 1];
            bounds->low[TN_Y][lane] = panes->rough[TN_Y][y];
            bounds->high[TN_Y][lane] = panes->rough[TN_Y][y + PANE_ROWS - 1];
        }
        if (panes->dimensions == 3)
            bounds->low[TN_Z] = bounds->high[TN_Z] = splat(panes->rough[TN_Z][0]);
    }
}

/* Each lane's least and greatest position, over some rows. */
INLINE void bound_lanes(bool turned, const Panes *panes, int a, int x, int top, int rows,
                        Floats ends[2])
{
    /* Then every row has the same start, and the displacement alone need be compared. */
    bool same_start = !turned && a == TN_X;
    for (int row = 0, y = top; row < rows; row++, y++) {
        Floats at = same_start ? displacement_in_tiles(panes, a, x, y)
                               : displacement_in_cells(turned, panes, a, x, y) +
                                     sum_of_shares(turned, panes->rough, a, x, y);
        ends[0] = row == 0 ? at : lesser(ends[0], at);
        ends[1] = row == 0 ? at : greater(ends[1], at);
    }
    for (int end = 0; same_start && end < 2; end++)
        ends[end] = ends[end] * panes->scale[a] + sum_of_shares(false, panes->rough, a, x, top);
}

INLINE void bound_displaced_panes(bool turned, int a, Panes *restrict panes)
{
    for (int g = 0; g < PANE_GROUPS; g++) {
        /* The highs are negated, so that one reduction serves both. */
        Floats lows[LANES], highs[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            int x = pane_x(g * LANES + lane), top = pane_y(g * LANES + lane);
            int rows = panes->height - top, lanes = panes->width - x;
            Floats ends[2] = {0};
            if (rows >= PANE_ROWS && lanes >= LANES) {
                bound_lanes(turned, panes, a, x, top, PANE_ROWS, ends);
            } else if (rows > 0 && lanes > 0) {
                bound_lanes(turned, panes, a, x, top, rows < PANE_ROWS ? rows : PANE_ROWS, ends);
                for (int end = 0; end < 2; end++)
                    ends[end] = choose(lane_numbers() < lanes, ends[end], splat(ends[end][0]));
            }
            lows[lane] = ends[0];
            highs[lane] = -ends[1];
        }
        panes->bounds[g].low[a] = least_of_each(lows);
        panes->bounds[g].high[a] = -least_of_each(highs);
    }
}

/* Cells that a step of one sample passes along an axis, before any displacement. */
INLINE float cells_in_step(const TnLattice *lattice, const TnBlock *block, int a, int along)
{
    double side = lattice->turn.turned && a != TN_Z ? lattice->turn.sides[along][a]
                  : a == along                      ? lattice->axis[a].count
                  : a == TN_Z && along == TN_Y      ? lattice->axis[a].count * block->skew
                                                    : 0;
    return block->gathered ? 0 : (float)fabs(side) / (float)block->window.raster[along];
}

/* Opens the panes that span `widest` cells at most. False if there can be none worth the work. */
OUTLINE bool cut_panes(Panes *panes, const Places *places, const TnLattice *lattice,
                       const TnBlock *block, float widest)
{
    panes->flat = is_flat(lattice, block);
    panes->turned = lattice->turn.turned;
    panes->dimensions = block->dimensions == 2 ? 2 : 3;
    panes->width = block->window.width;
    panes->height = block->window.height;
    if (panes->height < PANE_ROWS / 2)
        return false;
    for (int a = 0; a < panes->dimensions; a++) {
        float across = cells_in_step(lattice, block, a, TN_X);
        float down = cells_in_step(lattice, block, a, TN_Y);
        if (across * (LANES - 1) + down * (PANE_ROWS - 1) > widest)
            return false;
        panes->usual_extent[a] = across * (float)panes->width + down * (float)panes->height;
    }
    copy_places(panes, places, lattice, block);
    if (panes->flat) {
        bound_flat_panes(panes);
    } else if (panes->turned) {
        bound_displaced_panes(true, TN_X, panes);
        bound_displaced_panes(true, TN_Y, panes);
    } else {
        bound_displaced_panes(false, TN_X, panes);
        bound_displaced_panes(false, TN_Y, panes);
    }
    if (!panes->flat && panes->dimensions == 3)
        bound_displaced_panes(false, TN_Z, panes);

    fill_pane_set(&panes->open, &block->window);
    for (int g = 0; g < PANE_GROUPS; g++)
        for (int a = 0; a < panes->dimensions; a++) {
            Floats low = panes->bounds[g].low[a] -= BOUNDS_ERROR;
            Floats high = panes->bounds[g].high[a] += BOUNDS_ERROR;
            panes->open.groups[g] &=
                (high - low <= widest) & (low > -FURTHEST_PANE) & (high < FURTHEST_PANE);
        }
    return true;
}

/* Takes the first open pane, and those near it. False if none is open. */
OUTLINE bool next_cluster(Panes *panes, Cluster *cluster)
{
    int first = 0;
    while (first < PANE_GROUPS && !any(panes->open.groups[first]))
        first++;
    if (first == PANE_GROUPS)
        return false;
    int lane = __builtin_ctz(lane_bits(panes->open.groups[first]));
    cluster->members = panes->open;
    for (int a = 0; a < panes->dimensions; a++) {
        float seed = panes->bounds[first].low[a][lane], reach = 1.5f * panes->usual_extent[a] + 2;
        for (int g = first; g < PANE_GROUPS; g++)
            cluster->members.groups[g] &= magnitude(panes->bounds[g].low[a] - seed) <= reach;
    }
    for (int a = 0; a < panes->dimensions; a++) {
        Floats low = splat(INFINITY), high = splat(-INFINITY);
        for (int g = first; g < PANE_GROUPS; g++) {
            Ints members = cluster->members.groups[g];
            low = choose(members, lesser(low, panes->bounds[g].low[a]), low);
            high = choose(members, greater(high, panes->bounds[g].high[a]), high);
        }
        cluster->low[a] = least_lane(low);
        cluster->high[a] = -least_lane(-high);
    }
    Ints counts = {0};
    for (int g = first; g < PANE_GROUPS; g++) {
        panes->open.groups[g] &= ~cluster->members.groups[g];
        counts -= cluster->members.groups[g];
    }
    cluster->count = 0;
    for (lane = 0; lane < LANES; lane++)
        cluster->count += counts[lane];
    return true;
}

#endif
