/* Where a cell's feature points are. Each lane has a cell of its own. */
#ifndef TN_FEATURE_POINTS_H
#define TN_FEATURE_POINTS_H

#include "core/noise/cells.h"
#include "core/noise/kernels/columns.h"
#include "core/noise/kernels/simd/power.h"

/* The numbers drawn from a point's hash. The first three are its x, y and z. */
enum { DRAW_WEIGHT = 3, DRAW_ID, DRAW_HEIGHT, DRAW_TILT };

typedef struct {
    Floats at[TN_AXES]; /* in cells, in steps of 2^-16 */
    Floats factor;      /* what its weight multiplies a key by */
    Words hash;
} Point;

/* Adding this rounds a small number to a multiple of 2^-16. */
static const float FIXED_ROUNDER = 192;

/* Where a lane has no point, it gets one too far away to matter. */
static const float NOWHERE = 4096;

/* From the cell's center, up to half of `jitter` either way. */
INLINE Floats scatter(Words hash, int axis, float jitter)
{
    return to_floats((Ints)draw(hash, axis)) * (jitter * 0x1p-32f);
}

/* One step of repulsion from the neighbors' points. The numbers were chosen for the evenest
 * spacing that leaves no peak at the grid's frequency. */
INLINE void repel(int dimensions, const TnCells *cells, const TnLattice *lattice,
                  const Column *const columns[TN_AXES], Words hash, Floats moved[TN_AXES])
{
    const float reach = 1.15f, strength = 0.3f, jitter = 1.1f * cells->jitter;
    Floats start[TN_AXES], push[TN_AXES] = {0};
    for (int a = 0; a < dimensions; a++)
        start[a] = scatter(hash, a, jitter);
    for (int dz = 2 - dimensions; dz <= dimensions - 2; dz++)
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) {
                if (dx == 0 && dy == 0 && dz == 0)
                    continue;
                const int step[TN_AXES] = {dx, dy, dz};
                Words other = hash_columns(dimensions, lattice, columns, dx, dy, dz);
                Floats away[TN_AXES], squares = splat(1e-12f);
                for (int a = 0; a < dimensions; a++) {
                    away[a] = start[a] - (scatter(other, a, jitter) + (float)step[a]);
                    squares += away[a] * away[a];
                }
                Floats distance = vsqrt(squares);
                Floats overlap = vmax(reach - distance, splat(0));
                Floats force = overlap * overlap / distance;
                for (int a = 0; a < dimensions; a++)
                    push[a] += away[a] * force;
            }
    for (int a = 0; a < dimensions; a++)
        moved[a] = clamp(start[a] + push[a] * strength, -cells->spread[a], cells->spread[a]);
}

OUTLINE void relax(int dimensions, const TnCells *cells, const TnLattice *lattice,
                   const Column *const columns[TN_AXES], Words hash, Floats moved[TN_AXES])
{
    if (dimensions == 2)
        repel(2, cells, lattice, columns, hash, moved);
    else
        repel(3, cells, lattice, columns, hash, moved);
}

OUTLINE Floats point_weight(const TnCells *cells, Words hash, float power)
{
    return vexp2(signed_unit(draw(hash, DRAW_WEIGHT)) * (cells->size_variation * power));
}

INLINE Floats cell_id(Words hash)
{
    return unit(draw(hash, DRAW_ID));
}

/* The lanes whose cell has a point with this index (Worley 1996). */
INLINE Ints poisson_holds(const TnCells *cells, Words cell_hash, int index)
{
    return (Ints)(cell_hash >> 1) > cells->thresholds[index];
}

INLINE Words poisson_hash(Words cell_hash, int index)
{
    Words bits = cell_hash + (uint32_t)(index + 1) * 0x9e3779b9u;
    return hash_cell(bits ^ bits >> 16);
}

/* A point of the cell that is `step` cells from the one it is measured from.
 * Relaxed points also read the columns on either side. */
INLINE Point make_point(int dimensions, const TnCells *cells, const TnLattice *lattice,
                        const Column *const columns[TN_AXES], const int step[TN_AXES],
                        Words cell_hash, int index)
{
    TnPoints layout = cells->layout;
    Words hash = layout == TN_POINTS_POISSON ? poisson_hash(cell_hash, index) : cell_hash;
    Point point = {.hash = hash, .factor = splat(1)};
    Floats relaxed[TN_AXES];
    if (layout == TN_POINTS_RELAXED)
        relax(dimensions, cells, lattice, columns, hash, relaxed);
    for (int a = 0; a < dimensions; a++) {
        Floats moved = layout == TN_POINTS_RELAXED ? relaxed[a] : scatter(hash, a, cells->jitter);
        point.at[a] = (moved + FIXED_ROUNDER) + ((float)step[a] + (0.5f - FIXED_ROUNDER));
    }
    if (layout == TN_POINTS_HEX || layout == TN_POINTS_BRICK)
        point.at[TN_X] +=
            to_floats((Ints)(columns[TN_Y]->cell & 1)) * (2 * TN_STAGGER) - TN_STAGGER;
    if (layout == TN_POINTS_POISSON)
        point.at[TN_X] =
            vselect(poisson_holds(cells, cell_hash, index), point.at[TN_X], splat(NOWHERE));
    if (cells->size_variation > 0)
        point.factor = point_weight(cells, hash, cells->power);
    return point;
}

/* For a kernel that shares no work between cells. In 2D, and from the cell's own corner. `index`
 * counts a Poisson cell's points. */
INLINE Point any_point(const TnCells *cells, const TnLattice *lattice, Words x, Words y, int index)
{
    Column around[2][3];
    start_three_columns(&around[TN_X][1], lattice, TN_X, x);
    start_three_columns(&around[TN_Y][1], lattice, TN_Y, y);
    const Column *const columns[TN_AXES] = {&around[TN_X][1], &around[TN_Y][1], NULL};
    return make_point(2, cells, lattice, columns, (int[TN_AXES]){0},
                      hash_columns(2, lattice, columns, 0, 0, 0), index);
}

#endif
