#include "core/noise/rotation.h"

#include <math.h>
#include <stdlib.h>

/* A period must leave room in 31 bits. A tile with more cells holds the pattern more than once. */
static const double MAX_DISTINCT_CELLS = 1 << 29;

/* Positions must fit 31 bits too. A longer side is far finer than any pixel, and is squeezed. */
static const double LONGEST_SIDE = 1 << 27;

enum { NEIGHBORS = 9 };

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

static double slant(const TnGrid *grid, double rows)
{
    return grid->staggered ? rows / 2 : 0;
}

/* One of the nine vectors of the grid around `wanted`. Returns the square of its error, as a share
 * of its length, so that both sides' directions count alike. */
static double near_vector(const TnGrid *grid, const double wanted[2], int which, double side[2])
{
    int right = which % 3 - 1, down = which / 3 - 1;
    side[1] = grid->steps[1] * (floor(wanted[1] / grid->steps[1] + 0.5) + down);
    double start = slant(grid, side[1]);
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
        vectors[s][0] = (int64_t)(rotation->sides[s][0] - slant(grid, rotation->sides[s][1]));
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
