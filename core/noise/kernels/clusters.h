/* Bounds a block's subtiles in one lattice, and finds the clusters that share cells. */
#ifndef TN_CLUSTERS_H
#define TN_CLUSTERS_H

#include "core/noise/kernels/subtile-positions.h"
#include "core/noise/kernels/subtile-ranges.h"

/* Bounds are worked out in floats, and are good to this much of a cell within this many cells. */
static const float BOUNDS_ERROR = 0x1p-9f, FURTHEST_SUBTILE = 4096;

/* In cells. A fixed displacement fits an integer up to here. */
static const float FURTHEST_FIXED = 255;

INLINE Floats magnitude_of(Range range)
{
    return vmax(-range.low, range.high);
}

/* A rotated sample's fraction is the sum of two, so adding to it may round even over a cell. */
INLINE Ints travel_of(bool rotated, Range cells)
{
    Floats furthest = magnitude_of(cells), nearest = vmax(cells.low, -cells.high);
    Ints over = (nearest >= 1) & (furthest < FURTHEST_FIXED);
    return ((furthest < 1) & UNDER_A_CELL) | (over & (rotated ? 0 : OVER_A_CELL));
}

/* Along one axis of the lattice. It closes those that are wider than `widest`, or too far off. */
INLINE void bound_subtiles(bool rotated, bool moved, int a, const TnSubtileRanges *ranges,
                           float widest, Subtiles *restrict subtiles)
{
    const float first =
        subtiles->fraction[a][0] + (rotated ? subtiles->fraction[X_FROM_ROW + a][0] : 0);
    for (int g = 0; g < SUBTILE_GROUPS; g++) {
        const Ranges *along = (const Ranges *)ranges->axes[a] + g;
        Range place = scaled_range(along->place, subtiles->scale[a]);
        Range cells = scaled_range(along->displacement, subtiles->scale[a]);
        Floats reach = magnitude_of(place);
        if (rotated) {
            const Ranges *other = (const Ranges *)ranges->axes[!a] + g;
            Range share = scaled_range(other->place, subtiles->cross_scale[a]);
            reach += magnitude_of(share);
            place = sum_of_ranges(place, share);
            cells =
                sum_of_ranges(cells, scaled_range(other->displacement, subtiles->cross_scale[a]));
        }
        Floats low = subtiles->bounds[g].low[a] = place.low + (first - BOUNDS_ERROR);
        Floats high = subtiles->bounds[g].high[a] = place.high + (first + BOUNDS_ERROR);
        subtiles->open.groups[g] &= (high - low <= widest) & (reach < FURTHEST_SUBTILE);
        subtiles->travel[a][g] = moved ? travel_of(rotated, cells) : UNMOVED + (Ints){0};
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
        subtiles->row_extent[a] = down;
        subtiles->usual_extent[a] =
            across * (float)subtiles->width + down * (float)subtiles->height;
    }
    copy_places(subtiles, places, lattice, block);
    fill_subtile_set(&subtiles->open, &block->window);

    TnSubtileRanges own, *ranges = block->displacement && block->ranges ? block->ranges : &own;
    own.measured = false;
    if (block->displacement && !ranges->measured)
        measure_displacement(block, ranges);
    /* Any other shift is in the places already. */
    const bool shifted = subtiles->rotated && block->shifted;
    for (int a = 0; !block->displacement && a < subtiles->dimensions; a++)
        measure_grid(block, a, shifted && a != TN_Z ? block->shift[a] : 0, (Ranges *)own.axes[a]);
    for (int a = 0; a < subtiles->dimensions; a++)
        if (subtiles->rotated && a != TN_Z)
            bound_subtiles(true, block->displacement || shifted, a, ranges, widest, subtiles);
        else
            bound_subtiles(false, block->displacement, a, ranges, widest, subtiles);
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
