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
} StampStyle;

/* Positions are in fixed point, modulo 2^32. So an offset of under 256 cells is exact, and
 * does not depend on where it is measured from. */
INLINE Words to_fixed(Words cell, Floats fraction)
{
    return (cell << FRACTION_BITS) + (Words) __builtin_convertvector(fraction * 0x1p23f, Ints);
}

INLINE Floats cells_between(Words from, Words to)
{
    return to_floats((Ints)(to - from)) * 0x1p-23f;
}

typedef struct {
    Words at[2]; /* in fixed point */
    Words id_bits;
    Floats cosine, sine;
    Floats bound[2]; /* it covers nothing further along or across; negative if it is absent */
    Floats straight; /* half of a stroke's straight part */
    Floats per_cap, per_half[2], per_pixel[2];
    Floats soft[2]; /* a pixel, as a share of the cap and of the half width */
    Floats strength, base, depth;
} Stamp;

/* `cell` is the point's, unwrapped. */
INLINE Stamp make_stamp(const StampStyle *style, const Words cell[2], const Point *point,
                        Ints exists)
{
    Stamp stamp;
    for (int a = 0; a < 2; a++)
        stamp.at[a] = to_fixed(cell[a], vselect(exists, point->at[a], splat(0)));
    stamp.id_bits = draw(point->hash, DRAW_ID) & 0xffffff00u;
    exists &= unit(draw(stamp.id_bits, DRAW_PRESENCE)) < style->fill;

    Floats turns =
        style->turns + (unit(draw(stamp.id_bits, DRAW_TURN)) - 0.5f) * style->turn_spread;
    if (style->alternate) {
        TnPoints layout = style->cells.layout;
        bool by_rows = layout == TN_POINTS_HEX || layout == TN_POINTS_BRICK;
        Words square = by_rows ? cell[TN_Y] : cell[TN_X] + cell[TN_Y];
        turns += 0.25f * to_floats((Ints)(square & 1));
    }
    Phasor axis = phasor_of(turns);
    stamp.cosine = axis.cosine;
    stamp.sine = axis.sine;

    /* One that is under two pixels wide would break into dots. It is drawn wider, and fainter. */
    Floats half[2], pixel[2];
    stamp.strength = splat(style->visibility);
    for (int d = ALONG; d <= ACROSS; d++) {
        Floats x = (d == ALONG ? axis.cosine : axis.sine) * style->pixel[TN_X];
        Floats y = (d == ALONG ? axis.sine : axis.cosine) * style->pixel[TN_Y];
        pixel[d] = vsqrt(x * x + y * y);
        Floats wanted = point->factor * style->half[d];
        half[d] = vmax(wanted, pixel[d]);
        stamp.per_half[d] = 1 / half[d];
        stamp.per_pixel[d] = 1 / pixel[d];
        stamp.strength *= wanted / half[d];
        stamp.bound[d] = vselect(exists, half[d] + 0.5f * pixel[d], splat(-1));
    }
    Floats cap = half[ALONG];
    if (style->shape == TN_STAMP_STROKE)
        cap = vmax(vmin(cap, half[ACROSS]), pixel[ALONG]);
    stamp.straight = half[ALONG] - cap;
    stamp.per_cap = 1 / cap;
    stamp.soft[ALONG] = pixel[ALONG] * stamp.per_cap;
    stamp.soft[ACROSS] = pixel[ACROSS] * stamp.per_half[ACROSS];

    /* Strokes and leaves lie on one another. Domes and cones stand on the ground, in proportion. */
    Floats top = 1 - unit(draw(stamp.id_bits, DRAW_LEVEL)) * style->level_spread;
    if (style->shape == TN_STAMP_DOME || style->shape == TN_STAMP_CONE)
        top *= point->factor / style->heaviest;
    stamp.depth = (style->lies ? splat(1 - style->level_spread) : top) * style->weight;
    stamp.base = top * style->weight - stamp.depth;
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
INLINE void offsets_from(const StampStyle *style, const Stamp *stamp, Words x, Words y,
                         Floats offset[2])
{
    Floats dx = cells_between(stamp->at[TN_X], x);
    Floats dy = cells_between(stamp->at[TN_Y], y) * style->row;
    offset[ALONG] = dx * stamp->cosine - dy * stamp->sine;
    offset[ACROSS] = dx * stamp->sine + dy * stamp->cosine;
}

/* Whether the stamp can touch a rectangle of samples, given by its center and half its sides. */
INLINE Ints may_touch(const StampStyle *style, const Stamp *stamp, const Words center[2],
                      const Floats half[2])
{
    const float slack = 1e-3f;
    Floats offset[2], x = half[TN_X], y = half[TN_Y] * style->row;
    offsets_from(style, stamp, center[TN_X], center[TN_Y], offset);
    Floats cosine = vabs(stamp->cosine), sine = vabs(stamp->sine);
    return (vabs(offset[ALONG]) - slack < stamp->bound[ALONG] + x * cosine + y * sine) &
           (vabs(offset[ACROSS]) - slack < stamp->bound[ACROSS] + x * sine + y * cosine);
}

typedef struct {
    Floats height, coverage;
} StampSample;

/* Each shape has a function that is zero on its outline. That over its change across a pixel gives
 * the coverage. A round flank is cut off half a pixel from the outline, where it would be sheer. */
INLINE StampSample sample_stamp(const StampStyle *style, const Stamp *stamp, const Floats offset[2])
{
    Floats p = vmax(vabs(offset[ALONG]) - stamp->straight, splat(0)) * stamp->per_cap;
    Floats q = vabs(offset[ACROSS]) * stamp->per_half[ACROSS];
    bool leaf = style->shape == TN_STAMP_LEAF;
    Floats inside = 1 - p * p - (leaf ? q : q * q);
    Floats along = 2 * p * stamp->soft[ALONG];
    Floats across = leaf ? stamp->soft[ACROSS] : 2 * q * stamp->soft[ACROSS];
    Floats change = vsqrt(along * along + across * across + 1e-30f);
    Floats coverage = inside / change + 0.5f;
    for (int d = ALONG; d <= ACROSS; d++)
        coverage = vmin(coverage, (stamp->bound[d] - vabs(offset[d])) * stamp->per_pixel[d]);
    coverage = clamp(coverage, 0, 1) * stamp->strength;

    Floats profile = splat(1), rim = vmax(inside, 0.5f * change);
    if (style->shape == TN_STAMP_CONE)
        profile = 1 - vsqrt(vmax(1 - rim, splat(0)));
    else if (style->shape != TN_STAMP_DISC)
        profile = vsqrt(vmin(leaf ? rim * (rim + 2 * q) : rim, splat(1)));
    Floats height = (stamp->base + stamp->depth * profile) * coverage;
    if (style->tilt > 0)
        height *= 1 - style->tilt * clamp(1 - offset[ALONG] * stamp->per_half[ALONG], 0, 2);
    return (StampSample){height, coverage};
}

#endif
