/* How far a sample is from the border between two points, where that border is not straight. */
#ifndef TN_WORLEY_CURVED_BORDERS_H
#define TN_WORLEY_CURVED_BORDERS_H

#include "core/noise/kernels/worley/metrics.h"

static const float NO_BORDER = 1e9f, MIN_LENGTH = 1e-6f;

/* Two points as seen from a sample, in the octave's unit. */
typedef struct {
    Floats own[TN_AXES], other[TN_AXES], between[TN_AXES];
    Floats own_factor, other_factor;
} Pair;

/* `edge` is measured where distances are. Stones are measured in true lengths, so that their
 * mortar keeps its width under `stretch`. This scales the y of a border's normal to suit. */
INLINE float normal_scale(const TnCells *cells, bool stones)
{
    return stones ? 1 / cells->stretch : 1;
}

INLINE Floats norm(int dimensions, const Floats parts[TN_AXES], float y_scale)
{
    Floats y = parts[TN_Y] * y_scale;
    Floats squares = parts[TN_X] * parts[TN_X] + y * y;
    return vsqrt(dimensions == 3 ? squares + parts[TN_Z] * parts[TN_Z] : squares);
}

/* Between unequal weights the border is a circle of Apollonius. */
INLINE Floats circle_distance(int dimensions, const Pair *pair, float y_scale, Floats own_key,
                              Floats other_key)
{
    Floats slope[TN_AXES];
    for (int a = 0; a < dimensions; a++)
        slope[a] = pair->other_factor * pair->other[a] - pair->own_factor * pair->own[a];
    Floats weights = vsqrt(pair->other_factor * pair->own_factor);
    return (other_key - own_key) /
           (norm(dimensions, slope, y_scale) + weights * norm(dimensions, pair->between, y_scale));
}

/* For the border where two facets meet: length for each unit of their difference. */
INLINE Floats weighted_facet_scale(int dimensions, const TnCells *cells, const Pair *pair, int own,
                                   int other)
{
    Floats slope[TN_AXES];
    for (int a = 0; a < dimensions; a++)
        slope[a] =
            pair->own_factor * cells->facets[own][a] - pair->other_factor * cells->facets[other][a];
    return 1 / vmax(norm(dimensions, slope, normal_scale(cells, true)), splat(MIN_LENGTH));
}

/* A sample is on its own side while each of its own facets is under one of the other point's. */
INLINE Floats facet_distance_as(int dimensions, int count, bool weighted, const TnCells *cells,
                                const Pair *pair)
{
    Floats own[TN_MAX_FACETS], other[TN_MAX_FACETS];
    for (int f = 0; f < count; f++) {
        own[f] = other[f] = splat(0);
        for (int a = 0; a < dimensions; a++) {
            own[f] += cells->facets[f][a] * pair->own[a];
            other[f] += cells->facets[f][a] * pair->other[a];
        }
        if (weighted) {
            own[f] *= pair->own_factor;
            other[f] *= pair->other_factor;
        }
    }
    Floats min = splat(NO_BORDER);
    for (int f = 0; f < count; f++) {
        /* Parallel facets of equal weight never meet. */
        Floats max = weighted ? splat(0) : vselect(other[f] >= own[f], splat(NO_BORDER), splat(0));
        for (int g = 0; g < count; g++) {
            Floats scale = weighted ? weighted_facet_scale(dimensions, cells, pair, f, g)
                                    : splat(cells->facet_scales[f][g]);
            max = vmax(max, (other[g] - own[f]) * scale);
        }
        min = vmin(min, max);
    }
    return min;
}

OUTLINE Floats facet_distance(int dimensions, const TnCells *cells, const Pair *pair)
{
    if (cells->size_variation > 0)
        return facet_distance_as(dimensions == 2 ? 2 : 3, cells->facet_count, true, cells, pair);
    return dimensions == 2 ? facet_distance_as(2, 4, false, cells, pair)
                           : facet_distance_as(3, cells->facet_count, false, cells, pair);
}

/* Adds the slope of half the square of a Minkowski distance, given that square with a sign. */
INLINE void add_minkowski_slope(int dimensions, float power, const Floats offset[TN_AXES],
                                Floats square, Floats slope[TN_AXES])
{
    Floats lengths[TN_AXES], terms[TN_AXES], sum = {0};
    for (int a = 0; a < dimensions; a++) {
        lengths[a] = vmax(vabs(offset[a]), splat(MIN_LENGTH));
        sum += terms[a] = vpow(lengths[a], power);
    }
    for (int a = 0; a < dimensions; a++)
        slope[a] += square * (terms[a] / sum) / vselect(offset[a] < 0, -lengths[a], lengths[a]);
}

/* One step of Newton's method toward the place where the squares of the two distances meet. It is
 * exact close to the border, and unlike a step on the distances has no jump at the own point. */
OUTLINE Floats minkowski_distance(int dimensions, const TnCells *cells, const Pair *pair,
                                  Floats own_length, Floats other_length)
{
    dimensions = dimensions == 2 ? 2 : 3;
    Floats own = own_length * own_length, other = other_length * other_length, slope[TN_AXES] = {0};
    add_minkowski_slope(dimensions, cells->power, pair->own, -own, slope);
    add_minkowski_slope(dimensions, cells->power, pair->other, other, slope);
    Floats steepness = norm(dimensions, slope, normal_scale(cells, true));
    /* The border lies before the other point. */
    return vmin(0.5f * (other - own) / vmax(steepness, splat(MIN_LENGTH)),
                norm(dimensions, pair->other, cells->stretch));
}

/* A step changes an unweighted distance by this many times its length at most. Under a power of 1
 * there is no such limit, and stones are held to Manhattan's. */
INLINE float steepest_rate(TnMetric metric, int dimensions, const TnCells *cells, bool stones)
{
    float rate = stones && cells->stretch < 1 ? 1 / cells->stretch : 1;
    if (stones && metric != TN_METRIC_CHEBYSHEV && cells->power < 2)
        rate *= dimensions == 3 ? 1.7321f : 1.4143f;
    return rate;
}

#endif
