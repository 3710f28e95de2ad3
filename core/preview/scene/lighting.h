/* Physically based shading under a sun and a sky, in linear light. It works on runs of 64 pixels,
 * in plain loops that the compiler can vectorize. */
#ifndef TN_LIGHTING_H
#define TN_LIGHTING_H

#include "core/preview/scene/scene.h"

enum { TN_RUN = 64 };

/* Each has four bytes, in this order in memory. */
typedef enum {
    TN_PACK_COLOR_METALLIC,
    TN_PACK_NORMAL_ROUGHNESS, /* green is up */
    TN_PACK_EMISSION_OCCLUSION,
    TN_TEXTURE_PACKS
} TnTexturePack;

typedef struct {
    guint32 packs[TN_TEXTURE_PACKS][TN_RUN];
} TnPackRun;

/* Counted from the least significant. */
static inline float tn_byte(guint32 word, int index)
{
    return (float)(int)(word >> 8 * index & 255);
}

typedef struct {
    float x[TN_RUN], y[TN_RUN], z[TN_RUN];
} TnDirections;

static inline TnDirection tn_direction_at(const TnDirections *run, int i)
{
    return (TnDirection){run->x[i], run->y[i], run->z[i]};
}

static inline void tn_direction_set(TnDirections *run, int i, TnDirection direction)
{
    run->x[i] = direction.x;
    run->y[i] = direction.y;
    run->z[i] = direction.z;
}

/* The shape beneath the material. */
typedef struct {
    TnDirections right, up, out; /* the picture's axes, and the shape's normal */
    TnDirections eye;            /* toward the eye */
    float sunlight[TN_RUN];      /* 0 in shadow */
} TnGeometry;

static inline TnAxes tn_geometry_axes(const TnGeometry *geometry, int i)
{
    return (TnAxes){tn_direction_at(&geometry->right, i), tn_direction_at(&geometry->up, i),
                    tn_direction_at(&geometry->out, i)};
}

typedef struct {
    TnDirection sun, zenith;
} TnLighting;

typedef struct {
    float rgb[3][TN_RUN];
} TnRadiance;

void tn_shade(const TnLighting *lighting, const TnPackRun *maps, const TnGeometry *geometry,
              TnRadiance *restrict out);

/* What the eye sees where there is no shape: a hazy sky, or else a dim one. */
void tn_shade_backdrop(const TnLighting *lighting, const TnDirections *eye, bool hazy,
                       TnRadiance *restrict out);

/* How far away the relief is searched for what casts a shadow, at step 1 to `steps`. It is in
 * heights of white over black. */
static inline float tn_shadow_distance(int step, int steps)
{
    float share = (float)step / (float)steps;
    return 2 * share * sqrtf(share);
}

/* The share of the sun that clears the relief. `sun` is in the picture's axes, and `horizon` is the
 * steepest slope up to the relief in its direction. */
static inline float tn_sunlight(TnDirection sun, float horizon)
{
    float clearance = sun.z - horizon * sqrtf(sun.x * sun.x + sun.y * sun.y);
    return tn_saturate(0.6F + 3 * clearance);
}

/* Writes `count` pixels of sRGB. Light up to 0.8 is kept, and what is brighter nears white. */
void tn_encode(const TnRadiance *radiance, int count, guint32 *pixels);

#endif
