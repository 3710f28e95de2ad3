/* For kernels that take a block one vector at a time, whatever has displaced it. */
#ifndef TN_SAMPLER_H
#define TN_SAMPLER_H

#include "core/noise/kernels/feature-points.h"
#include "core/noise/kernels/positions.h"

typedef struct {
    TnLattice lattice;
    TnBlock block;
    Places places;
} Sampler;

INLINE void start_sampler(Sampler *sampler, const TnLattice *lattice, const TnBlock *block)
{
    sampler->lattice = *lattice;
    sampler->block = *block;
    place_block(&sampler->places, lattice, block);
}

/* A sample on a border always belongs to the cell after it, however it was rounded. */
INLINE void sample_places(int dimensions, const Sampler *sampler, int x, int y, Place at[TN_AXES])
{
    for (int a = 0; a < dimensions; a++) {
        Place place = displaced(&sampler->places, &sampler->lattice, &sampler->block, a, x, y);
        Ints beyond = place.fraction >= 1;
        at[a] = (Place){place.cell - (Words)beyond, (Floats)((Ints)place.fraction & ~beyond)};
    }
}

/* For a whole row or column of cells. In a rotated tile, it wraps and continues as another.
 */
INLINE Words hash_line(const TnLattice *lattice, int a, Words line)
{
    TnAxis axis = lattice->axis[a];
    if (lattice->rotation.rotated)
        axis.period = lattice->rotation.lines[a];
    return hash_cell(hash_axis(&axis, wrap_cell(&axis, line)));
}

/* For one of the things that share a hash. */
INLINE Words hash_member(Words hash, Ints index)
{
    Words bits = hash + (Words)(index + 1) * 0x9e3779b9u;
    return hash_cell(bits ^ bits >> 16);
}

INLINE Ints vselect_ints(Ints mask, Ints yes, Ints no)
{
    return (Ints)vselect_words(mask, (Words)yes, (Words)no);
}

/* For small whole numbers, held as floats. */
INLINE Floats modulo(Floats values, float count)
{
    return values - count * to_floats(vfloor((values + 0.5f) * (1 / count)));
}

/* A place within one of the `parts` of its cell. */
typedef struct {
    Floats part, fraction;
} Cut;

INLINE Cut cut_cell(Place place, int parts)
{
    Floats scaled = place.fraction * (float)parts;
    Floats part = vmin(to_floats(vfloor(scaled)), splat((float)parts - 1));
    return (Cut){part, scaled - part};
}

/* Things that lie one way get the lower half of the ids, so that a mask can tell them apart. */
INLINE Floats directed_id(Words hash, Ints upper_half)
{
    return unit(draw(hash, DRAW_ID) >> 1 | ((Words)upper_half & 0x80000000u));
}

#endif
