/* Where a stamp lies, and its size and height, as drawn from its id. Each lane has a stamp of its
 * own. Lengths are in cells, with `stretch` undone. */
#ifndef TN_PATTERNS_STAMPS_H
#define TN_PATTERNS_STAMPS_H

#include "core/noise/kernels/patterns/patterns.h"
#include "core/noise/kernels/sampler.h"
#include "core/noise/kernels/simd/arctangent.h"
#include "core/noise/kernels/simd/sine.h"

enum { ALONG, ACROSS };

/* The vectors in a row of a block. */
enum { STRIPS = TN_BLOCK_SIDE / LANES };

/* The numbers drawn from a point's id, which is all that `tilenoise points` tells of its hash. The
 * outline takes those from DRAW_OUTLINE on. */
enum { DRAW_PRESENCE = 1, DRAW_TURN, DRAW_LEVEL, DRAW_BEND, DRAW_OUTLINE };

/* At height-variation=1 the lowest stamp is a quarter as tall as the highest, or a tenth if they
 * lie on one another. At tilt=1 a stamp's tail is a fifth as high as its tip. */
static const float STANDING_SPREAD = 0.75f, LYING_SPREAD = 0.9f, STAMP_TILT = 0.4f;

/* In half lengths and half widths: no corner of a rock is further from its middle. */
static const float ROCK_REACH = 1.45f;

static const float HALF_PI = 1.57079633f;

/* What the stamps of one octave share. */
typedef struct {
    const TnNoise *noise;
    TnStamp shape;
    bool lies; /* on other stamps, as strokes, leaves and pictures do */
    float turns, turn_spread, level_spread, tilt, bend, variation;
    float half[2];  /* along and across, before a stamp's scale */
    float reach[2]; /* of its outline, in those */
    float margin;   /* how much further its soft edge reaches, in pixels */
    float pixel[2]; /* in x and y */
    int octave;
    float weight, visibility;
} StampStyle;

/* A picture's filter spreads it by one of its own pixels, and its margin allows two of the block's.
 */
INLINE float reach_of(const TnNoise *noise, int d)
{
    const TnPictureStamp *picture = noise->picture_stamp;
    if (noise->stamp != TN_STAMP_PICTURE || !picture)
        return noise->stamp == TN_STAMP_ROCK ? ROCK_REACH : 1;
    /* Its own size has a border of one pixel. */
    int longest = 0;
    for (int i = 0; i < picture->variant_count; i++) {
        const TnMipLevel *own = &picture->levels[i * picture->level_count + 1];
        const int side = d == ALONG ? own->width : own->height;
        longest = side > longest ? side : longest;
    }
    return (float)longest / picture->side;
}

INLINE StampStyle stamp_style(const TnNoise *noise, float pixel_x, float pixel_y)
{
    bool picture = noise->stamp == TN_STAMP_PICTURE;
    bool lies = noise->stamp == TN_STAMP_STROKE || noise->stamp == TN_STAMP_LEAF || picture;
    bool rock = noise->stamp == TN_STAMP_ROCK;
    return (StampStyle){
        .noise = noise,
        .shape = noise->stamp,
        .lies = lies,
        .turns = (float)(noise->stamp_angle / 360),
        .turn_spread = (float)noise->angle_variation,
        .level_spread = (lies ? LYING_SPREAD : STANDING_SPREAD) * (float)noise->height_variation,
        .tilt = rock ? 0 : STAMP_TILT * (float)noise->tilt,
        .bend = (float)noise->stamp_bend,
        .variation = (float)noise->outline_variation,
        .half = {(float)noise->stamp_length / 2, (float)noise->stamp_size / 2},
        .reach = {reach_of(noise, ALONG), reach_of(noise, ACROSS)},
        .margin = picture ? 2 : 0.5f,
        .pixel = {pixel_x, pixel_y},
        .weight = 1,
        .visibility = 1,
    };
}

typedef struct {
    Words at[2]; /* in fixed point, for a scattered one */
    Words id_bits;
    Floats cosine, sine;
    Floats bound[2];  /* it covers nothing further along or across; negative if it is absent */
    Floats extent[2]; /* the same, once it is bent */
    Floats curvature;
    Floats straight; /* half of a stroke's straight part */
    Floats per_cap, per_half[2], per_pixel[2];
    Floats soft[2]; /* a pixel, as a share of the cap and of the half width */
    Floats strength, base, depth;
} Stamp;

/* What tells one stamp from the others of its style. */
typedef struct {
    Words id_bits;
    Ints exists;
    Floats scale;
    Floats height; /* of one that keeps its proportions, against the largest */
    Floats turns;  /* beyond the style's */
} StampSeed;

/* At a bend of 1 the axis is half a circle, unless the stamp is too wide to bend that far. */
INLINE void bend_stamp(const StampStyle *style, const Floats half[2], Stamp *stamp)
{
    Floats share = 1 - 2 * style->variation * unit(draw(stamp->id_bits, DRAW_BEND));
    Floats radius = vmax(half[ALONG] / HALF_PI, 1.5f * half[ACROSS]);
    Floats bend = -style->bend * share;
    stamp->curvature = vselect(vabs(bend) < 1e-6f, splat(1e-6f), bend) / radius;
    Floats along = vabs(stamp->bound[ALONG]), tightness = vabs(stamp->curvature);
    stamp->extent[ALONG] *= 1.001f + tightness * vabs(stamp->bound[ACROSS]);
    stamp->extent[ACROSS] += vmin(0.5f * tightness * along * along, along);
    stamp->extent[ACROSS] *= 1.001f; /* for rounding */
}

INLINE Stamp make_stamp(const StampStyle *style, const StampSeed *seed)
{
    Stamp stamp = {.id_bits = seed->id_bits};
    Floats turns =
        style->turns + (unit(draw(stamp.id_bits, DRAW_TURN)) - 0.5f) * style->turn_spread;
    Phasor axis = phasor_of(turns + seed->turns);
    stamp.cosine = axis.cosine;
    stamp.sine = axis.sine;

    /* One that is under two pixels wide would break into dots. It is drawn wider, and fainter. */
    Floats half[2], pixel[2];
    stamp.strength = splat(style->visibility);
    for (int d = ALONG; d <= ACROSS; d++) {
        Floats x = (d == ALONG ? axis.cosine : axis.sine) * style->pixel[TN_X];
        Floats y = (d == ALONG ? axis.sine : axis.cosine) * style->pixel[TN_Y];
        pixel[d] = vsqrt(x * x + y * y);
        Floats wanted = seed->scale * style->half[d];
        half[d] = vmax(wanted, pixel[d]);
        stamp.per_half[d] = 1 / half[d];
        stamp.per_pixel[d] = 1 / pixel[d];
        stamp.strength *= wanted / half[d];
        stamp.bound[d] = stamp.extent[d] =
            vselect(seed->exists, half[d] * style->reach[d] + style->margin * pixel[d], splat(-1));
    }
    if (style->bend != 0)
        bend_stamp(style, half, &stamp);
    Floats cap = half[ALONG];
    if (style->shape == TN_STAMP_STROKE)
        cap = vmax(vmin(cap, half[ACROSS]), pixel[ALONG]);
    stamp.straight = half[ALONG] - cap;
    stamp.per_cap = 1 / cap;
    stamp.soft[ALONG] = pixel[ALONG] * stamp.per_cap;
    stamp.soft[ACROSS] = pixel[ACROSS] * stamp.per_half[ACROSS];

    /* Strokes, leaves and pictures lie on one another. The others stand on the ground. */
    Floats top = 1 - unit(draw(stamp.id_bits, DRAW_LEVEL)) * style->level_spread;
    if (style->shape == TN_STAMP_DOME || style->shape == TN_STAMP_CONE)
        top *= seed->height;
    if (style->shape == TN_STAMP_ROCK)
        top = seed->height;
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
        .curvature = splat(stamps->curvature[lane]),
        .straight = splat(stamps->straight[lane]),
        .per_cap = splat(stamps->per_cap[lane]),
        .strength = splat(stamps->strength[lane]),
        .base = splat(stamps->base[lane]),
        .depth = splat(stamps->depth[lane]),
    };
    for (int i = 0; i < 2; i++) {
        stamp.at[i] = splat_word(stamps->at[i][lane]);
        stamp.bound[i] = splat(stamps->bound[i][lane]);
        stamp.extent[i] = splat(stamps->extent[i][lane]);
        stamp.per_half[i] = splat(stamps->per_half[i][lane]);
        stamp.per_pixel[i] = splat(stamps->per_pixel[i][lane]);
        stamp.soft[i] = splat(stamps->soft[i][lane]);
    }
    return stamp;
}

/* From how far a sample is to the right of the stamp's middle, and below it. */
INLINE void offsets_in_stamp(const Stamp *stamp, Floats dx, Floats dy, Floats offset[2])
{
    offset[ALONG] = dx * stamp->cosine - dy * stamp->sine;
    offset[ACROSS] = dx * stamp->sine + dy * stamp->cosine;
}

INLINE bool reaches_any(const Stamp *stamp, const Floats offset[2])
{
    return any((vabs(offset[ALONG]) < stamp->extent[ALONG]) &
               (vabs(offset[ACROSS]) < stamp->extent[ACROSS]));
}

/* To the length along a bent stamp's arc, and the distance from it. This form stays exact as the
 * arc's center moves far off. */
INLINE void follow_arc(const Stamp *stamp, Floats offset[2])
{
    Floats k = stamp->curvature, along = offset[ALONG], across = offset[ACROSS];
    Floats x = 1 - k * across, y = k * along;
    offset[ALONG] = vatan2(y, x) * (4 * HALF_PI) / k;
    offset[ACROSS] =
        (2 * across - k * (along * along + across * across)) / (1 + vsqrt(x * x + y * y));
}

#endif
