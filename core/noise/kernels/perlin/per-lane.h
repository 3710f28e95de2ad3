/* Perlin noise for samples that may be anywhere: each lane hashes its own corners. */
#ifndef TN_PERLIN_PER_LANE_H
#define TN_PERLIN_PER_LANE_H

#include "core/noise/kernels/columns.h"
#include "core/noise/kernels/perlin/gradients.h"
#include "core/noise/kernels/subtiles.h"

/* What one vector of scattered samples knows of its lanes' cells. */
typedef struct {
    Words cell[TN_AXES];
    Floats fraction[TN_AXES];
    Words xy_hashes[4];
    CornerHashes z_hashes;
    Span spans[TN_AXES];
    Corner corners[4];
    Gradient gradients[4][2]; /* in 3D, at both ends of each corner */
} Surroundings;

INLINE void hash_surroundings(int dimensions, const TnLattice *lattice, Surroundings *at)
{
    Column columns[2][2];
    columns[TN_Y][0].shear = columns[TN_Y][1].shear = (Words){0};
    for (int a = TN_X; a <= TN_Y; a++) {
        start_column(columns[a], lattice, a, at->cell[a]);
        extend_column(columns[a], lattice, a, 1);
    }
    for (int c = 0; c < 4; c++)
        at->xy_hashes[c] = join_columns(lattice, &columns[TN_X][c % 2], &columns[TN_Y][c / 2]);
    const TnAxis *z = &lattice->axis[TN_Z];
    if (dimensions == 3)
        at->z_hashes = hash_corners(z, wrap_cell(z, at->cell[TN_Z]));
}

INLINE void make_gradients(int dimensions, Surroundings *at)
{
    for (int c = 0; c < 4; c++)
        if (dimensions == 2)
            at->corners[c] = corner_in_2d(hash_cell(at->xy_hashes[c]));
        else
            for (int k = 0; k < 2; k++)
                at->gradients[c][k] =
                    make_gradient(hash_cell(at->xy_hashes[c] + at->z_hashes.at[k]));
}

/* A lane keeps its gradients while it stays in its cell from row to row. Short loops of one job
 * each let the CPU overlap them. `strips` holds the first column of each vector to render. */
INLINE void scattered_rows(int dimensions, bool rotated, const Octave *octave, const int *strips,
                           int count, int top, int end)
{
    const TnLattice lattice = lattice_as(rotated, &octave->lattice);
    const TnBlock block = octave->block;
    Surroundings vectors[VECTORS];
    for (int y = top; y < end; y++) {
        Surroundings *moved[VECTORS];
        int moved_count = 0;
        for (int i = 0; i < count; i++) {
            Ints differs = {0};
            for (int a = 0; a < dimensions; a++) {
                Place place = displaced(&octave->places, &lattice, &block, a, strips[i], y);
                if (y > top)
                    differs |= place.cell != vectors[i].cell[a];
                vectors[i].cell[a] = place.cell;
                vectors[i].fraction[a] = place.fraction;
            }
            moved[moved_count] = &vectors[i];
            moved_count += (y == top) | any(differs);
        }
        for (int a = 0; a < dimensions; a++)
            for (int i = 0; i < count; i++)
                vectors[i].spans[a] = make_span(vectors[i].fraction[a], octave->slope_axis == a);
        for (int i = 0; i < moved_count; i++)
            hash_surroundings(dimensions, &lattice, moved[i]);
        for (int i = 0; i < moved_count; i++)
            make_gradients(dimensions, moved[i]);
        for (int i = 0; i < count; i++) {
            Corner corners[4];
            for (int c = 0; c < 4; c++)
                corners[c] = dimensions == 2
                                 ? vectors[i].corners[c]
                                 : blend_along_z(vectors[i].gradients[c], &vectors[i].spans[TN_Z]);
            const Span *spans = vectors[i].spans;
            Floats value = blend_rows(
                join_corners(dimensions, corners[0], corners[1], &spans[TN_X]),
                join_corners(dimensions, corners[2], corners[3], &spans[TN_X]), &spans[TN_Y]);
            fold_vector(octave->fold.shape, octave->fold.first, false, &octave->fold, value,
                        octave->feedback, octave->sum, strips[i], y);
        }
    }
}

OUTLINE void perlin_by_lanes(const Octave *octave, const SubtileSet *left)
{
    int height = octave->block.window.height;
    for (int top = 0; top < height; top += SUBTILE_ROWS) {
        int strips[VECTORS], count = 0,
                             end = top + SUBTILE_ROWS < height ? top + SUBTILE_ROWS : height;
        for (int x = 0; x < TN_BLOCK_SIDE; x += LANES)
            if (holds_subtile(left, x, top))
                strips[count++] = x;
        int dimensions = octave->block.dimensions == 2 ? 2 : 3;
        if (count == 0)
            continue;
        if (octave->lattice.rotation.rotated)
            scattered_rows(dimensions, true, octave, strips, count, top, end);
        else if (dimensions == 2)
            scattered_rows(2, false, octave, strips, count, top, end);
        else
            scattered_rows(3, false, octave, strips, count, top, end);
    }
}

#endif
