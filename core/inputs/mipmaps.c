#include "core/inputs/mipmaps.h"

#include <math.h>
#include <string.h>

enum { MAX_HALVINGS = 13, ENLARGED_SIDE = 768, CHANNELS = TN_PICTURE_BLUE + 1 };
G_STATIC_ASSERT(TN_MAX_INPUT_SIDE <= 1 << MAX_HALVINGS);

TnInput *tn_input_of_plane(const TnPicture *picture, int plane, bool halved)
{
    TnPicture levels[MAX_HALVINGS + 1] = {
        {picture->width, picture->height, 1, tn_picture_plane(picture, plane)}};
    int count = 1;
    size_t area = 0;
    for (; halved && MIN(levels[count - 1].width, levels[count - 1].height) > 2; count++) {
        levels[count] = (TnPicture){(levels[count - 1].width + 1) / 2,
                                    (levels[count - 1].height + 1) / 2, 1, NULL};
        area += tn_picture_area(&levels[count]);
    }
    TnInput *inputs = g_try_malloc(count * sizeof *inputs + area * sizeof(uint16_t));
    if (!inputs)
        return NULL;
    uint16_t *next = (uint16_t *)(inputs + count);
    for (int i = 0; i < count; i++) {
        TnPicture *level = &levels[i];
        if (i > 0) {
            level->values = next;
            next += tn_picture_area(level);
            const double scale[] = {(double)level->width / level[-1].width,
                                    (double)level->height / level[-1].height};
            tn_picture_resize(level - 1, scale, level);
        }
        inputs[i] = (TnInput){level->width, level->height, level->values,
                              i + 1 < count ? &inputs[i + 1] : NULL};
    }
    return inputs;
}

/* Levels 2 and up fall by the root of 2, so that one is always near a stamp's size, and a stamp
 * need read no other. */
static double scale_of_level(int level, int side)
{
    /* Bilinear filtering would show each pixel of a small picture as a facet. */
    if (level == 0)
        return CLAMP(ENLARGED_SIDE / side, 1, 4);
    return ldexp(level % 2 ? 1 : G_SQRT2, -(level / 2));
}

/* With the border. Smaller levels have even sides, so that their texels line up. */
static int level_side(int side, double scale)
{
    if (scale >= 1)
        return (side + (scale > 1 ? 4 : 0)) * (int)scale + 2;
    return 2 * (int)ceil(side * scale / 2) + 2;
}

static void store_texels(const TnPicture *level, uint16_t *texels)
{
    const size_t area = tn_picture_area(level);
    /* The border stays transparent. */
    for (size_t y = 1; y + 1 < (size_t)level->height; y++)
        for (size_t i = y * level->width + 1; i + 1 < (y + 1) * level->width; i++)
            for (int c = 0; c < TN_RGBA; c++)
                texels[TN_RGBA * i + c] = level->values[c * area + i];
}

static bool fill_levels(const TnPicture *variant, const TnMipLevel *levels, int count,
                        uint16_t *texels)
{
    TnPicture last[2] = {0}; /* the last odd level, and the last even one */
    bool made = true;
    for (int i = levels[0].first == levels[1].first; made && i < count; i++) {
        const bool is_halved = i > 3;
        const double scale = is_halved ? 0.5 : levels[i].scale;
        TnPicture level;
        made = tn_picture_init(&level, levels[i].width, levels[i].height, TN_RGBA);
        if (made) {
            tn_picture_resize(is_halved ? &last[i % 2] : variant, (double[]){scale, scale}, &level);
            store_texels(&level, texels + (size_t)TN_RGBA * levels[i].first);
        }
        tn_picture_clear(&last[i % 2]);
        last[i % 2] = level;
    }
    tn_picture_clear(&last[0]);
    tn_picture_clear(&last[1]);
    return made;
}

// NOLINTBEGIN(*.Malloc): the analyzer misses g_autofree
TnPictureStamp *tn_picture_stamps_new(const TnPicture *variants, int count)
{
    int side = 1, level_count = 2;
    for (int i = 0; i < count; i++)
        side = MAX(side, MAX(variants[i].width, variants[i].height));
    /* No stamp is drawn under two pixels wide. */
    while (side * scale_of_level(level_count - 1, side) > 2)
        level_count++;

    const size_t all_levels = (size_t)count * level_count;
    g_autofree TnMipLevel *levels = g_new(TnMipLevel, all_levels);
    size_t texel_count = 0;
    for (size_t i = 0; i < all_levels; i++) {
        const TnPicture *variant = &variants[i / level_count];
        const double scale = scale_of_level((int)(i % level_count), side);
        levels[i] = (TnMipLevel){(uint32_t)texel_count, level_side(variant->width, scale),
                                 level_side(variant->height, scale), (float)scale};
        /* A picture that is too large to enlarge has one level for both. */
        if (i % level_count > 0 || scale > 1)
            texel_count += (size_t)levels[i].width * levels[i].height;
    }

    TnPictureStamp *stamps = g_try_malloc0(CHANNELS * sizeof *stamps + all_levels * sizeof *levels +
                                           (texel_count + 1) * TN_RGBA * sizeof(uint16_t));
    if (!stamps)
        return NULL;
    TnMipLevel *kept = memcpy(stamps + CHANNELS, levels, all_levels * sizeof *levels);
    uint16_t *texels = (uint16_t *)(kept + all_levels);
    for (int channel = 0; channel < CHANNELS; channel++) {
        double weights[TN_RGBA];
        tn_channel_weights(channel, weights);
        stamps[channel] = (TnPictureStamp){count, level_count, kept, texels, (float)side, {0}};
        for (int c = 0; c < TN_RGBA; c++)
            stamps[channel].weights[c] = (float)weights[c];
    }
    for (int i = 0; stamps && i < count; i++)
        if (!fill_levels(&variants[i], &levels[(size_t)i * level_count], level_count, texels))
            g_clear_pointer(&stamps, g_free);
    return stamps;
}
// NOLINTEND(*.Malloc)
