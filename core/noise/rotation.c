/* Rounds a rotated lattice so that it tiles, and if asked, so that its cells stay rectangles. */
#include "core/noise/rotation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A period must leave room in 31 bits. A tile with more cells holds the pattern more than once. */
static const double MAX_DISTINCT_CELLS = 1 << 29;

/* Positions must fit 31 bits too. A longer side is far finer than any pixel, and is squeezed. */
static const double LONGEST_SIDE = 1 << 27;

/* The search for right angles tries sides from 0.7 to 3 times as long as was asked. */
enum { NEIGHBORS = 9, LENGTHS = 47 };

static double dot(const double a[2], const double b[2])
{
    return a[0] * b[0] + a[1] * b[1];
}

static double cross(const double a[2], const double b[2])
{
    return a[0] * b[1] - a[1] * b[0];
}

double tn_rotation_area(const TnRotation *rotation)
{
    return cross(rotation->sides[0], rotation->sides[1]);
}

static double extent(const double side[2])
{
    return fmax(fabs(side[0]), fabs(side[1]));
}

static double stagger(const TnGrid *grid, double rows)
{
    return grid->staggered ? rows / 2 : 0;
}

/* One of the nine vectors of the grid around `wanted`. Returns the square of its error, as a share
 * of its length, so that both sides' directions count alike. */
static double near_vector(const TnGrid *grid, const double wanted[2], int which, double side[2])
{
    int right = which % 3 - 1, down = which / 3 - 1;
    side[1] = grid->steps[1] * (floor(wanted[1] / grid->steps[1] + 0.5) + down);
    double start = grid->diagonal ? side[1] : stagger(grid, side[1]);
    side[0] = start + grid->steps[0] * (floor((wanted[0] - start) / grid->steps[0] + 0.5) + right);
    double x = side[0] - wanted[0], y = side[1] - wanted[1];
    return (x * x + y * y) / (wanted[0] * wanted[0] + wanted[1] * wanted[1]);
}

/* The nearest pair that encloses some cells, and does not mirror them. */
static void round_sides(const TnGrid *grid, double wanted[2][2], double sides[2][2])
{
    double min = INFINITY;
    for (int pair = 0; pair < NEIGHBORS * NEIGHBORS; pair++) {
        double top[2], left[2];
        double error = near_vector(grid, wanted[0], pair % NEIGHBORS, top) +
                       near_vector(grid, wanted[1], pair / NEIGHBORS, left);
        if (error >= min || cross(top, left) <= 0)
            continue;
        min = error;
        for (int a = 0; a < 2; a++) {
            sides[0][a] = top[a];
            sides[1][a] = left[a];
        }
    }
}

/* Euclid's algorithm on two vectors, until the second is zero along `axis`. */
static void eliminate(int64_t vectors[2][2], int axis)
{
    while (vectors[1][axis] != 0) {
        int64_t times = vectors[0][axis] / vectors[1][axis];
        for (int a = 0; a < 2; a++) {
            int64_t rest = vectors[0][a] - times * vectors[1][a];
            vectors[0][a] = vectors[1][a];
            vectors[1][a] = rest;
        }
    }
}

static void find_periods(TnRotation *rotation, const TnGrid *grid)
{
    int64_t vectors[2][2];
    for (int s = 0; s < 2; s++) {
        vectors[s][0] = (int64_t)(rotation->sides[s][0] - stagger(grid, rotation->sides[s][1]));
        vectors[s][1] = (int64_t)rotation->sides[s][1];
    }
    eliminate(vectors, 1);
    int64_t period = llabs(vectors[1][0]);
    int64_t shear = vectors[0][1] < 0 ? -vectors[0][0] : vectors[0][0];
    rotation->periods[0] = (int32_t)period;
    rotation->periods[1] = rotation->lines[1] = (int32_t)llabs(vectors[0][1]);
    rotation->shear = period > 0 ? (int32_t)((shear % period + period) % period) : 0;
    eliminate(vectors, 0);
    rotation->lines[0] = (int32_t)llabs(vectors[0][0]);
}

TnRotation tn_rotation_rounded(const TnGrid *grid, double wanted[2][2])
{
    double repeat[2][2], repeats[2] = {1, 1};
    for (int s = 0; s < 2; s++) {
        double length = extent(wanted[s]);
        for (int a = 0; a < 2; a++)
            repeat[s][a] = wanted[s][a] * (fmin(fmax(length, 1), LONGEST_SIDE) / length);
    }
    TnRotation rotation = {.rotated = true, .staggered = grid->staggered};
    round_sides(grid, repeat, rotation.sides);
    while (tn_rotation_area(&rotation) > MAX_DISTINCT_CELLS) {
        int longer = extent(repeat[1]) > extent(repeat[0]);
        repeats[longer] *= 2;
        for (int a = 0; a < 2; a++)
            repeat[longer][a] /= 2;
        round_sides(grid, repeat, rotation.sides);
    }
    find_periods(&rotation, grid);
    for (int s = 0; s < 2; s++)
        for (int a = 0; a < 2; a++)
            rotation.sides[s][a] *= repeats[s];
    return rotation;
}

/* The directions in the picture of the lattice's rows and of its columns, as unit vectors. Returns
 * a cell's width over its height, or a constant times that. */
static double axes_of(const double sides[2][2], double aspect, double axes[2][2])
{
    const double ways[2][2] = {{sides[1][1] / aspect, -sides[0][1]},
                               {-sides[1][0] / aspect, sides[0][0]}};
    double lengths[2];
    for (int a = 0; a < 2; a++) {
        lengths[a] = sqrt(dot(ways[a], ways[a]));
        for (int part = 0; part < 2; part++)
            axes[a][part] = ways[a][part] / lengths[a];
    }
    return lengths[0] / lengths[1];
}

double tn_rotation_slant(const TnRotation *rotation, double aspect)
{
    double axes[2][2];
    axes_of(rotation->sides, aspect, axes);
    return fabs(dot(axes[0], axes[1]));
}

/* About the square of the ratio's logarithm. */
static double ratio_error(double ratio)
{
    return ratio + 1 / ratio - 2;
}

/* Each of these counts alike: a slant of 1 degree, an angle that is 2 degrees out, proportions that
 * are a tenth out, and cells that are a fifth too small. Too large counts twice. */
static double misfit(const TnRotation *used, const TnRotation *wanted, double aspect)
{
    double axes[2][2], wanted_axes[2][2];
    double proportions =
        axes_of(used->sides, aspect, axes) / axes_of(wanted->sides, aspect, wanted_axes);
    double slant = fabs(dot(axes[0], axes[1]));
    double turning = 2 - dot(axes[0], wanted_axes[0]) - dot(axes[1], wanted_axes[1]);
    double cells = tn_rotation_area(used) / tn_rotation_area(wanted);
    return slant * slant / 3e-4 + turning / 1.2e-3 + ratio_error(proportions) / 0.01 +
           ratio_error(cells) / (cells < 1 ? 0.08 : 0.16);
}

/* Takes one side at many lengths. The other is then as near as can be to a right angle with it. */
static void search_sides(const TnGrid *grid, const TnRotation *wanted, int first, double row,
                         double aspect, TnRotation *best)
{
    double least = misfit(best, wanted, aspect), quarter = first == 0 ? aspect : -1 / aspect;
    for (int step = 0; step < LENGTHS * NEIGHBORS; step++) {
        int length = step / NEIGHBORS;
        double scale = 0.7 + 0.05 * length;
        const double *side = wanted->sides[first];
        TnRotation tried = {0};
        near_vector(grid, (double[]){side[0] * scale, side[1] * scale}, step % NEIGHBORS,
                    tried.sides[first]);
        side = tried.sides[first];
        const double square[2] = {-side[1] * row * quarter, side[0] / row * quarter};
        for (int which = 0; which < NEIGHBORS && extent(side) > 0; which++) {
            near_vector(grid, square, which, tried.sides[!first]);
            double error = tn_rotation_area(&tried) > 0 ? misfit(&tried, wanted, aspect) : INFINITY;
            if (error < least) {
                least = error;
                *best = tried;
            }
        }
    }
}

/* At a quarter turn, each count is rounded as it is with no turn. */
static void round_counts(const TnGrid *grid, double sides[2][2])
{
    for (int s = 0; s < 2; s++) {
        int a = sides[s][0] == 0;
        double step = a == 1 && grid->staggered ? 2 : grid->steps[a];
        double count = step * fmax(1, floor(fabs(sides[s][a]) / step + 0.5 + 1e-9));
        sides[s][a] = copysign(count, sides[s][a]);
    }
}

TnRotation tn_rotation_squared(const TnGrid *grid, double wanted[2][2], double row, double aspect)
{
    const bool quarter_turn = wanted[0][0] == 0 || wanted[0][1] == 0;
    TnRotation rounded = tn_rotation_rounded(grid, wanted), exact = {0};
    double allowed = quarter_turn || grid->diagonal ? 0 : TN_SLIGHT_SLANT;
    if (tn_rotation_slant(&rounded, aspect) <= allowed)
        return rounded;
    memcpy(exact.sides, wanted, sizeof exact.sides);
    if (quarter_turn) {
        round_counts(grid, exact.sides);
        return tn_rotation_rounded(grid, exact.sides);
    }
    for (int first = 0; first < 2; first++)
        search_sides(grid, &exact, first, row, aspect, &rounded);
    return tn_rotation_rounded(grid, rounded.sides);
}
