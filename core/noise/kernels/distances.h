/* F1 to F4, and the values that are combined from them (Worley 1996). */
#ifndef TN_DISTANCES_H
#define TN_DISTANCES_H

#include "core/noise/kernels/search.h"

/* The least keys for each row of a strip. */
typedef struct {
    Floats at[4][TN_PLANE_ROWS];
} Keys;

/* A few rows at a time, so that their keys stay in registers while the candidates go by. */
INLINE void rank_candidates(TnMetric metric, int dimensions, bool flat, int nearest,
                            const Search *search, Keys *keys, int first_row)
{
    const int group = nearest == 4 ? TN_ROW_GROUP / 2 : TN_ROW_GROUP;
    const Candidate *end = search->candidates + search->count;
    for (int row = 0; row < search->rows; row += group) {
        Floats least[TN_ROW_GROUP][4];
        for (int i = 0; i < group; i++)
            for (int n = 0; n < nearest; n++)
                least[i][n] = splat(INFINITY);
        for (const Candidate *candidate = search->candidates; candidate < end; candidate++)
            for (int i = 0; i < group; i++)
                keep_least(least[i], nearest,
                           candidate_key(metric, dimensions, flat, search, candidate, row + i));
        for (int i = 0; i < group; i++)
            for (int n = 0; n < nearest; n++)
                keys->at[n][first_row + row + i] = least[i][n];
    }
}

INLINE void rank_for_count(TnMetric metric, int dimensions, bool flat, const Search *search,
                           Keys *keys, int first_row)
{
    if (search->cells.nearest == 1)
        rank_candidates(metric, dimensions, flat, 1, search, keys, first_row);
    else if (search->cells.nearest == 2)
        rank_candidates(metric, dimensions, flat, 2, search, keys, first_row);
    else
        rank_candidates(metric, dimensions, flat, 4, search, keys, first_row);
}

INLINE void rank_for_shape(TnMetric metric, const Search *search, Keys *keys, int first_row)
{
    if (search->flat)
        rank_for_count(metric, 2, true, search, keys, first_row);
    else if (search->dimensions == 2)
        rank_for_count(metric, 2, false, search, keys, first_row);
    else
        rank_for_count(metric, 3, false, search, keys, first_row);
}

OUTLINE void find_keys(const Search *search, Keys *keys, int first_row)
{
    TnMetric metric = key_metric(&search->cells);
    if (metric == TN_METRIC_EUCLIDEAN)
        rank_for_shape(TN_METRIC_EUCLIDEAN, search, keys, first_row);
    else if (metric == TN_METRIC_MANHATTAN)
        rank_for_shape(TN_METRIC_MANHATTAN, search, keys, first_row);
    else if (metric == TN_METRIC_CHEBYSHEV)
        rank_for_shape(TN_METRIC_CHEBYSHEV, search, keys, first_row);
    else
        rank_for_shape(TN_METRIC_MINKOWSKI, search, keys, first_row);
}

static void take_roots(const TnCells *cells, Floats *keys, int rows)
{
    if (cells->metric == TN_METRIC_EUCLIDEAN)
        for (int y = 0; y < rows; y++)
            keys[y] = square_root(keys[y]);
    else if (cells->metric == TN_METRIC_MINKOWSKI)
        for (int y = 0; y < rows; y++)
            keys[y] = key_length(TN_METRIC_MINKOWSKI, cells->power, keys[y]);
}

INLINE Floats combine_row(TnCombine combine, const TnCells *cells, const Keys *f, int y)
{
    switch (combine) {
    case TN_COMBINE_F2_MINUS_F1:
        return f->at[1][y] - f->at[0][y];
    case TN_COMBINE_F1_PLUS_F2:
        return f->at[0][y] + f->at[1][y];
    case TN_COMBINE_F1_TIMES_F2:
        return f->at[0][y] * f->at[1][y];
    case TN_COMBINE_F1_OVER_F2:
        return f->at[0][y] / greater(f->at[1][y], splat(1e-30f));
    case TN_COMBINE_SMOOTH:
        return soft_minimum((Floats[]){f->at[0][y], f->at[1][y], f->at[2][y], f->at[3][y]},
                            cells->smooth_reach);
    default: {
        Floats sum = f->at[0][y] * cells->coefficients[0];
        for (int n = 1; n < cells->nearest; n++)
            sum += f->at[n][y] * cells->coefficients[n];
        return sum;
    }
    }
}

static void combine_strip(const TnCells *cells, Keys *keys, int x, int rows, TnPlane *out)
{
    TnCombine combine = cells->combine;
    if (combine <= TN_COMBINE_F4) {
        Floats *only = keys->at[cells->nearest - 1];
        take_roots(cells, only, rows);
        for (int y = 0; y < rows; y++)
            *vector_at(out, x, y) = only[y];
        return;
    }
    for (int n = 0; n < cells->nearest; n++)
        take_roots(cells, keys->at[n], rows);
    for (int y = 0; y < rows; y++)
        *vector_at(out, x, y) = combine_row(combine, cells, keys, y);
}

#endif
