/* Finds the few feature points that can matter to a run of samples.
 *
 * A run is some rows of one vector of columns. Each lane bounds its own samples with a box, and
 * looks at the cells around its own anchor cell, so the same code serves huge cells, cells smaller
 * than a pixel, and warped space. The searched range of cells grows one side at a time, until no
 * point beyond it could be near enough. That is why distances are exact. */
#ifndef TN_WORLEY_SEARCH_H
#define TN_WORLEY_SEARCH_H

#include "core/noise/kernels/feature-points.h"
#include "core/noise/kernels/positions.h"
#include "core/noise/kernels/worley/metrics.h"

#include <float.h>

/* In cells from the anchor. Points are exact in a float up to here, and even the sparsest
 * layout, in a tile one cell high, leaves such a gap less than once in 10^6 cells. */
enum { FURTHEST = 120, COLUMNS = 2 * FURTHEST + 3 };

/* Minkowski's powers are approximate, so its bounds need a little slack. */
static const float BOUND_SLACK = 1.0001f;

typedef struct {
    Point point;
    Floats min;    /* its least key over the run */
    Floats across; /* in a flat strip, the part of its key that all rows share */
    /* Its bisector with a sample's own point: how far that is from the point, and which way. */
    Floats middle, normal[TN_AXES];
} Candidate;

typedef struct {
    TnCells cells;
    TnLattice lattice;
    TnScratch *scratch;
    int dimensions;
    bool flat;
    float copy_reach[TN_AXES]; /* in cells from a sample: no copy beyond it is among the nearest */

    /* The run. Samples are in cells from the anchor's corner; a flat run has x and z in row 0. */
    int rows;
    Floats samples[TN_AXES][TN_PLANE_ROWS];
    Floats low[TN_AXES], high[TN_AXES];

    /* Hashed columns, indexed from the anchor. They last until it moves along that axis. */
    Column *columns[TN_AXES];
    int hashed[TN_AXES][2];

    Candidate *candidates;
    int count, capacity;
} Search;

/* A point's nearest few wrapped copies along an axis are within half as many periods. */
INLINE float copy_reach(const TnLattice *lattice, int a, int copies)
{
    int32_t period = a != TN_Z && lattice->rotation.rotated ? 0 : lattice->axis[a].period;
    float reach = 0.5f * (float)copies * (float)period;
    return period > 0 && reach < FURTHEST - 3 ? reach : FURTHEST - 3;
}

OUTLINE bool grow_candidates(Search *search)
{
    TnBuffer *buffer = &search->scratch->candidates;
    size_t wanted = 2 * ((size_t)search->count + TN_MAX_POINTS_IN_CELL) * sizeof(Candidate);
    if (!tn_scratch_reserve(search->scratch, buffer, wanted))
        return false;
    search->candidates = buffer->data;
    search->capacity = (int)(buffer->size / sizeof(Candidate));
    return true;
}

/* `copies` is how many wrapped copies of one point can matter along an axis. */
OUTLINE bool start_search(Search *search, const TnCells *cells, const TnLattice *lattice,
                          const TnBlock *block, int copies, TnScratch *scratch)
{
    search->dimensions = block->dimensions;
    search->flat = is_flat(lattice, block);
    search->cells = *cells;
    search->lattice = *lattice;
    search->scratch = scratch;
    search->count = 0;
    if (!tn_scratch_reserve(scratch, &scratch->columns, sizeof(Column) * TN_AXES * COLUMNS))
        return false;
    for (int a = 0; a < TN_AXES; a++) {
        search->columns[a] = (Column *)scratch->columns.data + (a * COLUMNS + COLUMNS / 2);
        search->copy_reach[a] = copy_reach(lattice, a, copies);
    }
    return grow_candidates(search);
}

/* `grid` is for the plain grid with no weights, whose loops then have no branches at all. */
INLINE TnCells cells_as(bool grid, const Search *search)
{
    TnCells cells = search->cells;
    if (grid) {
        cells.size_variation = 0;
        cells.layout = TN_POINTS_GRID;
    }
    return cells;
}

INLINE void set_anchor(Search *search, int a, Words cell)
{
    start_three_columns(search->columns[a], &search->lattice, a, cell);
    search->hashed[a][0] = -1;
    search->hashed[a][1] = 1;
}

/* Hashes one column further on a side, if `step` needs it. */
INLINE void hash_up_to(Search *search, int a, int side, int step)
{
    if (side ? step <= search->hashed[a][1] : step >= search->hashed[a][0])
        return;
    extend_column(&search->columns[a][search->hashed[a][side]], &search->lattice, a, 2 * side - 1);
    search->hashed[a][side] = step;
}

INLINE Floats axis_term(TnMetric metric, const Search *search, int a, Floats cells_apart)
{
    Floats length = a == TN_X ? cells_apart : cells_apart * search->lattice.axis[a].size;
    return key_term(metric, search->cells.power, length);
}

/* For points at least this many cells away. It is infinite where they are all spare copies, which
 * keeps the search short in a tile that is a sliver of a cell high. */
INLINE Floats gap_term(TnMetric metric, const Search *search, int a, Floats apart)
{
    return vselect(apart > search->copy_reach[a], splat(INFINITY),
                   axis_term(metric, search, a, vmax(apart, splat(0))));
}

/* The least term for any point in this column, or in those beyond it. */
INLINE Floats column_gap(TnMetric metric, const Search *search, int a, int side, int step)
{
    float center = (float)step + 0.5f, spread = search->cells.spread[a];
    Floats apart = side ? (center - spread) - search->high[a] : search->low[a] - (center + spread);
    return gap_term(metric, search, a, apart);
}

/* What a search has learned so far. */
typedef struct {
    int nearest;      /* how many points each sample needs; 0 for all within the bound */
    Floats worst[4];  /* the least of the points' greatest keys */
    Floats bound;     /* a point whose least key is over this cannot matter */
    Floats gap_bound; /* the same for a cell, whose point may have any weight */
} Limits;

/* The cells that a search has reached, as the first and last step along each axis. */
typedef struct {
    int range[TN_AXES][2];
    int slab[TN_AXES][2]; /* those of them that are still to be looked at */
    unsigned open_sides;
    int turn; /* the side that grew last */
} Frontier;

INLINE void set_bound(Limits *limits, const Search *search, Floats bound)
{
    limits->bound = bound * BOUND_SLACK;
    limits->gap_bound = limits->bound * (1 / search->cells.min_factor);
}

INLINE void consider_point(TnMetric metric, int dimensions, bool flat, Search *search,
                           Limits *limits, Point point)
{
    Floats min[TN_AXES], max[TN_AXES];
    for (int a = 0; a < dimensions; a++) {
        Floats to_low = point.at[a] - search->low[a];
        if (flat && a != TN_Y) {
            min[a] = max[a] = axis_term(metric, search, a, to_low);
            continue;
        }
        Floats to_high = point.at[a] - search->high[a];
        min[a] = axis_term(metric, search, a, vmax(vmax(to_high, -to_low), splat(0)));
        max[a] = axis_term(metric, search, a, vmax(to_low, -to_high));
    }
    /* It is written in any case and counted only if it matters, which spares a branch. */
    Candidate *candidate = &search->candidates[search->count];
    Floats min_key = key_of_terms(metric, dimensions, min) * point.factor;
    for (int a = 0; a < dimensions; a++)
        candidate->point.at[a] = point.at[a];
    candidate->point.factor = point.factor;
    candidate->point.hash = point.hash;
    candidate->min = min_key;
    if (flat)
        candidate->across = dimensions == 3 ? key_join(metric, min[TN_X], min[TN_Z]) : min[TN_X];
    search->count += any_at_most(min_key, limits->bound);

    if (limits->nearest == 0)
        return;
    Floats max_key = key_of_terms(metric, dimensions, max) * point.factor;
    if (limits->nearest == 1) {
        keep_smallest(limits->worst, 1, max_key);
        set_bound(limits, search, limits->worst[0]);
    } else if (limits->nearest == 2) {
        keep_smallest(limits->worst, 2, max_key);
        set_bound(limits, search, limits->worst[1]);
    } else {
        keep_smallest(limits->worst, 4, max_key);
        set_bound(limits, search, limits->nearest == 3 ? limits->worst[2] : limits->worst[3]);
    }
}

INLINE void consider_cell(TnMetric metric, int dimensions, bool flat, Search *search,
                          Limits *limits, const int step[TN_AXES])
{
    const Column *columns[TN_AXES];
    Floats gaps[TN_AXES];
    for (int a = 0; a < dimensions; a++) {
        columns[a] = &search->columns[a][step[a]];
        gaps[a] = columns[a]->gap;
    }
    if (!any_at_most(key_of_terms(metric, dimensions, gaps), limits->gap_bound))
        return;
    if (search->count + TN_MAX_POINTS_IN_CELL > search->capacity && !grow_candidates(search))
        return;
    const TnCells *cells = &search->cells;
    Words cell_hash = hash_columns(dimensions, &search->lattice, columns, 0, 0, 0);
    bool poisson = cells->layout == TN_POINTS_POISSON;
    for (int index = 0; !poisson || any(poisson_holds(cells, cell_hash, index)); index++) {
        Point point =
            make_point(dimensions, cells, &search->lattice, columns, step, cell_hash, index);
        consider_point(metric, dimensions, flat, search, limits, point);
        if (!poisson)
            return;
    }
}

/* Takes in the next column on a side that needs one, and makes its cells the slab. False once no
 * side does. The sides take turns, which keeps the range compact and the bound falling fast. */
INLINE bool next_slab(TnMetric metric, Search *search, const Limits *limits, Frontier *frontier)
{
    while (frontier->open_sides) {
        int turn = frontier->turn + 1 == 2 * search->dimensions ? 0 : frontier->turn + 1;
        frontier->turn = turn;
        if (!(frontier->open_sides >> turn & 1))
            continue;
        int a = turn / 2, side = turn % 2, outward = 2 * side - 1;
        int step = frontier->range[a][side] + outward;
        Floats gap = column_gap(metric, search, a, side, step);
        if (!any_at_most(gap, vmin(limits->gap_bound, splat(FLT_MAX)))) {
            frontier->open_sides &= ~(1u << turn);
            continue;
        }
        hash_up_to(search, a, side, step);
        if (search->cells.layout == TN_POINTS_RELAXED)
            hash_up_to(search, a, side, step + outward);
        search->columns[a][step].gap = gap;
        frontier->range[a][side] = step;
        for (int b = 0; b < TN_AXES; b++)
            for (int end = 0; end < 2; end++)
                frontier->slab[b][end] = frontier->range[b][end];
        frontier->slab[a][!side] = step;
        return true;
    }
    return false;
}

/* Starts past the 3 by 3 (by 3) cells around the anchor. */
INLINE void skip_neighbors(TnMetric metric, int dimensions, Search *search, Frontier *frontier)
{
    for (int a = 0; a < dimensions; a++) {
        for (int side = 0; side < 2; side++) {
            int step = frontier->range[a][side] = 2 * side - 1;
            search->columns[a][step].gap = column_gap(metric, search, a, side, step);
            if (search->cells.layout == TN_POINTS_RELAXED)
                hash_up_to(search, a, side, 2 * step);
        }
        frontier->slab[a][1] = -1;
    }
}

/* Which points a search is for. */
typedef struct {
    Floats bound;   /* those whose key can be this or less */
    int nearest;    /* and that are among this many nearest to some sample, unless it is 0 */
    bool outsiders; /* and, if this is set, that are beyond the cells next to the anchor */
} Wanted;

INLINE void gather_as(TnMetric metric, int dimensions, bool flat, Search *search,
                      const Wanted *wanted)
{
    Floats bound = wanted->bound;
    Limits limits = {.nearest = wanted->nearest, .worst = {bound, bound, bound, bound}};
    set_bound(&limits, search, bound);
    search->count = 0;
    Frontier frontier = {.open_sides = (1u << 2 * dimensions) - 1, .turn = -1};
    for (int a = 0; a < dimensions; a++)
        search->columns[a]->gap = splat(0);
    if (wanted->outsiders)
        skip_neighbors(metric, dimensions, search, &frontier);
    do {
        for (int z = frontier.slab[TN_Z][0]; z <= frontier.slab[TN_Z][1]; z++)
            for (int y = frontier.slab[TN_Y][0]; y <= frontier.slab[TN_Y][1]; y++)
                for (int x = frontier.slab[TN_X][0]; x <= frontier.slab[TN_X][1]; x++)
                    consider_cell(metric, dimensions, flat, search, &limits, (int[]){x, y, z});
    } while (next_slab(metric, search, &limits, &frontier));

    /* Drops the points that were accepted before the bound had fallen this far. */
    int kept = 0;
    for (int i = 0; i < search->count; i++) {
        const Candidate *candidate = &search->candidates[i];
        bool matters = any_at_most(candidate->min, limits.bound);
        Candidate *slot = &search->candidates[kept];
        slot->point = candidate->point;
        slot->across = candidate->across;
        kept += matters;
    }
    search->count = kept;
}

/* Leaves them in search->candidates. The usual metric gets loops of its own. The others branch, and
 * every branch is predicted. */
OUTLINE void gather(Search *search, const Wanted *wanted)
{
    TnMetric metric = key_metric(&search->cells);
    if (metric != TN_METRIC_EUCLIDEAN && search->dimensions == 2)
        gather_as(metric, 2, search->flat, search, wanted);
    else if (metric != TN_METRIC_EUCLIDEAN)
        gather_as(metric, 3, search->flat, search, wanted);
    else if (search->dimensions == 2 && search->flat)
        gather_as(TN_METRIC_EUCLIDEAN, 2, true, search, wanted);
    else if (search->dimensions == 2)
        gather_as(TN_METRIC_EUCLIDEAN, 2, false, search, wanted);
    else if (search->flat)
        gather_as(TN_METRIC_EUCLIDEAN, 3, true, search, wanted);
    else
        gather_as(TN_METRIC_EUCLIDEAN, 3, false, search, wanted);
}

INLINE void gather_nearest(Search *search, int count)
{
    gather(search, &(Wanted){.bound = splat(INFINITY), .nearest = count});
}

INLINE void gather_within(Search *search, Floats bound)
{
    gather(search, &(Wanted){.bound = bound});
}

INLINE Floats sample_at(const Search *search, int a, int row)
{
    return search->samples[a][search->flat && a != TN_Y ? 0 : row];
}

INLINE Floats candidate_key(TnMetric metric, int dimensions, bool flat, const Search *search,
                            const Candidate *candidate, int row)
{
    Floats terms[TN_AXES];
    for (int a = 0; a < dimensions; a++)
        if (!flat || a == TN_Y)
            terms[a] =
                axis_term(metric, search, a, candidate->point.at[a] - search->samples[a][row]);
    Floats key = flat ? key_join(metric, candidate->across, terms[TN_Y])
                      : key_of_terms(metric, dimensions, terms);
    return key * candidate->point.factor;
}

#endif
