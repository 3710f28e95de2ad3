/* Which cell a sample is in, and how far it is from that cell's borders. */
#ifndef TN_BORDERS_H
#define TN_BORDERS_H

#include "core/noise/kernels/search.h"

static const float NO_BORDER = 1e9f;

/* The point nearest to one row of samples. */
typedef struct {
    Point point;
    Floats key;
} Owner;

/* A tie must go the same way whatever order the points were met in, and whatever the anchor. */
INLINE Ints wins_tie(int dimensions, const Point *point, const Point *holder)
{
    Ints wins = {0};
    for (int a = 0; a < dimensions; a++)
        wins = (point->at[a] < holder->at[a]) | ((point->at[a] == holder->at[a]) & wins);
    return (point->hash < holder->hash) | ((point->hash == holder->hash) & wins);
}

INLINE Owner find_owner(TnMetric metric, int dimensions, const Search *search, int row)
{
    Owner owner = {.key = splat(INFINITY)};
    for (int i = 0; i < search->count; i++) {
        const Point *point = &search->candidates[i].point;
        Floats key =
            candidate_key(metric, dimensions, search->flat, search, &search->candidates[i], row);
        Ints wins = key < owner.key, tied = key == owner.key;
        if (any(tied))
            wins |= tied & wins_tie(dimensions, point, &owner.point);
        owner.key = lesser(key, owner.key);
        for (int a = 0; a < dimensions; a++)
            owner.point.at[a] = choose(wins, point->at[a], owner.point.at[a]);
        owner.point.factor = choose(wins, point->factor, owner.point.factor);
        owner.point.hash = choose_words(wins, point->hash, owner.point.hash);
    }
    return owner;
}

/* Two points as seen from a sample, in the octave's unit. */
typedef struct {
    Floats own[TN_AXES], other[TN_AXES], between[TN_AXES];
} Pair;

/* `y_scale` turns a border's normal from stretched space into true lengths. */
INLINE Floats norm(int dimensions, const Floats parts[TN_AXES], float y_scale)
{
    Floats y = parts[TN_Y] * y_scale;
    Floats squares = parts[TN_X] * parts[TN_X] + y * y;
    return square_root(dimensions == 3 ? squares + parts[TN_Z] * parts[TN_Z] : squares);
}

INLINE Floats bisector_distance(int dimensions, const Pair *pair, float y_scale)
{
    Floats along = {0};
    for (int a = 0; a < dimensions; a++)
        along += pair->between[a] * (pair->own[a] + pair->other[a]);
    return 0.5f * along / norm(dimensions, pair->between, y_scale);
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
OUTLINE Floats facet_distance(int dimensions, const TnCells *cells, const Pair *pair)
{
    Floats own[TN_MOST_FACETS] = {0}, other[TN_MOST_FACETS] = {0};
    for (int f = 0; f < cells->facet_count; f++)
        for (int a = 0; a < dimensions; a++) {
            own[f] += cells->facets[f][a] * pair->own[a];
            other[f] += cells->facets[f][a] * pair->other[a];
        }
    Floats least = splat(NO_BORDER);
    for (int f = 0; f < cells->facet_count; f++) {
        /* Parallel facets never meet. */
        Floats most = choose(other[f] >= own[f], splat(NO_BORDER), splat(0));
        for (int g = 0; g < cells->facet_count; g++)
            most = greater(most, (other[g] - own[f]) * cells->facet_scales[f][g]);
        least = lesser(least, most);
    }
    return least;
}

/* `edge` is measured where distances are. Stones are measured in true lengths, so that their
 * mortar keeps its width under `stretch`. */
INLINE Floats border_distance(TnMetric metric, int dimensions, const Search *search, bool stones,
                              const Owner *owner, const Candidate *candidate, int row)
{
    const TnCells *cells = &search->cells;
    const Point *other = &candidate->point;
    Pair pair;
    Ints same = ~(Ints){0}, too_far = {0};
    for (int a = 0; a < dimensions; a++) {
        const TnAxis *axis = &search->lattice.axis[a];
        Floats sample = sample_at(search, a, row), to_other = other->at[a] - sample;
        float size = a == TN_X ? 1 : axis->size;
        pair.own[a] = (owner->point.at[a] - sample) * size;
        pair.other[a] = to_other * size;
        pair.between[a] = (other->at[a] - owner->point.at[a]) * size;
        same &= other->at[a] == owner->point.at[a];
        /* Far copies would round corners in only those runs that happened to meet them. */
        too_far |= magnitude(to_other) > search->copy_reach[a];
    }
    float y_scale = stones ? 1 / cells->stretch : 1;
    Floats distance;
    if (metric == TN_METRIC_EUCLIDEAN && cells->size_variation == 0) {
        distance = bisector_distance(dimensions, &pair, y_scale);
    } else if (metric == TN_METRIC_EUCLIDEAN) {
        Floats key = candidate_key(metric, dimensions, search->flat, search, candidate, row);
        distance = circle_distance(dimensions, &pair, y_scale, owner, key, other->factor);
    } else if (stones && cells->facet_count > 0) {
        distance = facet_distance(dimensions, cells, &pair);
    } else {
        /* Continuous, and zero on the border. */
        Floats key = candidate_key(metric, dimensions, search->flat, search, candidate, row);
        distance =
            key_length(metric, cells->power, key) - key_length(metric, cells->power, owner->key);
        if (cells->size_variation > 0)
            distance /= key_length(metric, cells->power, other->factor) +
                        key_length(metric, cells->power, owner->point.factor);
        else
            distance *= 0.5f;
        if (y_scale != 1)
            distance *= norm(dimensions, pair.between, 1) / norm(dimensions, pair.between, y_scale);
    }
    return choose(same | too_far, splat(NO_BORDER), greater(distance, splat(0)));
}

INLINE void find_borders(TnMetric metric, int dimensions, const Search *search, bool stones,
                         const Owner *owner, int row, Floats nearest[4])
{
    for (int n = 0; n < 4; n++)
        nearest[n] = splat(NO_BORDER);
    for (int i = 0; i < search->count; i++)
        keep_least(nearest, 4,
                   border_distance(metric, dimensions, search, stones, owner,
                                   &search->candidates[i], row));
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
