/* Cell noise for a block: says what is wanted, and shares the block between two paths. */
#include "core/noise/kernels/worley/worley.h"
#include "core/noise/kernels/worley/near.h"
#include "core/noise/kernels/worley/shading.h"

static Shaded what_is_shaded(TnCellMap map, TnCombine combine)
{
    if (map == TN_MAP_MORTAR || map == TN_MAP_PLACE)
        return map == TN_MAP_MORTAR ? MORTAR : PLACES;
    if (map == TN_MAP_ID || combine == TN_COMBINE_CELL)
        return IDS;
    return combine == TN_COMBINE_EDGE ? EDGES : combine == TN_COMBINE_STONES ? STONES : DISTANCES;
}

/* Small, flat cells of the usual kind are drawn sooner by near.h, which tries all nine. */
static bool suits_subtiles(const CellJob *job)
{
    const TnBlock *block = job->block;
    const float min_samples_in_cell = block->dimensions == 2 ? 12 : 7;
    return !is_flat(job->lattice, block) || job->shading.shaded != DISTANCES || job->shading.ids ||
           !near_suffices(job->cells) ||
           job->lattice->axis[TN_X].count * min_samples_in_cell <= block->window.raster[TN_X];
}

static void draw_worley(const TnCells *cells, const TnLattice *lattice, const TnBlock *block,
                        TnCellMap map, TnScratch *scratch, TnPlane *out)
{
    CellJob job;
    job.cells = cells;
    job.lattice = lattice;
    job.block = block;
    job.scratch = scratch;
    Shaded shaded = what_is_shaded(map, cells->combine);
    job.shading = (Shading){
        .shaded = shaded,
        .pixel = block->pixel * (float)lattice->axis[TN_X].count,
        .values = out,
        .ids = shaded == IDS                  ? out
               : shaded == PLACES             ? out + 2
               : map == TN_MAP_COMBINE_AND_ID ? out + 1
                                              : NULL,
    };
    place_block(&job.places, lattice, block);
    SubtileSet left;
    fill_subtile_set(&left, &block->window);
    if (suits_subtiles(&job))
        TN_WITH_ISA(tn_worley_by_subtiles)(&job, &left);
    if (holds_any_subtile(&left))
        TN_WITH_ISA(tn_worley_by_lanes)(&job, &left);
    if (shaded == IDS && map == TN_MAP_COMBINE_AND_ID)
        out[1] = out[0];
}

static int list_cell_points(const TnCells *cells, const TnLattice *lattice, int dimensions,
                            const uint32_t cell[TN_AXES], TnPoint points[TN_MAX_POINTS_IN_CELL])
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

const TnWorleyKernels TN_WITH_ISA(tn_worley_kernels) = {draw_worley, list_cell_points};
