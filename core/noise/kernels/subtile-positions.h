/* Where a subtile's samples are, in fixed point: the same bits as displaced(), in fewer steps.
 *
 * displaced() takes the whole cells off a displacement, and adds the rest to the sample's fraction.
 * Under a cell there is nothing to take off. Over a cell, a float is already a whole number of
 * steps, so the sum is exact and can be done in integers. */
#ifndef TN_SUBTILE_POSITIONS_H
#define TN_SUBTILE_POSITIONS_H

#include "core/noise/kernels/subtiles.h"

static const float STEPS_IN_CELL = 1 << FRACTION_BITS;

/* The shares of a position along an axis that come from the column, and from the row. */
INLINE int column_share(int a)
{
    return a == TN_X ? TN_X : Y_FROM_COLUMN;
}

INLINE int row_share(int a)
{
    return a == TN_X ? X_FROM_ROW : a;
}

/* One axis of one subtile. Its spare lanes and rows may hold anything. */
typedef struct {
    const Subtiles *subtiles;
    bool rotated; /* never along z */
    int a;
    ptrdiff_t x, y;
} SubtileAxis;

INLINE Floats sum_of_shares(SubtileAxis at, const float shares[SHARES][TN_BLOCK_SIDE], int row)
{
    const Floats *columns = (const Floats *)&shares[column_share(at.a)][at.x];
    const float *rows = &shares[row_share(at.a)][at.y];
    return at.rotated ? *columns + rows[row] : at.a == TN_X ? *columns : splat(rows[row]);
}

/* `unit` is how many make a cell: a power of two, so it changes no rounding. */
INLINE Floats displacement_in(float unit, SubtileAxis at, int row)
{
    const Subtiles *subtiles = at.subtiles;
    const ptrdiff_t stride = at.rotated ? subtiles->stride : TN_BLOCK_SIDE;
    const float *along = subtiles->displacement[at.a] + at.y * stride + at.x;
    Floats moved = *(const Floats *)&along[row * stride] * (subtiles->scale[at.a] * unit);
    if (!at.rotated)
        return moved;
    const float *other = subtiles->displacement[!at.a] + at.y * stride + at.x;
    return moved + *(const Floats *)&other[row * stride] * (subtiles->cross_scale[at.a] * unit);
}

INLINE Words truncated(Floats values)
{
    return (Words) __builtin_convertvector(values, Ints);
}

/* Whether the displacement is rounded with the sample's fraction, or can be added to it later. */
INLINE bool rounds_with_fraction(Travel travel)
{
    return travel == UNDER_A_CELL || travel == ANY_DISTANCE;
}

INLINE Words fixed_displacement(Travel travel, SubtileAxis at, int row)
{
    if (travel == UNMOVED)
        return (Words){0};
    Floats steps = displacement_in(STEPS_IN_CELL, at, row);
    if (travel == OVER_A_CELL)
        return truncated(steps);
    if (travel == UNDER_A_CELL)
        return truncated(steps + sum_of_shares(at, at.subtiles->steps, row));
    Floats cells = displacement_in(1, at, row);
    Words whole = truncated(cells);
    Floats fraction =
        (cells - to_floats((Ints)whole)) + sum_of_shares(at, at.subtiles->fraction, row);
    return (whole << FRACTION_BITS) + truncated(fraction * STEPS_IN_CELL);
}

INLINE void place_rows_as(Travel travel, SubtileAxis at, uint32_t origin,
                          Words fixed[restrict SUBTILE_ROWS])
{
    const uint32_t(*starts)[TN_BLOCK_SIDE] =
        rounds_with_fraction(travel) ? at.subtiles->fixed_cell : at.subtiles->fixed;
    const uint32_t *rows = &starts[row_share(at.a)][at.y];
    Words columns = splat_word(-origin);
    if (at.rotated || at.a == TN_X)
        columns += *(const Words *)&starts[column_share(at.a)][at.x];
    for (int row = 0; row < SUBTILE_ROWS; row++)
        fixed[row] = columns + (at.rotated || at.a != TN_X ? rows[row] : 0) +
                     fixed_displacement(travel, at, row);
}

/* Along one axis, from the fixed position `origin`. The block is not flat. */
INLINE void place_rows(bool rotated, const Subtiles *subtiles, int a, int group, int lane,
                       uint32_t origin, Words fixed[restrict SUBTILE_ROWS])
{
    const SubtileAxis at = {subtiles, rotated, a, subtile_x(group, lane), subtile_y(group, lane)};
    int travel = subtiles->travel[a][group][lane];
    if (travel == UNDER_A_CELL)
        place_rows_as(UNDER_A_CELL, at, origin, fixed);
    else if (travel == OVER_A_CELL)
        place_rows_as(OVER_A_CELL, at, origin, fixed);
    else if (travel == UNMOVED)
        place_rows_as(UNMOVED, at, origin, fixed);
    else
        place_rows_as(ANY_DISTANCE, at, origin, fixed);
}

INLINE void copy_share(Subtiles *subtiles, const Places *places, int share, int placed)
{
    for (int i = 0; i < TN_BLOCK_SIDE; i += LANES) {
        Place place = side_by_side(places, share, i < placed_count(placed) ? i : 0);
        Words cell = place.cell - places->cell[share][0];
        *(Words *)&subtiles->cell[share][i] = cell;
        *(Floats *)&subtiles->fraction[share][i] = place.fraction;
        if (subtiles->flat)
            continue;
        Floats steps = place.fraction * STEPS_IN_CELL;
        *(Floats *)&subtiles->steps[share][i] = steps;
        *(Words *)&subtiles->fixed_cell[share][i] = cell << FRACTION_BITS;
        *(Words *)&subtiles->fixed[share][i] = (cell << FRACTION_BITS) + truncated(steps);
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
        subtiles->displacement[a] = block->displacement ? block->displacement[a].at[0] : NULL;
        if (subtiles->rotated && a != TN_Z) {
            count = a == TN_X ? subtiles->height : subtiles->width;
            copy_share(subtiles, places, X_FROM_ROW + a, count);
            subtiles->base[a] += places->cell[X_FROM_ROW + a][0];
            subtiles->scale[a] = (float)lattice->rotation.sides[a][a];
            subtiles->cross_scale[a] = (float)lattice->rotation.sides[!a][a];
            for (int x = 0; !block->displacement && x < TN_BLOCK_SIDE; x += LANES)
                *(Floats *)&subtiles->constant[a][x] = displacement_at(block, a, x, 0);
            if (!block->displacement)
                subtiles->displacement[a] = subtiles->constant[a];
        }
    }
}

#endif
