/* Builds the mipmaps of a material's textures, and samples them. */
#include "core/preview/scene/textures.h"

#include <string.h>

enum { HEIGHTS = TN_TEXTURE_PACKS, TEXEL_BYTES = sizeof(TnTexel), SHARE_BITS = 7 };

TnTextures *tn_textures_new(int width, int height)
{
    TnTextures *material = g_new(TnTextures, 1);
    *material = (TnTextures){width, height, .tile_width = width, .repeats = true};
    size_t count = (size_t)width * height;
    for (int pack = 0; pack < TN_TEXTURE_PACKS; pack++)
        material->packs[pack] = g_new(guint32, count);
    material->heights = g_malloc(count);
    return material;
}

void tn_textures_free(TnTextures *material)
{
    for (int pack = 0; pack < TN_TEXTURE_PACKS; pack++)
        g_free(material->packs[pack]);
    g_free(material->heights);
    g_free(material->opacities);
    g_free(material->texels);
    g_free(material);
}

/* Colors are averaged as squares, which is close to linear light. */
static TnTexel average(const TnTexel four[4])
{
    static const float IS_COLOR[TEXEL_BYTES] = {1, 1, 1, 0, 0, 0, 0, 0, 1, 1, 1, 0};
    guint8 in[4][TEXEL_BYTES], out[TEXEL_BYTES];
    memcpy(in, four, sizeof in);
#pragma GCC unroll 1
    for (int i = 0; i < TEXEL_BYTES; i++) {
        float a = in[0][i], b = in[1][i], c = in[2][i], d = in[3][i];
        float root = sqrtf(a * a + b * b + c * c + d * d) / 2;
        out[i] = (guint8)(int)(tn_mix((a + b + c + d) / 4, root, IS_COLOR[i]) + 0.49F);
    }
    TnTexel mean;
    memcpy(&mean, out, sizeof mean);
    return mean;
}

static void halve(TnTextures *material, int level)
{
    int from_width = material->levels[level - 1].width;
    int from_height = material->levels[level - 1].height;
    int width = material->levels[level].width, height = material->levels[level].height;
    const TnTexel *from = material->texels + material->levels[level - 1].first;
    TnTexel *to = material->texels + material->levels[level].first;
    for (int y = 0; y < height; y++) {
        int top = y * from_height / height;
        const TnTexel *upper = from + top * from_width;
        const TnTexel *lower = from + (top + 1) % from_height * from_width;
        for (int x = 0; x < width; x++) {
            int left = x * from_width / width, right = left + 1 < from_width ? left + 1 : 0;
            if (material->opacities) {
                const guint8 *above = material->opacities + (upper - material->texels);
                const guint8 *below = material->opacities + (lower - material->texels);
                material->opacities[to - material->texels] =
                    (guint8)((above[left] + above[right] + below[left] + below[right] + 2) / 4);
            }
            *to++ = average((TnTexel[]){upper[left], upper[right], lower[left], lower[right]});
        }
    }
}

/* Stores four neighboring heights in each texel, so a bilinear sample takes one read. */
static void gather_heights(TnTexel *texels, int width, int height)
{
    for (int y = 0; y < height; y++) {
        TnTexel *row = texels + y * width;
        const TnTexel *below = texels + (y + 1) % height * width;
        for (int x = 0; x < width; x++) {
            int right = x + 1 < width ? x + 1 : 0;
            row[x][HEIGHTS] = (row[x][HEIGHTS] & 255) | (row[right][HEIGHTS] & 255) << 8 |
                              (below[x][HEIGHTS] & 255) << 16 | below[right][HEIGHTS] << 24;
        }
    }
}

TN_AVX2_CLONE void tn_textures_make_levels(TnTextures *material)
{
    int total = 0;
    for (int width = material->width, height = material->height;
         material->level_count < TN_MAX_LEVELS;
         width = (width + 1) / 2, height = (height + 1) / 2) {
        int level = material->level_count++;
        material->levels[level].width = width;
        material->levels[level].height = height;
        material->levels[level].first = total;
        total += width * height;
        if (width * height == 1)
            break;
    }
    material->texels = g_new(TnTexel, total);
    if (material->opacities)
        material->opacities = g_realloc(material->opacities, total);
    guint32 *const *packs = material->packs;
    for (int i = 0; i < material->width * material->height; i++)
        material->texels[i] =
            (TnTexel){packs[0][i], packs[1][i], packs[2][i], material->heights[i]};
    for (int level = 1; level < material->level_count; level++)
        halve(material, level);
    for (int level = 0; level < material->level_count; level++)
        gather_heights(material->texels + material->levels[level].first,
                       material->levels[level].width, material->levels[level].height);
}

TN_AVX2_CLONE void tn_textures_choose_levels(const TnTextures *material, TnLookups *lookups)
{
    float coarsest = (float)(1 << (material->level_count - 1));
    for (int i = 0; i < TN_RUN; i++) {
        float texels = tn_minf(tn_maxf(lookups->footprint[i] * material->width, 1), coarsest);
        /* A float's exponent and fraction are a logarithm that is straight between powers of 2. */
        gint32 bits;
        memcpy(&bits, &texels, sizeof bits);
        lookups->level[i] = (bits >> 23) - 127;
        lookups->coarser[i] = (float)(bits & 0x7fffff) / 0x800000;
    }
    for (int i = 0; i < TN_RUN; i++) {
        int level = lookups->level[i];
        lookups->first[i] = material->levels[level].first;
        lookups->width[i] = (float)material->levels[level].width;
        lookups->height[i] = (float)material->levels[level].height;
    }
}

static inline float fraction_of(float tiles)
{
    float fraction = tiles - (float)(int)tiles;
    return tn_minf(fraction < 0 ? fraction + 1 : fraction, 0.99999F);
}

/* In texels from the middle of the first, and under `count`. */
static inline float wrap(float tiles, float count)
{
    return fraction_of(tiles - 0.5F / count) * count;
}

TN_AVX2_CLONE void tn_textures_heights(const TnTextures *material, const TnLookups *lookups,
                                       const float *du, const float *dv, float reach,
                                       float *restrict heights)
{
    int at[TN_RUN];
    float across[TN_RUN], down[TN_RUN];
    guint32 corners[TN_RUN];
    for (int i = 0; i < TN_RUN; i++) {
        float x = wrap(lookups->u[i] + reach * du[i], lookups->width[i]);
        float y = wrap(lookups->v[i] + reach * dv[i], lookups->height[i]);
        float column = (float)(int)x, row = (float)(int)y;
        at[i] = lookups->first[i] + (int)(row * lookups->width[i] + column);
        across[i] = x - column;
        down[i] = y - row;
    }
    for (int i = 0; i < TN_RUN; i++)
        corners[i] = material->texels[at[i]][HEIGHTS];
    for (int i = 0; i < TN_RUN; i++) {
        float upper = tn_mix(tn_byte(corners[i], 0), tn_byte(corners[i], 1), across[i]);
        float lower = tn_mix(tn_byte(corners[i], 2), tn_byte(corners[i], 3), across[i]);
        heights[i] = tn_mix(upper, lower, down[i]) * (1.0F / 255);
    }
}

void tn_textures_cut_holes(const TnTextures *material, const TnLookups *lookups, float *cover)
{
    for (int i = 0; i < TN_RUN; i++) {
        int width = (int)lookups->width[i], height = (int)lookups->height[i];
        float x = wrap(lookups->u[i], lookups->width[i]),
              y = wrap(lookups->v[i], lookups->height[i]);
        int left = (int)x, right = (left + 1) % width, top = (int)y;
        const guint8 *upper = material->opacities + lookups->first[i] + top * width;
        const guint8 *lower = material->opacities + lookups->first[i] + (top + 1) % height * width;
        cover[i] *= tn_mix(tn_mix(upper[left], upper[right], x - left),
                           tn_mix(lower[left], lower[right], x - left), y - top) /
                    255;
    }
}

typedef gint16 Words __attribute__((vector_size(16)));

/* A texel's bytes, widened to 16 bits for multiplying. */
typedef struct {
    Words even, odd;
} Widened;

static inline Widened widen(TnTexel texel)
{
    return (Widened){(Words)texel & 255, (Words)texel >> 8 & 255};
}

static inline Widened blend(Widened a, Widened b, int share)
{
    gint16 factor = (gint16)share, half = 1 << (SHARE_BITS - 1);
    return (Widened){a.even + (((b.even - a.even) * factor + half) >> SHARE_BITS),
                     a.odd + (((b.odd - a.odd) * factor + half) >> SHARE_BITS)};
}

static inline Widened filter(const TnTextures *material, int level, float u, float v)
{
    int width = material->levels[level].width, height = material->levels[level].height;
    int x = (int)((u * width + 0.5F) * (1 << SHARE_BITS)), right = x >> SHARE_BITS;
    int y = (int)((v * height + 0.5F) * (1 << SHARE_BITS)), bottom = y >> SHARE_BITS;
    int left = (right ? right : width) - 1, top = (bottom ? bottom : height) - 1;
    right = right < width ? right : 0;
    bottom = bottom < height ? bottom : 0;
    x &= (1 << SHARE_BITS) - 1;
    y &= (1 << SHARE_BITS) - 1;
    const TnTexel *upper = material->texels + material->levels[level].first + top * width;
    const TnTexel *lower = material->texels + material->levels[level].first + bottom * width;
    return blend(blend(widen(upper[left]), widen(upper[right]), x),
                 blend(widen(lower[left]), widen(lower[right]), x), y);
}

TN_AVX2_CLONE void tn_textures_sample(const TnTextures *material, const TnLookups *lookups,
                                      TnPackRun *out)
{
    float u[TN_RUN], v[TN_RUN];
    for (int i = 0; i < TN_RUN; i++) {
        u[i] = fraction_of(lookups->u[i]);
        v[i] = fraction_of(lookups->v[i]);
    }
    for (int i = 0; i < TN_RUN; i++) {
        Widened mean = filter(material, lookups->level[i], u[i], v[i]);
        int coarser = (int)(lookups->coarser[i] * (1 << SHARE_BITS));
        if (coarser)
            mean = blend(mean, filter(material, lookups->level[i] + 1, u[i], v[i]), coarser);
        TnTexel texel = (TnTexel)mean.even | (TnTexel)mean.odd << 8;
        for (int pack = 0; pack < TN_TEXTURE_PACKS; pack++)
            out->packs[pack][i] = texel[pack];
    }
}
