/* The gradients under a cluster of subtiles, hashed once. */
#ifndef TN_PERLIN_GRADIENT_TABLE_H
#define TN_PERLIN_GRADIENT_TABLE_H

#include "core/noise/kernels/clusters.h"
#include "core/noise/kernels/columns.h"
#include "core/noise/kernels/perlin/gradients.h"

enum { MAX_PAIRS = 6144 };

/* Beyond about this, in each layer that a sample reads, its own hashing costs less. */
enum { MAX_PAIRS_FOR_SUBTILE = 2 * LANES * SUBTILE_ROWS };

/* A layer is row after row of pairs, so that a cell's two upper corners are four floats in a row.
 * In 2D there is one, of x and y. In 3D each step along z has that, and then one of ring and
 * height. */
typedef struct {
    _Alignas(TN_ALIGNMENT) float pairs[2 * MAX_PAIRS];
    int first[TN_AXES];            /* cell */
    int columns, layer_size, size; /* in pairs */
} GradientTable;

enum { MAX_LAYERS_READ = 4 };

INLINE int layers_read(int dimensions)
{
    return dimensions == 2 ? 1 : MAX_LAYERS_READ;
}

/* A vector of corners, at every step along z. */
INLINE void store_gradients(int dimensions, GradientTable *table, int first, Words xy_hash,
                            const uint32_t *z_hashes, int depth)
{
    float *pairs = &table->pairs[2 * (ptrdiff_t)first];
    const ptrdiff_t layer = 2 * (ptrdiff_t)table->layer_size;
    if (dimensions == 2) {
        Corner corner = corner_in_2d(hash_cell(xy_hash));
        store_pairs(pairs, corner.x, corner.y);
    }
    for (int z = 0; dimensions == 3 && z < depth; z++, pairs += 2 * layer) {
        Gradient gradient = make_gradient(hash_cell(xy_hash + z_hashes[z]));
        store_pairs(pairs, gradient.x, gradient.y);
        store_pairs(pairs + layer, gradient.ring, gradient.height);
    }
}

INLINE Column start_table_columns(const GradientTable *table, const TnLattice *lattice,
                                  const Subtiles *subtiles, int a, int step)
{
    Column columns = {0};
    start_column(&columns, lattice, a,
                 (Words)(lane_numbers() + table->first[a] + step) + subtiles->base[a]);
    return columns;
}

/* False if the cluster is too spread out. */
INLINE bool hash_gradients(int dimensions, GradientTable *table, const TnLattice *lattice,
                           const Subtiles *subtiles, const Cluster *cluster)
{
    int counts[TN_AXES] = {0};
    for (int a = 0; a < dimensions; a++) {
        table->first[a] = (int)floorf(cluster->low[a]);
        counts[a] = (int)floorf(cluster->high[a]) + 2 - table->first[a];
    }
    table->columns = (counts[TN_X] + LANES - 1) / LANES * LANES;
    table->layer_size = table->columns * counts[TN_Y];
    int64_t size = (int64_t)table->layer_size * (dimensions == 2 ? 1 : 2 * counts[TN_Z]);
    /* A quad may read a row and a pair past the end, which no sample picks. */
    if (size + table->columns + 1 > MAX_PAIRS ||
        (int)size > cluster->count * layers_read(dimensions) * MAX_PAIRS_FOR_SUBTILE)
        return false;
    table->size = (int)size;

    /* Each step along z has two layers, of two rows or more. */
    _Alignas(TN_ALIGNMENT) uint32_t z_hashes[MAX_PAIRS / (4 * LANES) + LANES];
    for (int z = 0; z < counts[TN_Z]; z += LANES)
        *(Words *)&z_hashes[z] = start_table_columns(table, lattice, subtiles, TN_Z, z).hash;
    for (int top = 0; top < counts[TN_Y]; top += LANES) {
        const Column rows = start_table_columns(table, lattice, subtiles, TN_Y, top);
        for (int x = 0; x < table->columns; x += LANES) {
            const Column column = start_table_columns(table, lattice, subtiles, TN_X, x);
            for (int lane = 0; lane < LANES && top + lane < counts[TN_Y]; lane++) {
                Column row = column_in_lane(&rows, lane);
                store_gradients(dimensions, table, (top + lane) * table->columns + x,
                                join_columns(lattice, &column, &row), z_hashes, counts[TN_Z]);
            }
        }
    }
    return true;
}

#endif
