/* Feature points, and cell noise by brute force over every cell nearby. */
#include "tests/kernels/plain.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

/* Two distances that are closer than this may come out in either order. */
static const double TIE = 2e-4;

static double scatter(uint32_t hash, int a, double jitter)
{
    return (int32_t)plain_draw(hash, a) * 0x1p-32 * jitter;
}

/* Each point is pushed away from those of the cells around it, once. */
static void relax(const TnCells *cells, const TnLattice *lattice, int dimensions,
                  const int64_t cell[TN_AXES], double moved[TN_AXES])
{
    double jitter = 1.1 * cells->jitter, start[TN_AXES] = {0};
    for (int a = 0; a < TN_AXES && a < dimensions; a++)
        moved[a] = start[a] = scatter(plain_hash(lattice, dimensions, cell), a, jitter);
    for (int i = 0; i < (dimensions == 2 ? 9 : 27); i++) {
        const int step[TN_AXES] = {i % 3 - 1, i / 3 % 3 - 1, dimensions == 2 ? 0 : i / 9 - 1};
        const int64_t other[TN_AXES] = {cell[0] + step[0], cell[1] + step[1], cell[2] + step[2]};
        double away[TN_AXES] = {0};
        for (int a = 0; a < TN_AXES && a < dimensions; a++)
            away[a] =
                start[a] - step[a] - scatter(plain_hash(lattice, dimensions, other), a, jitter);
        double distance = hypot(hypot(away[0], away[1]), away[2]);
        for (int a = 0; a < TN_AXES && distance > 0; a++)
            moved[a] += 0.3 * pow(fmax(1.15 - distance, 0), 2) * away[a] / distance;
    }
    for (int a = 0; a < TN_AXES; a++)
        moved[a] = CLAMP(moved[a], -0.625, 0.625);
}

int plain_points(const TnCells *cells, const TnLattice *lattice, int dimensions,
                 const int64_t cell[TN_AXES], PlainPoint points[TN_MAX_POINTS_IN_CELL])
{
    uint32_t cell_hash = plain_hash(lattice, dimensions, cell);
    bool poisson = cells->layout == TN_POINTS_POISSON;
    int count = !poisson;
    while (poisson && (int32_t)(cell_hash >> 1) > cells->thresholds[count])
        count++;
    for (int i = 0; i < count; i++) {
        uint32_t bits = cell_hash + (uint32_t)(i + 1) * 0x9e3779b9u;
        uint32_t hash = poisson ? plain_mix(bits ^ bits >> 16) : cell_hash;
        double moved[TN_AXES] = {0};
        for (int a = 0; a < TN_AXES && a < dimensions; a++)
            moved[a] = scatter(hash, a, cells->jitter);
        if (cells->layout == TN_POINTS_RELAXED)
            relax(cells, lattice, dimensions, cell, moved);
        if (cells->layout == TN_POINTS_HEX || cells->layout == TN_POINTS_BRICK)
            moved[TN_X] += cell[TN_Y] % 2 ? 0.25 : -0.25;
        points[i] = (PlainPoint){
            .at = {0.5 + moved[TN_X], 0.5 + moved[TN_Y], dimensions == 3 ? 0.5 + moved[TN_Z] : 0},
            .weight = exp2((int32_t)plain_draw(hash, 3) * 0x1p-31 * cells->size_variation),
            .id = (plain_draw(hash, 4) >> 8) * 0x1p-24,
            .hash = hash,
        };
    }
    return count;
}

typedef struct {
    PlainPoint point;
    double offset[TN_AXES]; /* from the sample, in the octave's unit */
    double distance;
} Neighbor;

static double length_of(const TnCells *cells, const double offset[TN_AXES])
{
    double x = fabs(offset[0]), y = fabs(offset[1]), z = fabs(offset[2]), p = cells->power;
    if (cells->metric == TN_METRIC_CHEBYSHEV)
        return fmax(x, fmax(y, z));
    if (cells->metric == TN_METRIC_SQUARED)
        return x * x + y * y + z * z;
    return pow(pow(x, p) + pow(y, p) + pow(z, p), 1 / p);
}

static int nearest_first(const void *a, const void *b)
{
    double left = ((const Neighbor *)a)->distance, right = ((const Neighbor *)b)->distance;
    return (left > right) - (left < right);
}

/* Sorted. Those beyond `reach` cells along any axis are left out. */
static GArray *neighbors_of(const TnCells *cells, const TnLattice *lattice, int dimensions,
                            const double at[TN_AXES], int reach)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Neighbor));
    int side = 2 * reach + 1;
    for (int i = 0; i < side * side * (dimensions == 3 ? side : 1); i++) {
        int64_t cell[TN_AXES] = {i % side - reach, i / side % side - reach,
                                 dimensions == 3 ? i / (side * side) - reach : 0};
        for (int a = 0; a < TN_AXES; a++)
            cell[a] += (int64_t)floor(at[a]);
        PlainPoint points[TN_MAX_POINTS_IN_CELL];
        int count = plain_points(cells, lattice, dimensions, cell, points);
        for (int n = 0; n < count; n++) {
            Neighbor neighbor = {.point = points[n]};
            for (int a = 0; a < TN_AXES; a++)
                neighbor.offset[a] =
                    ((double)cell[a] - at[a] + points[n].at[a]) * lattice->axis[a].size;
            neighbor.distance = points[n].weight * length_of(cells, neighbor.offset);
            g_array_append_val(all, neighbor);
        }
    }
    g_array_sort(all, nearest_first);
    return all;
}

/* The s for which the squares of max(s + reach - d, 0) add up to the square of `reach`. */
static double soft_minimum(const double sorted[4], double reach)
{
    double low = sorted[0] - reach, high = sorted[0];
    while (high - low > 1e-8) {
        double middle = (low + high) / 2, squares = 0;
        for (int n = 0; n < 4; n++)
            squares += pow(fmax(middle + reach - sorted[n], 0), 2);
        *(squares < reach * reach ? &low : &high) = middle;
    }
    return low;
}

/* The distances to the four nearest bisectors, where y is `stretch` times as long as it seems. */
static void find_borders(const GArray *neighbors, double stretch, double borders[4])
{
    const Neighbor *list = &g_array_index(neighbors, Neighbor, 0);
    for (int n = 0; n < 4; n++)
        borders[n] = INFINITY;
    for (guint i = 1; i < neighbors->len; i++) {
        double difference = 0, squares = 0;
        for (int a = 0; a < TN_AXES; a++) {
            difference += pow(list[i].offset[a], 2) - pow(list->offset[a], 2);
            squares += pow((list[i].offset[a] - list->offset[a]) / (a == TN_Y ? stretch : 1), 2);
        }
        double distance = difference / (2 * sqrt(squares));
        for (int n = 0; n < 4; n++) {
            double further = fmax(distance, borders[n]);
            borders[n] = fmin(distance, borders[n]);
            distance = further;
        }
    }
}

/* How much of a pixel the gap covers. Past a rounded corner, all is gap. */
static double coverage(const TnCells *cells, double border, double pixel)
{
    double near = border - pixel / 2, far = border + pixel / 2, half = cells->gap / 2;
    return fmax(fmin(far, half) - (border < 0 ? near : fmax(near, -half)), 0) / pixel;
}

static double stone_height(const TnCells *cells, const Neighbor *own, double border, double pixel)
{
    double climbed = CLAMP((border - cells->gap / 2) / cells->bevel, 0, 1), downhill[2];
    double bevel = cells->bevel > pixel ? climbed * (2 - climbed)
                                        : 1 - coverage(cells, border - cells->bevel / 3, pixel);
    double lowness = (plain_draw(own->point.hash, 5) >> 8) * 0x1p-24;
    plain_direction(plain_draw(own->point.hash, 6), downhill);
    double along = -(downhill[TN_X] * own->offset[TN_X] + downhill[TN_Y] * own->offset[TN_Y]);
    return bevel * (1 - 0.75 * cells->height_variation * lowness) *
           fmax(1 - 0.4 * cells->tilt * (1 + along), 0);
}

static double combine(const TnCells *cells, const double f[4])
{
    const float *c = cells->coefficients;
    const double values[] = {
        [TN_COMBINE_F1] = f[0],
        [TN_COMBINE_F2] = f[1],
        [TN_COMBINE_F3] = f[2],
        [TN_COMBINE_F4] = f[3],
        [TN_COMBINE_F2_MINUS_F1] = f[1] - f[0],
        [TN_COMBINE_F1_PLUS_F2] = f[0] + f[1],
        [TN_COMBINE_F1_TIMES_F2] = f[0] * f[1],
        [TN_COMBINE_F1_OVER_F2] = f[1] > 0.1 ? f[0] / f[1] : NAN,
        [TN_COMBINE_CUSTOM] = c[0] * f[0] + c[1] * f[1] + c[2] * f[2] + c[3] * f[3],
        [TN_COMBINE_SMOOTH] = soft_minimum(f, cells->smooth_reach),
    };
    return cells->combine < G_N_ELEMENTS(values) ? values[cells->combine] : NAN;
}

PlainCell plain_worley(const TnCells *cells, const TnLattice *lattice, int dimensions,
                       const double at[TN_AXES], double pixel)
{
    PlainCell cell = {NAN, NAN, NAN, {NAN, NAN}};
    int reach = dimensions == 2 ? 7 : 3;
    g_autoptr(GArray) neighbors = neighbors_of(cells, lattice, dimensions, at, reach);
    const Neighbor *list = &g_array_index(neighbors, Neighbor, 0);
    /* No point that was left out is nearer than this. */
    double seen = reach - 0.25;
    for (int a = 0; a < dimensions; a++)
        seen = fmin(seen, (reach - 0.25) * lattice->axis[a].size);
    double surely = length_of(cells, (double[TN_AXES]){seen}) * exp2f(-cells->size_variation);
    if (neighbors->len < 5 || list[cells->nearest - 1].distance > surely)
        return cell;
    cell.combined = combine(
        cells, (double[]){list[0].distance, list[1].distance, list[2].distance, list[3].distance});
    if (list[1].distance - list[0].distance < TIE)
        return cell;
    cell.id = list->point.id;
    for (int a = TN_X; a <= TN_Y; a++)
        cell.within[a] = CLAMP(0.5 - list->offset[a] / 2, 0, 1);
    if (cells->combine == TN_COMBINE_CELL)
        cell.combined = cell.id;
    if (cells->metric > TN_METRIC_SQUARED || cells->size_variation > 0)
        return cell;

    double borders[4],
        beyond = (seen - hypot(hypot(list->offset[0], list->offset[1]), list->offset[2])) / 2;
    find_borders(neighbors, 1, borders);
    if (cells->combine == TN_COMBINE_EDGE && borders[0] < beyond)
        cell.combined = borders[0];
    find_borders(neighbors, cells->stretch, borders);
    double border = soft_minimum(borders, cells->corner_reach);
    if (borders[0] + cells->corner_reach > beyond * fmin(cells->stretch, 1) || fabs(border) < TIE)
        return cell;
    cell.mortar = coverage(cells, border, pixel);
    if (cells->combine == TN_COMBINE_STONES)
        cell.combined = stone_height(cells, list, border, pixel);
    return cell;
}
