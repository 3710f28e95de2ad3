/* Cell noise for samples that may be anywhere: cuts each strip into runs, and each lane of a run
 * searches around its own cell. */
#include "core/noise/kernels/worley/near.h"
#include "core/noise/kernels/worley/shading.h"

/* A longer run shares its search among more rows, but keeps more candidates. So the more rows it
 * has, the less it may span, in cells. */
INLINE float widest_run(int rows)
{
    return rows < TN_BLOCK_SIDE / 2 ? 1 : 0.3f;
}

typedef struct {
    Search search;
    const TnBlock *block;
    const Places *places;
    Shading shading;
    int run_from[TN_BLOCK_SIDE];
    int end;         /* of the rows being rendered */
    bool row_by_row; /* for distances in a block that is not flat */
    bool near_rows_found;
    NearRows near_rows;
} Strips;

/* A flat run is rows that share a row of cells, so every strip has the same runs. */
static void cut_flat_runs(Strips *strips)
{
    const uint32_t *cells = strips->places->cell[TN_Y];
    const float *fractions = strips->places->fraction[TN_Y];
    int height = strips->block->window.height;
    for (int y = 0, rows; y < height; y += rows) {
        rows = 1;
        while (y + rows < height && cells[y + rows] == cells[y] &&
               fractions[y + rows] - fractions[y] <= widest_run(rows))
            rows++;
        strips->run_from[y] = rows;
    }
}

INLINE void start_flat_run(Strips *strips, int y)
{
    Search *search = &strips->search;
    const float *fractions = &strips->places->fraction[TN_Y][y];
    int rows = strips->run_from[y];
    for (int row = 0; row < rows; row++)
        search->samples[TN_Y][row] = splat(fractions[row]);
    search->rows = rows;
    search->low[TN_Y] = splat(fractions[0]);
    search->high[TN_Y] = splat(fractions[rows - 1]);
    set_anchor(search, TN_Y, splat_word(strips->places->cell[TN_Y][y]));
}

INLINE void fix_axis(Search *search, int a, Place place)
{
    search->samples[a][0] = search->low[a] = search->high[a] = place.fraction;
    set_anchor(search, a, place.cell);
}

/* The rows from `y` that stay close together in every lane, up to `most`. */
INLINE void start_displaced_run(int dimensions, Strips *strips, int x, int y, int max)
{
    Search *search = &strips->search;
    Words anchor[TN_AXES];
    for (int a = 0; a < dimensions; a++) {
        Place place = displaced(strips->places, &search->lattice, strips->block, a, x, y);
        anchor[a] = place.cell;
        fix_axis(search, a, place);
    }
    int rows = 1;
    for (; rows < max; rows++) {
        Floats low[TN_AXES], high[TN_AXES], widest = {0};
        for (int a = 0; a < dimensions; a++) {
            Place place =
                displaced(strips->places, &search->lattice, strips->block, a, x, y + rows);
            Floats sample = to_floats((Ints)(place.cell - anchor[a])) + place.fraction;
            search->samples[a][rows] = sample;
            low[a] = vmin(search->low[a], sample);
            high[a] = vmax(search->high[a], sample);
            widest = vmax(widest, high[a] - low[a]);
        }
        /* Within a cell of the first row, a sample is exact in a float. */
        if (any_at_most(splat(0.7f * widest_run(rows)), widest))
            break;
        for (int a = 0; a < dimensions; a++) {
            search->low[a] = low[a];
            search->high[a] = high[a];
        }
    }
    search->rows = rows;
}

static void start_run(Strips *strips, int x, int y, int max)
{
    if (strips->search.flat)
        start_flat_run(strips, y);
    else if (strips->search.dimensions == 2)
        start_displaced_run(2, strips, x, y, max);
    else
        start_displaced_run(3, strips, x, y, max);
}

static void search_distances(Strips *strips, int x, int y, Distances *distances)
{
    Search *search = &strips->search;
    start_run(strips, x, y, strips->row_by_row ? 1 : strips->end - y);
    if (search->rows == 1 && can_rank_near(&search->cells) && rank_near(search, distances, y))
        return;
    gather_nearest(search, search->cells.nearest);
    rank_for_metric(search->flat, search, distances, y);
}

OUTLINE void find_near_distances(Strips *strips, int x, Distances *distances)
{
    Search *search = &strips->search;
    const uint32_t *cells = strips->places->cell[TN_Y];
    size_t in_row = search->dimensions == 2 ? 3 : MAX_IN_ROW;
    NearStrip strip;
    find_near_strip(&strip, search, &strips->near_rows);
    for (int y = 0; y < strips->block->window.height; y += strips->run_from[y]) {
        NearRun run = {
            .points = &strip.points[(cells[y] - cells[0]) * in_row],
            .samples = &strips->places->fraction[TN_Y][y],
            .limits = &strips->near_rows.limits[y],
            .first = y,
            .rows = strips->run_from[y],
            .size = search->lattice.axis[TN_Y].size,
            .squared = search->cells.metric == TN_METRIC_SQUARED,
            .side_limit = strip.side_limit,
        };
        Floats doubt = rank_near_run(search, run, distances);
        if (!any(doubt > 0))
            continue;
        start_flat_run(strips, y);
        gather(search, &(Wanted){.bound = doubt, .outsiders = true});
        if (search->count > 0)
            search_distances(strips, x, y, distances);
    }
}

static void render_distances(Strips *strips, int x, int top)
{
    Distances distances;
    if (strips->near_rows_found)
        find_near_distances(strips, x, &distances);
    else
        for (int y = top; y < strips->end; y += strips->search.rows)
            search_distances(strips, x, y, &distances);
    combine_strip(&strips->search.cells, &distances, top, strips->end,
                  vector_at(strips->shading.values, x, 0));
}

/* The candidates give each sample a border, and so a bound on where a nearer one's point is. */
INLINE Floats bound_from_candidates(TnMetric metric, int dimensions, Search *search, bool stones,
                                    const Owner *owners)
{
    const TnCells *cells = &search->cells;
    Floats borders[TN_BLOCK_SIDE][4], bound = {0};
    find_borders(metric, dimensions, 1, search, stones, owners, borders);
    for (int row = 0; row < search->rows; row++) {
        Floats reach = borders[row][0] + (stones ? cells->corner_reach : 0);
        bound = vmax(bound, border_bound(metric, dimensions, cells, stones, &owners[row], reach));
    }
    return bound;
}

INLINE Floats max_key(const Search *search, const Owner *owners)
{
    Floats key = {0};
    for (int row = 0; row < search->rows; row++)
        key = vmax(key, owners[row].key);
    return key;
}

/* The second nearest point may lie beside a flat stone, whose top is many times closer in true
 * lengths. A look at the neighbors finds that border, and spares a search of thousands of cells. */
OUTLINE Floats narrow_flat_bound(Search *search, const Owner *owners, Floats bound)
{
    const float neighbors_reach = 1.5f, power = search->cells.power;
    TnMetric metric = key_metric(&search->cells);
    Floats reach = key_length(metric, power, max_key(search, owners)) + neighbors_reach;
    if (!any(bound > key_term(metric, power, 2 * reach)))
        return bound;
    gather_within(search, key_term(metric, power, reach));
    int dimensions = search->dimensions == 2 ? 2 : 3;
    return vmin(bound, bound_from_candidates(metric, dimensions, search, true, owners));
}

INLINE void shade_run(TnMetric metric, int dimensions, Strips *strips, int x, int y)
{
    Search *search = &strips->search;
    const Shading *shading = &strips->shading;
    bool stones = draws_stones(shading), bordered = stones || shading->shaded == EDGES;

    gather_nearest(search, bordered ? 2 : 1);
    Owner owners[TN_BLOCK_SIDE];
    find_owners(metric, dimensions, search, owners);
    shade_owners(shading, search, owners, x, y);
    if (!bordered)
        return;
    Floats bound = bound_from_candidates(metric, dimensions, search, stones, owners);
    if (stones)
        bound = vmin(bound, stone_bound(metric, dimensions, &search->cells, shading,
                                        max_key(search, owners)));
    if (stones && search->cells.stretch < 1)
        bound = narrow_flat_bound(search, owners, bound);

    Floats borders[TN_BLOCK_SIDE][4];
    gather_within(search, bound);
    if (stones) {
        find_borders(metric, dimensions, 4, search, true, owners, borders);
        shade_stones(shading, search, owners, borders, x, y);
        return;
    }
    find_borders(metric, dimensions, 1, search, false, owners, borders);
    for (int row = 0; row < search->rows; row++)
        *vector_at(shading->values, x, y + row) = borders[row][0];
}

OUTLINE void render_owned(Strips *strips, int x, int top)
{
    const Search *search = &strips->search;
    TnMetric metric = key_metric(&search->cells);
    for (int y = top; y < strips->end; y += search->rows) {
        start_run(strips, x, y, strips->end - y);
        if (metric != TN_METRIC_EUCLIDEAN)
            shade_run(metric, search->dimensions == 2 ? 2 : 3, strips, x, y);
        else if (search->dimensions == 2)
            shade_run(TN_METRIC_EUCLIDEAN, 2, strips, x, y);
        else
            shade_run(TN_METRIC_EUCLIDEAN, 3, strips, x, y);
    }
}

static void render_rows(Strips *strips, int x, int top, int end)
{
    int height = strips->block->window.height;
    strips->end = end < height ? end : height;
    if (strips->shading.shaded == DISTANCES)
        render_distances(strips, x, top);
    if (strips->shading.shaded != DISTANCES || strips->shading.ids)
        render_owned(strips, x, top);
}

/* Flat runs are cut once for the block, so all of it is rendered. */
static void render_flat(Strips *strips)
{
    Search *search = &strips->search;
    const TnWindow *window = &strips->block->window;
    cut_flat_runs(strips);
    strips->near_rows_found =
        strips->shading.shaded == DISTANCES && near_suffices(&search->cells) &&
        find_near_rows(&strips->near_rows, search, strips->places, window->height);
    if (search->dimensions == 3)
        fix_axis(search, TN_Z, undisplaced(strips->places, TN_Z, 0, 0));
    for (int x = 0; x < window->width; x += LANES) {
        fix_axis(search, TN_X, undisplaced(strips->places, TN_X, x, 0));
        render_rows(strips, x, 0, window->height);
    }
}

/* Where runs would be short, the nine cells around each row are quicker than a shared search. */
static bool suits_single_rows(const CellJob *job)
{
    const float max_samples_in_cell = 6;
    return can_rank_near(job->cells) &&
           job->lattice->axis[TN_Y].count * max_samples_in_cell > job->block->window.raster[TN_Y];
}

void TN_WITH_ISA(tn_worley_by_lanes)(const CellJob *job, const SubtileSet *left)
{
    Strips strips;
    strips.block = job->block;
    strips.places = &job->places;
    strips.shading = job->shading;
    strips.near_rows_found = false;
    strips.row_by_row = suits_single_rows(job);
    if (!start_cell_job(&strips.search, job))
        return;
    if (strips.search.flat) {
        render_flat(&strips);
        return;
    }
    for (int x = 0; x < TN_BLOCK_SIDE; x += LANES)
        for (int top = 0, end; top < TN_BLOCK_SIDE; top = end + SUBTILE_ROWS) {
            for (end = top; end < TN_BLOCK_SIDE && holds_subtile(left, x, end);)
                end += SUBTILE_ROWS;
            if (end > top)
                render_rows(&strips, x, top, end);
        }
}
