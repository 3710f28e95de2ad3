/* Reads stamp=picture's mipmaps, and composites the stamps that overlap.
 *
 * Stamps are met in no fixed order, and their edges are partly transparent. So each sample keeps
 * its highest fragments, sorted, and lays them over one another at the end: a k-buffer. */
#ifndef TN_PATTERNS_PICTURE_STAMPS_H
#define TN_PATTERNS_PICTURE_STAMPS_H

#include "core/noise/kernels/patterns/stamps.h"

/* The faint rims of soft brushes overlap many deep. Only the fragments in use cost any time. */
enum { KEPT_FRAGMENTS = 64 };

/* In pixels. A level with smaller texels would shimmer. */
static const float SMALLEST_TEXEL = 0.9f;
/* Larger ones would show as facets, so the enlarged level takes over. */
static const float LARGEST_TEXEL = 2;

/* Rounded so that white is exactly 1. */
static const float PER_WHITE = 1.0f / UINT16_MAX;

/* The level that each lane's stamp reads, and its place in the pile. */
typedef struct {
    Words first, width;
    Floats middle[2]; /* in texels from the first one's middle */
    Floats texels[2]; /* for each unit of an offset in the stamp */
    Ints order;       /* over 0, and greater for a stamp that lies on another */
} PictureLevel;

OUTLINE void start_picture(const StampStyle *style, const Stamp *stamp, PictureLevel *level)
{
    const TnPictureStamp *picture = style->noise->picture_stamp;
    Floats pixels = vmin(stamp->per_pixel[ALONG] / stamp->per_half[ALONG],
                         stamp->per_pixel[ACROSS] / stamp->per_half[ACROSS]);
    Floats enlargement = pixels * (2 / picture->side), scale = {0};
    Ints chosen = -(enlargement < LARGEST_TEXEL);
    for (int i = 1; i < picture->level_count - 1; i++)
        chosen -= enlargement < picture->levels[i].scale * SMALLEST_TEXEL;
    Ints variant = vfloor(unit(draw(stamp->id_bits, DRAW_OUTLINE)) * (float)picture->variant_count);
    chosen += variant * picture->level_count;
    for (int lane = 0; lane < LANES; lane++) {
        const TnMipLevel *mip = &picture->levels[chosen[lane]];
        level->first[lane] = mip->first;
        level->width[lane] = (uint32_t)mip->width;
        level->middle[ALONG][lane] = (float)(mip->width - 1) / 2;
        level->middle[ACROSS][lane] = (float)(mip->height - 1) / 2;
        scale[lane] = mip->scale;
    }
    for (int d = ALONG; d <= ACROSS; d++)
        level->texels[d] = stamp->per_half[d] * scale * (picture->side / 2);
    /* The same draw as its height's, so that the stamp on top is the higher one. */
    level->order =
        (Ints)(~draw(stamp->id_bits, DRAW_LEVEL) >> 8) + ((TN_MAX_OCTAVES - style->octave) << 24);
}

INLINE Floats texel_channel(const Floats words[2], int channel)
{
    Words both = (Words)words[channel / 2];
    return to_floats((Ints)(channel % 2 ? both >> 16 : both & 0xffffu));
}

/* Bilinear, premultiplied and from 0 to 1: the channels from `first` on. False if no lane that is
 * `wanted` is in the picture. */
INLINE bool read_picture(const TnPictureStamp *picture, const PictureLevel *level,
                         const Floats offset[2], Ints wanted, int first, Floats rgba[TN_RGBA])
{
    Floats at[2];
    for (int d = ALONG; d <= ACROSS; d++) {
        Floats from_middle = offset[d] * level->texels[d];
        at[d] = level->middle[d] + from_middle;
        wanted &= (at[d] > 0) & (at[d] < 2 * level->middle[d]);
    }
    if (!any(wanted))
        return false;
    /* The other lanes read the transparent corner. */
    Ints whole[2];
    for (int d = ALONG; d <= ACROSS; d++) {
        at[d] = vselect(wanted, at[d], splat(0));
        whole[d] = __builtin_convertvector(at[d], Ints);
        at[d] -= to_floats(whole[d]);
    }
    Words index = level->first + (Words)whole[ACROSS] * level->width + (Words)whole[ALONG];
    /* A texel is as large as two floats, so each look-up gives it and the one to its right. */
    Floats rows[2][4];
    for (int row = 0; row < 2; row++, index += level->width)
        look_up_fours((const float *)picture->texels, &index, rows[row]);
    for (int c = first; c < TN_RGBA; c++) {
        Floats mixed[2];
        for (int row = 0; row < 2; row++) {
            Floats left = texel_channel(rows[row], c), right = texel_channel(rows[row] + 2, c);
            mixed[row] = left + (right - left) * at[ALONG];
        }
        rgba[c] = (mixed[0] + (mixed[1] - mixed[0]) * at[ACROSS]) * PER_WHITE;
    }
    return true;
}

typedef struct {
    Ints order; /* 0 where there is none */
    Floats alpha, values[TN_ALPHA];
} Fragment;

/* Of one vector of samples. */
typedef struct {
    Ints opaque; /* the order of the highest opaque fragment, which hides those beneath */
    int count;
    Fragment kept[KEPT_FRAGMENTS];
} Fragments;

INLINE void keep_fragment(Fragments *fragments, Fragment fragment, int values)
{
    fragment.order &= fragment.alpha > 0;
    fragments->opaque = vselect_ints(fragment.alpha >= 1, fragment.order, fragments->opaque);
    for (Fragment *kept = fragments->kept; kept < fragments->kept + fragments->count; kept++) {
        const Ints above = fragment.order > kept->order;
        if (!any(above))
            continue;
        const Ints order = kept->order;
        const Floats alpha = kept->alpha;
        kept->order = vselect_ints(above, fragment.order, order);
        fragment.order = vselect_ints(above, order, fragment.order);
        kept->alpha = vselect(above, fragment.alpha, alpha);
        fragment.alpha = vselect(above, alpha, fragment.alpha);
        for (int i = 0; i < values; i++) {
            const Floats value = kept->values[i];
            kept->values[i] = vselect(above, fragment.values[i], value);
            fragment.values[i] = vselect(above, value, fragment.values[i]);
        }
    }
    if (fragments->count < KEPT_FRAGMENTS &&
        any((fragment.order > 0) & (fragment.order >= fragments->opaque)))
        fragments->kept[fragments->count++] = fragment;
}

/* Gives the values, and then the alpha. */
INLINE void composite_fragments(const Fragments *fragments, int values, Floats out[TN_RGBA])
{
    Floats clear = splat(1);
    for (int i = 0; i < values; i++)
        out[i] = splat(0);
    for (const Fragment *at = fragments->kept; at < fragments->kept + fragments->count; at++) {
        for (int i = 0; i < values; i++)
            out[i] += clear * at->values[i];
        clear *= 1 - at->alpha;
    }
    out[values] = 1 - clear;
}

#endif
