/* A key is joined from a term for each axis. Every step rises with its inputs even after rounding,
 * so the key of a bound is a bound on the keys. */
#ifndef TN_WORLEY_METRICS_H
#define TN_WORLEY_METRICS_H

#include "core/noise/cells.h"
#include "core/noise/kernels/simd/power.h"

/* The squared metric has the Euclidean keys, so the templates know it by that name. */
INLINE TnMetric key_metric(const TnCells *cells)
{
    return cells->metric == TN_METRIC_SQUARED ? TN_METRIC_EUCLIDEAN : cells->metric;
}

INLINE Floats key_term(TnMetric metric, float power, Floats length)
{
    if (metric == TN_METRIC_EUCLIDEAN)
        return length * length;
    return metric == TN_METRIC_MINKOWSKI ? vpow(vabs(length), power) : vabs(length);
}

INLINE Floats key_join(TnMetric metric, Floats a, Floats b)
{
    return metric == TN_METRIC_CHEBYSHEV ? vmax(a, b) : a + b;
}

/* y comes last, so that a flat strip can join the others once for all its rows. */
INLINE Floats key_of_terms(TnMetric metric, int dimensions, const Floats terms[TN_AXES])
{
    Floats across = dimensions == 3 ? key_join(metric, terms[TN_X], terms[TN_Z]) : terms[TN_X];
    return key_join(metric, across, terms[TN_Y]);
}

/* The inverse of key_term. */
INLINE Floats key_length(TnMetric metric, float power, Floats key)
{
    if (metric == TN_METRIC_EUCLIDEAN)
        return vsqrt(key);
    return metric == TN_METRIC_MINKOWSKI ? vpow(key, 1 / power) : key;
}

INLINE Floats key_distance(TnMetric metric, const TnCells *cells, Floats key)
{
    return metric == TN_METRIC_EUCLIDEAN && cells->metric == TN_METRIC_SQUARED
               ? key
               : key_length(metric, cells->power, key);
}

#endif
