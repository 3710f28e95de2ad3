/* A material's maps as 8-bit textures, with mipmaps and trilinear sampling. */
#ifndef TN_TEXTURES_H
#define TN_TEXTURES_H

#include "core/preview/scene/lighting.h"

enum { TN_MAX_LEVELS = 16 };

/* A pixel of each pack, then the heights of this texel and of those right, below and between. */
typedef guint32 TnTexel __attribute__((vector_size(16), aligned(4)));

typedef struct {
    int width, height;
    int tile_width; /* in pixels; over `width` if this is only a box of the tile */
    bool repeats;   /* it is the whole tile */
    bool is_globe;  /* a latitude-longitude map */
    float relief;   /* the height of white over black, in widths */
    guint32 *packs[TN_TEXTURE_PACKS];
    guint8 *heights;
    guint8 *opacities; /* NULL if it is solid. It gains the coarser levels, as `texels` has them */

    int level_count; /* 0 until tn_textures_make_levels() */
    struct {
        int width, height, first;
    } levels[TN_MAX_LEVELS];
    TnTexel *texels;
} TnTextures;

/* The maps are left for the caller to fill. */
TnTextures *tn_textures_new(int width, int height);
void tn_textures_free(TnTextures *material);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnTextures, tn_textures_free)

void tn_textures_make_levels(TnTextures *material);

/* The texture coordinates of a run of pixels. */
typedef struct {
    float u[TN_RUN], v[TN_RUN]; /* in tiles, from the top left corner */
    float footprint[TN_RUN];    /* a pixel's width, in the tile's widths */
    /* Set by tn_textures_choose_levels(): the finer of the two, and the share of the other. */
    int level[TN_RUN], first[TN_RUN];
    float width[TN_RUN], height[TN_RUN], coarser[TN_RUN];
} TnLookups;

void tn_textures_choose_levels(const TnTextures *material, TnLookups *lookups);

/* Heights from 0 to 1, at `reach` times (du, dv) from each lookup. */
void tn_textures_heights(const TnTextures *material, const TnLookups *lookups, const float *du,
                         const float *dv, float reach, float *restrict heights);

/* Multiplies `cover` by the opacity, which the material must have. */
void tn_textures_cut_holes(const TnTextures *material, const TnLookups *lookups, float *cover);

/* Filters between texels and between levels. */
void tn_textures_sample(const TnTextures *material, const TnLookups *lookups, TnPackRun *out);

#endif
