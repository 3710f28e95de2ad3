/* Works the cell settings into the numbers that the kernels use. */
#include "core/noise/cells.h"

#include "core/noise/portable-math.h"

#include <math.h>

/* At smoothness=1 and roundness=1, in cells. */
static const double SMOOTH_REACH = 0.8, CORNER_REACH = 0.35;
static const double MIN_REACH = 1e-9;

/* A relaxed point may leave its cell a little. If it stayed inside, the grid would show. */
static const float RELAXED_SPREAD = 0.625f;

static void set_layout(TnCells *cells, const TnNoise *noise)
{
    cells->layout = noise->points;
    cells->jitter = noise->points == TN_POINTS_POISSON ? 1 : (float)noise->jitter;
    cells->density = noise->points == TN_POINTS_POISSON ? (float)noise->points_per_cell : 1;
    /* Points are rounded to 2^-16 of a cell, which may take them that much further. */
    float spread = cells->jitter / 2 + 0x1p-15f;
    for (int a = 0; a < TN_AXES; a++)
        cells->spread[a] = noise->points == TN_POINTS_RELAXED ? RELAXED_SPREAD : spread;
    if (noise->points == TN_POINTS_HEX || noise->points == TN_POINTS_BRICK)
        cells->spread[TN_X] += TN_STAGGER;

    const double log2_e = 1.44269504088896340736;
    double chance = tn_exp2(-noise->points_per_cell * log2_e), at_most = 0;
    for (int count = 0; count < TN_MAX_POINTS_IN_CELL; count++) {
        at_most += chance;
        chance *= noise->points_per_cell / (count + 1);
        cells->thresholds[count] = (int32_t)fmin(at_most * 0x1p31, INT32_MAX);
    }
    cells->thresholds[TN_MAX_POINTS_IN_CELL] = INT32_MAX;
}

static int nearest_needed(const TnNoise *noise)
{
    switch (noise->combine) {
    case TN_COMBINE_F1:
    case TN_COMBINE_CELL:
        return 1;
    case TN_COMBINE_F3:
        return 3;
    case TN_COMBINE_F4:
    case TN_COMBINE_SMOOTH:
        return 4;
    case TN_COMBINE_CUSTOM: {
        int count = 4;
        while (count > 1 && noise->coefficients[count - 1] == 0)
            count--;
        return count;
    }
    default:
        return 2;
    }
}

static void set_facets(TnCells *cells, int dimensions)
{
    bool manhattan = cells->metric == TN_METRIC_MANHATTAN;
    if (!manhattan && cells->metric != TN_METRIC_CHEBYSHEV)
        return;
    cells->facet_count = manhattan ? 1 << dimensions : 2 * dimensions;
    for (int f = 0; f < cells->facet_count; f++)
        for (int a = 0; a < dimensions; a++) {
            bool negative = manhattan ? f >> a & 1 : f & 1;
            if (manhattan || f / 2 == a)
                cells->facets[f][a] = negative ? -1 : 1;
        }
    for (int f = 0; f < cells->facet_count; f++)
        for (int g = 0; g < cells->facet_count; g++) {
            float squares = 0;
            for (int a = 0; a < dimensions; a++) {
                float slope = cells->facets[f][a] - cells->facets[g][a];
                slope /= a == TN_Y ? cells->stretch : 1;
                squares += slope * slope;
            }
            cells->facet_scales[f][g] = f == g ? 0 : 1 / sqrtf(squares);
        }
}

void tn_cells_init(TnCells *cells, const TnNoise *noise, int dimensions)
{
    double power = noise->metric == TN_METRIC_MINKOWSKI   ? noise->minkowski_p
                   : noise->metric == TN_METRIC_EUCLIDEAN ? 2
                                                          : 1;
    /* Corners are sized by a stone's narrow side. */
    double corner_reach = CORNER_REACH * noise->roundness * fmin(noise->stretch, 1);
    *cells = (TnCells){
        .metric = noise->metric == TN_METRIC_MINKOWSKI && (float)power == 1 ? TN_METRIC_MANHATTAN
                                                                            : noise->metric,
        .power = (float)power,
        .size_variation = (float)noise->size_variation,
        .min_factor = (float)(0.9999 * tn_exp2(-power * noise->size_variation)),
        .combine = noise->combine,
        .nearest = nearest_needed(noise),
        .smooth_reach = (float)fmax(SMOOTH_REACH * noise->smoothness, MIN_REACH),
        .stretch = (float)noise->stretch,
        .gap = (float)noise->gap,
        .bevel = (float)noise->bevel,
        .corner_reach = (float)fmax(corner_reach, MIN_REACH),
        .height_variation = (float)noise->height_variation,
        .tilt = (float)noise->tilt,
    };
    for (int n = 0; n < 4; n++)
        cells->coefficients[n] = (float)noise->coefficients[n];
    set_layout(cells, noise);
    set_facets(cells, dimensions);
}
