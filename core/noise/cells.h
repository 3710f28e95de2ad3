/* Precomputes the constants that the Worley kernels use, from the cell settings. */
#ifndef TN_CELLS_H
#define TN_CELLS_H

#include "core/noise/lattice.h"

enum { TN_MAX_POINTS_IN_CELL = 32, TN_MAX_FACETS = 8 };

/* Rows of hex and brick are shifted by this much of a cell, left and right in turn. */
#define TN_STAGGER 0.25f

typedef enum {
    TN_MAP_COMBINE, /* what `combine` says */
    TN_MAP_MORTAR,
    TN_MAP_ID,
    TN_MAP_PLACE,          /* three planes: x and y within the cell, and its id */
    TN_MAP_COMBINE_AND_ID, /* two planes, from one search */
    TN_MAP_EDGE,           /* the distance to the cell's border, which is 1 at half a cell */
    TN_MAP_LOCAL,          /* the planes below, for a layer that is drawn in each cell */
    TN_MAP_COLOR,          /* four planes: a picture's own RGBA, premultiplied */
} TnCellMap;

/* A sample in its cell's own axes, in widths of the tile. */
enum {
    TN_LOCAL_X, /* from the cell's middle */
    TN_LOCAL_Y,
    TN_LOCAL_HALF,                     /* two planes: half of the cell's sides */
    TN_LOCAL_UNIT = TN_LOCAL_HALF + 2, /* its narrow side, or 0 where there is no cell */
    TN_LOCAL_ID,
    TN_LOCAL_PLANES
};

static inline int tn_cell_map_planes(TnCellMap map)
{
    return map == TN_MAP_LOCAL            ? TN_LOCAL_PLANES
           : map == TN_MAP_COLOR          ? TN_RGBA
           : map == TN_MAP_PLACE          ? 3
           : map == TN_MAP_COMBINE_AND_ID ? 2
                                          : 1;
}

/* Distances are compared as keys, which rise with them but need no root: the sum of squares for
 * the Euclidean metric, the sum of powers for Minkowski's. */
typedef struct {
    TnPoints layout;
    float jitter;
    float density;         /* points in a cell, on average */
    float spread[TN_AXES]; /* how far a point can be from its cell's center, in cells */
    /* Poisson: a cell holds more than n points if its 31-bit hash is over thresholds[n]. */
    int32_t thresholds[TN_MAX_POINTS_IN_CELL + 1];

    TnMetric metric;
    float power;          /* a key is the weighted distance to this power */
    float size_variation; /* weights span 2 to the power of plus and minus this */
    float min_factor;     /* no weight multiplies a key by less */

    TnCombine combine;
    int nearest; /* how many of F1 to F4 `combine` needs */
    float coefficients[4];
    float smooth_reach;

    float stretch;
    float gap, bevel, corner_reach, height_variation, tilt;
    /* A Manhattan or Chebyshev distance is the greatest of a few linear functions. Stones use them
     * to find the true distance to a border. */
    int facet_count;
    float facets[TN_MAX_FACETS][TN_AXES];
    /* For the border where two facets meet: length for each unit of their difference. */
    float facet_scales[TN_MAX_FACETS][TN_MAX_FACETS];
} TnCells;

void tn_cells_init(TnCells *cells, const TnNoise *noise, int dimensions);

#endif
