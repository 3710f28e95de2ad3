/* Cell noise for the panes whose samples stay close together. sieve.h finds their points. */
#include "core/noise/kernels/worley/cull.h"

/* In cells. A sample keeps its grain in a float within two cells of a pane's anchor. */
static const float WIDEST_CELL_PANE = 2.9f;

/* A cell that is flatter than this has copies of its point crowded on every side. */
static const float FLATTEST_CELL = 0.25f;

/* In a stone's own unit. Where borders matter further off, each lane's search finds fewer. */
static const float FURTHEST_BORDER = 1.6f;

typedef float Rows __attribute__((vector_size(4 * PANE_ROWS)));
typedef int32_t WholeRows __attribute__((vector_size(4 * PANE_ROWS)));

/* What the samples of a flat pane share of each near point's key. */
typedef struct {
    int y; /* of the panes that it is for */
    Rows down[MOST_NEAR];
    float deep[MOST_NEAR];
} FlatTerms;

/* Its samples, in cells from its anchor, are in the sieve's search. */
typedef struct {
    int x, y, lane;
    int32_t anchor[TN_AXES];
    float from_list[TN_AXES]; /* the anchor, from the list's origin */
    const FlatTerms *terms;
} Pane;

INLINE Floats flat_offset(const Panes *panes, const Pane *pane, int a, int y)
{
    return to_floats(cell_at(false, panes, a, pane->x, y) - pane->anchor[a]) +
           sum_of_shares(false, panes->fraction, a, pane->x, y);
}

INLINE void place_axis_of_pane(bool turned, Sieve *restrict sieve, const Pane *pane, int a)
{
    for (int row = 0; row < PANE_ROWS; row++)
        sieve->search.samples[a][row] = offset_of(
            position_at(turned, &sieve->panes, a, pane->x, pane->y + row), pane->anchor[a]);
}

OUTLINE void place_samples(Sieve *restrict sieve, const Pane *pane)
{
    const Panes *panes = &sieve->panes;
    if (panes->flat) {
        for (int a = 0; a < panes->dimensions; a++)
            for (int row = 0; row < PANE_ROWS; row++)
                sieve->search.samples[a][row] =
                    flat_offset(panes, pane, a, a == TN_Z ? 0 : pane->y + row);
        return;
    }
    if (panes->turned) {
        place_axis_of_pane(true, sieve, pane, TN_X);
        place_axis_of_pane(true, sieve, pane, TN_Y);
    } else {
        place_axis_of_pane(false, sieve, pane, TN_X);
        place_axis_of_pane(false, sieve, pane, TN_Y);
    }
    if (panes->dimensions == 3)
        place_axis_of_pane(false, sieve, pane, TN_Z);
}

OUTLINE void share_flat_terms(const Sieve *sieve, const Pane *pane, FlatTerms *restrict terms)
{
    const Panes *panes = &sieve->panes;
    const TnAxis *axes = sieve->search.lattice.axis;
    Rows rows = __builtin_convertvector(
                    *(const WholeRows *)&panes->cell[TN_Y][pane->y] - pane->anchor[TN_Y], Rows) +
                *(const Rows *)&panes->fraction[TN_Y][pane->y];
    terms->y = pane->y;
    for (int i = 0; i < sieve->near.count; i++) {
        float y = sieve->list.at[TN_Y][sieve->near.listed[i]] - pane->from_list[TN_Y];
        Rows length = (y - rows) * axes[TN_Y].size;
        terms->down[i] = length * length;
    }
    for (int i = 0; panes->dimensions == 3 && i < sieve->near.count; i++) {
        float z = sieve->list.at[TN_Z][sieve->near.listed[i]] - pane->from_list[TN_Z];
        float length = (z - flat_offset(panes, pane, TN_Z, 0)[0]) * axes[TN_Z].size;
        terms->deep[i] = length * length;
    }
}

/* Which loop works out Euclidean keys. `plain` promises no weights, and where the pane is not flat,
 * square cells. */
typedef struct {
    int dimensions;
    bool flat, plain;
} Form;

INLINE void key_rows(Form form, const Sieve *sieve, const Pane *pane, Floats columns, int near,
                     Floats keys[PANE_ROWS])
{
    const Search *search = &sieve->search;
    Point point = listed_point(form.dimensions, &sieve->list, sieve->near.listed[near]);
    for (int a = 0; a < form.dimensions; a++)
        point.at[a] -= pane->from_list[a];
    Floats across = (point.at[TN_X] - columns) * (point.at[TN_X] - columns);
    if (form.flat && form.dimensions == 3)
        across += pane->terms->deep[near];
    for (int row = 0; row < PANE_ROWS; row++) {
        Floats terms[TN_AXES];
        for (int a = 0; !form.flat && a < form.dimensions; a++) {
            Floats apart = point.at[a] - search->samples[a][row];
            terms[a] =
                form.plain ? apart * apart : axis_term(TN_METRIC_EUCLIDEAN, search, a, apart);
        }
        keys[row] = form.flat ? across + ((const float *)&pane->terms->down[near])[row]
                              : key_of_terms(TN_METRIC_EUCLIDEAN, form.dimensions, terms);
        if (!form.plain)
            keys[row] *= point.factor;
    }
}

/* A tie goes to the lower hash, as in wins_tie(). */
INLINE void draw_ids(Form form, const Sieve *sieve, const Pane *pane, Floats columns,
                     Floats least[PANE_ROWS][2])
{
    Words hashes[PANE_ROWS];
    for (int row = 0; row < PANE_ROWS; row++)
        hashes[row] = ~(Words){0};
    for (int word = 0; word * MASK_BITS < sieve->near.count; word++)
        for (uint32_t bits = sieve->near.owners.words[word][pane->lane]; bits; bits &= bits - 1) {
            int near = word * MASK_BITS + __builtin_ctz(bits);
            Words hash = listed_point(0, &sieve->list, sieve->near.listed[near]).hash;
            Floats keys[PANE_ROWS];
            key_rows(form, sieve, pane, columns, near, keys);
            for (int row = 0; row < PANE_ROWS; row++)
                hashes[row] = lesser_words(hashes[row], hash | (Words)(keys[row] != least[row][0]));
        }
    for (int row = 0; row < PANE_ROWS; row++)
        *vector_at(sieve->shading.ids, pane->x, pane->y + row) = cell_id(hashes[row]);
}

INLINE void draw_distances(TnCombine combine, int nearest, const Sieve *sieve, const Pane *pane,
                           Floats least[PANE_ROWS][2])
{
    const TnCells *cells = &sieve->search.cells;
    Floats *out = vector_at(sieve->shading.values, pane->x, pane->y);
    bool squared = cells->metric == TN_METRIC_SQUARED;
    for (int row = 0; row < PANE_ROWS; row++, out += PANES_ACROSS) {
        Floats f[4] = {0};
        for (int n = 0; n < nearest; n++)
            f[n] = squared ? least[row][n] : square_root(least[row][n]);
        *out = combine_distances(combine, cells, f, nearest);
    }
}

/* F1, F2 and ids, with the keys in registers. */
INLINE void rank_pane(Form form, int nearest, const Sieve *sieve, const Pane *pane)
{
    Floats columns = form.flat ? flat_offset(&sieve->panes, pane, TN_X, 0) : splat(0);
    Floats least[PANE_ROWS][2];
    for (int row = 0; row < PANE_ROWS; row++)
        least[row][0] = least[row][1] = splat(INFINITY);
    for (int word = 0; word * MASK_BITS < sieve->near.count; word++)
        for (uint32_t bits = sieve->near.needed.words[word][pane->lane]; bits; bits &= bits - 1) {
            Floats keys[PANE_ROWS];
            key_rows(form, sieve, pane, columns, word * MASK_BITS + __builtin_ctz(bits), keys);
            for (int row = 0; row < PANE_ROWS; row++)
                keep_least(least[row], nearest, keys[row]);
        }
    TnCombine combine = sieve->search.cells.combine;
    if (sieve->shading.ids)
        draw_ids(form, sieve, pane, columns, least);
    if (sieve->shading.subject == IDS)
        return;
    if (nearest == 1 && combine == TN_COMBINE_F1)
        draw_distances(TN_COMBINE_F1, nearest, sieve, pane, least);
    else if (nearest == 2 && combine == TN_COMBINE_F2_MINUS_F1)
        draw_distances(TN_COMBINE_F2_MINUS_F1, nearest, sieve, pane, least);
    else
        draw_distances(combine, nearest, sieve, pane, least);
}

/* Adds to the search's candidates the points that are in `wanted` and not in `taken`. */
INLINE void take_candidates(Sieve *sieve, const Pane *pane, const Masks *wanted, const Masks *taken)
{
    Search *search = &sieve->search;
    for (int word = 0; word * MASK_BITS < sieve->near.count; word++) {
        uint32_t bits = wanted->words[word][pane->lane];
        for (bits &= taken ? ~taken->words[word][pane->lane] : ~0u; bits; bits &= bits - 1) {
            int listed = sieve->near.listed[word * MASK_BITS + __builtin_ctz(bits)];
            Point *point = &search->candidates[search->count++].point;
            *point = listed_point(2, &sieve->list, listed);
            for (int a = 0; a < search->dimensions; a++)
                point->at[a] = splat(sieve->list.at[a][listed] - pane->from_list[a]);
        }
    }
}

/* Everything else, as for a run of samples. */
INLINE void shade_pane_as(TnMetric metric, int dimensions, Sieve *sieve, const Pane *pane)
{
    Search *search = &sieve->search;
    const Shading *shading = &sieve->shading;
    Owner owners[PANE_ROWS];
    search->count = 0;
    take_candidates(sieve, pane, &sieve->near.owners, NULL);
    if (shading->subject != DISTANCES || shading->ids) {
        find_owners(metric, dimensions, search, owners);
        shade_owners(shading, search, owners, pane->x, pane->y);
    }
    take_candidates(sieve, pane, &sieve->near.needed, &sieve->near.owners);
    if (draws_stones(shading)) {
        Floats borders[PANE_ROWS][4];
        find_borders(metric, dimensions, 4, search, true, owners, borders);
        shade_stones(shading, search, owners, borders, pane->x, pane->y);
    } else if (shading->subject == DISTANCES) {
        Distances distances;
        rank_for_metric(false, search, &distances, 0);
        combine_strip(&search->cells, &distances, 0, PANE_ROWS,
                      vector_at(shading->values, pane->x, pane->y));
    }
}

OUTLINE void shade_pane(Sieve *sieve, const Pane *pane)
{
    TnMetric metric = key_metric(&sieve->search.cells);
    sieve->search.flat = false;
    sieve->search.rows = PANE_ROWS;
    if (metric == TN_METRIC_EUCLIDEAN && sieve->search.dimensions == 2)
        shade_pane_as(TN_METRIC_EUCLIDEAN, 2, sieve, pane);
    else
        shade_pane_as(metric, sieve->search.dimensions == 2 ? 2 : 3, sieve, pane);
}

/* With `nearest` 0 it can draw anything. */
INLINE void draw_group_as(Form form, int nearest, Sieve *sieve, int group, Ints members)
{
    const Bounds *bounds = &sieve->panes.bounds[group];
    Ints anchors[TN_AXES];
    Floats from_list[TN_AXES];
    for (int a = 0; a < form.dimensions; a++) {
        Floats middle = 0.5f * (bounds->low[a] + bounds->high[a]);
        anchors[a] = round_down(choose(members, middle + 0.5f, splat(0)));
        from_list[a] = to_floats(anchors[a] - sieve->list.origin[a]);
    }
    FlatTerms terms;
    terms.y = -1;
    for (unsigned rest = lane_bits(members); rest; rest &= rest - 1) {
        int lane = __builtin_ctz(rest), number = group * LANES + lane;
        Pane pane = {.x = pane_x(number), .y = pane_y(number), .lane = lane, .terms = &terms};
        for (int a = 0; a < form.dimensions; a++) {
            pane.anchor[a] = anchors[a][lane];
            pane.from_list[a] = from_list[a][lane];
        }
        if (!form.flat)
            place_samples(sieve, &pane);
        else if (terms.y != pane.y)
            share_flat_terms(sieve, &pane, &terms);
        if (nearest > 0)
            rank_pane(form, nearest, sieve, &pane);
        else
            shade_pane(sieve, &pane);
    }
}

INLINE void rank_group(Form form, Sieve *sieve, int group, Ints members)
{
    if (sieve->nearest == 1)
        draw_group_as(form, 1, sieve, group, members);
    else
        draw_group_as(form, 2, sieve, group, members);
}

INLINE void rank_group_in(int dimensions, Sieve *sieve, int group, Ints members)
{
    const Search *search = &sieve->search;
    bool plain = search->cells.size_variation == 0;
    if (sieve->panes.flat && plain)
        rank_group((Form){dimensions, true, true}, sieve, group, members);
    else if (sieve->panes.flat)
        rank_group((Form){dimensions, true, false}, sieve, group, members);
    else if (plain && dimensions == 2 && search->lattice.axis[TN_Y].size == 1)
        rank_group((Form){2, false, true}, sieve, group, members);
    else
        rank_group((Form){dimensions, false, false}, sieve, group, members);
}

OUTLINE void draw_group(Sieve *sieve, int group, Ints members)
{
    int dimensions = sieve->search.dimensions == 2 ? 2 : 3;
    Subject subject = sieve->shading.subject;
    if (key_metric(&sieve->search.cells) != TN_METRIC_EUCLIDEAN || sieve->nearest > 2 ||
        (subject != DISTANCES && subject != IDS))
        draw_group_as((Form){.dimensions = dimensions}, 0, sieve, group, members);
    else if (dimensions == 2)
        rank_group_in(2, sieve, group, members);
    else
        rank_group_in(3, sieve, group, members);
}

static void render_cluster(Sieve *sieve, const Cluster *cluster, PaneSet *left)
{
    if (!list_points(sieve, cluster))
        return;
    for (int group = 0; group < PANE_GROUPS; group++) {
        Ints members = cluster->members.groups[group];
        if (!any(members))
            continue;
        Sifting result;
        while ((result = sift_group(sieve, &sieve->panes.bounds[group], members)) != SIFTED)
            if (result == TOO_MANY_POINTS || !list_points(sieve, cluster))
                return;
        draw_group(sieve, group, members);
        left->groups[group] &= ~members;
    }
}

/* A first try at the margin, from how far apart points usually are. False if it is too wide. */
static bool choose_margin(Sieve *sieve)
{
    const TnCells *cells = &sieve->search.cells;
    TnMetric metric = key_metric(cells);
    int dimensions = sieve->search.dimensions == 2 ? 2 : 3;
    for (int a = 0; a < dimensions; a++)
        if (sieve->search.lattice.axis[a].size < FLATTEST_CELL)
            return false;
    float spacing = cells->layout == TN_POINTS_POISSON ? 1.3f / sqrtf(cells->density) : 1;
    Floats length = splat(spacing * (0.6f + 0.25f * (float)sieve->nearest));
    Floats key = key_term(metric, cells->power, length);
    if (draws_stones(&sieve->shading)) {
        key = stone_bound(metric, dimensions, cells, &sieve->shading, key);
        if (any(key_length(metric, cells->power, key) > length + FURTHEST_BORDER))
            return false;
    }
    sieve->guess = key[0];
    sieve->margin = 1.3f * key_length(metric, cells->power, key / cells->least_factor)[0];
    return true;
}

void TN_WITH_ISA(tn_worley_by_panes)(const CellJob *job, PaneSet *left)
{
    Sieve sieve;
    sieve.shading = job->shading;
    sieve.nearest = job->shading.subject == DISTANCES ? job->cells->nearest : 1;
    if (job->shading.subject == EDGES || !start_cell_job(&sieve.search, job) ||
        !choose_margin(&sieve) ||
        !cut_panes(&sieve.panes, &job->places, job->lattice, job->block, WIDEST_CELL_PANE))
        return;
    sieve.search.count = MOST_NEAR;
    if (!grow_candidates(&sieve.search))
        return;
    for (Cluster cluster; next_cluster(&sieve.panes, &cluster);)
        render_cluster(&sieve, &cluster, left);
}
