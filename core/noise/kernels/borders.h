/* Which cell a sample is in, and how far it is from that cell's borders. */
#ifndef TN_BORDERS_H
#define TN_BORDERS_H

#include "core/noise/kernels/search.h"

static const float NO_BORDER = 1e9f;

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
        Ints closer = (magnitude(mine) < magnitude(theirs)) | ((mine == -theirs) & (mine < 0));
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
            owner->key = lesser(key, owner->key);
            for (int a = 0; a < dimensions; a++)
                owner->point.at[a] = choose(wins, point->at[a], owner->point.at[a]);
            owner->point.hash = choose_words(wins, point->hash, owner->point.hash);
            if (weighted)
                owner->point.factor = choose(wins, point->factor, owner->point.factor);
        }
    }
}

/* Two points as seen from a sample, in the octave's unit. */
typedef struct {
    Floats own[TN_AXES], other[TN_AXES], between[TN_AXES];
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
    return square_root(dimensions == 3 ? squares + parts[TN_Z] * parts[TN_Z] : squares);
}

/* Between unequal weights the border is a circle of Apollonius. */
INLINE Floats circle_distance(int dimensions, const Pair *pair, float y_scale, const Owner *owner,
                              Floats other_key, Floats other_factor)
{
    Floats slope[TN_AXES];
    for (int a = 0; a < dimensions; a++)
        slope[a] = other_factor * pair->other[a] - owner->point.factor * pair->own[a];
    Floats weights = square_root(other_factor * owner->point.factor);
    return (other_key - owner->key) /
           (norm(dimensions, slope, y_scale) + weights * norm(dimensions, pair->between, y_scale));
}

/* A sample is on its own side while each of its own facets is under one of the other point's. */
INLINE Floats facet_distance_as(int dimensions, int count, const TnCells *cells, const Pair *pair)
{
    Floats own[TN_MOST_FACETS], other[TN_MOST_FACETS];
    for (int f = 0; f < count; f++) {
        own[f] = other[f] = splat(0);
        for (int a = 0; a < dimensions; a++) {
            own[f] += cells->facets[f][a] * pair->own[a];
            other[f] += cells->facets[f][a] * pair->other[a];
        }
    }
    Floats least = splat(NO_BORDER);
    for (int f = 0; f < count; f++) {
        /* Parallel facets never meet. */
        Floats most = choose(other[f] >= own[f], splat(NO_BORDER), splat(0));
        for (int g = 0; g < count; g++)
            most = greater(most, (other[g] - own[f]) * cells->facet_scales[f][g]);
        least = lesser(least, most);
    }
    return least;
}

OUTLINE Floats facet_distance(int dimensions, const TnCells *cells, const Pair *pair)
{
    return dimensions == 2 ? facet_distance_as(2, 4, cells, pair)
                           : facet_distance_as(3, cells->facet_count, cells, pair);
}

/* Lanes where a point makes no border: it is the owner, or a copy so far off that only some runs
 * would meet it, and round their corners with it. */
INLINE Ints no_border(int dimensions, const Search *search, const Point *own, const Point *other)
{
    Ints same = ~(Ints){0}, too_far = {0};
    for (int a = 0; a < dimensions; a++) {
        same &= other->at[a] == own->at[a];
        too_far |= magnitude(other->at[a] - own->at[a]) >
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
    offsets_between(dimensions, search, &owner->point, other, pair.between);
    for (int a = 0; a < dimensions; a++) {
        pair.own[a] = -offset_from(search, &owner->point, a, row);
        pair.other[a] = -offset_from(search, other, a, row);
    }
    if (stones && cells->facet_count > 0)
        return facet_distance(dimensions, cells, &pair);
    float y_scale = normal_scale(cells, stones);
    Floats key = candidate_key(metric, dimensions, search->flat, search, candidate, row);
    if (metric == TN_METRIC_EUCLIDEAN)
        return circle_distance(dimensions, &pair, y_scale, owner, key, other->factor);

    /* Not the true distance, but continuous, and zero on the border. */
    Floats distance =
        key_length(metric, cells->power, key) - key_length(metric, cells->power, owner->key);
    if (cells->size_variation > 0)
        distance /= key_length(metric, cells->power, other->factor) +
                    key_length(metric, cells->power, owner->point.factor);
    else
        distance *= 0.5f;
    if (y_scale != 1)
        distance *= norm(dimensions, pair.between, 1) / norm(dimensions, pair.between, y_scale);
    return distance;
}

INLINE void find_bisector(int dimensions, const Search *search, float y_scale, const Point *own,
                          Candidate *candidate)
{
    Floats between[TN_AXES], squares = {0};
    offsets_between(dimensions, search, own, &candidate->point, between);
    Ints none = no_border(dimensions, search, own, &candidate->point);
    Floats inverse = choose(none, splat(0), 1 / norm(dimensions, between, y_scale));
    for (int a = 0; a < dimensions; a++) {
        candidate->normal[a] = between[a] * inverse;
        squares += between[a] * between[a];
    }
    candidate->middle = choose(none, splat(NO_BORDER), 0.5f * squares * inverse);
}

INLINE bool owners_differ(int dimensions, const Owner *a, const Owner *b)
{
    Ints differ = {0};
    for (int axis = 0; axis < dimensions; axis++)
        differ |= a->point.at[axis] != b->point.at[axis];
    return any(differ);
}

/* The distances to each row's `count` nearest borders. */
INLINE void find_borders(TnMetric metric, int dimensions, int count, Search *search, bool stones,
                         const Owner *owners, Floats (*restrict borders)[4])
{
    bool straight = metric == TN_METRIC_EUCLIDEAN && search->cells.size_variation == 0;
    Candidate *end = search->candidates + search->count;
    for (int row = 0; row < search->rows; row++) {
        const Owner *owner = &owners[row];
        Floats nearest[4], offset[TN_AXES];
        for (int n = 0; n < count; n++)
            nearest[n] = splat(NO_BORDER);
        for (int a = 0; a < dimensions; a++)
            offset[a] = offset_from(search, &owner->point, a, row);
        /* A bisector holds for as long as its owner does. */
        if (straight && (row == 0 || owners_differ(dimensions, owner, owner - 1)))
            for (Candidate *other = search->candidates; other < end; other++)
                find_bisector(dimensions, search, normal_scale(&search->cells, stones),
                              &owner->point, other);
        for (const Candidate *other = search->candidates; straight && other < end; other++) {
            Floats distance = other->middle;
            for (int a = 0; a < dimensions; a++)
                distance -= other->normal[a] * offset[a];
            keep_least(nearest, count, distance);
        }
        for (const Candidate *other = search->candidates; !straight && other < end; other++)
            keep_least(
                nearest, count,
                choose(no_border(dimensions, search, &owner->point, &other->point),
                       splat(NO_BORDER),
                       curved_distance(metric, dimensions, search, stones, owner, other, row)));
        for (int n = 0; n < count; n++)
            borders[row][n] = greater(nearest[n], splat(0));
    }
}

/* The greatest key of a point whose border could be within `distance`: a step toward a border
 * shrinks the difference of two weighted distances by the sum of the weights at most. */
INLINE Floats border_bound(TnMetric metric, int dimensions, const TnCells *cells, bool stones,
                           const Owner *owner, Floats distance)
{
    float rate = 1.001f;
    if (stones && cells->stretch < 1)
        rate /= cells->stretch;
    if (stones && metric == TN_METRIC_MANHATTAN)
        rate *= dimensions == 3 ? 1.7321f : 1.4143f;
    Floats weights = splat(2);
    if (cells->size_variation > 0)
        weights = key_length(metric, cells->power, owner->point.factor) +
                  key_length(metric, cells->power, splat(1 / cells->least_factor));
    Floats length = key_length(metric, cells->power, owner->key) + distance * weights * rate;
    return key_term(metric, cells->power, lesser(length + 1e-3f, splat(FURTHEST)));
}

#endif
