/* Cell noise for a block: cuts each strip into runs, and searches and shades each run. */
#ifndef TN_WORLEY_H
#define TN_WORLEY_H

#include "core/noise/kernels/borders.h"
#include "core/noise/kernels/distances.h"
#include "core/noise/kernels/stones.h"

/* A longer run shares its search among more rows, but keeps more candidates. */
enum { LONGEST_RUN = 32 };
static const float WIDEST_RUN = 0.6f; /* in cells, when displaced */

typedef enum { DISTANCES, IDS, PLACES, EDGES, STONES, MORTAR } Subject;

typedef struct {
    Search search;
    const TnBlock *block;
    Places places;
    Subject subject;
    TnPlane *out;
} Strips;

/* The rows from `y` that share a row of cells. */
INLINE void start_flat_run(Strips *strips, int y)
{
    Search *search = &strips->search;
    const uint32_t *cells = &strips->places.cell[TN_Y][y];
    const float *fractions = &strips->places.fraction[TN_Y][y];
    int rows = 0, most = strips->block->window.height - y;
    most = most < LONGEST_RUN ? most : LONGEST_RUN;
    for (; rows < most && cells[rows] == cells[0]; rows++)
        search->samples[TN_Y][rows] = splat(fractions[rows]);
    search->rows = rows;
    search->low[TN_Y] = splat(fractions[0]);
    search->high[TN_Y] = splat(fractions[rows - 1]);
    set_anchor(search, TN_Y, splat_word(cells[0]));
}

INLINE void fix_axis(Search *search, int a, Place place)
{
    search->samples[a][0] = search->low[a] = search->high[a] = place.fraction;
    set_anchor(search, a, place.cell);
}

/* The rows from `y` that stay close together in every lane. */
INLINE void start_displaced_run(int dimensions, Strips *strips, int x, int y)
{
    Search *search = &strips->search;
    Words anchor[TN_AXES];
    for (int a = 0; a < dimensions; a++) {
        Place place = displaced(&strips->places, &search->lattice, strips->block, a, x, y);
        anchor[a] = place.cell;
        fix_axis(search, a, place);
    }
    int rows = 1, most = strips->block->window.height - y;
    for (; rows < most && rows < LONGEST_RUN; rows++) {
        Floats low[TN_AXES], high[TN_AXES], widest = {0};
        for (int a = 0; a < dimensions; a++) {
            Place place =
                displaced(&strips->places, &search->lattice, strips->block, a, x, y + rows);
            Floats sample = to_floats((Ints)(place.cell - anchor[a])) + place.fraction;
            search->samples[a][rows] = sample;
            low[a] = lesser(search->low[a], sample);
            high[a] = greater(search->high[a], sample);
            widest = greater(widest, high[a] - low[a]);
        }
        if (any_at_most(splat(WIDEST_RUN), widest))
            break;
        for (int a = 0; a < dimensions; a++) {
            search->low[a] = low[a];
            search->high[a] = high[a];
        }
    }
    search->rows = rows;
}

static void start_run(Strips *strips, int x, int y)
{
    if (strips->search.flat)
        start_flat_run(strips, y);
    else if (strips->search.dimensions == 2)
        start_displaced_run(2, strips, x, y);
    else
        start_displaced_run(3, strips, x, y);
}

static void render_distances(Strips *strips, int x)
{
    Search *search = &strips->search;
    int height = strips->block->window.height;
    Keys keys;
    for (int y = 0; y < height; y += search->rows) {
        start_run(strips, x, y);
        gather(search, search->cells.nearest, splat(INFINITY));
        find_keys(search, &keys, y);
    }
    combine_strip(&search->cells, &keys, x, height, strips->out);
}

INLINE Floats offset_from_owner(const Search *search, const Owner *owner, int a, int row)
{
    return (sample_at(search, a, row) - owner->point.at[a]) * search->lattice.axis[a].size;
}

INLINE void shade_ids(TnMetric metric, int dimensions, Strips *strips, int x, int y)
{
    Search *search = &strips->search;
    gather(search, 1, splat(INFINITY));
    for (int row = 0; row < search->rows; row++) {
        Owner owner = find_owner(metric, dimensions, search, row);
        TnPlane *out = strips->out;
        for (int a = TN_X; strips->subject == PLACES && a <= TN_Y; a++)
            *vector_at(out++, x, y + row) =
                clamp(0.5f + 0.5f * offset_from_owner(search, &owner, a, row), 0, 1);
        *vector_at(out, x, y + row) = cell_id(owner.point.hash);
    }
}

INLINE void shade_borders(TnMetric metric, int dimensions, Strips *strips, int x, int y)
{
    Search *search = &strips->search;
    const TnCells *cells = &search->cells;
    bool stones = strips->subject != EDGES;

    /* The two nearest points give each sample a border, and so a bound on where a nearer one is. */
    gather(search, 2, splat(INFINITY));
    Owner owners[LONGEST_RUN];
    Floats bound = {0}, borders[4];
    for (int row = 0; row < search->rows; row++) {
        owners[row] = find_owner(metric, dimensions, search, row);
        find_borders(metric, dimensions, search, stones, &owners[row], row, borders);
        Floats reach = borders[0] + (stones ? cells->corner_reach : 0);
        bound =
            greater(bound, border_bound(metric, dimensions, cells, stones, &owners[row], reach));
    }

    gather(search, 0, bound);
    float pixel = strips->block->pixel * (float)search->lattice.axis[TN_X].count;
    for (int row = 0; row < search->rows; row++) {
        const Owner *owner = &owners[row];
        find_borders(metric, dimensions, search, stones, owner, row, borders);
        Floats value = stones ? soft_minimum(borders, cells->corner_reach) : borders[0];
        if (strips->subject == MORTAR)
            value = mortar_cover(cells, value, pixel);
        else if (strips->subject == STONES)
            value = stone_height(cells, value, pixel, owner->point.hash,
                                 offset_from_owner(search, owner, TN_X, row),
                                 offset_from_owner(search, owner, TN_Y, row));
        *vector_at(strips->out, x, y + row) = value;
    }
}

INLINE void shade_run(TnMetric metric, int dimensions, Strips *strips, int x, int y)
{
    if (strips->subject == IDS || strips->subject == PLACES)
        shade_ids(metric, dimensions, strips, x, y);
    else
        shade_borders(metric, dimensions, strips, x, y);
}

OUTLINE void render_owned(Strips *strips, int x)
{
    const Search *search = &strips->search;
    TnMetric metric = key_metric(&search->cells);
    for (int y = 0; y < strips->block->window.height; y += search->rows) {
        start_run(strips, x, y);
        if (metric != TN_METRIC_EUCLIDEAN)
            shade_run(metric, search->dimensions == 2 ? 2 : 3, strips, x, y);
        else if (search->dimensions == 2)
            shade_run(TN_METRIC_EUCLIDEAN, 2, strips, x, y);
        else
            shade_run(TN_METRIC_EUCLIDEAN, 3, strips, x, y);
    }
}

static Subject subject_of(TnCellMap map, TnCombine combine)
{
    if (map != TN_MAP_COMBINE)
        return map == TN_MAP_MORTAR ? MORTAR : map == TN_MAP_ID ? IDS : PLACES;
    if (combine == TN_COMBINE_CELL)
        return IDS;
    return combine == TN_COMBINE_EDGE ? EDGES : combine == TN_COMBINE_STONES ? STONES : DISTANCES;
}

static void render_worley(const TnCells *cells, const TnLattice *lattice, const TnBlock *block,
                          TnCellMap map, TnScratch *scratch, TnPlane *out)
{
    Strips strips;
    Search *search = &strips.search;
    strips.block = block;
    strips.subject = subject_of(map, cells->combine);
    strips.out = out;
    if (!start_search(search, cells, lattice, block, scratch))
        return;
    place_block(&strips.places, lattice, block);
    if (search->flat && block->dimensions == 3)
        fix_axis(search, TN_Z, undisplaced(&strips.places, TN_Z, 0, 0));
    for (int x = 0; x < block->window.width; x += LANES) {
        if (search->flat)
            fix_axis(search, TN_X, undisplaced(&strips.places, TN_X, x, 0));
        if (strips.subject == DISTANCES)
            render_distances(&strips, x);
        else
            render_owned(&strips, x);
    }
}

#endif
