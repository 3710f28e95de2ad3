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
    SUBTILES_DOWN = TN_BLOCK_SIDE / SUBTILE_ROWS,
    SUBTILES = SUBTILES_ACROSS * SUBTILES_DOWN,
    SUBTILE_GROUPS = SUBTILES / LANES, /* work on subtiles is done with one in each lane */
    /* In each lane, the subtiles of this many groups in a row lie one under the other. */
    STACKED_GROUPS = SUBTILE_GROUPS < SUBTILES_DOWN ? SUBTILE_GROUPS : SUBTILES_DOWN,
};

typedef struct {
    Ints groups[SUBTILE_GROUPS];
} SubtileSet;

typedef struct {
    Floats low[TN_AXES], high[TN_AXES];
} Bounds;

/* How far a subtile's samples are displaced along one axis, which decides the quickest exact way to
 * place them. */
typedef enum { ANY_DISTANCE, UNMOVED, UNDER_A_CELL, OVER_A_CELL } Travel;

/* Positions are in cells from `base`. A fixed one is in steps of 2^-23, and wraps. */
typedef struct {
    bool flat, rotated;
    int dimensions, width, height;
    uint32_t base[TN_AXES];
    _Alignas(TN_ALIGNMENT) int32_t cell[SHARES][TN_BLOCK_SIDE];
    float fraction[SHARES][TN_BLOCK_SIDE];

    /* Unless it is flat. */
    uint32_t fixed_cell[SHARES][TN_BLOCK_SIDE], fixed[SHARES][TN_BLOCK_SIDE];
    float steps[SHARES][TN_BLOCK_SIDE]; /* the fraction, in fixed steps */
    Ints travel[TN_AXES][SUBTILE_GROUPS];
    float constant[2][TN_BLOCK_SIDE]; /* stands for every row of a displacement */
    const float *displacement[TN_AXES];
    ptrdiff_t stride;

    float scale[TN_AXES], cross_scale[2]; /* cells for a tile along the same axis, and the other */
    Bounds bounds[SUBTILE_GROUPS];
    float usual_extent[TN_AXES]; /* of the block before its displacement */
    float row_extent[TN_AXES];   /* the same from one row to the next */
    SubtileSet open;             /* compact, and in no cluster yet */
} Subtiles;

/* Subtiles that lie near each other. */
typedef struct {
    SubtileSet members;
    int count;
    float low[TN_AXES], high[TN_AXES];
} Cluster;

/* Stacks are numbered across the block, and then down it. */
INLINE unsigned stack_of(int group, int lane)
{
    return (unsigned)group / STACKED_GROUPS * LANES + (unsigned)lane;
}

INLINE int subtile_x(int group, int lane)
{
    return (int)(stack_of(group, lane) % SUBTILES_ACROSS) * LANES;
}

INLINE int subtile_y(int group, int lane)
{
    unsigned top = STACKED_GROUPS == SUBTILES_DOWN
                       ? 0
                       : stack_of(group, lane) / SUBTILES_ACROSS * STACKED_GROUPS;
    return (int)(top + (unsigned)group % STACKED_GROUPS) * SUBTILE_ROWS;
}

INLINE bool holds_subtile(const SubtileSet *set, int x, int y)
{
    int down = y / SUBTILE_ROWS, stack = down / STACKED_GROUPS * SUBTILES_ACROSS + x / LANES;
    return set->groups[stack / LANES * STACKED_GROUPS + down % STACKED_GROUPS][stack % LANES] != 0;
}

INLINE bool holds_any_subtile(const SubtileSet *set)
{
    Ints held = {0};
    for (int g = 0; g < SUBTILE_GROUPS; g++)
        held |= set->groups[g];
    return any(held);
}

/* The first column or row of each subtile of a group. */
INLINE Ints group_corners(int group, int along)
{
    Ints corners;
    for (int lane = 0; lane < LANES; lane++)
        corners[lane] = along == TN_X ? subtile_x(0, lane) : subtile_y(0, lane);
    return corners + (along == TN_X ? subtile_x(group, 0) : subtile_y(group, 0));
}

INLINE void fill_subtile_set(SubtileSet *set, const TnWindow *window)
{
    for (int g = 0; g < SUBTILE_GROUPS; g++)
        set->groups[g] =
            (group_corners(g, TN_X) < window->width) & (group_corners(g, TN_Y) < window->height);
}

#endif
