/* Where a subtile's samples are, in fixed point: the same bits as displaced(), in fewer steps.
 *
 * displaced() takes the whole cells off a displacement, and adds the rest to the sample's fraction.
 * Under a cell there is nothing to take off. Over a cell, a float is already a whole number of
 * steps, so the sum is exact and can be done in integers. */
#ifndef TN_SUBTILE_POSITIONS_H
#define TN_SUBTILE_POSITIONS_H

#include "core/noise/kernels/subtiles.h"

static const float STEPS_IN_CELL = 1 << FRACTION_BITS;

INLINE Floats sum_of_shares(bool rotated, const float shares[SHARES][TN_BLOCK_SIDE], int a,
                            ptrdiff_t x, ptrdiff_t y)
{
    if (!rotated || a == TN_Z)
        return a == TN_X ? *(const Floats *)&shares[a][x] : splat(shares[a][y]);
    return *(const Floats *)&shares[a == TN_X ? a : Y_FROM_COLUMN][x] +
           shares[a == TN_X ? X_FROM_ROW : a][y];
}

INLINE Words sum_of_fixed(bool rotated, const uint32_t shares[SHARES][TN_BLOCK_SIDE], int a,
                          ptrdiff_t x, ptrdiff_t y)
{
    if (!rotated || a == TN_Z)
        return a == TN_X ? *(const Words *)&shares[a][x] : splat_word(shares[a][y]);
    return *(const Words *)&shares[a == TN_X ? a : Y_FROM_COLUMN][x] +
           shares[a == TN_X ? X_FROM_ROW : a][y];
}

/* `unit` is how many make a cell: a power of two, so it changes no rounding. A subtile's spare
 * lanes and rows may hold anything. */
INLINE Floats displacement_in(float unit, bool rotated, const Subtiles *subtiles, int a,
                              ptrdiff_t x, ptrdiff_t y)
{
    ptrdiff_t at = y * (rotated ? subtiles->stride : TN_BLOCK_SIDE) + x;
    Floats moved = *(const Floats *)&subtiles->displacement[a][at] * (subtiles->scale[a] * unit);
    if (rotated && a != TN_Z)
        moved +=
            *(const Floats *)&subtiles->displacement[!a][at] * (subtiles->cross_scale[a] * unit);
    return moved;
}

INLINE Words truncated(Floats values)
{
    return (Words) __builtin_convertvector(values, Ints);
}

INLINE Words fixed_position(Travel travel, bool rotated, const Subtiles *subtiles, int a,
                            ptrdiff_t x, ptrdiff_t y)
{
    Words start = sum_of_fixed(rotated, subtiles->fixed, a, x, y);
    if (travel == UNMOVED)
        return start;
    Floats steps = displacement_in(STEPS_IN_CELL, rotated, subtiles, a, x, y);
    if (travel == OVER_A_CELL)
        return start + truncated(steps);
    Words cell = sum_of_fixed(rotated, subtiles->fixed_cell, a, x, y);
    if (travel == UNDER_A_CELL)
        return cell + truncated(steps + sum_of_shares(rotated, subtiles->steps, a, x, y));
    Floats cells = displacement_in(1, rotated, subtiles, a, x, y);
    Words whole = truncated(cells);
    Floats fraction =
        (cells - to_floats((Ints)whole)) + sum_of_shares(rotated, subtiles->fraction, a, x, y);
    return cell + (whole << FRACTION_BITS) + truncated(fraction * STEPS_IN_CELL);
}

INLINE void place_rows_as(Travel travel, bool rotated, const Subtiles *subtiles, int a, int group,
                          int lane, Words fixed[restrict SUBTILE_ROWS])
{
    const ptrdiff_t x = subtile_x(group, lane), y = subtile_y(group, lane);
    for (int row = 0; row < SUBTILE_ROWS; row++)
        fixed[row] = fixed_position(travel, rotated, subtiles, a, x, y + row);
}

/* Along one axis. The block is not flat. */
INLINE void place_rows(bool rotated, const Subtiles *subtiles, int a, int group, int lane,
                       Words fixed[restrict SUBTILE_ROWS])
{
    int travel = subtiles->travel[a][group][lane];
    if (travel == UNDER_A_CELL)
        place_rows_as(UNDER_A_CELL, rotated, subtiles, a, group, lane, fixed);
    else if (travel == OVER_A_CELL)
        place_rows_as(OVER_A_CELL, rotated, subtiles, a, group, lane, fixed);
    else if (travel == UNMOVED)
        place_rows_as(UNMOVED, rotated, subtiles, a, group, lane, fixed);
    else
        place_rows_as(ANY_DISTANCE, rotated, subtiles, a, group, lane, fixed);
}

INLINE Words fixed_from(int32_t cell, Words fixed)
{
    return fixed - ((uint32_t)cell << FRACTION_BITS);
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
