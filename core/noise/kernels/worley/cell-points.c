/* One cell's feature points, as the search sees them. */
#include "core/noise/kernels/exports.h"
#include "core/noise/kernels/feature-points.h"

int TN_IN_SET(tn_list_cell_points)(const TnCells *cells, const TnLattice *lattice, int dimensions,
                                   const uint32_t cell[TN_AXES],
                                   TnPoint points[TN_MOST_POINTS_IN_CELL])
{
    Column around[TN_AXES][3];
    for (int a = 0; a < TN_AXES; a++)
        start_three_columns(&around[a][1], lattice, a, splat_word(cell[a]));
    const Column *const columns[TN_AXES] = {&around[TN_X][1], &around[TN_Y][1], &around[TN_Z][1]};
    dimensions = dimensions == 3 ? 3 : 2;
    Words cell_hash = hash_columns(dimensions, lattice, columns, 0, 0, 0);
    bool poisson = cells->layout == TN_POINTS_POISSON;
    int count = 0;
    for (; poisson ? any(poisson_holds(cells, cell_hash, count)) : count == 0; count++) {
        Point point =
            make_point(dimensions, cells, lattice, columns, (int[TN_AXES]){0}, cell_hash, count);
        points[count] = (TnPoint){point.at[TN_X][0], point.at[TN_Y][0], point.at[TN_Z][0],
                                  point_weight(cells, point.hash, 1)[0], cell_id(point.hash)[0]};
    }
    return count;
}
