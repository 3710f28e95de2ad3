/* Gradient noise with the quintic fade (Perlin 1985, 2002): the arithmetic that all its paths
 * share. */
#ifndef TN_PERLIN_GRADIENTS_H
#define TN_PERLIN_GRADIENTS_H

#include "core/noise/kernels/accumulate.h"
#include "core/noise/kernels/hash.h"
#include "core/noise/kernels/perlin/perlin.h"

enum { VECTORS = TN_BLOCK_SIDE / LANES };

/* What the two corners on one axis contribute. Differentiating these gives the noise's slope. */
typedef struct {
    Floats weight[2]; /* the fade */
    Floats moment[2]; /* the fade, times the offset from the corner */
} Span;

typedef struct {
    Words at[2];
} CornerHashes;

/* A corner's gradient. In 3D, the two corners along z are blended, and `level` is their value. */
typedef struct {
    Floats x, y, level;
} Corner;

typedef struct {
    Floats value, slope;
} LatticeRow;

typedef struct {
    TnLattice lattice;
    TnBlock block;
    Places places;
    int slope_axis;
    TnFold fold;
    TnPlane *feedback, *sum;
} Octave;

INLINE Floats fade_of(Floats t)
{
    return t * t * t * (t * (t * 6 - 15) + 10);
}

INLINE Span faded_span(Floats t, Floats fade, bool differentiate)
{
    if (!differentiate)
        return (Span){{1 - fade, fade}, {(1 - fade) * t, fade * (t - 1)}};
    Floats rate = 30 * (t * (t - 1)) * (t * (t - 1));
    return (Span){{-rate, rate}, {(1 - fade) - rate * t, fade + rate * (t - 1)}};
}

INLINE Span make_span(Floats t, bool differentiate)
{
    return faded_span(t, fade_of(t), differentiate);
}

INLINE CornerHashes hash_corners(const TnAxis *axis, Words wrapped)
{
    return (CornerHashes){{hash_axis(axis, wrapped), hash_axis(axis, next_cell(axis, wrapped))}};
}

/* Gradients are as long as they can be while the noise stays within -1 to 1. */
static const float LENGTH_IN_2D = 1.4142135f, LENGTH_IN_3D = 1.1547005f;

/* In 3D: a direction in the plane, and a point of a half circle that tilts it. */
typedef struct {
    Floats x, y, ring, height;
} Gradient;

/* A uniform height on a sphere is a uniform direction. */
INLINE Gradient make_gradient(Words hash)
{
    Gradient gradient;
    gradient.height = signed_unit(draw(hash, 1));
    gradient.ring = vsqrt(1 - gradient.height * gradient.height);
    random_direction(hash, LENGTH_IN_3D, &gradient.x, &gradient.y);
    return gradient;
}

INLINE Corner blend_along_z(const Gradient ends[2], const Span *z)
{
    Corner parts[2];
    for (int k = 0; k < 2; k++) {
        Floats ring = ends[k].ring * z->weight[k];
        parts[k] = (Corner){ends[k].x * ring, ends[k].y * ring,
                            ends[k].height * (z->moment[k] * LENGTH_IN_3D)};
    }
    return (Corner){parts[0].x + parts[1].x, parts[0].y + parts[1].y,
                    parts[0].level + parts[1].level};
}

INLINE Corner corner_in_2d(Words hash)
{
    Corner corner = {0};
    random_direction(hash, LENGTH_IN_2D, &corner.x, &corner.y);
    return corner;
}

/* In 3D there is a hash for each end along z. */
INLINE Corner make_corner(int dimensions, const Words hashes[2], const Span *z)
{
    if (dimensions == 2)
        return corner_in_2d(hashes[0]);
    const Gradient ends[2] = {make_gradient(hashes[0]), make_gradient(hashes[1])};
    return blend_along_z(ends, z);
}

INLINE LatticeRow join_corners(int dimensions, Corner left, Corner right, const Span *x)
{
    LatticeRow row = {left.x * x->moment[0] + right.x * x->moment[1],
                      left.y * x->weight[0] + right.y * x->weight[1]};
    if (dimensions == 3)
        row.value += left.level * x->weight[0] + right.level * x->weight[1];
    return row;
}

INLINE Floats blend_rows(LatticeRow above, LatticeRow below, const Span *y)
{
    return (above.value * y->weight[0] + above.slope * y->moment[0]) +
           (below.value * y->weight[1] + below.slope * y->moment[1]);
}

#endif
