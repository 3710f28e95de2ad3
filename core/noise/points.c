#include "core/noise/points.h"

#include <math.h>

/* More cells than this are all empty less than once in 10^27 seeds. */
static const double MOST_EMPTY_CELLS = 128;

void tn_basis_init(TnBasisNoise *basis, const TnNoise *noise, const TnFrame *frame)
{
    basis->kernels = tn_kernels(frame->simd);
    basis->space = tn_space(noise, frame);
    tn_cells_init(&basis->cells, noise, basis->space.dimensions);
}

/* Visits the points of the tile whose corner is `origin` tiles away, in cells from that corner. */
static bool visit_tile(const TnBasisNoise *basis, const TnLattice *lattice,
                       const double origin[TN_AXES], TnPointVisitor visit, void *data)
{
    int dimensions = basis->space.dimensions;
    int64_t corner[TN_AXES] = {0}, first[TN_AXES] = {0}, last[TN_AXES] = {0};
    double inset[TN_AXES] = {0};
    for (int a = 0; a < dimensions; a++) {
        double start = origin[a] * lattice->axis[a].count;
        corner[a] = (int64_t)floor(start);
        /* Rounded so that the sums below are exact, and a point on the border is met once. */
        inset[a] = floor((start - floor(start)) * 0x1p36 + 0.5) * 0x1p-36;
        first[a] = -1;
        last[a] = (int64_t)ceil(inset[a] + lattice->axis[a].count);
    }
    for (int64_t z = first[TN_Z]; z <= last[TN_Z]; z++)
        for (int64_t y = first[TN_Y]; y <= last[TN_Y]; y++)
            for (int64_t x = first[TN_X]; x <= last[TN_X]; x++) {
                uint32_t cell[TN_AXES] = {(uint32_t)(corner[TN_X] + x),
                                          (uint32_t)(corner[TN_Y] + y),
                                          (uint32_t)(corner[TN_Z] + z)};
                TnPoint points[TN_MOST_POINTS_IN_CELL];
                int count =
                    basis->kernels->cell_points(&basis->cells, lattice, dimensions, cell, points);
                for (TnPoint *point = points; point < points + count; point++) {
                    point->x += (double)x - inset[TN_X];
                    point->y += (double)y - inset[TN_Y];
                    point->z += (double)z - inset[TN_Z];
                    bool inside = point->x >= 0 && point->x < lattice->axis[TN_X].count &&
                                  point->y >= 0 && point->y < lattice->axis[TN_Y].count &&
                                  point->z >= 0 && point->z < lattice->axis[TN_Z].count;
                    if (inside && !visit(point, data))
                        return false;
                }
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
        cell_count > MOST_EMPTY_CELLS)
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
    for (int a = 0; a < TN_AXES; a++) {
        scaling.cell_length[a] = basis.space.length[a] / lattice.axis[a].count;
        if (noise->tile)
            origin[a] -= floor(origin[a]);
    }
    return visit_tile(&basis, &lattice, origin, visit_in_lengths, &scaling);
}
