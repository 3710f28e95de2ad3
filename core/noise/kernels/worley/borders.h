/* Which cell a sample is in, and how far it is from that cell's borders. */
#ifndef TN_WORLEY_BORDERS_H
#define TN_WORLEY_BORDERS_H

#include "core/noise/kernels/worley/curved-borders.h"
#include "core/noise/kernels/worley/search.h"

/* A sample's own point is one of its nearest copies, and borders are made with two on each side. */
enum { BORDER_COPIES = 5 };

/* The point nearest to one row of samples. */
typedef struct {
    Point point;
    Floats key;
} Owner;

/* A tie must go the same way whatever order the points were met in, and whatever the anchor.
 * Among one point's copies it goes to the closest on every axis, which every search meets. */
INLINE Ints wins_tie(int dimensions, const Search *search, int row, const Point *point,
                     const Point *holder)
{
    Ints wins = {0};
    for (int a = 0; a < dimensions; a++) {
        Floats mine = point->at[a] - sample_at(search, a, row),
               theirs = holder->at[a] - sample_at(search, a, row);
        Ints closer = (vabs(mine) < vabs(theirs)) | ((mine == -theirs) & (mine < 0));
        wins = closer | ((mine == theirs) & wins);
    }
    return (point->hash < holder->hash) | ((point->hash == holder->hash) & wins);
}

/* Candidate by candidate, so that the rows do not wait for each other. */
INLINE void find_owners(TnMetric metric, int dimensions, const Search *search,
                        Owner *restrict owners)
{
    bool weighted = search->cells.size_variation > 0;
    for (int row = 0; row < search->rows; row++) {
        owners[row].point = search->candidates->point;
        owners[row].key =
            candidate_key(metric, dimensions, search->flat, search, search->candidates, row);
    }
    for (int i = 1; i < search->count; i++) {
        const Point *point = &search->candidates[i].point;
        for (int row = 0; row < search->rows; row++) {
            Owner *owner = &owners[row];
            Floats key = candidate_key(metric, dimensions, search->flat, search,
                                       &search->candidates[i], row);
            if (!any_at_most(key, owner->key))
                continue;
            Ints wins = key < owner->key, tied = key == owner->key;
            if (any(tied))
                wins |= tied & wins_tie(dimensions, search, row, point, &owner->point);
            owner->key = vmin(key, owner->key);
            for (int a = 0; a < dimensions; a++)
                owner->point.at[a] = vselect(wins, point->at[a], owner->point.at[a]);
            owner->point.hash = vselect_words(wins, point->hash, owner->point.hash);
            if (weighted)
                owner->point.factor = vselect(wins, point->factor, owner->point.factor);
        }
    }
}

/* Lanes where a point makes no border: it is the owner, or a copy so far off that only some runs
 * would meet it, and round their corners with it. */
INLINE Ints no_border(int dimensions, const Search *search, const Point *own, const Point *other)
{
    Ints same = ~(Ints){0}, too_far = {0};
    for (int a = 0; a < dimensions; a++) {
        same &= other->at[a] == own->at[a];
        too_far |= vabs(other->at[a] - own->at[a]) >
                   search->copy_reach[a] * (BORDER_COPIES - 1) / BORDER_COPIES;
    }
    return same | too_far;
}

INLINE Floats offset_from(const Search *search, const Point *point, int a, int row)
{
    return (sample_at(search, a, row) - point->at[a]) * search->lattice.axis[a].size;
}

INLINE void offsets_between(int dimensions, const Search *search, const Point *own,
                            const Point *other, Floats between[TN_AXES])
{
    for (int a = 0; a < dimensions; a++)
        between[a] = (other->at[a] - own->at[a]) * search->lattice.axis[a].size;
}

/* For weights, and for metrics other than the Euclidean. */
INLINE Floats curved_distance(TnMetric metric, int dimensions, const Search *search, bool stones,
                              const Owner *owner, const Candidate *candidate, int row)
{
    const TnCells *cells = &search->cells;
    const Point *other = &candidate->point;
    Pair pair;
    pair.own_factor = owner->point.factor;
    pair.other_factor = other->factor;
    offsets_between(dimensions, search, &owner->point, other, pair.between);
    for (int a = 0; a < dimensions; a++) {
        pair.own[a] = -offset_from(search, &owner->point, a, row);
        pair.other[a] = -offset_from(search, other, a, row);
    }
    if (stones && cells->facet_count > 0)
        return facet_distance(dimensions, cells, &pair);
    Floats key = candidate_key(metric, dimensions, search->flat, search, candidate, row);
    if (metric == TN_METRIC_EUCLIDEAN)
        return circle_distance(dimensions, &pair, normal_scale(cells, stones), owner->key, key);

    /* Not the true distance, but continuous, and zero on the border. */
    Floats own_length = key_length(metric, cells->power, owner->key);
    Floats other_length = key_length(metric, cells->power, key);
    Floats distance = other_length - own_length;
    if (cells->size_variation > 0)
        distance /= key_length(metric, cells->power, other->factor) +
                    key_length(metric, cells->power, owner->point.factor);
    else
        distance *= 0.5f;
    if (!stones)
        return distance;
    /* border_bound() relies on this lower limit. */
    return vmax(minkowski_distance(dimensions, cells, &pair, own_length, other_length),
                distance / steepest_rate(metric, dimensions, cells, true));
}

INLINE void find_bisector(int dimensions, const Search *search, float y_scale, const Point *own,
                          Candidate *candidate)
{
    Floats between[TN_AXES], squares = {0};
    offsets_between(dimensions, search, own, &candidate->point, between);
    Ints none = no_border(dimensions, search, own, &candidate->point);
    Floats inverse = vselect(none, splat(0), 1 / norm(dimensions, between, y_scale));
    for (int a = 0; a < dimensions; a++) {
        candidate->normal[a] = between[a] * inverse;
        squares += between[a] * between[a];
    }
    candidate->middle = vselect(none, splat(NO_BORDER), 0.5f * squares * inverse);
}

INLINE bool owners_differ(int dimensions, const Owner *a, const Owner *b)
{
    Ints differ = {0};
    for (int axis = 0; axis < dimensions; axis++)
        differ |= a->point.at[axis] != b->point.at[axis];
    return any(differ);
}

/* A brick's long side borders on two bricks. Those borders are in one line, or parallel, and make
 * no corner to round. So a brick has one distance for each side, to the nearest border there. */
OUTLINE void find_brick_sides(const Search *search, const Owner *owner, int row, Floats nearest[4])
{
    int dimensions = search->dimensions == 2 ? 2 : 3;
    const TnCells *cells = &search->cells;
    Floats sides[TN_AXES][2];
    for (int a = 0; a < TN_AXES; a++)
        sides[a][0] = sides[a][1] = splat(NO_BORDER);
    for (const Candidate *other = search->candidates; other < search->candidates + search->count;
         other++) {
        Floats between[TN_AXES], longest = {0};
        Floats distance =
            curved_distance(TN_METRIC_CHEBYSHEV, dimensions, search, true, owner, other, row);
        offsets_between(dimensions, search, &owner->point, &other->point, between);
        for (int a = 0; a < dimensions; a++)
            longest = vmax(longest, vabs(between[a]));
        Ints open = ~no_border(dimensions, search, &owner->point, &other->point);
        for (int a = 0; a < dimensions; a++) {
            for (int side = 0; side < 2; side++) {
                Ints here = open & (between[a] == (side ? longest : -longest));
                sides[a][side] = vselect(here, vmin(sides[a][side], distance), sides[a][side]);
            }
            open &= vabs(between[a]) != longest;
        }
    }
    /* Where rounding has left regular rows a little low, a cell has a peak under the joint above
     * it. That is no part of the brick. */
    float height = search->lattice.axis[TN_Y].size;
    if (cells->jitter == 0 && cells->size_variation == 0 && height > 0.5f && height < 1) {
        Floats offset = offset_from(search, &owner->point, TN_Y, row);
        sides[TN_Y][0] = vmin(sides[TN_Y][0], (height / 2 + offset) * cells->stretch);
        sides[TN_Y][1] = vmin(sides[TN_Y][1], (height / 2 - offset) * cells->stretch);
    }
    for (int a = 0; a < dimensions; a++)
        for (int side = 0; side < 2; side++)
            keep_smallest(nearest, 4, sides[a][side]);
}

/* The distances to each row's `count` nearest borders. */
INLINE void find_borders(TnMetric metric, int dimensions, int count, Search *search, bool stones,
                         const Owner *owners, Floats (*restrict borders)[4])
{
    bool straight = metric == TN_METRIC_EUCLIDEAN && search->cells.size_variation == 0;
    bool bricks =
        count == 4 && metric == TN_METRIC_CHEBYSHEV && search->cells.layout == TN_POINTS_BRICK;
    Candidate *end = search->candidates + search->count;
    for (int row = 0; row < search->rows; row++) {
        const Owner *owner = &owners[row];
        Floats nearest[4], offset[TN_AXES];
        for (int n = 0; n < count; n++)
            nearest[n] = splat(NO_BORDER);
        for (int a = 0; a < dimensions; a++)
            offset[a] = offset_from(search, &owner->point, a, row);
        /* A bisector is reused while the nearest point stays the same. */
        if (straight && (row == 0 || owners_differ(dimensions, owner, owner - 1)))
            for (Candidate *other = search->candidates; other < end; other++)
                find_bisector(dimensions, search, normal_scale(&search->cells, stones),
                              &owner->point, other);
        for (const Candidate *other = search->candidates; straight && other < end; other++) {
            Floats distance = other->middle;
            for (int a = 0; a < dimensions; a++)
                distance -= other->normal[a] * offset[a];
            keep_smallest(nearest, count, distance);
        }
        if (bricks)
            find_brick_sides(search, owner, row, nearest);
        for (const Candidate *other = search->candidates; !straight && !bricks && other < end;
             other++)
            keep_smallest(
                nearest, count,
                vselect(no_border(dimensions, search, &owner->point, &other->point),
                        splat(NO_BORDER),
                        curved_distance(metric, dimensions, search, stones, owner, other, row)));
        for (int n = 0; n < count; n++)
            borders[row][n] = vmax(nearest[n], splat(0));
    }
}

/* The greatest key of a point whose border could be within `distance`: a step toward a border
 * shrinks the difference of two weighted distances by the sum of the weights at most. */
INLINE Floats border_bound(TnMetric metric, int dimensions, const TnCells *cells, bool stones,
                           const Owner *owner, Floats distance)
{
    float rate = 1.001f * steepest_rate(metric, dimensions, cells, stones);
    Floats weights = splat(2);
    if (cells->size_variation > 0)
        weights = key_length(metric, cells->power, owner->point.factor) +
                  key_length(metric, cells->power, splat(1 / cells->min_factor));
    Floats length = key_length(metric, cells->power, owner->key) + distance * weights * rate;
    return key_term(metric, cells->power, vmin(length + 1e-3f, splat(FURTHEST)));
}

#endif
