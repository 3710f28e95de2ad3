/* Cell noise for the subtiles whose samples stay close together. cull.h finds their points. */
#include "core/noise/kernels/worley/cull.h"

/* In cells. A sample is exact in a float within two cells of a subtile's anchor. */
static const float WIDEST_CELL_SUBTILE = 2.9f;

/* In a cell that is flatter than this, too many wrapped copies of its point are near. */
static const float FLATTEST_CELL = 0.25f;

/* In a stone's own unit. Where borders matter further off, each lane's search finds fewer. */
static const float FURTHEST_BORDER = 1.6f;

typedef float Rows __attribute__((vector_size(4 * SUBTILE_ROWS)));
typedef int32_t WholeRows __attribute__((vector_size(4 * SUBTILE_ROWS)));

/* Subtiles are culled together while they span less than this, in cells. */
static const float TALLEST_STACK = 0.26f;

/* The subtiles that are being drawn, one in each lane. */
typedef struct {
    int number;
    Ints anchor[TN_AXES];      /* the cell that its samples are measured from */
    Floats from_list[TN_AXES]; /* the anchor, from the list's origin */
    /* What the samples of flat subtiles that start at row `y` share of each near point's key. */
    int y;
    Rows down[MAX_NEAR];
    float deep[MAX_NEAR];
} Group;

typedef struct {
    const Group *group;
    int lane;
} Subtile;

INLINE Floats *subtile_in(TnPlane *plane, Subtile subtile, int row)
{
    const int number = subtile.group->number;
    return vector_at(plane, subtile_x(number, subtile.lane), subtile_y(number, subtile.lane)) +
           (ptrdiff_t)row * SUBTILES_ACROSS;
}

INLINE int32_t anchor_of(Subtile subtile, int a)
{
    return subtile.group->anchor[a][subtile.lane];
}

/* In cells from the subtile's anchor. */
INLINE float near_point_at(const Culler *culler, Subtile subtile, int a, int near)
{
    return culler->list.at[a][culler->near.listed[near]] -
           subtile.group->from_list[a][subtile.lane];
}

/* `y` is a row of the block. */
INLINE Floats flat_offset(const Subtiles *subtiles, Subtile subtile, int a, int y)
{
    int x = subtile_x(subtile.group->number, subtile.lane);
    if (a == TN_X)
        return to_floats(*(const Ints *)&subtiles->cell[a][x] - anchor_of(subtile, a)) +
               *(const Floats *)&subtiles->fraction[a][x];
    return splat((float)(subtiles->cell[a][y] - anchor_of(subtile, a)) + subtiles->fraction[a][y]);
}

INLINE void place_axis_of_subtile(bool rotated, Culler *restrict culler, Subtile subtile, int a)
{
    Words fixed[SUBTILE_ROWS];
    place_rows(rotated, &culler->subtiles, a, subtile.group->number, subtile.lane,
               (uint32_t)anchor_of(subtile, a) << FRACTION_BITS, fixed);
    for (int row = 0; row < SUBTILE_ROWS; row++)
        culler->search.samples[a][row] = to_floats((Ints)fixed[row]) * (1 / STEPS_IN_CELL);
}

/* Puts its samples in the culler's search, in cells from its anchor. */
OUTLINE void place_samples(Culler *restrict culler, Subtile subtile)
{
    const Subtiles *subtiles = &culler->subtiles;
    if (subtiles->flat) {
        int y = subtile_y(subtile.group->number, subtile.lane);
        for (int a = 0; a < subtiles->dimensions; a++)
            for (int row = 0; row < SUBTILE_ROWS; row++)
                culler->search.samples[a][row] =
                    flat_offset(subtiles, subtile, a, a == TN_Z ? 0 : y + row);
        return;
    }
    if (subtiles->rotated) {
        place_axis_of_subtile(true, culler, subtile, TN_X);
        place_axis_of_subtile(true, culler, subtile, TN_Y);
    } else {
        place_axis_of_subtile(false, culler, subtile, TN_X);
        place_axis_of_subtile(false, culler, subtile, TN_Y);
    }
    if (subtiles->dimensions == 3)
        place_axis_of_subtile(false, culler, subtile, TN_Z);
}

INLINE void share_flat_terms(int dimensions, const Culler *culler, Group *restrict group, int lane)
{
    const Subtiles *subtiles = &culler->subtiles;
    const TnAxis *axes = culler->search.lattice.axis;
    const Subtile subtile = {group, lane};
    group->y = subtile_y(group->number, lane);
    WholeRows cells =
        *(const WholeRows *)&subtiles->cell[TN_Y][group->y] - anchor_of(subtile, TN_Y);
    Rows rows =
        __builtin_convertvector(cells, Rows) + *(const Rows *)&subtiles->fraction[TN_Y][group->y];
    float depth = dimensions == 3 ? flat_offset(subtiles, subtile, TN_Z, 0)[0] : 0;
    for (int i = 0; i < culler->near.count; i++) {
        Rows length = (near_point_at(culler, subtile, TN_Y, i) - rows) * axes[TN_Y].size;
        group->down[i] = length * length;
        if (dimensions == 2)
            continue;
        float deep = (near_point_at(culler, subtile, TN_Z, i) - depth) * axes[TN_Z].size;
        group->deep[i] = deep * deep;
    }
}

/* Which loop works out Euclidean keys. `plain` is for no weights, and where the subtile is not
 * flat, square cells. */
typedef struct {
    int dimensions;
    bool flat, plain;
} Form;

/* One near point's keys, for `count` rows from `top`. */
INLINE void key_rows(Form form, const Culler *culler, Subtile subtile, Floats columns, int near,
                     int top, int count, Floats *keys)
{
    const Search *search = &culler->search;
    Point point = listed_point(form.dimensions, &culler->list, culler->near.listed[near]);
    for (int a = 0; a < form.dimensions; a++)
        point.at[a] -= subtile.group->from_list[a][subtile.lane];
    Floats across = (point.at[TN_X] - columns) * (point.at[TN_X] - columns);
    if (form.flat && form.dimensions == 3)
        across += subtile.group->deep[near];
    const float *down = (const float *)&subtile.group->down[near] + top;
    UNROLLED for (int row = 0; row < count; row++)
    {
        Floats terms[TN_AXES];
        for (int a = 0; !form.flat && a < form.dimensions; a++) {
            Floats apart = point.at[a] - search->samples[a][top + row];
            terms[a] =
                form.plain ? apart * apart : axis_term(TN_METRIC_EUCLIDEAN, search, a, apart);
        }
        keys[row] = form.flat ? across + down[row]
                              : key_of_terms(TN_METRIC_EUCLIDEAN, form.dimensions, terms);
        if (!form.plain)
            keys[row] *= point.factor;
    }
}

/* A tie goes to the lower hash, as in wins_tie(). */
INLINE void draw_ids(Form form, const Culler *culler, Subtile subtile, Floats columns,
                     Floats min[SUBTILE_ROWS][2])
{
    Words hashes[SUBTILE_ROWS];
    for (int row = 0; row < SUBTILE_ROWS; row++)
        hashes[row] = ~(Words){0};
    for (int word = 0; word * MASK_BITS < culler->near.count; word++)
        for (uint32_t bits = culler->near.owners.words[word][subtile.lane]; bits;
             bits &= bits - 1) {
            int near = word * MASK_BITS + __builtin_ctz(bits);
            Words hash = listed_point(0, &culler->list, culler->near.listed[near]).hash;
            Floats keys[SUBTILE_ROWS];
            key_rows(form, culler, subtile, columns, near, 0, SUBTILE_ROWS, keys);
            for (int row = 0; row < SUBTILE_ROWS; row++)
                hashes[row] = vmin_words(hashes[row], hash | (Words)(keys[row] != min[row][0]));
        }
    Floats *out = subtile_in(culler->shading.ids, subtile, 0);
    for (ptrdiff_t row = 0; row < SUBTILE_ROWS; row++)
        out[row * SUBTILES_ACROSS] = cell_id(hashes[row]);
}

OUTLINE void draw_distances(const Culler *culler, Floats min[SUBTILE_ROWS][2], Floats *out)
{
    const TnCells *cells = &culler->search.cells;
    for (int row = 0; row < SUBTILE_ROWS; row++, out += SUBTILES_ACROSS) {
        Floats f[4] = {0};
        for (int n = 0; n < 2 && n < culler->nearest; n++)
            f[n] = key_distance(TN_METRIC_EUCLIDEAN, cells, min[row][n]);
        *out = combine_distances(cells->combine, cells, f, culler->nearest);
    }
}

/* The least keys of `count` rows from `top`. */
INLINE void rank_rows(Form form, int nearest, const Culler *culler, Subtile subtile, Floats columns,
                      int top, int count, Floats min[][2])
{
    UNROLLED for (int row = 0; row < count; row++) min[row][0] = min[row][1] = splat(INFINITY);
    int word = 0;
    do {
        for (uint32_t bits = culler->near.needed.words[word][subtile.lane]; bits;
             bits &= bits - 1) {
            Floats keys[SUBTILE_ROWS];
            key_rows(form, culler, subtile, columns, word * MASK_BITS + __builtin_ctz(bits), top,
                     count, keys);
            UNROLLED for (int row = 0; row < count; row++)
                keep_smallest_unsigned(min[row], nearest, keys[row]);
        }
    } while (++word * MASK_BITS < culler->near.count);
}

/* F1, F2 and ids. Displaced samples take registers too, so with only 16 of those, half the rows are
 * ranked at a time. `usual` is for F1 or F2 - F1, with their roots. */
INLINE void rank_subtile(Form form, int nearest, bool usual, const Culler *culler, Subtile subtile)
{
    const int count = LANES == 16 || form.flat ? SUBTILE_ROWS : SUBTILE_ROWS / 2;
    const Shading *shading = &culler->shading;
    Floats columns = form.flat ? flat_offset(&culler->subtiles, subtile, TN_X, 0) : splat(0);
    Floats all[SUBTILE_ROWS][2];
    for (int top = 0; top < SUBTILE_ROWS; top += count) {
        Floats min[SUBTILE_ROWS][2];
        rank_rows(form, nearest, culler, subtile, columns, top, count, min);
        if (!usual || shading->ids)
            UNROLLED for (int row = 0; row < count; row++) for (int n = 0; n < nearest; n++)
                all[top + row][n] = min[row][n];
        if (!usual)
            continue;
        Floats *out = subtile_in(shading->values, subtile, top);
        UNROLLED for (ptrdiff_t row = 0; row < count; row++) out[row * SUBTILES_ACROSS] =
            nearest == 1 ? vsqrt(min[row][0]) : vsqrt(min[row][1]) - vsqrt(min[row][0]);
    }
    if (shading->ids)
        draw_ids(form, culler, subtile, columns, all);
    if (!usual && shading->shaded == DISTANCES)
        draw_distances(culler, all, subtile_in(shading->values, subtile, 0));
}

/* Adds to the search's candidates the points that are in `wanted` and not in `taken`. */
INLINE void take_candidates(Culler *culler, Subtile subtile, const Masks *wanted,
                            const Masks *taken)
{
    Search *search = &culler->search;
    for (int word = 0; word * MASK_BITS < culler->near.count; word++) {
        uint32_t bits = wanted->words[word][subtile.lane];
        for (bits &= taken ? ~taken->words[word][subtile.lane] : ~0u; bits; bits &= bits - 1) {
            int listed = culler->near.listed[word * MASK_BITS + __builtin_ctz(bits)];
            Point *point = &search->candidates[search->count++].point;
            *point = listed_point(2, &culler->list, listed);
            for (int a = 0; a < search->dimensions; a++)
                point->at[a] =
                    splat(culler->list.at[a][listed] - subtile.group->from_list[a][subtile.lane]);
        }
    }
}

/* Everything else, as for a run of samples. */
INLINE void shade_subtile_as(TnMetric metric, int dimensions, Culler *culler, Subtile subtile)
{
    Search *search = &culler->search;
    const Shading *shading = &culler->shading;
    const int x = subtile_x(subtile.group->number, subtile.lane),
              y = subtile_y(subtile.group->number, subtile.lane);
    Owner owners[SUBTILE_ROWS];
    search->count = 0;
    take_candidates(culler, subtile, &culler->near.owners, NULL);
    if (shading->shaded != DISTANCES || shading->ids) {
        find_owners(metric, dimensions, search, owners);
        shade_owners(shading, search, owners, x, y);
    }
    take_candidates(culler, subtile, &culler->near.needed, &culler->near.owners);
    if (draws_stones(shading)) {
        Floats borders[SUBTILE_ROWS][4];
        find_borders(metric, dimensions, 4, search, true, owners, borders);
        shade_stones(shading, search, owners, borders, x, y);
    } else if (shading->shaded == DISTANCES) {
        Distances distances;
        rank_for_metric(false, search, &distances, 0);
        combine_strip(&search->cells, &distances, 0, SUBTILE_ROWS,
                      vector_at(shading->values, x, y));
    }
}

OUTLINE void shade_subtile(Culler *culler, Subtile subtile)
{
    TnMetric metric = key_metric(&culler->search.cells);
    culler->search.flat = false;
    culler->search.rows = SUBTILE_ROWS;
    if (metric == TN_METRIC_EUCLIDEAN && culler->search.dimensions == 2)
        shade_subtile_as(TN_METRIC_EUCLIDEAN, 2, culler, subtile);
    else
        shade_subtile_as(metric, culler->search.dimensions == 2 ? 2 : 3, culler, subtile);
}

/* With `nearest` 0 it can draw anything. */
INLINE void draw_group_as(Form form, int nearest, Culler *culler, int number, Ints members)
{
    const Bounds *bounds = &culler->subtiles.bounds[number];
    const TnCells *cells = &culler->search.cells;
    const bool usual = culler->shading.shaded == DISTANCES &&
                       cells->metric == TN_METRIC_EUCLIDEAN &&
                       cells->combine == (nearest == 1 ? TN_COMBINE_F1 : TN_COMBINE_F2_MINUS_F1);
    Group group;
    group.number = number;
    group.y = -1;
    for (int a = 0; a < form.dimensions; a++) {
        Floats middle = 0.5f * (bounds->low[a] + bounds->high[a]);
        group.anchor[a] = vfloor(vselect(members, middle + 0.5f, splat(0)));
        group.from_list[a] = to_floats(group.anchor[a] - culler->list.origin[a]);
    }
    for (unsigned rest = lane_bits(members); rest; rest &= rest - 1) {
        const Subtile subtile = {&group, __builtin_ctz(rest)};
        if (!form.flat)
            place_samples(culler, subtile);
        else if (group.y != subtile_y(number, subtile.lane))
            share_flat_terms(form.dimensions, culler, &group, subtile.lane);
        if (nearest > 0)
            rank_subtile(form, nearest, usual, culler, subtile);
        else
            shade_subtile(culler, subtile);
    }
}

INLINE void rank_group(Form form, Culler *culler, int group, Ints members)
{
    if (culler->nearest == 1)
        draw_group_as(form, 1, culler, group, members);
    else
        draw_group_as(form, 2, culler, group, members);
}

INLINE void rank_group_in(int dimensions, Culler *culler, int group, Ints members)
{
    const Search *search = &culler->search;
    bool plain = search->cells.size_variation == 0;
    if (culler->subtiles.flat && plain)
        rank_group((Form){dimensions, true, true}, culler, group, members);
    else if (culler->subtiles.flat)
        rank_group((Form){dimensions, true, false}, culler, group, members);
    else if (plain && dimensions == 2 && search->lattice.axis[TN_Y].size == 1)
        rank_group((Form){2, false, true}, culler, group, members);
    else
        rank_group((Form){dimensions, false, false}, culler, group, members);
}

OUTLINE void draw_group(Culler *culler, int group, Ints members)
{
    int dimensions = culler->search.dimensions == 2 ? 2 : 3;
    Shaded shaded = culler->shading.shaded;
    if (key_metric(&culler->search.cells) != TN_METRIC_EUCLIDEAN || culler->nearest > 2 ||
        (shaded != DISTANCES && shaded != IDS))
        draw_group_as((Form){.dimensions = dimensions}, 0, culler, group, members);
    else if (dimensions == 2)
        rank_group_in(2, culler, group, members);
    else
        rank_group_in(3, culler, group, members);
}

/* How many groups to cull as one. Where cells are large, a subtile needs much the same points as
 * the one under it. */
static int groups_in_stack(const Subtiles *subtiles)
{
    float span = 0;
    for (int a = 0; a < subtiles->dimensions; a++)
        span = subtiles->row_extent[a] > span ? subtiles->row_extent[a] : span;
    int count = STACKED_GROUPS;
    while (count > 1 && span * (float)(count * SUBTILE_ROWS) > TALLEST_STACK)
        count /= 2;
    return count;
}

/* Returns the lanes that have a member. */
INLINE Ints bound_stack(const Subtiles *subtiles, const Cluster *cluster, int first, int count,
                        Bounds *stack)
{
    Ints held = cluster->members.groups[first];
    *stack = subtiles->bounds[first];
    for (int g = first + 1; g < first + count; g++) {
        const Bounds *bounds = &subtiles->bounds[g];
        Ints members = cluster->members.groups[g];
        for (int a = 0; a < subtiles->dimensions; a++) {
            stack->low[a] = vselect(~held | (members & (bounds->low[a] < stack->low[a])),
                                    bounds->low[a], stack->low[a]);
            stack->high[a] = vselect(~held | (members & (bounds->high[a] > stack->high[a])),
                                     bounds->high[a], stack->high[a]);
        }
        held |= members;
    }
    return held;
}

static void render_cluster(Culler *culler, const Cluster *cluster, SubtileSet *left)
{
    if (!list_points(culler, cluster))
        return;
    const int count = groups_in_stack(&culler->subtiles);
    for (int first = 0; first < SUBTILE_GROUPS; first += count) {
        Bounds stack;
        Ints held = bound_stack(&culler->subtiles, cluster, first, count, &stack);
        if (!any(held))
            continue;
        CullResult result;
        while ((result = cull_group(culler, &stack, held)) != CULLED)
            if (result == TOO_MANY_POINTS || !list_points(culler, cluster))
                return;
        for (int g = first; g < first + count; g++) {
            draw_group(culler, g, cluster->members.groups[g]);
            left->groups[g] &= ~cluster->members.groups[g];
        }
    }
}

/* A first try at the margin, from how far apart points usually are. False if it is too wide. */
static bool choose_margin(Culler *culler)
{
    const TnCells *cells = &culler->search.cells;
    TnMetric metric = key_metric(cells);
    int dimensions = culler->search.dimensions == 2 ? 2 : 3;
    for (int a = 0; a < dimensions; a++)
        if (culler->search.lattice.axis[a].size < FLATTEST_CELL)
            return false;
    float spacing = cells->layout == TN_POINTS_POISSON ? 1.3f / sqrtf(cells->density) : 1;
    Floats length = splat(spacing * (0.6f + 0.25f * (float)culler->nearest));
    Floats key = key_term(metric, cells->power, length);
    if (draws_stones(&culler->shading)) {
        key = stone_bound(metric, dimensions, cells, &culler->shading, key);
        if (any(key_length(metric, cells->power, key) > length + FURTHEST_BORDER))
            return false;
    }
    culler->guess = key[0];
    culler->margin = 1.3f * key_length(metric, cells->power, key / cells->min_factor)[0];
    return true;
}

void TN_WITH_ISA(tn_worley_by_subtiles)(const CellJob *job, SubtileSet *left)
{
    Culler culler;
    culler.shading = job->shading;
    culler.nearest = job->shading.shaded == DISTANCES ? job->cells->nearest : 1;
    if (job->shading.shaded == EDGES || !start_cell_job(&culler.search, job) ||
        !choose_margin(&culler) ||
        !cut_subtiles(&culler.subtiles, &job->places, job->lattice, job->block,
                      WIDEST_CELL_SUBTILE))
        return;
    culler.search.count = MAX_NEAR;
    if (!grow_candidates(&culler.search))
        return;
    for (Cluster cluster; next_cluster(&culler.subtiles, &cluster);)
        render_cluster(&culler, &cluster, left);
}
