/* Finds the few feature points that can matter to each pane of a cluster.
 *
 * The points under the cluster are listed once. For a group of panes, those that are near it are
 * picked from the list, and then weighed against all its panes at once, a pane in each lane. If a
 * point beyond the list could matter, the list is made wider. That is why distances are exact. */
#ifndef TN_WORLEY_CULL_H
#define TN_WORLEY_CULL_H

#include "core/noise/kernels/subtiles.h"
#include "core/noise/kernels/worley/shading.h"

enum { MOST_LISTED = 2048, MOST_CELLS_ALONG = 96, MOST_NEAR = 256, MASK_BITS = 32 };

/* In cells from `origin`, which is in cells from the panes' base. */
typedef struct {
    _Alignas(TN_ALIGNMENT) float at[TN_AXES][MOST_LISTED + 2 * LANES];
    float factor[MOST_LISTED + 2 * LANES], hash[MOST_LISTED + 2 * LANES]; /* the hash's bits */
    float least[MOST_LISTED + 2 * LANES];                                 /* for a group */
    int count;
    int origin[TN_AXES], cells[TN_AXES];
} PointList;

/* For each pane of a group, a bit for each point near the group. */
typedef struct {
    Words words[MOST_NEAR / MASK_BITS];
} Masks;

typedef struct {
    int count;
    int listed[MOST_NEAR]; /* where each is in the list */
    Floats
        least[MOST_NEAR]; /* its least key over each pane, or how far it stays behind the leaders */
    Masks needed, owners; /* those that can matter, and those of them that can be the nearest */
} Sifted;

typedef struct {
    Search search;
    Shading shading;
    Panes panes;
    PointList list;
    Sifted near;
    int nearest;  /* how many points each sample needs, if it needs no borders */
    float margin; /* the list holds every point that is this close to the cluster */
    float guess;  /* the last group's bound */
} Sieve;

INLINE void append_points(int dimensions, PointList *list, const Point *points, int count)
{
    for (int a = 0; a < dimensions; a++)
        store_unaligned(&list->at[a][list->count], points->at[a]);
    store_unaligned(&list->factor[list->count], points->factor);
    store_unaligned(&list->hash[list->count], (Floats)points->hash);
    list->count += count;
}

INLINE void append_lanes(int dimensions, PointList *list, const Point *points, unsigned lanes)
{
    for (; lanes; lanes &= lanes - 1, list->count++) {
        int lane = __builtin_ctz(lanes);
        for (int a = 0; a < dimensions; a++)
            list->at[a][list->count] = points->at[a][lane];
        list->factor[list->count] = points->factor[lane];
        list->hash[list->count] = ((Floats)points->hash)[lane];
    }
}

/* A vector of cells along x. False if the list is full. */
INLINE bool list_cells(int dimensions, const TnCells *cells, Sieve *sieve,
                       const Column *const columns[TN_AXES], const int step[TN_AXES])
{
    const TnLattice *lattice = &sieve->search.lattice;
    PointList *list = &sieve->list;
    int left = list->cells[TN_X] - step[TN_X];
    bool poisson = cells->layout == TN_POINTS_POISSON;
    Words cell_hash = hash_columns(dimensions, lattice, columns, 0, 0, 0);
    for (int index = 0; list->count < MOST_LISTED; index++) {
        Ints held = poisson_holds(cells, cell_hash, index) & (lane_numbers() < left);
        if (poisson && !any(held))
            return true;
        Point points = make_point(dimensions, cells, lattice, columns, step, cell_hash, index);
        points.at[TN_X] += to_floats(lane_numbers());
        if (!poisson) {
            append_points(dimensions, list, &points, left < LANES ? left : LANES);
            return true;
        }
        append_lanes(dimensions, list, &points, lane_bits(held));
    }
    return false;
}

/* Relaxed points read the columns on either side, so there is one more at each end. */
INLINE void hash_listed_columns(Sieve *sieve, int a)
{
    uint32_t first = sieve->panes.base[a] + (uint32_t)sieve->list.origin[a];
    for (int i = -1; i <= sieve->list.cells[a]; i += LANES) {
        Column columns = {0};
        start_column(&columns, &sieve->search.lattice, a, (Words)(lane_numbers() + i) + first);
        for (int lane = 0; lane < LANES && i + lane <= sieve->list.cells[a]; lane++)
            sieve->search.columns[a][i + lane] = column_in_lane(&columns, lane);
    }
}

INLINE bool list_points_as(int dimensions, bool grid, Sieve *sieve)
{
    const TnCells cells = cells_as(grid, &sieve->search);
    PointList *list = &sieve->list;
    for (int a = TN_Y; a < dimensions; a++)
        hash_listed_columns(sieve, a);
    list->count = 0;
    for (int x = 0; x < list->cells[TN_X]; x += LANES) {
        Column across[3];
        start_three_columns(&across[1], &sieve->search.lattice, TN_X,
                            (Words)(lane_numbers() + list->origin[TN_X] + x) +
                                sieve->panes.base[TN_X]);
        for (int z = 0; z < (dimensions == 3 ? list->cells[TN_Z] : 1); z++)
            for (int y = 0; y < list->cells[TN_Y]; y++) {
                const Column *const columns[TN_AXES] = {&across[1], &sieve->search.columns[TN_Y][y],
                                                        &sieve->search.columns[TN_Z][z]};
                if (!list_cells(dimensions, &cells, sieve, columns, (int[]){x, y, z}))
                    return false;
            }
    }
    return true;
}

/* False if they are too many. */
OUTLINE bool list_points(Sieve *sieve, const Cluster *cluster)
{
    const Search *search = &sieve->search;
    PointList *list = &sieve->list;
    int dimensions = search->dimensions == 2 ? 2 : 3, cells = 1;
    for (int a = 0; a < dimensions; a++) {
        float reach = sieve->margin / search->lattice.axis[a].size + search->cells.spread[a];
        if (!(cluster->high[a] - cluster->low[a] + 2 * reach < MOST_CELLS_ALONG))
            return false;
        list->origin[a] = (int)floorf(cluster->low[a] - reach + 0.5f);
        list->cells[a] = (int)floorf(cluster->high[a] + reach + 0.5f) - list->origin[a];
        cells *= list->cells[a];
    }
    bool grid = search->cells.layout == TN_POINTS_GRID && search->cells.size_variation == 0;
    if ((float)cells * search->cells.density > MOST_LISTED ||
        !(dimensions == 2 ? grid ? list_points_as(2, true, sieve) : list_points_as(2, false, sieve)
          : grid ? list_points_as(3, true, sieve)
                          : list_points_as(3, false, sieve)))
        return false;
    /* The last vector is read whole. */
    append_points(dimensions, list, &(Point){.factor = splat(1)}, 0);
    return true;
}

/* Boxes as their middles and half their sides. */
typedef struct {
    Floats middle[TN_AXES], half[TN_AXES];
} Boxes;

/* The least and the greatest key of points over boxes. */
INLINE void bound_keys(TnMetric metric, int dimensions, const Search *search, const Boxes *boxes,
                       const Point *point, Floats keys[2])
{
    Floats least[TN_AXES], most[TN_AXES];
    for (int a = 0; a < dimensions; a++) {
        Floats apart = magnitude(point->at[a] - boxes->middle[a]);
        least[a] = axis_term(metric, search, a, greater(apart - boxes->half[a], splat(0)));
        most[a] = axis_term(metric, search, a, apart + boxes->half[a]);
    }
    keys[0] = key_of_terms(metric, dimensions, least) * point->factor;
    keys[1] = key_of_terms(metric, dimensions, most) * point->factor;
}

INLINE Point listed_point(int dimensions, const PointList *list, int index)
{
    Point point = {.factor = splat(list->factor[index])};
    uint32_t hash;
    memcpy(&hash, &list->hash[index], sizeof hash);
    point.hash = splat_word(hash);
    for (int a = 0; a < dimensions; a++)
        point.at[a] = splat(list->at[a][index]);
    return point;
}

INLINE void measure_list(TnMetric metric, int dimensions, Sieve *restrict sieve, const Boxes *panes)
{
    PointList *list = &sieve->list;
    Boxes group;
    for (int a = 0; a < dimensions; a++) {
        float low = least_lane(panes->middle[a] - panes->half[a]);
        float high = -least_lane(-panes->middle[a] - panes->half[a]);
        group.middle[a] = splat((low + high) / 2);
        group.half[a] = splat((high - low) / 2 + BOUNDS_ERROR);
    }
    for (int i = 0, count = list->count; i < count; i += LANES) {
        Point points = {.factor = *(const Floats *)&list->factor[i]};
        for (int a = 0; a < dimensions; a++)
            points.at[a] = *(const Floats *)&list->at[a][i];
        Floats keys[2];
        bound_keys(metric, dimensions, &sieve->search, &group, &points, keys);
        *(Floats *)&list->least[i] = keys[0];
    }
    store_unaligned(&list->least[list->count], splat(INFINITY));
}

/* Takes in the points whose least key over the group is in a range. False if they are too many. */
INLINE bool pick_points(Sieve *restrict sieve, float over, float most)
{
    const PointList *list = &sieve->list;
    Sifted *near = &sieve->near;
    int picked = near->count;
    for (int first = 0; first < list->count; first += MASK_BITS) {
        uint32_t bits = 0;
        for (int i = 0; i < MASK_BITS && first + i < list->count; i += LANES) {
            Floats least = *(const Floats *)&list->least[first + i];
            bits |= lane_bits((least > over) & (least <= most)) << i;
        }
        if (picked + MASK_BITS > MOST_NEAR)
            return false;
        for (; bits; bits &= bits - 1)
            near->listed[picked++] = first + __builtin_ctz(bits);
    }
    near->count = picked;
    return true;
}

INLINE void weigh_points(TnMetric metric, int dimensions, int nearest, Sieve *restrict sieve,
                         const Boxes *panes, int first, Floats worst[4])
{
    for (int i = first, count = sieve->near.count; i < count; i++) {
        Point point = listed_point(dimensions, &sieve->list, sieve->near.listed[i]);
        Floats keys[2];
        bound_keys(metric, dimensions, &sieve->search, panes, &point, keys);
        sieve->near.least[i] = keys[0];
        keep_least(worst, nearest, keys[1]);
    }
}

/* A point as seen from the middle of each pane, in the octave's unit. */
typedef struct {
    Floats offset[TN_AXES], key;
} Sighting;

INLINE Sighting sight_point(int dimensions, const Sieve *sieve, const Boxes *panes, int near)
{
    Sighting seen = {0};
    for (int a = 0; a < dimensions; a++) {
        seen.offset[a] = sieve->list.at[a][sieve->near.listed[near]] - panes->middle[a];
        if (a != TN_X)
            seen.offset[a] *= sieve->search.lattice.axis[a].size;
        Floats square = seen.offset[a] * seen.offset[a];
        seen.key = a == TN_X ? square : seen.key + square;
    }
    return seen;
}

/* Keeps the `nearest` points that are nearest to each pane's middle. Returns their greatest key
 * anywhere in the pane. */
INLINE Floats find_leaders(int dimensions, int nearest, const Sieve *sieve, const Boxes *panes,
                           int first, Sighting leaders[2])
{
    for (int i = first; i < sieve->near.count; i++) {
        Sighting seen = sight_point(dimensions, sieve, panes, i);
        for (int n = nearest - 1; n >= 0; n--) {
            Ints leads = seen.key < leaders[n].key, displaces = seen.key < leaders[0].key;
            for (int a = 0; a < dimensions; a++) {
                Floats offset =
                    n ? choose(displaces, leaders[0].offset[a], seen.offset[a]) : seen.offset[a];
                leaders[n].offset[a] = choose(leads, offset, leaders[n].offset[a]);
            }
            leaders[n].key =
                lesser(leaders[n].key, n ? greater(seen.key, leaders[0].key) : seen.key);
        }
    }
    Floats bound = {0};
    for (int n = 0; n < nearest; n++) {
        Floats most = {0};
        for (int a = 0; a < dimensions; a++) {
            Floats length = magnitude(leaders[n].offset[a]) +
                            panes->half[a] * sieve->search.lattice.axis[a].size;
            most += length * length;
        }
        bound = greater(bound, greater(most, leaders[n].key));
    }
    return bound;
}

/* The difference of two plain Euclidean keys is linear, so its least over a pane is exact. That
 * tells far better than two bounds whether a point can ever pass a leader. */
INLINE void race_leaders(int dimensions, int nearest, Sieve *restrict sieve, const Boxes *panes,
                         const Sighting leaders[2])
{
    Floats sides[TN_AXES];
    for (int a = 0; a < dimensions; a++)
        sides[a] = panes->half[a] * (2 * sieve->search.lattice.axis[a].size);
    for (int i = 0, count = sieve->near.count; i < count; i++) {
        Sighting seen = sight_point(dimensions, sieve, panes, i);
        Floats least = {0};
        for (int n = 0; n < nearest; n++) {
            Floats behind = seen.key - leaders[n].key;
            for (int a = 0; a < dimensions; a++)
                behind -= magnitude(seen.offset[a] - leaders[n].offset[a]) * sides[a];
            least = n == 0 ? behind : lesser(least, behind);
        }
        sieve->near.least[i] = least;
    }
}

/* Drops the points that no pane needs. */
INLINE void mask_points(Sifted *restrict near, Floats bound, Floats owner_bound)
{
    int kept = 0;
    for (int i = 0, count = near->count; i < count; i++) {
        Floats least = near->least[i];
        near->least[kept] = least;
        near->listed[kept] = near->listed[i];
        kept += any_at_most(least, bound);
    }
    near->count = kept;
    for (int first = 0; first < kept; first += MASK_BITS) {
        Words needed = {0}, owners = {0}, bit = splat_word(1);
        for (int i = first; i < kept && i < first + MASK_BITS; i++, bit += bit) {
            needed |= (Words)(near->least[i] <= bound) & bit;
            owners |= (Words)(near->least[i] <= owner_bound) & bit;
        }
        near->needed.words[first / MASK_BITS] = needed;
        near->owners.words[first / MASK_BITS] = owners;
    }
}

/* The least key that a point beyond the list can have, before its weight. */
INLINE Floats key_beyond_list(TnMetric metric, int dimensions, const Sieve *sieve,
                              const Boxes *panes)
{
    Floats least = splat(INFINITY);
    for (int a = 0; a < dimensions; a++) {
        float half = 0.5f * (float)sieve->list.cells[a];
        Floats apart = (half + 0.5f - sieve->search.cells.spread[a]) -
                       (magnitude(panes->middle[a] - half) + panes->half[a]);
        least = lesser(least, axis_term(metric, &sieve->search, a, greater(apart, splat(0))));
    }
    return least;
}

typedef enum { SIFTED, LIST_TOO_NARROW, TOO_MANY_POINTS } Sifting;

/* `plain` promises F1 or F2 of Euclidean distances with no weights. */
INLINE Sifting sift_as(TnMetric metric, int dimensions, int nearest, bool plain, Sieve *sieve,
                       const Boxes *panes)
{
    const TnCells *cells = &sieve->search.cells;
    measure_list(metric, dimensions, sieve, panes);
    sieve->near.count = 0;
    Floats worst[4] = {splat(INFINITY), splat(INFINITY), splat(INFINITY), splat(INFINITY)}, bound;
    Sighting leaders[2] = {{.key = splat(INFINITY)}, {.key = splat(INFINITY)}};
    /* More points only lower the bound. This seldom goes round more than twice. */
    for (float reached = -1, most = sieve->guess;;) {
        int first = sieve->near.count;
        if (!pick_points(sieve, reached, most))
            return TOO_MANY_POINTS;
        if (plain)
            worst[nearest - 1] = find_leaders(dimensions, nearest, sieve, panes, first, leaders);
        else
            weigh_points(metric, dimensions, nearest, sieve, panes, first, worst);
        bound = worst[nearest - 1] * BOUND_SLACK;
        if (!plain && draws_stones(&sieve->shading))
            bound = BOUND_SLACK * stone_bound(metric, dimensions, cells, &sieve->shading, bound);
        sieve->guess = fminf(-least_lane(-bound), 3 * most + 0.1f);
        if (sieve->guess <= most || sieve->near.count == sieve->list.count)
            break;
        reached = most;
        most = sieve->guess;
    }
    Floats gap_bound = bound * (BOUND_SLACK / cells->least_factor);
    if (any_at_most(key_beyond_list(metric, dimensions, sieve, panes), gap_bound)) {
        float needed =
            -least_lane(-key_length(metric, cells->power, lesser(gap_bound, splat(1e9f))));
        sieve->margin = fminf(fmaxf(1.05f * needed, 1.2f * sieve->margin), 2 * sieve->margin);
        return LIST_TOO_NARROW;
    }
    Floats owner_bound = worst[0] * BOUND_SLACK;
    if (plain) {
        race_leaders(dimensions, nearest, sieve, panes, leaders);
        bound = owner_bound = (1 + bound) * (BOUND_SLACK - 1);
    }
    mask_points(&sieve->near, bound, owner_bound);
    return SIFTED;
}

INLINE Sifting sift_in(int dimensions, Sieve *sieve, const Boxes *panes)
{
    const TnMetric usual = TN_METRIC_EUCLIDEAN, metric = key_metric(&sieve->search.cells);
    bool plain = sieve->search.cells.size_variation == 0 && !draws_stones(&sieve->shading);
    if (metric == usual && sieve->nearest == 1)
        return plain ? sift_as(usual, dimensions, 1, true, sieve, panes)
                     : sift_as(usual, dimensions, 1, false, sieve, panes);
    if (metric == usual && sieve->nearest == 2 && plain)
        return sift_as(usual, dimensions, 2, true, sieve, panes);
    return sift_as(metric, dimensions, sieve->nearest, false, sieve, panes);
}

OUTLINE Sifting sift_group(Sieve *sieve, const Bounds *bounds, Ints members)
{
    int dimensions = sieve->search.dimensions == 2 ? 2 : 3;
    /* The other lanes repeat a member. */
    int member = __builtin_ctz(lane_bits(members));
    Boxes panes;
    for (int a = 0; a < dimensions; a++) {
        Floats low = choose(members, bounds->low[a], splat(bounds->low[a][member]));
        Floats high = choose(members, bounds->high[a], splat(bounds->high[a][member]));
        panes.half[a] = 0.5f * (high - low);
        panes.middle[a] = (low - (float)sieve->list.origin[a]) + panes.half[a];
    }
    return dimensions == 2 ? sift_in(2, sieve, &panes) : sift_in(3, sieve, &panes);
}

#endif
