/* The least and the greatest place and displacement in each subtile. They are in tiles, so all the
 * octaves of a block share them. */
#ifndef TN_SUBTILE_RANGES_H
#define TN_SUBTILE_RANGES_H

#include "core/noise/kernels/subtiles.h"

/* For a group of subtiles. */
typedef struct {
    Floats low, high;
} Range;

/* Along one axis. Places are from that of the block's first sample, before its displacement. */
typedef struct {
    Range place, displacement;
} Ranges;

_Static_assert(SUBTILE_GROUPS * sizeof(Ranges) <= sizeof((TnSubtileRanges){0}.axes[0]),
               "TnSubtileRanges has room for the narrowest vectors");

/* From one column to the next for x, and from one row to the next for y and z. */
INLINE float tiles_in_step(const TnBlock *block, int a)
{
    double along = a == TN_Z ? block->skew : 1;
    return block->gathered ? 0 : (float)(along / block->window.raster[a != TN_X]);
}

INLINE Range scaled_range(Range range, float factor)
{
    Floats a = range.low * factor, b = range.high * factor;
    return (Range){vmin(a, b), vmax(a, b)};
}

INLINE Range sum_of_ranges(Range a, Range b)
{
    return (Range){a.low + b.low, a.high + b.high};
}

INLINE Range widened_range(Range range, Floats values)
{
    return (Range){vmin(range.low, values), vmax(range.high, values)};
}

/* Each lane's own ranges, over some rows. `starts` holds each column's or row's undisplaced place.
 */
INLINE Ranges measure_lanes(bool across, const TnPlane *plane, const float *starts, int x, int top,
                            int rows)
{
    Floats moved = read_vector(plane, x, top);
    Ranges lanes = {{moved + starts[top], moved + starts[top]}, {moved, moved}};
    for (int row = 1; row < rows; row++) {
        moved = read_vector(plane, x, top + row);
        lanes.displacement = widened_range(lanes.displacement, moved);
        lanes.place = widened_range(lanes.place, moved + starts[top + row]);
    }
    /* Along x every row has the same start, so the displacement alone need be compared. */
    if (across) {
        Floats start = *(const Floats *)&starts[x];
        lanes.place = sum_of_ranges(lanes.displacement, (Range){start, start});
    }
    return lanes;
}

INLINE Ranges measure_group(bool across, const TnPlane *plane, const float *starts,
                            const TnWindow *window, int group)
{
    /* The highs are negated, so that one reduction serves all. */
    Floats ends[4][LANES];
    for (int lane = 0; lane < LANES; lane++) {
        int x = subtile_x(group, lane), top = subtile_y(group, lane);
        int rows = window->height - top, lanes = window->width - x;
        Ranges own = {0};
        if (rows >= SUBTILE_ROWS && lanes > 0)
            own = measure_lanes(across, plane, starts, x, top, SUBTILE_ROWS);
        else if (rows > 0 && lanes > 0)
            own = measure_lanes(across, plane, starts, x, top, rows);
        const Floats all[4] = {own.place.low, -own.place.high, own.displacement.low,
                               -own.displacement.high};
        for (int end = 0; end < 4; end++)
            ends[end][lane] = all[end];
        for (int end = 0; lanes < LANES && end < 4; end++)
            ends[end][lane] = vselect(lane_numbers() < lanes, all[end], splat(all[end][0]));
    }
    return (Ranges){{min_of_each(ends[0]), -min_of_each(ends[1])},
                    {min_of_each(ends[2]), -min_of_each(ends[3])}};
}

OUTLINE void measure_displacement(const TnBlock *block, TnSubtileRanges *restrict ranges)
{
    for (int a = 0; a < block->dimensions; a++) {
        _Alignas(TN_ALIGNMENT) float starts[TN_BLOCK_SIDE];
        const float step = tiles_in_step(block, a);
        for (int i = 0; i < TN_BLOCK_SIDE; i++)
            starts[i] = (float)i * step;
        const TnPlane *plane = &block->displacement[a];
        for (int g = 0; g < SUBTILE_GROUPS; g++)
            ((Ranges *)ranges->axes[a])[g] =
                a == TN_X ? measure_group(true, plane, starts, &block->window, g)
                          : measure_group(false, plane, starts, &block->window, g);
    }
    ranges->measured = true;
}

/* For a block with no planes of displacement, where every sample is moved by `shift`. */
INLINE void measure_grid(const TnBlock *block, int a, float shift, Ranges *restrict ranges)
{
    const int along = a == TN_X ? TN_X : TN_Y;
    const float step = tiles_in_step(block, a);
    const float last = (float)(a == TN_X ? block->window.width : block->window.height) - 1;
    for (int g = 0; g < SUBTILE_GROUPS; g++) {
        Floats first = to_floats(group_corners(g, along));
        Range samples = {
            first, vmin(first + (a == TN_X ? LANES - 1.0f : SUBTILE_ROWS - 1.0f), splat(last))};
        Range moved = {splat(shift), splat(shift)};
        ranges[g] = (Ranges){sum_of_ranges(scaled_range(samples, step), moved), moved};
    }
}

#endif
