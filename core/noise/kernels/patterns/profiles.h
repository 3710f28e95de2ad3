/* Each shape of stamp: how high it is at a sample, and how much of the pixel it covers.
 * docs/noise.md has the formulas. */
#ifndef TN_PATTERNS_PROFILES_H
#define TN_PATTERNS_PROFILES_H

#include "core/noise/kernels/patterns/picture-stamps.h"

enum { ROCK_SIDES = 7, ROCK_FACES = ROCK_SIDES + 3 };

typedef struct {
    Floats profile;  /* from 0 to 1 */
    Floats coverage; /* not yet clamped */
    Floats inset;    /* the distance inward from the outline, if it is asked for */
} Profile;

typedef struct {
    float x, y, dx, dy;
    float per_square, slope; /* 1 / (dx^2 + dy^2), and dy / dx */
} Edge;

/* Half of a polygon, from its tip to its tail, at a scale of 1. The outline is `radius` outside. */
typedef struct {
    int count;
    Edge edges[TN_MAX_STAMP_SIDES];
    float end_x;
    float radius, per_bevel;
    float thickness; /* of a ring */
} Polygon;

/* What is worked out once for a stamp's outline. */
typedef struct {
    Polygon polygon; /* the same for all the stamps of a style */
    struct {
        Floats level, slope[2], per_pixel;
    } faces[ROCK_FACES];
    Floats lift;
    Floats width, skew, lobe_depth, lobes; /* of a leaf */
    PictureLevel picture;
} Outline;

INLINE bool is_polygon(TnStamp shape)
{
    return shape >= TN_STAMP_BOX && shape <= TN_STAMP_RING;
}

INLINE int list_corners(const TnNoise *noise, float corners[TN_MAX_STAMP_SIDES + 1][2])
{
    static const float BOX[4][2] = {{1, 0}, {1, 1}, {-1, 1}, {-1, 0}};
    if (noise->stamp == TN_STAMP_BOX || noise->stamp == TN_STAMP_RING) {
        memcpy(corners, BOX, sizeof BOX);
        return 4;
    }
    bool star = noise->stamp == TN_STAMP_STAR;
    int all = noise->stamp_sides * (star ? 2 : 1), count = 0;
    for (; 2 * count <= all; count++) {
        Phasor way = phasor_of(splat((float)count / (float)all));
        float radius = star && count % 2 ? (float)noise->stamp_inner : 1;
        corners[count][ALONG] = radius * way.cosine[0];
        corners[count][ACROSS] = radius * fabsf(way.sine[0]);
    }
    /* With an odd count, the last edge crosses the axis, and stops there. */
    if (all % 2) {
        corners[count][ALONG] = corners[all / 2][ALONG];
        corners[count++][ACROSS] = 0;
    }
    return count;
}

/* From (x, y), where y is not negative: the distance inward from the outline, and the squares of
 * the two parts of the way to it. */
INLINE Floats polygon_inset(const Polygon *polygon, Floats x, Floats y, Floats squares[2])
{
    Floats nearest = splat(INFINITY);
    Ints inside = {0};
    squares[ALONG] = squares[ACROSS] = splat(0);
    for (int i = 0; i < polygon->count; i++) {
        const Edge *edge = &polygon->edges[i];
        Floats px = x - edge->x, py = y - edge->y;
        Floats t = clamp((px * edge->dx + py * edge->dy) * edge->per_square, 0, 1);
        Floats ax = px - t * edge->dx, ay = py - t * edge->dy, square = ax * ax + ay * ay;
        squares[ALONG] = vselect(square < nearest, ax * ax, squares[ALONG]);
        squares[ACROSS] = vselect(square < nearest, ay * ay, squares[ACROSS]);
        nearest = vmin(nearest, square);
        /* The even-odd rule, along a ray that leaves the axis. */
        float next_x = i + 1 < polygon->count ? edge[1].x : polygon->end_x;
        inside ^= ((x < edge->x) ^ (x < next_x)) & (py < px * edge->slope);
    }
    Floats distance = vsqrt(nearest);
    return polygon->radius + vselect(inside, distance, -distance);
}

OUTLINE void start_polygon(const StampStyle *style, Polygon *polygon)
{
    const TnNoise *noise = style->noise;
    const float narrow = fminf(style->half[ALONG], style->half[ACROSS]);
    /* A star would lose its points long before it was round. */
    polygon->radius = narrow * (style->shape == TN_STAMP_RING   ? 1
                                : style->shape == TN_STAMP_STAR ? (float)noise->roundness / 4
                                                                : (float)noise->roundness);
    float corners[TN_MAX_STAMP_SIDES + 1][2] = {0};
    polygon->count = list_corners(noise, corners) - 1;
    for (int i = 0; i <= polygon->count; i++)
        for (int d = ALONG; d <= ACROSS; d++)
            corners[i][d] *= style->half[d] - polygon->radius;
    for (int i = 0; i < polygon->count; i++) {
        float dx = corners[i + 1][ALONG] - corners[i][ALONG];
        float dy = corners[i + 1][ACROSS] - corners[i][ACROSS];
        polygon->edges[i] = (Edge){
            corners[i][ALONG],    corners[i][ACROSS], dx, dy, 1 / fmaxf(dx * dx + dy * dy, 1e-20f),
            dx == 0 ? 0 : dy / dx};
    }
    polygon->end_x = corners[polygon->count][ALONG];
    polygon->thickness = narrow * (1 - (float)noise->stamp_inner);

    /* A bevel that is wider than the stamp would leave it no top. */
    Floats squares[2];
    float deepest = style->shape == TN_STAMP_RING
                        ? polygon->thickness / 2
                        : polygon_inset(polygon, splat(0), splat(0), squares)[0];
    polygon->per_bevel = 1 / fmaxf(fminf((float)noise->bevel, deepest), 1e-9f);
}

INLINE Profile polygon_profile(const StampStyle *style, const Stamp *stamp, const Polygon *polygon,
                               const Floats offset[2])
{
    Floats scale[2], squares[2], widths = {0}, total = {0};
    for (int d = ALONG; d <= ACROSS; d++)
        scale[d] = stamp->per_half[d] * style->half[d];
    Floats inset = polygon_inset(polygon, offset[ALONG] * scale[ALONG],
                                 vabs(offset[ACROSS]) * scale[ACROSS], squares);
    /* A pixel's width, along the way to the outline. */
    for (int d = ALONG; d <= ACROSS; d++) {
        Floats width = stamp->soft[d] * style->half[d], share = squares[d] + 1e-12f;
        widths += share * (width * width);
        total += share;
    }
    Floats pixel = vsqrt(widths / total + 1e-30f);
    Floats coverage = clamp(inset / pixel + 0.5f, 0, 1);
    if (style->shape == TN_STAMP_RING) {
        coverage -= clamp((inset - polygon->thickness) / pixel + 0.5f, 0, 1);
        inset = vmin(inset, polygon->thickness - inset);
    }
    Floats left = 1 - vmin(vmax(inset, 0.5f * pixel) * polygon->per_bevel, splat(1));
    return (Profile){1 - left * left, coverage, inset / scale[ACROSS]};
}

/* The next of a stamp's random numbers, between two values. */
INLINE Floats next_between(Words *bits, float low, float high)
{
    *bits = draw(*bits, 1);
    return low + (high - low) * unit(*bits);
}

OUTLINE void start_rock(const StampStyle *style, const Stamp *stamp, Outline *outline)
{
    const TnNoise *noise = style->noise;
    const float steepness = fmaxf(style->half[ACROSS] / fmaxf((float)noise->bevel, 1e-9f), 1.5f);
    const float slope = fminf(steepness, 32), lean = 0.25f + 0.5f * (float)noise->tilt;
    Words bits = draw(stamp->id_bits, DRAW_OUTLINE - 1);
    for (int k = 0; k < ROCK_FACES; k++) {
        bool side = k < ROCK_SIDES;
        Floats turns = next_between(&bits, 0, 1), level = next_between(&bits, 0.7f, 1);
        Floats rise = next_between(&bits, side ? -0.5f * slope : 0.4f * lean,
                                   side ? -1.5f * slope : 1.6f * lean);
        Phasor way = phasor_of(side ? ((float)k + 0.8f * turns) / ROCK_SIDES : turns);
        Floats along = rise * way.cosine, across = rise * way.sine;
        outline->faces[k].level = side ? -rise * level : level;
        outline->faces[k].slope[ALONG] = along * stamp->per_half[ALONG];
        outline->faces[k].slope[ACROSS] = across * stamp->per_half[ACROSS];
        along *= stamp->soft[ALONG];
        across *= stamp->soft[ACROSS];
        outline->faces[k].per_pixel = 1 / vsqrt(along * along + across * across + 1e-30f);
    }
    outline->lift = unit(draw(stamp->id_bits, DRAW_LEVEL)) * (float)noise->height_variation;
}

/* The lowest of ten planes, on a plinth of a random height. */
INLINE Profile rock_profile(const StampStyle *style, const Stamp *stamp, const Outline *outline,
                            const Floats offset[2])
{
    Floats z = splat(1), pixels = splat(INFINITY);
    for (int k = 0; k < ROCK_FACES; k++) {
        Floats face = outline->faces[k].level + outline->faces[k].slope[ALONG] * offset[ALONG] +
                      outline->faces[k].slope[ACROSS] * offset[ACROSS];
        z = vmin(z, face);
        pixels = vmin(pixels, face * outline->faces[k].per_pixel);
    }
    z = vmax(z, splat(0));
    Floats height = z + outline->lift * vmin(6 * z, splat(1));
    return (Profile){vmin(height * (1 / (1 + (float)style->noise->height_variation)), splat(1)),
                     pixels + 0.5f, pixels / stamp->per_pixel[ACROSS]};
}

OUTLINE void start_leaf(const StampStyle *style, const Stamp *stamp, Outline *outline)
{
    Words bits = draw(stamp->id_bits, DRAW_OUTLINE - 1);
    Floats width = next_between(&bits, 1, 1 - 0.35f * style->variation);
    Floats skew = next_between(&bits, -0.9f * style->variation, 0.5f * style->variation);
    Floats depth = next_between(&bits, 0, 1);
    outline->width = width / (1 + 0.25f * skew * skew);
    outline->skew = skew;
    outline->lobe_depth = 0.2f * style->variation * depth * depth * depth;
    outline->lobes = next_between(&bits, 1.5f, 3.5f);
}

/* The share of the plain leaf's width that this one has, at `p` from -1 to 1. */
INLINE Floats leaf_width(const Outline *outline, Floats p)
{
    return outline->width * (1 + outline->skew * p) *
           (1 - outline->lobe_depth * (1 - cosine_of(outline->lobes * p)));
}

/* Each of these has a function that is zero on its outline. That over its change across a pixel
 * gives the coverage. A round flank is cut off half a pixel from the outline, where it would be
 * sheer. */
INLINE Profile round_profile(const StampStyle *style, const Stamp *stamp, const Outline *outline,
                             const Floats offset[2], bool with_inset)
{
    Floats p = vmax(vabs(offset[ALONG]) - stamp->straight, splat(0)) * stamp->per_cap;
    Floats per_half = stamp->per_half[ACROSS], soft = stamp->soft[ACROSS];
    bool leaf = style->shape == TN_STAMP_LEAF;
    if (leaf && style->variation > 0) {
        Floats narrowing = 1 / leaf_width(outline, clamp(offset[ALONG] * stamp->per_cap, -1, 1));
        per_half *= narrowing;
        soft *= narrowing;
    }
    Floats q = vabs(offset[ACROSS]) * per_half;
    Floats inside = 1 - p * p - (leaf ? q : q * q);
    Floats along = 2 * p * stamp->soft[ALONG], across = leaf ? soft : 2 * q * soft;
    Floats change = vsqrt(along * along + across * across + 1e-30f);

    Profile found = {splat(1), inside / change + 0.5f, splat(0)};
    Floats rim = vmax(inside, 0.5f * change);
    if (style->shape == TN_STAMP_CONE)
        found.profile = 1 - vsqrt(vmax(1 - rim, splat(0)));
    else if (style->shape != TN_STAMP_DISC)
        found.profile = vsqrt(vmin(leaf ? rim * (rim + 2 * q) : rim, splat(1)));
    if (with_inset)
        found.inset = (leaf ? inside : 1 - vsqrt(p * p + q * q)) / vmax(per_half, stamp->per_cap);
    return found;
}

/* Call start_polygon() once for the style, and this for each stamp. */
INLINE void start_outline(const StampStyle *style, const Stamp *stamp, Outline *outline)
{
    if (style->shape == TN_STAMP_ROCK)
        start_rock(style, stamp, outline);
    else if (style->shape == TN_STAMP_LEAF && style->variation > 0)
        start_leaf(style, stamp, outline);
    else if (style->shape == TN_STAMP_PICTURE)
        start_picture(style, stamp, &outline->picture);
}

INLINE Profile profile_of(const StampStyle *style, const Stamp *stamp, const Outline *outline,
                          const Floats offset[2], bool with_inset)
{
    if (style->shape == TN_STAMP_ROCK)
        return rock_profile(style, stamp, outline, offset);
    if (is_polygon(style->shape))
        return polygon_profile(style, stamp, &outline->polygon, offset);
    return round_profile(style, stamp, outline, offset, with_inset);
}

#endif
