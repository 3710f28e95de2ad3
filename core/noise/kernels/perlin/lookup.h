/* Perlin noise for a displaced or rotated block in 2D: the gradients under a cluster of subtiles
 * are hashed once, and each sample looks its four up. */
#ifndef TN_PERLIN_LOOKUP_H
#define TN_PERLIN_LOOKUP_H

#include "core/noise/kernels/columns.h"
#include "core/noise/kernels/perlin/gradients.h"
#include "core/noise/kernels/subtiles.h"

enum { MAX_GRADIENTS = 6144, MAX_GRADIENTS_FOR_SUBTILE = 2 * LANES * SUBTILE_ROWS };

/* In cells. Beyond about this, a table costs more than each sample's own hashing. */
static const float WIDEST_PERLIN_SUBTILE = 2 * LANES;

/* Row after row of x and y, so that a cell's two upper corners are four floats in a row. */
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
    if (size > MAX_GRADIENTS || size > cluster->count * MAX_GRADIENTS_FOR_SUBTILE)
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

INLINE Words index_of(const Gradients *table, Words x, Words y)
{
    return y * (uint32_t)table->columns + x -
           (uint32_t)(table->first[TN_Y] * table->columns + table->first[TN_X]);
}

/* How many cells a subtile's samples fall in, which decides how they find their gradients. A patch
 * is a rectangle of LANES cells, so that a vector can hold a corner of each. */
typedef enum { ONE_CELL, PATCH, MANY_CELLS } Spread;

/* Without wide vectors, a look-up in one is no quicker than in the table. */
enum { HAS_PATCHES = LANES >= 8 };

typedef struct {
    int x, y;
    uint32_t cell[2]; /* its first */
    int width_bits;   /* a patch is two to this power wide */
} PerlinSubtile;

/* Where one row of a subtile is in its cells. */
typedef struct {
    Floats fraction[2], fade[2];
    Words index;
} SubtileRow;

/* Spare lanes, and a patch's spare cells, must not read outside the table. */
INLINE Words safe_index_of(const Gradients *table, Words x, Words y)
{
    return vmin_words(index_of(table, x, y),
                      splat_word((uint32_t)((table->rows - 1) * table->columns - 2)));
}

/* Short loops of one job each let the CPU overlap the rows. */
INLINE void place_subtile(bool rotated, Spread spread, const Gradients *table,
                          const Subtiles *subtiles, PerlinSubtile subtile,
                          SubtileRow rows[restrict SUBTILE_ROWS])
{
    const Words width_bits = splat_word((uint32_t)subtile.width_bits);
    const uint32_t first_in_patch = (subtile.cell[TN_Y] << subtile.width_bits) + subtile.cell[TN_X];
    ROLLED for (int row = 0; row < SUBTILE_ROWS; row++)
    {
        Words cells[2];
        for (int a = TN_X; a <= TN_Y; a++) {
            Position position = position_at(rotated, subtiles, a, subtile.x, subtile.y + row);
            rows[row].fraction[a] = fraction_of(position);
            cells[a] = position.cell + (Words)(position.fixed >> FRACTION_BITS);
        }
        if (spread == PATCH)
            rows[row].index = ((cells[TN_Y] << width_bits) + cells[TN_X] - first_in_patch) % LANES;
        else if (spread == MANY_CELLS)
            rows[row].index = safe_index_of(table, cells[TN_X], cells[TN_Y]);
    }
    ROLLED for (int row = 0; row < SUBTILE_ROWS; row++) for (int a = TN_X; a <= TN_Y; a++) rows[row]
        .fade[a] = fade_of(rows[row].fraction[a]);
}

/* The gradients of a cell's upper corners, and of its lower ones. */
typedef struct {
    Floats pairs[2][4];
} CellCorners;

INLINE void look_up_corners(const Gradients *table, const Words *indices, CellCorners *corners)
{
    for (int side = 0; side < 2; side++)
        look_up_fours(&table->pairs[2 * (ptrdiff_t)side * table->columns], indices,
                      corners->pairs[side]);
}

/* What all the rows of a subtile read: its one cell in every lane, or its patch. */
INLINE void share_corners(Spread spread, const Gradients *table, PerlinSubtile subtile,
                          CellCorners *shared)
{
    Words x = splat_word(subtile.cell[TN_X]), y = splat_word(subtile.cell[TN_Y]);
    if (spread == PATCH) {
        Words lanes = (Words)lane_numbers();
        Words indices = safe_index_of(table, x + (lanes & ((1u << subtile.width_bits) - 1)),
                                      y + (lanes >> subtile.width_bits));
        look_up_corners(table, &indices, shared);
    } else if (spread == ONE_CELL) {
        const float *pairs = &table->pairs[2 * (size_t)index_of(table, x, y)[0]];
        for (int side = 0; side < 2; side++, pairs += 2 * (ptrdiff_t)table->columns)
            for (int i = 0; i < 4; i++)
                shared->pairs[side][i] = splat(pairs[i]);
    }
}

/* `usual` is for plain values to add. */
INLINE void blend_subtile(bool usual, bool rotated, Spread spread, const Octave *octave,
                          const Gradients *table, const Subtiles *subtiles, PerlinSubtile subtile)
{
    CellCorners shared;
    share_corners(spread, table, subtile, &shared);
    SubtileRow rows[SUBTILE_ROWS];
    place_subtile(rotated, spread, table, subtiles, subtile, rows);
    const TnFold fold = octave->fold;
    int slope_axis = usual ? TN_NO_SLOPE : octave->slope_axis;
    TnPlane *feedback = octave->feedback, *sum = octave->sum;
    ROLLED for (int row = 0; row < SUBTILE_ROWS; row++)
    {
        CellCorners own;
        if (spread == MANY_CELLS)
            look_up_corners(table, &rows[row].index, &own);
        for (int side = 0; spread != MANY_CELLS && side < 2; side++)
            for (int i = 0; i < 4; i++) {
                const Floats *all = &shared.pairs[side][i];
                own.pairs[side][i] =
                    spread == PATCH ? look_up((const float *)all, (Ints)rows[row].index) : *all;
            }
        Span spans[2];
        for (int a = TN_X; a <= TN_Y; a++)
            spans[a] = faded_span(rows[row].fraction[a], rows[row].fade[a], slope_axis == a);
        Floats value = blend_rows(join_pairs(own.pairs[0], &spans[TN_X]),
                                  join_pairs(own.pairs[1], &spans[TN_X]), &spans[TN_Y]);
        fold_vector(usual ? TN_SHAPE_PLAIN : fold.shape, fold.first, false, &fold, value, feedback,
                    sum, subtile.x, subtile.y + row);
    }
}

INLINE void blend_cluster(bool usual, bool rotated, const Octave *octave, const Gradients *table,
                          const Subtiles *subtiles, const Cluster *cluster)
{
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
        unsigned in_patch = HAS_PATCHES ? lane_bits((more[TN_Y] + 1) << width_bits <= LANES) : 0;
        for (unsigned rest = lane_bits(members); rest; rest &= rest - 1) {
            int lane = __builtin_ctz(rest), number = g * LANES + lane;
            PerlinSubtile subtile = {subtile_x(number),
                                     subtile_y(number),
                                     {(uint32_t)first[TN_X][lane], (uint32_t)first[TN_Y][lane]},
                                     width_bits[lane]};
            if (in_one_cell >> lane & 1)
                blend_subtile(usual, rotated, ONE_CELL, octave, table, subtiles, subtile);
            else if (in_patch >> lane & 1)
                blend_subtile(usual, rotated, PATCH, octave, table, subtiles, subtile);
            else
                blend_subtile(usual, rotated, MANY_CELLS, octave, table, subtiles, subtile);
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
            blend_cluster(false, subtiles.rotated, octave, &table, &subtiles, &cluster);
        else if (subtiles.rotated)
            blend_cluster(true, true, octave, &table, &subtiles, &cluster);
        else
            blend_cluster(true, false, octave, &table, &subtiles, &cluster);
        for (int g = 0; g < SUBTILE_GROUPS; g++)
            left->groups[g] &= ~cluster.members.groups[g];
    }
}

#endif
