/* What is wanted of cell noise, and how it is drawn once the points that matter are known. */
#ifndef TN_WORLEY_SHADING_H
#define TN_WORLEY_SHADING_H

#include "core/noise/kernels/simd/dispatch.h"
#include "core/noise/kernels/stones.h"
#include "core/noise/kernels/subtiles.h"
#include "core/noise/kernels/worley/borders.h"
#include "core/noise/kernels/worley/distances.h"

typedef enum { DISTANCES, IDS, PLACES, EDGES, STONES, MORTAR } Shaded;

typedef struct {
    Shaded shaded;
    float pixel;     /* the width that edges are softened over, in cells */
    TnPlane *values; /* two for PLACES, and none for IDS */
    TnPlane *ids;    /* or NULL */
} Shading;

/* One octave of one block. */
typedef struct {
    const TnCells *cells;
    const TnLattice *lattice;
    const TnBlock *block;
    TnScratch *scratch;
    Shading shading;
    Places places;
} CellJob;

/* The two paths, which give the same bits. The first takes the subtiles that it renders out of
 * `left`, and the second renders the rest. */
void TN_WITH_ISA(tn_worley_by_subtiles)(const CellJob *job, SubtileSet *left);
void TN_WITH_ISA(tn_worley_by_lanes)(const CellJob *job, const SubtileSet *left);

INLINE bool start_cell_job(Search *search, const CellJob *job)
{
    bool distances_alone = job->shading.shaded == DISTANCES && !job->shading.ids;
    int copies = distances_alone ? job->cells->nearest : BORDER_COPIES;
    return start_search(search, job->cells, job->lattice, job->block, copies, job->scratch);
}

INLINE bool draws_stones(const Shading *shading)
{
    return shading->shaded == STONES || shading->shaded == MORTAR;
}

/* A border further than this is past the bevel, and rounds no corner that is not. */
INLINE float furthest_seen_border(const TnCells *cells, const Shading *shading)
{
    return cells->gap / 2 + (shading->shaded == STONES ? cells->bevel : 0) + shading->pixel +
           cells->corner_reach + 1e-3f;
}

/* The greatest key of a point whose border shows, where the own point's key is at most `key`. */
INLINE Floats stone_bound(TnMetric metric, int dimensions, const TnCells *cells,
                          const Shading *shading, Floats key)
{
    Owner owner = {.point.factor = splat(1 / cells->min_factor), .key = vmin(key, splat(1e9f))};
    return border_bound(metric, dimensions, cells, true, &owner,
                        splat(furthest_seen_border(cells, shading)));
}

/* What is wanted of the ids and the places within the cells. */
INLINE void shade_owners(const Shading *shading, const Search *search, const Owner *owners, int x,
                         int y)
{
    for (int row = 0; shading->ids && row < search->rows; row++)
        *vector_at(shading->ids, x, y + row) = cell_id(owners[row].point.hash);
    for (int row = 0; shading->shaded == PLACES && row < search->rows; row++)
        for (int a = TN_X; a <= TN_Y; a++)
            *vector_at(&shading->values[a], x, y + row) =
                clamp(0.5f + 0.5f * offset_from(search, &owners[row].point, a, row), 0, 1);
}

OUTLINE void shade_stones(const Shading *shading, const Search *search, const Owner *owners,
                          Floats borders[][4], int x, int y)
{
    const TnCells cells = search->cells;
    const float pixel = shading->pixel;
    for (int row = 0; row < search->rows; row++)
        borders[row][0] = soft_minimum(borders[row], cells.corner_reach);
    for (int row = 0; row < search->rows; row++) {
        const Point *point = &owners[row].point;
        *vector_at(shading->values, x, y + row) =
            shading->shaded == MORTAR ? mortar_coverage(&cells, borders[row][0], pixel)
                                      : stone_height(&cells, borders[row][0], pixel, point->hash,
                                                     offset_from(search, point, TN_X, row),
                                                     offset_from(search, point, TN_Y, row));
    }
}

#endif
