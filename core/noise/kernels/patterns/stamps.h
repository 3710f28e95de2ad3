/* One stamp: what it draws from its point, and its height at a sample. Each lane has a stamp of its
 * own. Lengths are in cells, with `stretch` undone. */
#ifndef TN_PATTERNS_STAMPS_H
#define TN_PATTERNS_STAMPS_H

#include "core/noise/kernels/patterns/patterns.h"
#include "core/noise/kernels/sampler.h"
#include "core/noise/kernels/simd/sine.h"

enum { ALONG, ACROSS };

/* The numbers drawn from a point's id, which is all that `tilenoise points` tells of its hash. */
enum { DRAW_PRESENCE = 1, DRAW_TURN, DRAW_LEVEL };

/* At height-variation=1 the lowest stamp is a quarter as tall as the highest, or a tenth if they
 * lie on one another. At tilt=1 a stamp's tail is a fifth as high as its tip. */
static const float STANDING_SPREAD = 0.75f, LYING_SPREAD = 0.9f, STAMP_TILT = 0.4f;

/* Two bounds on how far a stamp reaches: its edge is softened over half a cell at most, and in a
 * tile that is a sliver of a row high, it is squeezed with the row. */
static const float WIDEST_PIXEL = 0.5f, LOWEST_ROW = 0.4f;

/* What the stamps of one octave share. */
typedef struct {
    TnCells cells;
    const TnLattice *lattice;
    TnStamp shape;
    bool alternate, lies;
    float fill, turns, turn_spread, level_spread, tilt;
    float half[2];  /* along and across, before a point's weight */
    float heaviest; /* of the weights */
    float row;      /* the height of a row of cells */
    float pixel[2]; /* in x and y */
    float weight, visibility;
} Brush;

/* Positions are whole numbers of grains, modulo 2^32. So an offset of under 256 cells is exact, and
 * does not depend on where it is measured from. */
INLINE Words in_grains(Words cell, Floats fraction)
{
    return (cell << GRAIN_BITS) + (Words) __builtin_convertvector(fraction * 0x1p23f, Ints);
}

INLINE Floats cells_between(Words from, Words to)
{
    return to_floats((Ints)(to - from)) * 0x1p-23f;
}

typedef struct {
    Words at[2]; /* in grains */
    Words id_bits;
    Floats cosine, sine;
    Floats bound[2]; /* it covers nothing further along or across; negative if it is absent */
    Floats straight; /* half of a stroke's straight part */
    Floats per_cap, per_half[2], per_pixel[2];
    Floats soft[2]; /* a pixel, as a share of the cap and of the half width */
    Floats strength, base, depth;
} Stamp;

/* `cell` is the point's, unwrapped. */
INLINE Stamp make_stamp(const Brush *brush, const Words cell[2], const Point *point, Ints exists)
{
    Stamp stamp;
    for (int a = 0; a < 2; a++)
        stamp.at[a] = in_grains(cell[a], choose(exists, point->at[a], splat(0)));
    stamp.id_bits = draw(point->hash, DRAW_ID) & 0xffffff00u;
    exists &= unit(draw(stamp.id_bits, DRAW_PRESENCE)) < brush->fill;

    Floats turns =
        brush->turns + (unit(draw(stamp.id_bits, DRAW_TURN)) - 0.5f) * brush->turn_spread;
    if (brush->alternate) {
        TnPoints layout = brush->cells.layout;
        bool by_rows = layout == TN_POINTS_HEX || layout == TN_POINTS_BRICK;
        Words square = by_rows ? cell[TN_Y] : cell[TN_X] + cell[TN_Y];
        turns += 0.25f * to_floats((Ints)(square & 1));
    }
    Phasor axis = phasor_of(turns);
    stamp.cosine = axis.cosine;
    stamp.sine = axis.sine;

    /* One that is under two pixels wide would break into dots. It is drawn wider, and fainter. */
    Floats half[2], pixel[2];
    stamp.strength = splat(brush->visibility);
    for (int d = ALONG; d <= ACROSS; d++) {
        Floats x = (d == ALONG ? axis.cosine : axis.sine) * brush->pixel[TN_X];
        Floats y = (d == ALONG ? axis.sine : axis.cosine) * brush->pixel[TN_Y];
        pixel[d] = square_root(x * x + y * y);
        Floats wanted = point->factor * brush->half[d];
        half[d] = greater(wanted, pixel[d]);
        stamp.per_half[d] = 1 / half[d];
        stamp.per_pixel[d] = 1 / pixel[d];
        stamp.strength *= wanted / half[d];
        stamp.bound[d] = choose(exists, half[d] + 0.5f * pixel[d], splat(-1));
    }
    Floats cap = half[ALONG];
    if (brush->shape == TN_STAMP_STROKE)
        cap = greater(lesser(cap, half[ACROSS]), pixel[ALONG]);
    stamp.straight = half[ALONG] - cap;
    stamp.per_cap = 1 / cap;
    stamp.soft[ALONG] = pixel[ALONG] * stamp.per_cap;
    stamp.soft[ACROSS] = pixel[ACROSS] * stamp.per_half[ACROSS];

    /* Strokes and leaves lie on one another. Domes and cones stand on the ground, in proportion. */
    Floats top = 1 - unit(draw(stamp.id_bits, DRAW_LEVEL)) * brush->level_spread;
    if (brush->shape == TN_STAMP_DOME || brush->shape == TN_STAMP_CONE)
        top *= point->factor / brush->heaviest;
    stamp.depth = (brush->lies ? splat(1 - brush->level_spread) : top) * brush->weight;
    stamp.base = top * brush->weight - stamp.depth;
    return stamp;
}

/* One lane's stamp, in every lane. */
INLINE Stamp lone_stamp(const Stamp *stamps, int lane)
{
    Stamp stamp = {
        .id_bits = splat_word(stamps->id_bits[lane]),
        .cosine = splat(stamps->cosine[lane]),
        .sine = splat(stamps->sine[lane]),
        .straight = splat(stamps->straight[lane]),
        .per_cap = splat(stamps->per_cap[lane]),
        .strength = splat(stamps->strength[lane]),
        .base = splat(stamps->base[lane]),
        .depth = splat(stamps->depth[lane]),
    };
    for (int i = 0; i < 2; i++) {
        stamp.at[i] = splat_word(stamps->at[i][lane]);
        stamp.bound[i] = splat(stamps->bound[i][lane]);
        stamp.per_half[i] = splat(stamps->per_half[i][lane]);
        stamp.per_pixel[i] = splat(stamps->per_pixel[i][lane]);
        stamp.soft[i] = splat(stamps->soft[i][lane]);
    }
    return stamp;
}

/* How far a position is along the stamp and across it. y runs down. */
INLINE void offsets_from(const Brush *brush, const Stamp *stamp, Words x, Words y, Floats offset[2])
{
    Floats dx = cells_between(stamp->at[TN_X], x);
    Floats dy = cells_between(stamp->at[TN_Y], y) * brush->row;
    offset[ALONG] = dx * stamp->cosine - dy * stamp->sine;
    offset[ACROSS] = dx * stamp->sine + dy * stamp->cosine;
}

/* Whether the stamp can touch a rectangle of samples, given by its center and half its sides. */
INLINE Ints may_touch(const Brush *brush, const Stamp *stamp, const Words center[2],
                      const Floats half[2])
{
    const float slack = 1e-3f;
    Floats offset[2], x = half[TN_X], y = half[TN_Y] * brush->row;
    offsets_from(brush, stamp, center[TN_X], center[TN_Y], offset);
    Floats cosine = magnitude(stamp->cosine), sine = magnitude(stamp->sine);
    return (magnitude(offset[ALONG]) - slack < stamp->bound[ALONG] + x * cosine + y * sine) &
           (magnitude(offset[ACROSS]) - slack < stamp->bound[ACROSS] + x * sine + y * cosine);
}

typedef struct {
    Floats height, cover;
} Imprint;

/* Each shape has a function that is zero on its outline. That over its change across a pixel gives
 * the cover. A round flank is cut off half a pixel from the outline, where it would be sheer. */
INLINE Imprint imprint_of(const Brush *brush, const Stamp *stamp, const Floats offset[2])
{
    Floats p = greater(magnitude(offset[ALONG]) - stamp->straight, splat(0)) * stamp->per_cap;
    Floats q = magnitude(offset[ACROSS]) * stamp->per_half[ACROSS];
    bool leaf = brush->shape == TN_STAMP_LEAF;
    Floats inside = 1 - p * p - (leaf ? q : q * q);
    Floats along = 2 * p * stamp->soft[ALONG];
    Floats across = leaf ? stamp->soft[ACROSS] : 2 * q * stamp->soft[ACROSS];
    Floats change = square_root(along * along + across * across + 1e-30f);
    Floats cover = inside / change + 0.5f;
    for (int d = ALONG; d <= ACROSS; d++)
        cover = lesser(cover, (stamp->bound[d] - magnitude(offset[d])) * stamp->per_pixel[d]);
    cover = clamp(cover, 0, 1) * stamp->strength;

    Floats profile = splat(1), rim = greater(inside, 0.5f * change);
    if (brush->shape == TN_STAMP_CONE)
        profile = 1 - square_root(greater(1 - rim, splat(0)));
    else if (brush->shape != TN_STAMP_DISC)
        profile = square_root(lesser(leaf ? rim * (rim + 2 * q) : rim, splat(1)));
    Floats height = (stamp->base + stamp->depth * profile) * cover;
    if (brush->tilt > 0)
        height *= 1 - brush->tilt * clamp(1 - offset[ALONG] * stamp->per_half[ALONG], 0, 2);
    return (Imprint){height, cover};
}

#endif
