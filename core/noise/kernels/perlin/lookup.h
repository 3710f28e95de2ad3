/* Perlin noise for a displaced or rotated block in 2D: the gradients under a cluster of subtiles
 * are hashed once, and each sample looks its four up. */
#ifndef TN_PERLIN_LOOKUP_H
#define TN_PERLIN_LOOKUP_H

#include "core/noise/kernels/clusters.h"
#include "core/noise/kernels/columns.h"
#include "core/noise/kernels/perlin/gradients.h"
#include "core/noise/kernels/simd/permute.h"

enum { MAX_GRADIENTS = 6144, MAX_GRADIENTS_FOR_SUBTILE = 2 * LANES * SUBTILE_ROWS };

/* In cells. Beyond about this, a table costs more than each sample's own hashing. */
static const float WIDEST_PERLIN_SUBTILE = 2 * LANES;

/* Row after row of x and y, so that a cell's two upper corners are four floats in a row. A quad
 * may read a row and a pair past the last, which no sample picks. */
typedef struct {
    _Alignas(TN_ALIGNMENT) float pairs[2 * MAX_GRADIENTS];
    int first[2], columns, rows;
} Gradients;

/* False if the cluster is too spread out. */
INLINE bool hash_gradients(Gradients *table, const TnLattice *lattice, const Subtiles *subtiles,
                           const Cluster *cluster)
{
    int counts[2];
    for (int a = TN_X; a <= TN_Y; a++) {
        table->first[a] = (int)floorf(cluster->low[a]);
        counts[a] = (int)floorf(cluster->high[a]) + 2 - table->first[a];
    }
    table->columns = (counts[TN_X] + LANES - 1) / LANES * LANES;
    table->rows = counts[TN_Y];
    int size = table->columns * table->rows;
    if (size + table->columns + 1 > MAX_GRADIENTS ||
        size > cluster->count * MAX_GRADIENTS_FOR_SUBTILE)
        return false;
    for (int top = 0; top < table->rows; top += LANES) {
        Column rows = {0};
        start_column(&rows, lattice, TN_Y,
                     (Words)(lane_numbers() + table->first[TN_Y] + top) + subtiles->base[TN_Y]);
        for (int x = 0; x < table->columns; x += LANES) {
            Column column;
            start_column(&column, lattice, TN_X,
                         (Words)(lane_numbers() + table->first[TN_X] + x) + subtiles->base[TN_X]);
            for (int lane = 0; lane < LANES && top + lane < table->rows; lane++) {
                Column row = column_in_lane(&rows, lane);
                Corner corner = make_corner(2, join_columns(lattice, &column, &row), NULL, NULL);
                store_pairs(&table->pairs[2 * (ptrdiff_t)((top + lane) * table->columns + x)],
                            corner.x, corner.y);
            }
        }
    }
    return true;
}

/* `pairs` holds the x and y of a left corner, then of a right one. */
INLINE LatticeRow join_pairs(const Floats pairs[4], const Span *x)
{
    return join_corners(2, (Corner){.x = pairs[0], .y = pairs[1]},
                        (Corner){.x = pairs[2], .y = pairs[3]}, x);
}

/* How many cells a subtile's samples fall in, which decides how they find their gradients. A quad
 * is two cells by two, so that four lanes can hold a corner of each. A patch is a rectangle of
 * LANES cells, for a whole vector to do the same. */
typedef enum { ONE_CELL, QUAD, PATCH, MANY_CELLS } Spread;

/* Narrower vectors have no look-up that is quicker than the table. */
enum { HAS_QUADS = LANES >= 8, HAS_PATCHES = LANES >= 16 };

typedef struct {
    int x, y;
    int32_t cell[2];              /* its first */
    const float *pairs;           /* of that cell */
    uint32_t columns;             /* of the table */
    uint32_t last;                /* the furthest from there that a look-up may start */
    int width_bits;               /* a patch is two to this power wide */
    Words fixed[2][SUBTILE_ROWS]; /* its samples */
} PerlinSubtile;

/* Where one row of a subtile is in its cells. */
typedef struct {
    Floats fraction[2], fade[2];
    Words index;
} SubtileRow;

/* Spare lanes, and a patch's spare cells, must not read outside the table. */
INLINE Words safe_index_of(const PerlinSubtile *subtile, Words x, Words y)
{
    return vmin_words(y * subtile->columns + x, splat_word(subtile->last));
}

INLINE void place_subtile(bool rotated, const Subtiles *subtiles, int group, int lane,
                          PerlinSubtile *subtile)
{
    place_rows(rotated, subtiles, TN_X, group, lane, subtile->fixed[TN_X]);
    place_rows(rotated, subtiles, TN_Y, group, lane, subtile->fixed[TN_Y]);
}

INLINE void split_row(Spread spread, const PerlinSubtile *subtile, int row, SubtileRow *split)
{
    Words cells[2];
    for (int a = TN_X; a <= TN_Y; a++) {
        /* The fraction becomes the mantissa of 1, whose own bits cover a quad's second cell. */
        Words fixed = fixed_from(subtile->cell[a], subtile->fixed[a][row]), one = (Words)splat(1);
        Words bits = (spread <= QUAD ? fixed : fixed & ((1u << FRACTION_BITS) - 1)) | one;
        split->fraction[a] = (Floats)bits - 1;
        split->fade[a] = fade_of(split->fraction[a]);
        cells[a] = fixed >> FRACTION_BITS;
    }
    if (spread == QUAD)
        split->index = 2 * cells[TN_Y] + cells[TN_X];
    else if (spread == PATCH)
        split->index = ((cells[TN_Y] << subtile->width_bits) + cells[TN_X]) % LANES;
    else if (spread == MANY_CELLS)
        split->index = safe_index_of(subtile, cells[TN_X], cells[TN_Y]);
}

/* The gradients of a cell's upper corners, and of its lower ones. */
typedef struct {
    Floats pairs[2][4];
} CellCorners;

INLINE const float *pairs_of_row(const PerlinSubtile *subtile, int row)
{
    return subtile->pairs + 2 * (size_t)row * subtile->columns;
}

INLINE void look_up_corners(const PerlinSubtile *subtile, const Words *indices,
                            CellCorners *corners)
{
    for (int side = 0; side < 2; side++)
        look_up_fours(pairs_of_row(subtile, side), indices, corners->pairs[side]);
}

/* What all the rows of a subtile read: its one cell in every lane, its quad, or its patch. */
INLINE void share_corners(Spread spread, const PerlinSubtile *subtile, CellCorners *shared)
{
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < 4; i++) {
            const float *pairs = pairs_of_row(subtile, side);
            if (spread == ONE_CELL)
                shared->pairs[side][i] = splat(pairs[i]);
            else if (spread == QUAD)
                shared->pairs[side][i] =
                    make_quad(pairs + (i & 2), pairs_of_row(subtile, side + 1) + (i & 2), i & 1);
        }
    if (spread == PATCH) {
        Words lanes = (Words)lane_numbers();
        Words indices = safe_index_of(subtile, lanes & ((1u << subtile->width_bits) - 1),
                                      lanes >> subtile->width_bits);
        look_up_corners(subtile, &indices, shared);
    }
}

/* `usual` is for plain values to add. Short loops of one job each let the CPU overlap the rows. */
INLINE void blend_subtile(bool usual, Spread spread, const Octave *octave,
                          const PerlinSubtile *subtile)
{
    SubtileRow rows[SUBTILE_ROWS];
    for (int row = 0; row < SUBTILE_ROWS; row++)
        split_row(spread, subtile, row, &rows[row]);
    CellCorners shared;
    share_corners(spread, subtile, &shared);
    const TnFold fold = octave->fold;
    int slope_axis = usual ? TN_NO_SLOPE : octave->slope_axis;
    TnPlane *feedback = octave->feedback, *sum = octave->sum;
    ROLLED for (int row = 0; row < SUBTILE_ROWS; row++)
    {
        CellCorners own;
        if (spread == MANY_CELLS)
            look_up_corners(subtile, &rows[row].index, &own);
        for (int side = 0; spread != MANY_CELLS && side < 2; side++)
            for (int i = 0; i < 4; i++) {
                const Floats *all = &shared.pairs[side][i];
                own.pairs[side][i] = spread == QUAD ? pick_from_quad(*all, (Ints)rows[row].index)
                                     : spread == PATCH
                                         ? look_up((const float *)all, (Ints)rows[row].index)
                                         : *all;
            }
        Span spans[2];
        for (int a = TN_X; a <= TN_Y; a++)
            spans[a] = faded_span(rows[row].fraction[a], rows[row].fade[a], slope_axis == a);
        Floats value = blend_rows(join_pairs(own.pairs[0], &spans[TN_X]),
                                  join_pairs(own.pairs[1], &spans[TN_X]), &spans[TN_Y]);
        fold_vector(usual ? TN_SHAPE_PLAIN : fold.shape, fold.first, false, &fold, value, feedback,
                    sum, subtile->x, subtile->y + row);
    }
}

INLINE void blend_cluster(bool usual, const Octave *octave, const Gradients *table,
                          const Subtiles *subtiles, const Cluster *cluster)
{
    PerlinSubtile subtile;
    subtile.columns = (uint32_t)table->columns;
    for (int g = 0; g < SUBTILE_GROUPS; g++) {
        const Bounds *bounds = &subtiles->bounds[g];
        Ints members = cluster->members.groups[g], first[2], more[2], width_bits = {0};
        for (int a = TN_X; a <= TN_Y; a++) {
            first[a] = vfloor(vselect(members, bounds->low[a], splat(0)));
            more[a] = vfloor(vselect(members, bounds->high[a], splat(0))) - first[a];
        }
        for (int width = 1; width <= LANES; width *= 2)
            width_bits -= more[TN_X] >= width;
        unsigned in_one_cell = lane_bits((more[TN_X] | more[TN_Y]) == 0);
        unsigned in_quad = HAS_QUADS ? lane_bits((more[TN_X] | more[TN_Y]) == 1) : 0;
        unsigned in_patch = HAS_PATCHES ? lane_bits((more[TN_Y] + 1) << width_bits <= LANES) : 0;
        Ints starts = (first[TN_Y] - table->first[TN_Y]) * table->columns +
                      (first[TN_X] - table->first[TN_X]);
        for (unsigned rest = lane_bits(members); rest; rest &= rest - 1) {
            int lane = __builtin_ctz(rest);
            subtile.x = subtile_x(g, lane);
            subtile.y = subtile_y(g, lane);
            for (int a = TN_X; a <= TN_Y; a++)
                subtile.cell[a] = first[a][lane];
            subtile.pairs = &table->pairs[2 * (ptrdiff_t)starts[lane]];
            subtile.last = (uint32_t)((table->rows - 1) * table->columns - 2 - starts[lane]);
            subtile.width_bits = width_bits[lane];
            if (subtiles->rotated)
                place_subtile(true, subtiles, g, lane, &subtile);
            else
                place_subtile(false, subtiles, g, lane, &subtile);
            if (in_one_cell >> lane & 1)
                blend_subtile(usual, ONE_CELL, octave, &subtile);
            else if (in_quad >> lane & 1)
                blend_subtile(usual, QUAD, octave, &subtile);
            else if (in_patch >> lane & 1)
                blend_subtile(usual, PATCH, octave, &subtile);
            else
                blend_subtile(usual, MANY_CELLS, octave, &subtile);
        }
    }
}

/* Takes the subtiles that it renders out of `left`. */
OUTLINE void perlin_by_subtiles(const Octave *octave, SubtileSet *left)
{
    Subtiles subtiles;
    if (!cut_subtiles(&subtiles, &octave->places, &octave->lattice, &octave->block,
                      WIDEST_PERLIN_SUBTILE))
        return;
    Gradients table;
    for (Cluster cluster; next_cluster(&subtiles, &cluster);) {
        if (!hash_gradients(&table, &octave->lattice, &subtiles, &cluster))
            continue;
        if (octave->slope_axis != TN_NO_SLOPE || octave->fold.shape != TN_SHAPE_PLAIN)
            blend_cluster(false, octave, &table, &subtiles, &cluster);
        else
            blend_cluster(true, octave, &table, &subtiles, &cluster);
        for (int g = 0; g < SUBTILE_GROUPS; g++)
            left->groups[g] &= ~cluster.members.groups[g];
    }
}

#endif
