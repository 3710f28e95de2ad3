/* Perlin noise for a block that is not flat: each sample looks its gradients up in a table. */
#ifndef TN_PERLIN_LOOKUP_H
#define TN_PERLIN_LOOKUP_H

#include "core/noise/kernels/perlin/gradient-table.h"
#include "core/noise/kernels/simd/permute.h"

/* In cells. Beyond about this, a table costs more than each sample's own hashing. */
static const float WIDEST_PERLIN_SUBTILE = 2 * LANES;

/* How many cells a subtile's samples fall in, which decides how they find their gradients. A quad
 * is two cells by two, so that four lanes can hold a corner of each. A patch is a rectangle of
 * LANES cells, for a whole vector to do the same. Both are one cell deep. */
typedef enum { ONE_CELL, QUAD, PATCH, MANY_CELLS } Spread;

/* Narrower vectors have no look-up that is quicker than the table. */
enum { HAS_QUADS = LANES >= 8, HAS_PATCHES = LANES >= 16 };

typedef struct {
    int x, y;
    const float *pairs;                 /* of its first cell */
    uint32_t columns, layer_size;       /* of the table */
    uint32_t last;                      /* the furthest from `pairs` that a look-up may start */
    int width_bits;                     /* a patch is two to this power wide */
    Words fixed[TN_AXES][SUBTILE_ROWS]; /* its samples, from its origin */
} PerlinSubtile;

/* Where one row of a subtile is in its cells. */
typedef struct {
    Floats fraction[TN_AXES], fade[TN_AXES];
    Words index;
} SubtileRow;

/* Spare lanes, and a patch's spare cells, must not read outside the table. */
INLINE Words safe_index_of(const PerlinSubtile *subtile, Words x, Words y, Words z)
{
    return vmin_words(z * (2 * subtile->layer_size) + y * subtile->columns + x,
                      splat_word(subtile->last));
}

INLINE void place_subtile(int dimensions, const Subtiles *subtiles, int group, int lane,
                          const Words origins[TN_AXES], Words fixed[restrict TN_AXES][SUBTILE_ROWS])
{
    if (subtiles->rotated) {
        place_rows(true, subtiles, TN_X, group, lane, origins[TN_X][lane], fixed[TN_X]);
        place_rows(true, subtiles, TN_Y, group, lane, origins[TN_Y][lane], fixed[TN_Y]);
    } else {
        place_rows(false, subtiles, TN_X, group, lane, origins[TN_X][lane], fixed[TN_X]);
        place_rows(false, subtiles, TN_Y, group, lane, origins[TN_Y][lane], fixed[TN_Y]);
    }
    if (dimensions == 3)
        place_rows(false, subtiles, TN_Z, group, lane, origins[TN_Z][lane], fixed[TN_Z]);
}

/* A fixed fraction becomes the mantissa of 1. In one cell, the origin has added the bits of 1
 * already. In a quad, those bits cover that of the second cell. */
INLINE Floats fraction_of(Spread spread, Words fixed)
{
    if (spread > QUAD)
        fixed &= (1u << FRACTION_BITS) - 1;
    if (spread > ONE_CELL)
        fixed |= (Words)splat(1);
    return (Floats)fixed - 1;
}

INLINE void split_row(int dimensions, Spread spread, const PerlinSubtile *subtile, int row,
                      SubtileRow *split)
{
    Words cells[TN_AXES] = {0};
    for (int a = 0; a < dimensions; a++) {
        Words fixed = subtile->fixed[a][row];
        split->fraction[a] = fraction_of(spread, fixed);
        split->fade[a] = fade_of(split->fraction[a]);
        cells[a] = fixed >> FRACTION_BITS;
    }
    if (spread == QUAD)
        split->index = 2 * cells[TN_Y] + cells[TN_X];
    else if (spread == PATCH)
        split->index = ((cells[TN_Y] << subtile->width_bits) + cells[TN_X]) % LANES;
    else if (spread == MANY_CELLS)
        split->index = safe_index_of(subtile, cells[TN_X], cells[TN_Y], cells[TN_Z]);
}

/* Two corners side by side, in one layer: the left one's pair, then the right one's. */
typedef struct {
    Floats at[4];
} Pairs;

/* `side` is 0 for a cell's upper corners, and 1 for its lower ones. */
INLINE const float *pairs_of(const PerlinSubtile *subtile, int layer, int side)
{
    return subtile->pairs +
           2 * ((size_t)layer * subtile->layer_size + (size_t)side * subtile->columns);
}

/* What all the rows of a subtile read: its one cell in every lane, its quad, or its patch. */
INLINE void share_pairs(Spread spread, const PerlinSubtile *subtile, int layer, int side,
                        Pairs *shared)
{
    const float *pairs = pairs_of(subtile, layer, side);
    for (int i = 0; i < 4; i++)
        if (spread == ONE_CELL)
            shared->at[i] = splat(pairs[i]);
        else if (spread == QUAD)
            shared->at[i] =
                make_quad(pairs + (i & 2), pairs_of(subtile, layer, side + 1) + (i & 2), i & 1);
    if (spread == PATCH) {
        Words lanes = (Words)lane_numbers();
        Words indices = safe_index_of(subtile, lanes & ((1u << subtile->width_bits) - 1),
                                      lanes >> subtile->width_bits, (Words){0});
        look_up_fours(pairs, &indices, shared->at);
    }
}

INLINE Pairs own_pairs(Spread spread, const float *table, const Pairs *shared, const Words *index)
{
    Pairs own;
    if (spread == MANY_CELLS)
        look_up_fours(table, index, own.at);
    for (int i = 0; spread != MANY_CELLS && i < 4; i++)
        own.at[i] = spread == QUAD    ? pick_from_quad(shared->at[i], (Ints)*index)
                    : spread == PATCH ? look_up((const float *)&shared->at[i], (Ints)*index)
                                      : shared->at[i];
    return own;
}

/* `i` is 0 for the left one, and 2 for the right. */
INLINE Corner corner_of(int dimensions, const Pairs *layers, int i, const Span *z)
{
    if (dimensions == 2)
        return (Corner){.x = layers->at[i], .y = layers->at[i + 1]};
    Gradient ends[2];
    for (int k = 0; k < 2; k++, layers += 2)
        ends[k] =
            (Gradient){layers[0].at[i], layers[0].at[i + 1], layers[1].at[i], layers[1].at[i + 1]};
    return blend_along_z(ends, z);
}

/* `usual` is for plain values to add. Short loops of one job each let the CPU overlap the rows. */
INLINE void blend_subtile(int dimensions, bool usual, Spread spread, const Octave *octave,
                          const PerlinSubtile *subtile)
{
    SubtileRow rows[SUBTILE_ROWS];
    for (int row = 0; row < SUBTILE_ROWS; row++)
        split_row(dimensions, spread, subtile, row, &rows[row]);
    Pairs shared[2][MAX_LAYERS_READ];
    UNROLLED for (int side = 0; side < 2; side++)
        UNROLLED for (int layer = 0; layer < layers_read(dimensions); layer++)
            share_pairs(spread, subtile, layer, side, &shared[side][layer]);
    const TnFold fold = octave->fold;
    int slope_axis = usual ? TN_NO_SLOPE : octave->slope_axis;
    TnPlane *feedback = octave->feedback, *sum = octave->sum;
    ROLLED for (int row = 0; row < SUBTILE_ROWS; row++)
    {
        Span spans[TN_AXES];
        for (int a = 0; a < dimensions; a++)
            spans[a] = faded_span(rows[row].fraction[a], rows[row].fade[a], slope_axis == a);
        LatticeRow sides[2];
        UNROLLED for (int side = 0; side < 2; side++)
        {
            Pairs own[MAX_LAYERS_READ];
            UNROLLED for (int layer = 0; layer < layers_read(dimensions); layer++) own[layer] =
                own_pairs(spread, pairs_of(subtile, layer, side), &shared[side][layer],
                          &rows[row].index);
            sides[side] = join_corners(dimensions, corner_of(dimensions, own, 0, &spans[TN_Z]),
                                       corner_of(dimensions, own, 2, &spans[TN_Z]), &spans[TN_X]);
        }
        fold_vector(usual ? TN_SHAPE_PLAIN : fold.shape, fold.first, false, &fold,
                    blend_rows(sides[0], sides[1], &spans[TN_Y]), feedback, sum, subtile->x,
                    subtile->y + row);
    }
}

/* The cells of a group of subtiles. */
typedef struct {
    Words origins[TN_AXES]; /* for fraction_of() */
    Ints start;             /* of its first cell, in the table */
    Ints width_bits;
    unsigned in_one_cell, in_quad, in_patch; /* a bit for each lane */
} GroupCells;

INLINE GroupCells find_cells(int dimensions, const GradientTable *table, const Bounds *bounds,
                             Ints members)
{
    const int strides[TN_AXES] = {1, table->columns, 2 * table->layer_size};
    GroupCells cells = {0};
    Ints first[TN_AXES], more[TN_AXES] = {0};
    for (int a = 0; a < dimensions; a++) {
        first[a] = vfloor(vselect(members, bounds->low[a], splat(0)));
        more[a] = vfloor(vselect(members, bounds->high[a], splat(0))) - first[a];
        cells.start += (first[a] - table->first[a]) * strides[a];
    }
    for (int width = 1; width <= LANES; width *= 2)
        cells.width_bits -= more[TN_X] >= width;
    Ints one_deep = more[TN_Z] == 0, wider = more[TN_X] | more[TN_Y];
    cells.in_one_cell = lane_bits(one_deep & (wider == 0));
    for (int a = 0; a < dimensions; a++)
        cells.origins[a] =
            ((Words)first[a] << FRACTION_BITS) - (Words)(one_deep & (wider == 0) & (Ints)splat(1));
    if (HAS_QUADS)
        cells.in_quad = lane_bits(one_deep & (wider == 1));
    if (HAS_PATCHES)
        cells.in_patch = lane_bits(one_deep & ((more[TN_Y] + 1) << cells.width_bits <= LANES));
    return cells;
}

INLINE void blend_cluster(int dimensions, bool usual, const Octave *octave,
                          const GradientTable *table, const Subtiles *subtiles,
                          const Cluster *cluster)
{
    const int last =
        table->size - (layers_read(dimensions) - 1) * table->layer_size - table->columns - 2;
    PerlinSubtile subtile;
    subtile.columns = (uint32_t)table->columns;
    subtile.layer_size = (uint32_t)table->layer_size;
    for (int g = 0; g < SUBTILE_GROUPS; g++) {
        const Ints members = cluster->members.groups[g];
        if (!any(members))
            continue;
        const GroupCells cells = find_cells(dimensions, table, &subtiles->bounds[g], members);
        for (unsigned rest = lane_bits(members); rest; rest &= rest - 1) {
            int lane = __builtin_ctz(rest);
            subtile.x = subtile_x(g, lane);
            subtile.y = subtile_y(g, lane);
            subtile.pairs = &table->pairs[2 * (ptrdiff_t)cells.start[lane]];
            subtile.last = (uint32_t)(last - cells.start[lane]);
            subtile.width_bits = cells.width_bits[lane];
            place_subtile(dimensions, subtiles, g, lane, cells.origins, subtile.fixed);
            if (cells.in_one_cell >> lane & 1)
                blend_subtile(dimensions, usual, ONE_CELL, octave, &subtile);
            else if (cells.in_quad >> lane & 1)
                blend_subtile(dimensions, usual, QUAD, octave, &subtile);
            else if (cells.in_patch >> lane & 1)
                blend_subtile(dimensions, usual, PATCH, octave, &subtile);
            else
                blend_subtile(dimensions, usual, MANY_CELLS, octave, &subtile);
        }
    }
}

INLINE void blend_clusters(int dimensions, const Octave *octave, Subtiles *subtiles,
                           SubtileSet *left)
{
    GradientTable table;
    for (Cluster cluster; next_cluster(subtiles, &cluster);) {
        if (!hash_gradients(dimensions, &table, &octave->lattice, subtiles, &cluster))
            continue;
        if (dimensions == 2 && octave->slope_axis == TN_NO_SLOPE &&
            octave->fold.shape == TN_SHAPE_PLAIN)
            blend_cluster(dimensions, true, octave, &table, subtiles, &cluster);
        else
            blend_cluster(dimensions, false, octave, &table, subtiles, &cluster);
        for (int g = 0; g < SUBTILE_GROUPS; g++)
            left->groups[g] &= ~cluster.members.groups[g];
    }
}

OUTLINE void blend_clusters_2d(const Octave *octave, Subtiles *subtiles, SubtileSet *left)
{
    blend_clusters(2, octave, subtiles, left);
}

OUTLINE void blend_clusters_3d(const Octave *octave, Subtiles *subtiles, SubtileSet *left)
{
    blend_clusters(3, octave, subtiles, left);
}

/* Takes the subtiles that it renders out of `left`. */
OUTLINE void perlin_by_subtiles(const Octave *octave, SubtileSet *left)
{
    Subtiles subtiles;
    if (!cut_subtiles(&subtiles, &octave->places, &octave->lattice, &octave->block,
                      WIDEST_PERLIN_SUBTILE))
        return;
    if (subtiles.dimensions == 2)
        blend_clusters_2d(octave, &subtiles, left);
    else
        blend_clusters_3d(octave, &subtiles, left);
}

#endif
