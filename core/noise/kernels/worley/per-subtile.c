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

/* What the samples of a flat subtile share of each near point's key. */
typedef struct {
    int y; /* of the subtiles that it is for */
    Rows down[MAX_NEAR];
    float deep[MAX_NEAR];
} FlatTerms;

/* Its samples, in cells from its anchor, are in the culler's search. */
typedef struct {
    int x, y, lane;
    int32_t anchor[TN_AXES];
    float from_list[TN_AXES]; /* the anchor, from the list's origin */
    const FlatTerms *terms;
} Subtile;

INLINE Floats flat_offset(const Subtiles *subtiles, const Subtile *subtile, int a, int y)
{
    return to_floats(cell_at(false, subtiles, a, subtile->x, y) - subtile->anchor[a]) +
           sum_of_shares(false, subtiles->fraction, a, subtile->x, y);
}

INLINE void place_axis_of_subtile(bool rotated, Culler *restrict culler, const Subtile *subtile,
                                  int a)
{
    for (int row = 0; row < SUBTILE_ROWS; row++)
        culler->search.samples[a][row] =
            offset_of(position_at(rotated, &culler->subtiles, a, subtile->x, subtile->y + row),
                      subtile->anchor[a]);
}

OUTLINE void place_samples(Culler *restrict culler, const Subtile *subtile)
{
    const Subtiles *subtiles = &culler->subtiles;
    if (subtiles->flat) {
        for (int a = 0; a < subtiles->dimensions; a++)
            for (int row = 0; row < SUBTILE_ROWS; row++)
                culler->search.samples[a][row] =
                    flat_offset(subtiles, subtile, a, a == TN_Z ? 0 : subtile->y + row);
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

OUTLINE void share_flat_terms(const Culler *culler, const Subtile *subtile,
                              FlatTerms *restrict terms)
{
    const Subtiles *subtiles = &culler->subtiles;
    const TnAxis *axes = culler->search.lattice.axis;
    Rows rows =
        __builtin_convertvector(
            *(const WholeRows *)&subtiles->cell[TN_Y][subtile->y] - subtile->anchor[TN_Y], Rows) +
        *(const Rows *)&subtiles->fraction[TN_Y][subtile->y];
    terms->y = subtile->y;
    for (int i = 0; i < culler->near.count; i++) {
        float y = culler->list.at[TN_Y][culler->near.listed[i]] - subtile->from_list[TN_Y];
        Rows length = (y - rows) * axes[TN_Y].size;
        terms->down[i] = length * length;
    }
    for (int i = 0; subtiles->dimensions == 3 && i < culler->near.count; i++) {
        float z = culler->list.at[TN_Z][culler->near.listed[i]] - subtile->from_list[TN_Z];
        float length = (z - flat_offset(subtiles, subtile, TN_Z, 0)[0]) * axes[TN_Z].size;
        terms->deep[i] = length * length;
    }
}

/* Which loop works out Euclidean keys. `plain` is for no weights, and where the subtile is not
 * flat, square cells. */
typedef struct {
    int dimensions;
    bool flat, plain;
} Form;

INLINE void key_rows(Form form, const Culler *culler, const Subtile *subtile, Floats columns,
                     int near, Floats keys[SUBTILE_ROWS])
{
    const Search *search = &culler->search;
    Point point = listed_point(form.dimensions, &culler->list, culler->near.listed[near]);
    for (int a = 0; a < form.dimensions; a++)
        point.at[a] -= subtile->from_list[a];
    Floats across = (point.at[TN_X] - columns) * (point.at[TN_X] - columns);
    if (form.flat && form.dimensions == 3)
        across += subtile->terms->deep[near];
    for (int row = 0; row < SUBTILE_ROWS; row++) {
        Floats terms[TN_AXES];
        for (int a = 0; !form.flat && a < form.dimensions; a++) {
            Floats apart = point.at[a] - search->samples[a][row];
            terms[a] =
                form.plain ? apart * apart : axis_term(TN_METRIC_EUCLIDEAN, search, a, apart);
        }
        keys[row] = form.flat ? across + ((const float *)&subtile->terms->down[near])[row]
                              : key_of_terms(TN_METRIC_EUCLIDEAN, form.dimensions, terms);
        if (!form.plain)
            keys[row] *= point.factor;
    }
}

/* A tie goes to the lower hash, as in wins_tie(). */
INLINE void draw_ids(Form form, const Culler *culler, const Subtile *subtile, Floats columns,
                     Floats min[SUBTILE_ROWS][2])
{
    Words hashes[SUBTILE_ROWS];
    for (int row = 0; row < SUBTILE_ROWS; row++)
        hashes[row] = ~(Words){0};
    for (int word = 0; word * MASK_BITS < culler->near.count; word++)
        for (uint32_t bits = culler->near.owners.words[word][subtile->lane]; bits;
             bits &= bits - 1) {
            int near = word * MASK_BITS + __builtin_ctz(bits);
            Words hash = listed_point(0, &culler->list, culler->near.listed[near]).hash;
            Floats keys[SUBTILE_ROWS];
            key_rows(form, culler, subtile, columns, near, keys);
            for (int row = 0; row < SUBTILE_ROWS; row++)
                hashes[row] = vmin_words(hashes[row], hash | (Words)(keys[row] != min[row][0]));
        }
    for (int row = 0; row < SUBTILE_ROWS; row++)
        *vector_at(culler->shading.ids, subtile->x, subtile->y + row) = cell_id(hashes[row]);
}

INLINE void draw_distances(TnCombine combine, int nearest, const Culler *culler,
                           const Subtile *subtile, Floats min[SUBTILE_ROWS][2])
{
    const TnCells *cells = &culler->search.cells;
    Floats *out = vector_at(culler->shading.values, subtile->x, subtile->y);
    bool squared = cells->metric == TN_METRIC_SQUARED;
    for (int row = 0; row < SUBTILE_ROWS; row++, out += SUBTILES_ACROSS) {
        Floats f[4] = {0};
        for (int n = 0; n < nearest; n++)
            f[n] = squared ? min[row][n] : vsqrt(min[row][n]);
        *out = combine_distances(combine, cells, f, nearest);
    }
}

/* F1, F2 and ids, with the keys in registers. */
INLINE void rank_subtile(Form form, int nearest, const Culler *culler, const Subtile *subtile)
{
    Floats columns = form.flat ? flat_offset(&culler->subtiles, subtile, TN_X, 0) : splat(0);
    Floats min[SUBTILE_ROWS][2];
    for (int row = 0; row < SUBTILE_ROWS; row++)
        min[row][0] = min[row][1] = splat(INFINITY);
    for (int word = 0; word * MASK_BITS < culler->near.count; word++)
        for (uint32_t bits = culler->near.needed.words[word][subtile->lane]; bits;
             bits &= bits - 1) {
            Floats keys[SUBTILE_ROWS];
            key_rows(form, culler, subtile, columns, word * MASK_BITS + __builtin_ctz(bits), keys);
            for (int row = 0; row < SUBTILE_ROWS; row++)
                keep_smallest(min[row], nearest, keys[row]);
        }
    TnCombine combine = culler->search.cells.combine;
    if (culler->shading.ids)
        draw_ids(form, culler, subtile, columns, min);
    if (culler->shading.shaded == IDS)
        return;
    if (nearest == 1 && combine == TN_COMBINE_F1)
        draw_distances(TN_COMBINE_F1, nearest, culler, subtile, min);
    else if (nearest == 2 && combine == TN_COMBINE_F2_MINUS_F1)
        draw_distances(TN_COMBINE_F2_MINUS_F1, nearest, culler, subtile, min);
    else
        draw_distances(combine, nearest, culler, subtile, min);
}

/* Adds to the search's candidates the points that are in `wanted` and not in `taken`. */
INLINE void take_candidates(Culler *culler, const Subtile *subtile, const Masks *wanted,
                            const Masks *taken)
{
    Search *search = &culler->search;
    for (int word = 0; word * MASK_BITS < culler->near.count; word++) {
        uint32_t bits = wanted->words[word][subtile->lane];
        for (bits &= taken ? ~taken->words[word][subtile->lane] : ~0u; bits; bits &= bits - 1) {
            int listed = culler->near.listed[word * MASK_BITS + __builtin_ctz(bits)];
            Point *point = &search->candidates[search->count++].point;
            *point = listed_point(2, &culler->list, listed);
            for (int a = 0; a < search->dimensions; a++)
                point->at[a] = splat(culler->list.at[a][listed] - subtile->from_list[a]);
        }
    }
}

/* Everything else, as for a run of samples. */
INLINE void shade_subtile_as(TnMetric metric, int dimensions, Culler *culler,
                             const Subtile *subtile)
{
    Search *search = &culler->search;
    const Shading *shading = &culler->shading;
    Owner owners[SUBTILE_ROWS];
    search->count = 0;
    take_candidates(culler, subtile, &culler->near.owners, NULL);
    if (shading->shaded != DISTANCES || shading->ids) {
        find_owners(metric, dimensions, search, owners);
        shade_owners(shading, search, owners, subtile->x, subtile->y);
    }
    take_candidates(culler, subtile, &culler->near.needed, &culler->near.owners);
    if (draws_stones(shading)) {
        Floats borders[SUBTILE_ROWS][4];
        find_borders(metric, dimensions, 4, search, true, owners, borders);
        shade_stones(shading, search, owners, borders, subtile->x, subtile->y);
    } else if (shading->shaded == DISTANCES) {
        Distances distances;
        rank_for_metric(false, search, &distances, 0);
        combine_strip(&search->cells, &distances, 0, SUBTILE_ROWS,
                      vector_at(shading->values, subtile->x, subtile->y));
    }
}

OUTLINE void shade_subtile(Culler *culler, const Subtile *subtile)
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
INLINE void draw_group_as(Form form, int nearest, Culler *culler, int group, Ints members)
{
    const Bounds *bounds = &culler->subtiles.bounds[group];
    Ints anchors[TN_AXES];
    Floats from_list[TN_AXES];
    for (int a = 0; a < form.dimensions; a++) {
        Floats middle = 0.5f * (bounds->low[a] + bounds->high[a]);
        anchors[a] = vfloor(vselect(members, middle + 0.5f, splat(0)));
        from_list[a] = to_floats(anchors[a] - culler->list.origin[a]);
    }
    FlatTerms terms;
    terms.y = -1;
    for (unsigned rest = lane_bits(members); rest; rest &= rest - 1) {
        int lane = __builtin_ctz(rest), number = group * LANES + lane;
        Subtile subtile = {
            .x = subtile_x(number), .y = subtile_y(number), .lane = lane, .terms = &terms};
        for (int a = 0; a < form.dimensions; a++) {
            subtile.anchor[a] = anchors[a][lane];
            subtile.from_list[a] = from_list[a][lane];
        }
        if (!form.flat)
            place_samples(culler, &subtile);
        else if (terms.y != subtile.y)
            share_flat_terms(culler, &subtile, &terms);
        if (nearest > 0)
            rank_subtile(form, nearest, culler, &subtile);
        else
            shade_subtile(culler, &subtile);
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

static void render_cluster(Culler *culler, const Cluster *cluster, SubtileSet *left)
{
    if (!list_points(culler, cluster))
        return;
    for (int group = 0; group < SUBTILE_GROUPS; group++) {
        Ints members = cluster->members.groups[group];
        if (!any(members))
            continue;
        CullResult result;
        while ((result = cull_group(culler, &culler->subtiles.bounds[group], members)) != CULLED)
            if (result == TOO_MANY_POINTS || !list_points(culler, cluster))
                return;
        draw_group(culler, group, members);
        left->groups[group] &= ~members;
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
