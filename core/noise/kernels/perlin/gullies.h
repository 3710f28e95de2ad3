/* Carves gullies into a terrain, one octave at a time. */
#ifndef TN_PERLIN_GULLIES_H
#define TN_PERLIN_GULLIES_H

#include "core/noise/block.h"
#include "core/noise/kernels/simd/dispatch.h"

/* The planes of a terrain while it is carved. It starts as the first three. */
enum {
    TN_TERRAIN_HEIGHT,
    TN_TERRAIN_UPHILL,      /* two planes: the direction that the next gullies run in */
    TN_TERRAIN_FREEDOM = 3, /* 0 on ridges and streams, which finer gullies must not cut */
    TN_TERRAIN_FORM,        /* from -1 in a stream to 1 on a ridge: what they add there instead */
    TN_TERRAIN_STEEPNESS,   /* lowlands are carved less than peaks */
    TN_TERRAIN_PLANES,
};

typedef struct {
    const TnLattice *lattice;
    float depth;
    float pull; /* how far its flanks turn the next octave's gullies */
} TnGullies;

typedef struct {
    void (*prepare)(const TnWindow *window, TnPlane terrain[TN_TERRAIN_PLANES]);
    void (*carve)(const TnGullies *gullies, const TnBlock *block,
                  TnPlane terrain[TN_TERRAIN_PLANES]);
} TnGulliesKernels;

TN_DECLARE_KERNELS(TnGulliesKernels, tn_gullies_kernels);

#endif
