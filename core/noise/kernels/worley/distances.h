/* F1 to F4, and the values that are combined from them (Worley 1996). */
#ifndef TN_WORLEY_DISTANCES_H
#define TN_WORLEY_DISTANCES_H

#include "core/noise/kernels/worley/search.h"

/* F1 to F4 for each row of a strip. */
typedef struct {
    Floats at[4][TN_PLANE_ROWS];
} Distances;

/* A few rows at a time, so that their keys stay in registers while the candidates go by. */
INLINE void rank_candidates(TnMetric metric, int dimensions, bool flat, int nearest,
                            const Search *search, Distances *distances, int first_row)
{
    const int group = nearest == 4 ? TN_ROW_GROUP / 2 : TN_ROW_GROUP;
    const Candidate *end = search->candidates + search->count;
    for (int row = 0; row < search->rows; row += group) {
        Floats min[TN_ROW_GROUP][4];
        for (int i = 0; i < group; i++)
            for (int n = 0; n < nearest; n++)
                min[i][n] = splat(INFINITY);
        for (const Candidate *candidate = search->candidates; candidate < end; candidate++)
            for (int i = 0; i < group; i++)
                keep_smallest(min[i], nearest,
                              candidate_key(metric, dimensions, flat, search, candidate, row + i));
        for (int i = 0; i < group; i++)
            for (int n = 0; n < nearest; n++)
                distances->at[n][first_row + row + i] =
                    key_distance(metric, &search->cells, min[i][n]);
    }
}

INLINE void rank_for_count(TnMetric metric, int dimensions, bool flat, const Search *search,
                           Distances *distances, int first_row)
{
    if (search->cells.nearest == 1)
        rank_candidates(metric, dimensions, flat, 1, search, distances, first_row);
    else if (search->cells.nearest == 2)
        rank_candidates(metric, dimensions, flat, 2, search, distances, first_row);
    else
        rank_candidates(metric, dimensions, flat, 4, search, distances, first_row);
}

INLINE void rank_for_shape(TnMetric metric, bool flat, const Search *search, Distances *distances,
                           int first_row)
{
    if (flat)
        rank_for_count(metric, 2, true, search, distances, first_row);
    else if (search->dimensions == 2)
        rank_for_count(metric, 2, false, search, distances, first_row);
    else
        rank_for_count(metric, 3, false, search, distances, first_row);
}

OUTLINE void rank_for_metric(bool flat, const Search *search, Distances *distances, int first_row)
{
    TnMetric metric = key_metric(&search->cells);
    if (metric == TN_METRIC_EUCLIDEAN)
        rank_for_shape(TN_METRIC_EUCLIDEAN, flat, search, distances, first_row);
    else if (metric == TN_METRIC_MANHATTAN)
        rank_for_shape(TN_METRIC_MANHATTAN, flat, search, distances, first_row);
    else if (metric == TN_METRIC_CHEBYSHEV)
        rank_for_shape(TN_METRIC_CHEBYSHEV, flat, search, distances, first_row);
    else
        rank_for_shape(TN_METRIC_MINKOWSKI, flat, search, distances, first_row);
}

/* `f` holds F1 to F4: the first `count` of them, and then zeros. */
INLINE Floats combine_distances(TnCombine combine, const TnCells *cells, const Floats f[4],
                                int count)
{
    switch (combine) {
    case TN_COMBINE_F2_MINUS_F1:
        return f[1] - f[0];
    case TN_COMBINE_F1_PLUS_F2:
        return f[0] + f[1];
    case TN_COMBINE_F1_TIMES_F2:
        return f[0] * f[1];
    case TN_COMBINE_F1_OVER_F2:
        return f[0] / vmax(f[1], splat(1e-30f));
    case TN_COMBINE_SMOOTH:
        return soft_minimum(f, cells->smooth_reach);
    case TN_COMBINE_CUSTOM: {
        Floats sum = f[0] * cells->coefficients[0];
        for (int n = 1; n < count; n++)
            sum += f[n] * cells->coefficients[n];
        return sum;
    }
    default:
        return f[count - 1];
    }
}

INLINE void combine_rows(TnCombine combine, int count, const TnCells *cells,
                         const Distances *distances, int first, int end, Floats *strip)
{
    for (int y = first; y < end; y++) {
        Floats f[4] = {0};
        for (int n = 0; n < count; n++)
            f[n] = distances->at[n][y];
        strip[y * (TN_BLOCK_SIDE / LANES)] = combine_distances(combine, cells, f, count);
    }
}

/* `strip` is the vector of a plane where row 0 of the distances goes. */
OUTLINE void combine_strip(const TnCells *cells, const Distances *distances, int first, int end,
                           Floats *strip)
{
    if (cells->combine == TN_COMBINE_F1)
        combine_rows(TN_COMBINE_F1, 1, cells, distances, first, end, strip);
    else if (cells->combine == TN_COMBINE_F2_MINUS_F1)
        combine_rows(TN_COMBINE_F2_MINUS_F1, 2, cells, distances, first, end, strip);
    else
        combine_rows(cells->combine, cells->nearest, cells, distances, first, end, strip);
}

#endif
