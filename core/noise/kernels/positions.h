/* Where a block's samples fall in a lattice. A place is a whole cell and a fraction in steps of
 * 2^-23, so the distance from a sample to a point is the same whichever cell it is measured from.
 * That is what lets the kernels group samples as they like and still give the same bits. */
#ifndef TN_POSITIONS_H
#define TN_POSITIONS_H

#include "core/noise/block.h"
#include "core/noise/kernels/simd/vector.h"

#include <string.h>

enum { FRACTION_BITS = 23 };

typedef struct {
    Words cell;
    Floats fraction;
} Place;

/* Before any displacement, x depends on the column alone, and y and z on the row. In a rotated
 * lattice, x also has a share from the row, and y one from the column. */
enum { X_FROM_ROW = TN_AXES, Y_FROM_COLUMN, SHARES };

typedef struct {
    _Alignas(TN_ALIGNMENT) uint32_t cell[SHARES][TN_BLOCK_SIDE];
    _Alignas(TN_ALIGNMENT) float fraction[SHARES][TN_BLOCK_SIDE];
} Places;

/* In a flat block, x and z stay the same all the way down a strip of columns. */
INLINE bool is_flat(const TnLattice *lattice, const TnBlock *block)
{
    return !block->displacement && block->skew == 0 && !lattice->rotation.rotated;
}

/* Kernels may take two vectors at a time. The spare lanes repeat the last sample, so that they
 * lengthen no search. */
INLINE int placed_count(int samples)
{
    return (samples + 2 * LANES - 1) / (2 * LANES) * (2 * LANES);
}

INLINE void place_axis(Places *places, int a, int first, int count, double start, double step)
{
    double whole = floor(start), inset = start - whole;
    uint32_t corner = (uint32_t)(int64_t)whole;
    int placed = placed_count(count);
    for (int i = 0; i < placed; i++) {
        /* Adding this rounds to a whole number, and leaves it in the mantissa's low bits. */
        const double rounder = 0x1.8p52;
        double position = ((first + (i < count ? i : count - 1)) + 0.5) * step + inset;
        double rounded = (position - 0.5) + rounder;
        uint64_t bits;
        memcpy(&bits, &rounded, sizeof bits);
        places->cell[a][i] = (uint32_t)bits + corner;
        places->fraction[a][i] = ((float)(position - (rounded - rounder)) + 1) - 1;
    }
}

INLINE Place side_by_side(const Places *places, int a, int first)
{
    return (Place){*(const Words *)&places->cell[a][first],
                   *(const Floats *)&places->fraction[a][first]};
}

/* For the vector of samples that starts at column x. */
INLINE Place undisplaced(const Places *places, int a, int x, int y)
{
    if (a == TN_X)
        return side_by_side(places, a, x);
    return (Place){splat_word(places->cell[a][y]), splat(places->fraction[a][y])};
}

INLINE Floats *vector_at(TnPlane *plane, int x, int y)
{
    return (Floats *)&plane->at[y][x];
}

INLINE Floats read_vector(const TnPlane *plane, int x, int y)
{
    return *(const Floats *)&plane->at[y][x];
}

/* Moves a place by some cells, and brings its fraction to under 1. */
INLINE Place moved_place(Place place, Floats cells)
{
    cells = clamp(cells, -0x1p29f, 0x1p29f);
    Ints whole = __builtin_convertvector(cells, Ints);
    Floats fraction = (cells - to_floats(whole)) + place.fraction;
    Ints fixed = __builtin_convertvector(fraction * 0x1p23f, Ints);
    return (Place){place.cell + (Words)whole + (Words)(fixed >> FRACTION_BITS),
                   to_floats(fixed & ((1 << FRACTION_BITS) - 1)) * 0x1p-23f};
}

INLINE void shift_axis(Places *places, int a, int count, float cells)
{
    for (int i = 0; i < placed_count(count); i += LANES) {
        Place place = moved_place(side_by_side(places, a, i), splat(cells));
        *(Words *)&places->cell[a][i] = place.cell;
        *(Floats *)&places->fraction[a][i] = place.fraction;
    }
}

/* The share of the lattice's axis `a` that comes from the tile's axis `from`. */
INLINE void place_rotated(Places *places, const TnLattice *lattice, const TnBlock *block, int a,
                          int from)
{
    const TnWindow *window = &block->window;
    double side = lattice->rotation.sides[from][a];
    double start = block->origin[from] * side + (from == a ? lattice->axis[a].shift : 0);
    place_axis(places, from == a ? a : X_FROM_ROW + a, from == TN_X ? window->x : window->y,
               from == TN_X ? window->width : window->height, start,
               block->gathered ? 0 : side / window->raster[from]);
}

OUTLINE void place_block(Places *places, const TnLattice *lattice, const TnBlock *block)
{
    const TnWindow *window = &block->window;
    for (int a = 0; a < block->dimensions; a++) {
        if (a != TN_Z && lattice->rotation.rotated) {
            place_rotated(places, lattice, block, a, TN_X);
            place_rotated(places, lattice, block, a, TN_Y);
            continue;
        }
        const TnAxis *axis = &lattice->axis[a];
        double start = block->origin[a] * axis->count + axis->shift;
        double step = axis->count * (a == TN_Z ? block->skew : 1) / window->raster[a != TN_X];
        int count = a == TN_X                              ? window->width
                    : a == TN_Z && is_flat(lattice, block) ? 1
                                                           : window->height;
        place_axis(places, a, a == TN_X ? window->x : window->y, count, start,
                   block->gathered ? 0 : step);
        if (block->shifted)
            shift_axis(places, a, count, block->shift[a] * (float)axis->count);
    }
}

INLINE Floats displacement_at(const TnBlock *block, int a, int x, int y)
{
    return block->displacement ? read_vector(&block->displacement[a], x, y)
                               : splat(block->shifted ? block->shift[a] : 0);
}

INLINE Place rotated_place(const Places *places, const TnLattice *lattice, const TnBlock *block,
                           int a, int x, int y)
{
    Place column = side_by_side(places, a == TN_X ? a : Y_FROM_COLUMN, x);
    Place row = undisplaced(places, a == TN_X ? X_FROM_ROW : a, x, y);
    Floats cells = displacement_at(block, TN_X, x, y) * (float)lattice->rotation.sides[TN_X][a] +
                   displacement_at(block, TN_Y, x, y) * (float)lattice->rotation.sides[TN_Y][a];
    return moved_place((Place){column.cell + row.cell, column.fraction + row.fraction}, cells);
}

/* Where the vector of samples that starts at column x truly is, in any block. */
INLINE Place displaced(const Places *places, const TnLattice *lattice, const TnBlock *block, int a,
                       int x, int y)
{
    if (a != TN_Z && lattice->rotation.rotated)
        return rotated_place(places, lattice, block, a, x, y);
    Place place = undisplaced(places, a, x, a == TN_Z && is_flat(lattice, block) ? 0 : y);
    if (!block->displacement)
        return place;
    return moved_place(place,
                       read_vector(&block->displacement[a], x, y) * (float)lattice->axis[a].count);
}

#endif
