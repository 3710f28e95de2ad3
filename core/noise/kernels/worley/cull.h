/* Finds the few feature points that can matter to each subtile of a cluster.
 *
 * The points under the cluster are listed once. For a group of subtiles, those that are near it are
 * picked from the list, and then weighed against all its subtiles at once, a subtile in each lane.
 * If a point beyond the list could matter, the list is made wider. That is why distances are exact.
 */
#ifndef TN_WORLEY_CULL_H
#define TN_WORLEY_CULL_H

#include "core/noise/kernels/clusters.h"
#include "core/noise/kernels/worley/shading.h"

enum { MAX_LISTED = 2048, MAX_CELLS_ALONG = 96, MAX_NEAR = 256, MASK_BITS = 32 };

/* Such a list is measured whole sooner than the rows that matter are found. */
enum { SHORT_LIST = 8 * LANES };

/* In cells from `origin`, which is in cells from the subtiles' base. */
typedef struct {
    _Alignas(TN_ALIGNMENT) float at[TN_AXES][MAX_LISTED + 2 * LANES];
    float factor[MAX_LISTED + 2 * LANES], hash[MAX_LISTED + 2 * LANES]; /* the hash's bits */
    float min[MAX_LISTED + 2 * LANES];                                  /* for a group */
    int count;
    int origin[TN_AXES], cells[TN_AXES];
    int row_start[MAX_CELLS_ALONG + 2]; /* the points are in the order of their rows of cells */
    int measured[2];                    /* the first point that has a `min`, and the end of them */
} PointList;

/* For each subtile of a group, a bit for each point near the group. */
typedef struct {
    Words words[MAX_NEAR / MASK_BITS];
} Masks;

typedef struct {
    int count;
    int listed[MAX_NEAR]; /* where each is in the list */
    Floats min[MAX_NEAR]; /* its least key over each subtile, or its least excess over the nearest
                             points */
    Masks needed, owners; /* those that can matter, and those of them that can be the nearest */
} Survivors;

typedef struct {
    Search search;
    Shading shading;
    Subtiles subtiles;
    PointList list;
    Survivors near;
    int nearest;  /* how many points each sample needs, if it needs no borders */
    float margin; /* the list holds every point that is this close to the cluster */
    float guess;  /* the last group's bound */
} Culler;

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
INLINE bool list_cells(int dimensions, const TnCells *cells, Culler *culler,
                       const Column *const columns[TN_AXES], const int step[TN_AXES])
{
    const TnLattice *lattice = &culler->search.lattice;
    PointList *list = &culler->list;
    int left = list->cells[TN_X] - step[TN_X];
    bool poisson = cells->layout == TN_POINTS_POISSON;
    Words cell_hash = hash_columns(dimensions, lattice, columns, 0, 0, 0);
    for (int index = 0; list->count < MAX_LISTED; index++) {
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
INLINE void hash_listed_columns(Culler *culler, int a)
{
    uint32_t first = culler->subtiles.base[a] + (uint32_t)culler->list.origin[a];
    for (int i = -1; i <= culler->list.cells[a]; i += LANES) {
        Column columns = {0};
        start_column(&columns, &culler->search.lattice, a, (Words)(lane_numbers() + i) + first);
        for (int lane = 0; lane < LANES && i + lane <= culler->list.cells[a]; lane++)
            culler->search.columns[a][i + lane] = column_in_lane(&columns, lane);
    }
}

INLINE bool list_points_as(int dimensions, bool grid, Culler *culler)
{
    const TnCells cells = cells_as(grid, &culler->search);
    PointList *list = &culler->list;
    for (int a = TN_Y; a < dimensions; a++)
        hash_listed_columns(culler, a);
    Column across[MAX_CELLS_ALONG / LANES + 1][3];
    for (int x = 0; x < list->cells[TN_X]; x += LANES)
        start_three_columns(&across[x / LANES][1], &culler->search.lattice, TN_X,
                            (Words)(lane_numbers() + list->origin[TN_X] + x) +
                                culler->subtiles.base[TN_X]);
    list->count = list->row_start[0] = 0;
    for (int y = 0; y < list->cells[TN_Y]; y++) {
        for (int x = 0; x < list->cells[TN_X]; x += LANES)
            for (int z = 0; z < (dimensions == 3 ? list->cells[TN_Z] : 1); z++) {
                const Column *const columns[TN_AXES] = {&across[x / LANES][1],
                                                        &culler->search.columns[TN_Y][y],
                                                        &culler->search.columns[TN_Z][z]};
                if (!list_cells(dimensions, &cells, culler, columns, (int[]){x, y, z}))
                    return false;
            }
        list->row_start[y + 1] = list->count;
    }
    return true;
}

/* False if they are too many. */
OUTLINE bool list_points(Culler *culler, const Cluster *cluster)
{
    const Search *search = &culler->search;
    PointList *list = &culler->list;
    int dimensions = search->dimensions == 2 ? 2 : 3, cells = 1;
    for (int a = 0; a < dimensions; a++) {
        float reach = culler->margin / search->lattice.axis[a].size + search->cells.spread[a];
        if (!(cluster->high[a] - cluster->low[a] + 2 * reach < MAX_CELLS_ALONG))
            return false;
        list->origin[a] = (int)floorf(cluster->low[a] - reach + 0.5f);
        list->cells[a] = (int)floorf(cluster->high[a] + reach + 0.5f) - list->origin[a];
        cells *= list->cells[a];
    }
    bool grid = search->cells.layout == TN_POINTS_GRID && search->cells.size_variation == 0;
    if ((float)cells * search->cells.density > MAX_LISTED ||
        !(dimensions == 2
              ? grid ? list_points_as(2, true, culler) : list_points_as(2, false, culler)
          : grid ? list_points_as(3, true, culler)
                 : list_points_as(3, false, culler)))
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
    Floats min[TN_AXES], max[TN_AXES];
    for (int a = 0; a < dimensions; a++) {
        Floats apart = vabs(point->at[a] - boxes->middle[a]);
        min[a] = axis_term(metric, search, a, vmax(apart - boxes->half[a], splat(0)));
        max[a] = axis_term(metric, search, a, apart + boxes->half[a]);
    }
    keys[0] = key_of_terms(metric, dimensions, min) * point->factor;
    keys[1] = key_of_terms(metric, dimensions, max) * point->factor;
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

/* Where the row of cells that holds `y` starts in the list, or the row `after` it. */
INLINE int start_of_row(const PointList *list, float y, int after)
{
    float row = y + (float)after, rows = (float)list->cells[TN_Y];
    return list->row_start[(int)(row > rows ? rows : row > 0 ? row : 0)];
}

/* Finds the least key over the group, for those points whose key can be `max` or less. */
INLINE void measure_list(TnMetric metric, int dimensions, Culler *restrict culler,
                         const Boxes *subtiles, float max)
{
    PointList *list = &culler->list;
    const TnCells *cells = &culler->search.cells;
    Boxes group;
    for (int a = 0; a < dimensions; a++) {
        float low = min_lane(subtiles->middle[a] - subtiles->half[a]);
        float high = -min_lane(-subtiles->middle[a] - subtiles->half[a]);
        group.middle[a] = splat((low + high) / 2);
        group.half[a] = splat((high - low) / 2 + BOUNDS_ERROR);
    }
    int first = 0, end = list->count;
    if (end > SHORT_LIST) {
        float length = key_length(metric, cells->power, splat(1.01f * max / cells->min_factor))[0];
        float reach = length / culler->search.lattice.axis[TN_Y].size + group.half[TN_Y][0] +
                      cells->spread[TN_Y] - 0.5f + BOUNDS_ERROR;
        first = start_of_row(list, group.middle[TN_Y][0] - reach, 0) / LANES * LANES;
        end = start_of_row(list, group.middle[TN_Y][0] + reach, 1);
    }
    for (int i = first; i < end; i += LANES) {
        Point points = {.factor = *(const Floats *)&list->factor[i]};
        for (int a = 0; a < dimensions; a++)
            points.at[a] = *(const Floats *)&list->at[a][i];
        Floats keys[2];
        bound_keys(metric, dimensions, &culler->search, &group, &points, keys);
        *(Floats *)&list->min[i] = keys[0];
    }
    store_unaligned(&list->min[end], splat(INFINITY));
    list->measured[0] = first;
    list->measured[1] = end;
}

/* Takes in the points whose least key over the group is in a range. False if they are too many. */
INLINE bool pick_points(Culler *restrict culler, float over, float max)
{
    const PointList *list = &culler->list;
    Survivors *near = &culler->near;
    int picked = near->count;
    for (int first = list->measured[0], end = list->measured[1]; first < end; first += 64) {
        uint64_t bits = 0;
        for (int i = 0; i < 64 && first + i < end; i += LANES) {
            Floats min = *(const Floats *)&list->min[first + i];
            bits |= (uint64_t)lane_bits((min > over) & (min <= max)) << i;
        }
        if (picked + __builtin_popcountll(bits) > MAX_NEAR)
            return false;
        for (; bits; bits &= bits - 1)
            near->listed[picked++] = first + __builtin_ctzll(bits);
    }
    near->count = picked;
    return true;
}

INLINE void weigh_points(TnMetric metric, int dimensions, int nearest, Culler *restrict culler,
                         const Boxes *subtiles, int first, Floats worst[4])
{
    for (int i = first, count = culler->near.count; i < count; i++) {
        Point point = listed_point(dimensions, &culler->list, culler->near.listed[i]);
        Floats keys[2];
        bound_keys(metric, dimensions, &culler->search, subtiles, &point, keys);
        culler->near.min[i] = keys[0];
        keep_smallest(worst, nearest, keys[1]);
    }
}

/* A point as seen from the middle of each subtile, in the octave's unit. */
typedef struct {
    Floats offset[TN_AXES], key;
} PointOffset;

INLINE PointOffset offset_of_point(int dimensions, const Culler *culler, const Boxes *subtiles,
                                   int near)
{
    PointOffset seen = {0};
    for (int a = 0; a < dimensions; a++) {
        seen.offset[a] = culler->list.at[a][culler->near.listed[near]] - subtiles->middle[a];
        if (a != TN_X)
            seen.offset[a] *= culler->search.lattice.axis[a].size;
        Floats square = seen.offset[a] * seen.offset[a];
        seen.key = a == TN_X ? square : seen.key + square;
    }
    return seen;
}

/* Keeps the `nearest` points that are nearest to each subtile's middle. Returns their greatest key
 * anywhere in the subtile. */
INLINE Floats find_nearest_to_middles(int dimensions, int nearest, const Culler *culler,
                                      const Boxes *subtiles, int first, PointOffset leaders[2])
{
    for (int i = first; i < culler->near.count; i++) {
        PointOffset seen = offset_of_point(dimensions, culler, subtiles, i);
        for (int n = nearest - 1; n >= 0; n--) {
            Ints leads = seen.key < leaders[n].key, displaces = seen.key < leaders[0].key;
            for (int a = 0; a < dimensions; a++) {
                Floats offset =
                    n ? vselect(displaces, leaders[0].offset[a], seen.offset[a]) : seen.offset[a];
                leaders[n].offset[a] = vselect(leads, offset, leaders[n].offset[a]);
            }
            leaders[n].key = vmin(leaders[n].key, n ? vmax(seen.key, leaders[0].key) : seen.key);
        }
    }
    Floats bound = {0};
    for (int n = 0; n < nearest; n++) {
        Floats max = {0};
        for (int a = 0; a < dimensions; a++) {
            Floats length = vabs(leaders[n].offset[a]) +
                            subtiles->half[a] * culler->search.lattice.axis[a].size;
            max += length * length;
        }
        bound = vmax(bound, vmax(max, leaders[n].key));
    }
    return bound;
}

/* The difference of two plain Euclidean keys is linear, so its least over a subtile is exact. That
 * tells far better than two bounds whether a point can be nearer than the nearest to the middle. */
INLINE void compare_with_nearest(int dimensions, int nearest, Culler *restrict culler,
                                 const Boxes *subtiles, const PointOffset leaders[2])
{
    Floats sides[TN_AXES];
    for (int a = 0; a < dimensions; a++)
        sides[a] = subtiles->half[a] * (2 * culler->search.lattice.axis[a].size);
    for (int i = 0, count = culler->near.count; i < count; i++) {
        PointOffset seen = offset_of_point(dimensions, culler, subtiles, i);
        Floats min = {0};
        for (int n = 0; n < nearest; n++) {
            Floats behind = seen.key - leaders[n].key;
            for (int a = 0; a < dimensions; a++)
                behind -= vabs(seen.offset[a] - leaders[n].offset[a]) * sides[a];
            min = n == 0 ? behind : vmin(min, behind);
        }
        culler->near.min[i] = min;
    }
}

/* Drops the points that no subtile needs. */
INLINE void mask_points(Survivors *restrict near, Floats bound, Floats owner_bound)
{
    int kept = 0;
    for (int i = 0, count = near->count; i < count; i++) {
        Floats min = near->min[i];
        near->min[kept] = min;
        near->listed[kept] = near->listed[i];
        kept += any_at_most(min, bound);
    }
    near->count = kept;
    for (int first = 0; first < kept; first += MASK_BITS) {
        Words needed = {0}, owners = {0}, bit = splat_word(1);
        for (int i = first; i < kept && i < first + MASK_BITS; i++, bit += bit) {
            needed |= (Words)(near->min[i] <= bound) & bit;
            owners |= (Words)(near->min[i] <= owner_bound) & bit;
        }
        near->needed.words[first / MASK_BITS] = needed;
        near->owners.words[first / MASK_BITS] = owners;
    }
}

/* The least key that a point beyond the list can have, before its weight. */
INLINE Floats key_beyond_list(TnMetric metric, int dimensions, const Culler *culler,
                              const Boxes *subtiles)
{
    Floats min = splat(INFINITY);
    for (int a = 0; a < dimensions; a++) {
        float half = 0.5f * (float)culler->list.cells[a];
        Floats apart = (half + 0.5f - culler->search.cells.spread[a]) -
                       (vabs(subtiles->middle[a] - half) + subtiles->half[a]);
        min = vmin(min, axis_term(metric, &culler->search, a, vmax(apart, splat(0))));
    }
    return min;
}

typedef enum { CULLED, LIST_TOO_NARROW, TOO_MANY_POINTS } CullResult;

/* `plain` is for F1 or F2 of Euclidean distances with no weights. */
INLINE CullResult cull_as(TnMetric metric, int dimensions, int nearest, bool plain, Culler *culler,
                          const Boxes *subtiles)
{
    const TnCells *cells = &culler->search.cells;
    culler->near.count = 0;
    Floats worst[4] = {splat(INFINITY), splat(INFINITY), splat(INFINITY), splat(INFINITY)}, bound;
    PointOffset leaders[2] = {{.key = splat(INFINITY)}, {.key = splat(INFINITY)}};
    /* More points only lower the bound. This seldom goes round more than twice. */
    for (float reached = -1, measured = -1, max = culler->guess;;) {
        if (max > measured) {
            measured = 1.5f * max;
            measure_list(metric, dimensions, culler, subtiles, measured);
        }
        int first = culler->near.count;
        if (!pick_points(culler, reached, max))
            return TOO_MANY_POINTS;
        if (plain)
            worst[nearest - 1] =
                find_nearest_to_middles(dimensions, nearest, culler, subtiles, first, leaders);
        else
            weigh_points(metric, dimensions, nearest, culler, subtiles, first, worst);
        bound = worst[nearest - 1] * BOUND_SLACK;
        if (!plain && draws_stones(&culler->shading))
            bound = BOUND_SLACK * stone_bound(metric, dimensions, cells, &culler->shading, bound);
        culler->guess = -min_lane(-vmin(bound, splat(3 * max + 0.1f)));
        if (culler->guess <= max || culler->near.count == culler->list.count)
            break;
        reached = max;
        max = culler->guess;
    }
    Floats gap_bound = bound * (BOUND_SLACK / cells->min_factor);
    if (any_at_most(key_beyond_list(metric, dimensions, culler, subtiles), gap_bound)) {
        float needed = -min_lane(-key_length(metric, cells->power, vmin(gap_bound, splat(1e9f))));
        culler->margin = fminf(fmaxf(1.05f * needed, 1.2f * culler->margin), 2 * culler->margin);
        return LIST_TOO_NARROW;
    }
    Floats owner_bound = worst[0] * BOUND_SLACK;
    if (plain) {
        compare_with_nearest(dimensions, nearest, culler, subtiles, leaders);
        bound = owner_bound = (1 + bound) * (BOUND_SLACK - 1);
    }
    mask_points(&culler->near, bound, owner_bound);
    return CULLED;
}

INLINE CullResult cull_in(int dimensions, Culler *culler, const Boxes *subtiles)
{
    const TnMetric usual = TN_METRIC_EUCLIDEAN, metric = key_metric(&culler->search.cells);
    bool plain = culler->search.cells.size_variation == 0 && !draws_stones(&culler->shading);
    if (metric == usual && culler->nearest == 1)
        return plain ? cull_as(usual, dimensions, 1, true, culler, subtiles)
                     : cull_as(usual, dimensions, 1, false, culler, subtiles);
    if (metric == usual && culler->nearest == 2 && plain)
        return cull_as(usual, dimensions, 2, true, culler, subtiles);
    return cull_as(metric, dimensions, culler->nearest, false, culler, subtiles);
}

OUTLINE CullResult cull_group(Culler *culler, const Bounds *bounds, Ints members)
{
    int dimensions = culler->search.dimensions == 2 ? 2 : 3;
    /* The other lanes repeat a member. */
    int member = __builtin_ctz(lane_bits(members));
    Boxes subtiles;
    for (int a = 0; a < dimensions; a++) {
        Floats low = vselect(members, bounds->low[a], splat(bounds->low[a][member]));
        Floats high = vselect(members, bounds->high[a], splat(bounds->high[a][member]));
        subtiles.half[a] = 0.5f * (high - low);
        subtiles.middle[a] = (low - (float)culler->list.origin[a]) + subtiles.half[a];
    }
    return dimensions == 2 ? cull_in(2, culler, &subtiles) : cull_in(3, culler, &subtiles);
}

#endif
