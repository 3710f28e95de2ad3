/* Gradient noise with the quintic fade (Perlin 1985, 2002).
 *
 * It is separable. Along one row of the lattice, all the corners fold into a value and a slope in
 * y. So a flat strip hashes once for each row of cells, and a sample costs four products. */
#ifndef TN_PERLIN_H
#define TN_PERLIN_H

#include "core/noise/kernels/hash.h"
#include "core/noise/kernels/kernels.h"
#include "core/noise/kernels/places.h"

/* What the two corners on one axis contribute. Differentiating these gives the noise's slope. */
typedef struct {
    Words hash[2];
    Floats weight[2]; /* the fade */
    Floats moment[2]; /* the fade, times the offset from the corner */
} Span;

typedef struct {
    Floats value, slope;
} LatticeRow;

INLINE Span make_span(const TnAxis *axis, Place place, bool differentiate)
{
    Words cell = wrap_cell(axis, place.cell);
    Floats t = place.fraction;
    Floats fade = t * t * t * (t * (t * 6 - 15) + 10);
    Span span = {
        .hash = {hash_axis(axis, cell), hash_axis(axis, next_cell(axis, cell))},
        .weight = {1 - fade, fade},
        .moment = {(1 - fade) * t, fade * (t - 1)},
    };
    if (differentiate) {
        Floats rate = 30 * (t * (t - 1)) * (t * (t - 1));
        span.weight[0] = -rate;
        span.weight[1] = rate;
        span.moment[0] = (1 - fade) - rate * t;
        span.moment[1] = fade + rate * (t - 1);
    }
    return span;
}

/* Gradients are as long as they can be while the noise stays within -1 to 1. */
INLINE LatticeRow fold_row(int dimensions, const Span *x, Words y_hash, const Span *z)
{
    LatticeRow row;
    for (int i = 0; i < 2; i++) {
        Floats gx, gy, value, slope;
        if (dimensions == 2) {
            random_direction(hash_cell(x->hash[i] + y_hash), 1.4142135f, &gx, &gy);
            value = gx * x->moment[i];
            slope = gy * x->weight[i];
        } else {
            const float length = 1.1547005f;
            Floats ends[2][TN_AXES];
            for (int k = 0; k < 2; k++) {
                /* A uniform height on a sphere is a uniform direction. */
                Words hash = hash_cell(x->hash[i] + y_hash + z->hash[k]);
                Floats height = signed_unit(draw(hash, 1));
                Floats ring = square_root(1 - height * height) * z->weight[k];
                random_direction(hash, length, &gx, &gy);
                ends[k][TN_X] = gx * ring;
                ends[k][TN_Y] = gy * ring;
                ends[k][TN_Z] = height * (z->moment[k] * length);
            }
            value = (ends[0][TN_X] + ends[1][TN_X]) * x->moment[i] +
                    (ends[0][TN_Z] + ends[1][TN_Z]) * x->weight[i];
            slope = (ends[0][TN_Y] + ends[1][TN_Y]) * x->weight[i];
        }
        row.value = i == 0 ? value : row.value + value;
        row.slope = i == 0 ? slope : row.slope + slope;
    }
    return row;
}

INLINE Floats blend_rows(LatticeRow above, LatticeRow below, const Span *y)
{
    return (above.value * y->weight[0] + above.slope * y->moment[0]) +
           (below.value * y->weight[1] + below.slope * y->moment[1]);
}

/* The spans of all a block's rows, for reading one row at a time. */
typedef struct {
    _Alignas(TN_ALIGNMENT) uint32_t hash[2][TN_BLOCK_SIDE];
    _Alignas(TN_ALIGNMENT) float weight[2][TN_BLOCK_SIDE];
    _Alignas(TN_ALIGNMENT) float moment[2][TN_BLOCK_SIDE];
} RowSpans;

INLINE void make_row_spans(RowSpans *rows, const TnAxis *axis, const Places *places, int height,
                           bool differentiate)
{
    for (int y = 0; y < height; y += LANES) {
        Place place = {*(const Words *)&places->cell[TN_Y][y],
                       *(const Floats *)&places->fraction[TN_Y][y]};
        Span span = make_span(axis, place, differentiate);
        for (int j = 0; j < 2; j++) {
            *(Words *)&rows->hash[j][y] = span.hash[j];
            *(Floats *)&rows->weight[j][y] = span.weight[j];
            *(Floats *)&rows->moment[j][y] = span.moment[j];
        }
    }
}

INLINE void flat_perlin(int dimensions, const TnLattice *lattice, const Places *places,
                        const TnWindow *window, int slope_axis, TnPlane *out)
{
    int width = window->width, height = window->height;
    RowSpans rows;
    make_row_spans(&rows, &lattice->axis[TN_Y], places, height, slope_axis == TN_Y);
    Span z_span;
    if (dimensions == 3)
        z_span =
            make_span(&lattice->axis[TN_Z], undisplaced(places, TN_Z, 0, 0), slope_axis == TN_Z);
    const uint32_t *cells = places->cell[TN_Y];
    for (int x = 0; x < width; x += LANES) {
        Span x_span =
            make_span(&lattice->axis[TN_X], undisplaced(places, TN_X, x, 0), slope_axis == TN_X);
        LatticeRow below = {0};
        for (int y = 0; y < height;) {
            uint32_t cell = cells[y];
            LatticeRow above = below;
            if (y == 0 || cell != cells[y - 1] + 1)
                above = fold_row(dimensions, &x_span, splat_word(rows.hash[0][y]), &z_span);
            below = fold_row(dimensions, &x_span, splat_word(rows.hash[1][y]), &z_span);
            do {
                Span y_span = {.weight = {splat(rows.weight[0][y]), splat(rows.weight[1][y])},
                               .moment = {splat(rows.moment[0][y]), splat(rows.moment[1][y])}};
                *vector_at(out, x, y) = blend_rows(above, below, &y_span);
                y++;
            } while (y < height && cells[y] == cell);
        }
    }
}

INLINE void displaced_perlin(int dimensions, const TnLattice *lattice, const Places *places,
                             const TnBlock *block, int slope_axis, TnPlane *out)
{
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x += LANES) {
            Span spans[TN_AXES];
            for (int a = 0; a < dimensions; a++)
                spans[a] = make_span(&lattice->axis[a], displaced(places, lattice, block, a, x, y),
                                     slope_axis == a);
            const Span *down = &spans[TN_Y];
            *vector_at(out, x, y) =
                blend_rows(fold_row(dimensions, &spans[TN_X], down->hash[0], &spans[TN_Z]),
                           fold_row(dimensions, &spans[TN_X], down->hash[1], &spans[TN_Z]), down);
        }
}

static void render_perlin(const TnLattice *shared_lattice, const TnBlock *shared_block,
                          int slope_axis, TnPlane *out)
{
    /* Copies, which the compiler can see that no store changes. */
    const TnLattice lattice = *shared_lattice;
    const TnBlock block = *shared_block;
    Places places;
    place_block(&places, shared_lattice, shared_block);
    if (is_flat(&block) && block.dimensions == 2)
        flat_perlin(2, &lattice, &places, &block.window, slope_axis, out);
    else if (is_flat(&block))
        flat_perlin(3, &lattice, &places, &block.window, slope_axis, out);
    else if (block.dimensions == 2)
        displaced_perlin(2, &lattice, &places, &block, slope_axis, out);
    else
        displaced_perlin(3, &lattice, &places, &block, slope_axis, out);
}

#endif
