/* A shortcut for the usual case: plain Euclidean distances to one point in each cell.
 *
 * The answer then nearly always lies in the 3 by 3 (by 3) cells around a sample, and a fixed
 * neighborhood needs no branches. Each answer is checked against the least that a point outside
 * could give. Where the check fails, the caller does the full search, which gives the same bits. */
#ifndef TN_WORLEY_NEAR_H
#define TN_WORLEY_NEAR_H

#include "core/noise/kernels/worley/distances.h"

enum { MAX_IN_ROW = 9 };

/* With fewer rows than this, a 2D run costs less to do in full than to cull. */
enum { ROWS_WORTH_CULLING = 12 };

typedef struct {
    Floats across; /* the part of its key that all of a flat strip's rows share */
    Floats y;
} NearPoint;

/* The points beside one strip, in every row of cells that it passes and one more at each end. */
typedef struct {
    NearPoint points[(TN_BLOCK_SIDE + 3) * MAX_IN_ROW];
    Floats side_limit; /* the least key of a point beyond the neighborhood in x or z */
} NearStrip;

INLINE bool near_suffices(const TnCells *cells)
{
    return key_metric(cells) == TN_METRIC_EUCLIDEAN && cells->size_variation == 0 &&
           cells->layout != TN_POINTS_POISSON && cells->nearest <= 2;
}

/* What rank_near() needs. */
INLINE bool can_rank_near(const TnCells *cells)
{
    return near_suffices(cells) && cells->layout == TN_POINTS_GRID;
}

/* The least key of a point that is two or more cells away along one axis. */
INLINE Floats outer_limit(const Search *search, int a, Floats sample)
{
    Floats apart = (2 - search->cells.spread[a]) - vabs(sample - 0.5f);
    return gap_term(TN_METRIC_EUCLIDEAN, search, a, apart) * (1 / BOUND_SLACK);
}

/* Relaxed points read one column further. */
INLINE void hash_neighborhood(Search *search, int a)
{
    if (search->cells.layout != TN_POINTS_RELAXED)
        return;
    hash_up_to(search, a, 0, -2);
    hash_up_to(search, a, 1, 2);
}

INLINE Point near_point(int dimensions, const TnCells *cells, const Search *search,
                        const Column *row, int dx, int dy, int dz)
{
    const Column *const columns[TN_AXES] = {&search->columns[TN_X][dx], row,
                                            &search->columns[TN_Z][dz]};
    return make_point(dimensions, cells, &search->lattice, columns, (int[]){dx, dy, dz},
                      hash_columns(dimensions, &search->lattice, columns, 0, 0, 0), 0);
}

INLINE Floats across_key(int dimensions, const Search *search, const Point *point)
{
    Floats key =
        axis_term(TN_METRIC_EUCLIDEAN, search, TN_X, point->at[TN_X] - search->samples[TN_X][0]);
    if (dimensions == 2)
        return key;
    return key +
           axis_term(TN_METRIC_EUCLIDEAN, search, TN_Z, point->at[TN_Z] - search->samples[TN_Z][0]);
}

/* For a run of one row, where nothing can be shared. False if the full search is needed. */
INLINE bool rank_near_sample(int dimensions, Search *search, Distances *distances, int y)
{
    const TnCells cells = cells_as(true, search);
    Floats min[2] = {splat(INFINITY), splat(INFINITY)}, limit = splat(INFINITY);
    for (int a = 0; a < dimensions; a++)
        limit = vmin(limit, outer_limit(search, a, search->samples[a][0]));
    Point points[3 * MAX_IN_ROW], *end = points;
    for (int dz = 2 - dimensions; dz <= dimensions - 2; dz++)
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++, end++) {
                Point point =
                    near_point(dimensions, &cells, search, &search->columns[TN_Y][dy], dx, dy, dz);
                for (int a = 0; a < dimensions; a++)
                    end->at[a] = point.at[a];
            }
    for (const Point *point = points; point < end; point++)
        keep_smallest_unsigned(min, 2,
                               across_key(dimensions, search, point) +
                                   axis_term(TN_METRIC_EUCLIDEAN, search, TN_Y,
                                             point->at[TN_Y] - search->samples[TN_Y][0]));
    distances->at[0][y] = key_distance(TN_METRIC_EUCLIDEAN, &cells, min[0]);
    if (cells.nearest == 1)
        return !any_at_most(limit, min[0]);
    distances->at[1][y] = key_distance(TN_METRIC_EUCLIDEAN, &cells, min[1]);
    return !any_at_most(limit, min[1]);
}

OUTLINE bool rank_near(Search *search, Distances *distances, int y)
{
    return search->dimensions == 2 ? rank_near_sample(2, search, distances, y)
                                   : rank_near_sample(3, search, distances, y);
}

/* The rows of cells that a flat block passes, hashed once for all its strips. */
typedef struct {
    Column columns[TN_BLOCK_SIDE + 5]; /* from two before the first */
    int count;
    _Alignas(TN_ALIGNMENT) float limits[TN_BLOCK_SIDE]; /* for each row of samples */
} NearRows;

/* False if cells are so small that the rows of samples skip some. */
OUTLINE bool find_near_rows(NearRows *rows, const Search *search, const Places *places, int height)
{
    uint32_t passed = places->cell[TN_Y][height - 1] - places->cell[TN_Y][0];
    if (passed > (uint32_t)height)
        return false;
    rows->count = (int)passed + 3;
    const TnAxis *axis = &search->lattice.axis[TN_Y];
    Words cell = wrap_cell(axis, splat_word(places->cell[TN_Y][0] - 2));
    for (int i = 0; i < rows->count + 2; i++) {
        fill_column(&rows->columns[i], axis, cell);
        cell = next_cell(axis, cell);
    }
    for (int y = 0; y < height; y += LANES)
        *(Floats *)&rows->limits[y] =
            outer_limit(search, TN_Y, *(const Floats *)&places->fraction[TN_Y][y]);
    return true;
}

INLINE void fill_near_strip(int dimensions, bool grid, NearStrip *restrict strip, Search *search,
                            const NearRows *rows)
{
    const TnCells cells = cells_as(grid, search);
    hash_neighborhood(search, TN_X);
    strip->side_limit = outer_limit(search, TN_X, search->samples[TN_X][0]);
    if (dimensions == 3) {
        hash_neighborhood(search, TN_Z);
        strip->side_limit =
            vmin(strip->side_limit, outer_limit(search, TN_Z, search->samples[TN_Z][0]));
    }
    NearPoint *near = strip->points;
    for (int row = 1; row <= rows->count; row++)
        for (int dz = 2 - dimensions; dz <= dimensions - 2; dz++)
            for (int dx = -1; dx <= 1; dx++) {
                Point point =
                    near_point(dimensions, &cells, search, &rows->columns[row], dx, 0, dz);
                *near++ = (NearPoint){across_key(dimensions, search, &point), point.at[TN_Y]};
            }
}

OUTLINE void find_near_strip(NearStrip *strip, Search *search, const NearRows *rows)
{
    if (search->cells.layout != TN_POINTS_GRID)
        fill_near_strip(search->dimensions == 2 ? 2 : 3, false, strip, search, rows);
    else if (search->dimensions == 2)
        fill_near_strip(2, true, strip, search, rows);
    else
        fill_near_strip(3, true, strip, search, rows);
}

/* Some rows of a strip, within one row of cells. */
typedef struct {
    const NearPoint *points; /* of the three rows of cells */
    const float *samples, *limits;
    int first, rows;
    float size;
    bool squared;
    Floats side_limit;
} NearRun;

INLINE Floats near_key(const NearRun *run, Floats across, Floats apart)
{
    Floats length = apart * run->size;
    return across + length * length;
}

/* Stores a row's distances. Returns its last key where a point outside could beat it, else 0. */
INLINE Floats finish_row(int nearest, const NearRun *run, const Floats min[2], int row,
                         Distances *distances)
{
    for (int n = 0; n < nearest; n++)
        distances->at[n][run->first + row] = run->squared ? min[n] : vsqrt(min[n]);
    Floats key = min[nearest - 1];
    return (Floats)((Ints)key & (key >= vmin(run->side_limit, splat(run->limits[row]))));
}

/* `square` is for square cells. */
INLINE Floats rank_all_nine(int nearest, bool square, const NearRun *run,
                            Distances *restrict distances)
{
    Floats doubt = {0};
    for (int row = 0; row < run->rows; row++) {
        Floats min[2] = {splat(INFINITY), splat(INFINITY)};
        for (int i = 0; i < 9; i++) {
            int above = i / 3 - 1;
            Floats apart = run->points[i].y - (splat(run->samples[row]) - (float)above);
            Floats across = run->points[i].across;
            Floats key = square ? across + apart * apart : near_key(run, across, apart);
            if (i == 0)
                min[0] = key;
            else
                keep_smallest_unsigned(min, nearest, key);
        }
        for (int n = 0; n < nearest; n++)
            distances->at[n][run->first + row] = min[n];
    }
    /* In a loop of their own, the slow roots overlap the next run's keys. */
    for (int row = 0; row < run->rows; row++) {
        Floats min[2] = {0};
        for (int n = 0; n < nearest; n++)
            min[n] = distances->at[n][run->first + row];
        doubt = vmax(doubt, finish_row(nearest, run, min, row, distances));
    }
    return doubt;
}

/* Keeps the points whose least key is within the run's bound. Returns how many. */
INLINE int cull_near(int dimensions, int nearest, const NearRun *run, NearPoint *kept)
{
    const int in_row = dimensions == 2 ? 3 : MAX_IN_ROW;
    float low = run->samples[0], high = run->samples[run->rows - 1];
    Floats min[3 * MAX_IN_ROW], worst[2] = {splat(INFINITY), splat(INFINITY)};
    for (int row = 0; row < 3; row++)
        for (int i = row * in_row; i < (row + 1) * in_row; i++) {
            const NearPoint *point = &run->points[i];
            Floats past = point->y - (high - (float)(row - 1));
            Floats short_of = (low - (float)(row - 1)) - point->y;
            min[i] = near_key(run, point->across, vmax(vmax(past, short_of), splat(0)));
            keep_smallest(worst, nearest, near_key(run, point->across, vmin(past, short_of)));
        }
    int count = 0;
    for (int row = 0; row < 3; row++)
        for (int i = row * in_row; i < (row + 1) * in_row; i++) {
            kept[count] = (NearPoint){run->points[i].across, run->points[i].y + (float)(row - 1)};
            count += any_at_most(min[i], worst[nearest - 1]);
        }
    return count;
}

INLINE Floats rank_culled(int dimensions, int nearest, const NearRun *run,
                          Distances *restrict distances)
{
    NearPoint kept[3 * MAX_IN_ROW];
    int count = cull_near(dimensions, nearest, run, kept);
    Floats doubt = {0};
    for (int row = 0; row < run->rows; row += TN_ROW_GROUP) {
        /* The last group repeats the last row. */
        int rows[TN_ROW_GROUP];
        Floats samples[TN_ROW_GROUP], min[TN_ROW_GROUP][2];
        for (int i = 0; i < TN_ROW_GROUP; i++) {
            rows[i] = row + i < run->rows ? row + i : run->rows - 1;
            samples[i] = splat(run->samples[rows[i]]);
            min[i][0] = near_key(run, kept->across, kept->y - samples[i]);
            min[i][1] = splat(INFINITY);
        }
        for (const NearPoint *point = kept + 1; point < kept + count; point++)
            for (int i = 0; i < TN_ROW_GROUP; i++)
                keep_smallest_unsigned(min[i], nearest,
                                       near_key(run, point->across, point->y - samples[i]));
        for (int i = 0; i < TN_ROW_GROUP; i++)
            doubt = vmax(doubt, finish_row(nearest, run, min[i], rows[i], distances));
    }
    return doubt;
}

INLINE Floats rank_near_run_as(int nearest, int dimensions, NearRun run, Distances *distances)
{
    if (dimensions == 3)
        return rank_culled(3, nearest, &run, distances);
    if (run.rows >= ROWS_WORTH_CULLING)
        return rank_culled(2, nearest, &run, distances);
    return run.size == 1 ? rank_all_nine(nearest, true, &run, distances)
                         : rank_all_nine(nearest, false, &run, distances);
}

/* Returns each lane's greatest key that a point outside could beat, or 0. */
INLINE Floats rank_near_run(const Search *search, NearRun run, Distances *distances)
{
    return search->cells.nearest == 1 ? rank_near_run_as(1, search->dimensions, run, distances)
                                      : rank_near_run_as(2, search->dimensions, run, distances);
}

#endif
