/* Lists the feature points within a tile. */
#include "core/noise/points.h"

#include "core/noise/kernels/worley/worley.h"

#include <math.h>

/* More cells than this are all empty less than once in 10^27 seeds. */
static const double MAX_EMPTY_CELLS = 128;

void tn_basis_init(TnBasisNoise *basis, const TnNoise *noise, const TnFrame *frame)
{
    basis->simd = tn_simd_resolve(frame->simd);
    basis->space = tn_space(noise, frame);
    tn_cells_init(&basis->cells, noise, basis->space.dimensions);
}

/* A walk over the cells that a tile covers. */
typedef struct {
    const TnBasisNoise *basis;
    const TnLattice *lattice;
    int64_t corner[TN_AXES]; /* the cell that holds the tile's corner */
    double inset[TN_AXES];
    TnPointVisitor visit;
    void *data;
} Walk;

/* From a rotated lattice's axes to the picture's, as shares of the tile times its area. */
static double along_side(const TnRotation *rotation, int side, double x, double y)
{
    const double *other = rotation->sides[!side];
    return (side == TN_X ? 1 : -1) * (x * other[TN_Y] - y * other[TN_X]);
}

/* Brings a point into the picture's axes. False if it is outside the tile. */
static bool place_in_tile(const TnLattice *lattice, TnPoint *point)
{
    const TnAxis *axes = lattice->axis;
    if (point->z < 0 || point->z >= axes[TN_Z].count)
        return false;
    if (!lattice->rotation.rotated)
        return point->x >= 0 && point->x < axes[TN_X].count && point->y >= 0 &&
               point->y < axes[TN_Y].count;
    double area = tn_rotation_area(&lattice->rotation);
    double x = along_side(&lattice->rotation, TN_X, point->x, point->y);
    double y = along_side(&lattice->rotation, TN_Y, point->x, point->y);
    point->x = x / area * axes[TN_X].count;
    point->y = y / area * axes[TN_Y].count;
    return x >= 0 && x < area && y >= 0 && y < area;
}

static bool visit_cell(const Walk *walk, int64_t x, int64_t y, int64_t z)
{
    const TnBasisNoise *basis = walk->basis;
    uint32_t cell[TN_AXES] = {(uint32_t)(walk->corner[TN_X] + x),
                              (uint32_t)(walk->corner[TN_Y] + y),
                              (uint32_t)(walk->corner[TN_Z] + z)};
    TnPoint points[TN_MAX_POINTS_IN_CELL];
    int count =
        TN_KERNELS(tn_worley_kernels, basis->simd)
            ->cell_points(&basis->cells, walk->lattice, basis->space.dimensions, cell, points);
    for (TnPoint *point = points; point < points + count; point++) {
        point->x += (double)x - walk->inset[TN_X];
        point->y += (double)y - walk->inset[TN_Y];
        point->z += (double)z - walk->inset[TN_Z];
        if (place_in_tile(walk->lattice, point) && !walk->visit(point, walk->data))
            return false;
    }
    return true;
}

/* The first and last cell along an axis whose points can be in the tile. */
static void cells_along(const Walk *walk, int a, int64_t ends[2])
{
    const TnRotation *rotation = &walk->lattice->rotation;
    double low = 0, high = walk->lattice->axis[a].count;
    if (rotation->rotated && a != TN_Z) {
        low = fmin(rotation->sides[TN_X][a], 0) + fmin(rotation->sides[TN_Y][a], 0);
        high = fmax(rotation->sides[TN_X][a], 0) + fmax(rotation->sides[TN_Y][a], 0);
    }
    bool absent = a >= walk->basis->space.dimensions;
    ends[0] = absent ? 0 : (int64_t)floor(low) - 1;
    ends[1] = absent ? 0 : (int64_t)ceil(walk->inset[a] + high);
}

/* A long, thin tile that lies across the lattice covers little of each row. */
static void narrow_row(const Walk *walk, int64_t y, int64_t ends[2])
{
    const TnRotation *rotation = &walk->lattice->rotation;
    for (int side = 0; rotation->rotated && side < 2; side++) {
        double rate = along_side(rotation, side, 1, 0), climb = along_side(rotation, side, 0, 1);
        if (rate == 0)
            continue;
        double area = tn_rotation_area(rotation);
        double middle = (area / 2 - (double)y * climb) / rate;
        double reach = (area / 2 + 2 * fabs(climb)) / fabs(rate) + 3;
        ends[0] = (int64_t)fmax((double)ends[0], middle - reach);
        ends[1] = (int64_t)fmin((double)ends[1], middle + reach);
    }
}

/* Visits the points of the tile whose corner is `origin` tiles away, in cells from that corner. */
static bool visit_tile(const TnBasisNoise *basis, const TnLattice *lattice,
                       const double origin[TN_AXES], TnPointVisitor visit, void *data)
{
    const TnRotation *rotation = &lattice->rotation;
    Walk walk = {.basis = basis, .lattice = lattice, .visit = visit, .data = data};
    /* Rounded so that the sums are exact, and a point on the border is met once. */
    double fixed = rotation->rotated ? 0x1p20 : 0x1p36;
    for (int a = 0; a < basis->space.dimensions; a++) {
        double start = origin[a] * lattice->axis[a].count;
        if (rotation->rotated && a != TN_Z)
            start =
                origin[TN_X] * rotation->sides[TN_X][a] + origin[TN_Y] * rotation->sides[TN_Y][a];
        walk.corner[a] = (int64_t)floor(start);
        walk.inset[a] = floor((start - floor(start)) * fixed + 0.5) / fixed;
    }
    int64_t slices[2], rows[2], columns[2];
    cells_along(&walk, TN_Z, slices);
    cells_along(&walk, TN_Y, rows);
    for (int64_t z = slices[0]; z <= slices[1]; z++)
        for (int64_t y = rows[0]; y <= rows[1]; y++) {
            cells_along(&walk, TN_X, columns);
            narrow_row(&walk, y, columns);
            for (int64_t x = columns[0]; x <= columns[1]; x++)
                if (!visit_cell(&walk, x, y, z))
                    return false;
        }
    return true;
}

static bool stop_at_once(const TnPoint *point, void *data)
{
    (void)point;
    (void)data;
    return false;
}

TnLattice tn_inhabited_lattice(const TnBasisNoise *basis, double frequency, int octave)
{
    TnLattice lattice = tn_cell_lattice(&basis->space, frequency, basis->cells.layout, octave);
    double cell_count = 1;
    for (int a = 0; a < basis->space.dimensions; a++)
        cell_count *= lattice.axis[a].count;
    if (basis->cells.layout != TN_POINTS_POISSON || !basis->space.tile ||
        cell_count > MAX_EMPTY_CELLS)
        return lattice;
    while (visit_tile(basis, &lattice, (double[TN_AXES]){0}, stop_at_once, NULL))
        lattice.axis[TN_X].salt = tn_derive_seed(lattice.axis[TN_X].salt, TN_STREAM_CELLS, 0);
    return lattice;
}

typedef struct {
    double cell_length[TN_AXES];
    TnPointVisitor visit;
    void *data;
} Scaling;

static bool visit_in_lengths(const TnPoint *in_cells, void *data)
{
    const Scaling *scaling = data;
    TnPoint point = *in_cells;
    point.x *= scaling->cell_length[TN_X];
    point.y *= scaling->cell_length[TN_Y];
    point.z *= scaling->cell_length[TN_Z];
    return scaling->visit(&point, scaling->data);
}

bool tn_visit_points(const TnNoise *noise, const TnFrame *frame, TnPointVisitor visit, void *data)
{
    TnBasisNoise basis;
    tn_basis_init(&basis, noise, frame);
    TnLattice lattice = tn_inhabited_lattice(&basis, noise->frequency, 0);
    Scaling scaling = {.visit = visit, .data = data};
    double origin[TN_AXES] = {noise->pan_x, noise->pan_y, 0};
    for (int a = TN_X; a <= TN_Y; a++)
        origin[a] -= tn_noise_travel(noise, basis.space.aspect, 0, a);
    for (int a = 0; a < TN_AXES; a++) {
        scaling.cell_length[a] = basis.space.length[a] / lattice.axis[a].count;
        if (noise->tile)
            origin[a] -= floor(origin[a]);
    }
    return visit_tile(&basis, &lattice, origin, visit_in_lengths, &scaling);
}
