/* A density volume, cut to a cloud's outline and lit, as a voxel grid for ray marching. */
#ifndef TN_VOXEL_GRID_H
#define TN_VOXEL_GRID_H

#include "core/preview/scene/scene.h"

/* Row after row, then slice after slice. Its first row is the top, and its first slice the front.
 */
typedef struct {
    int width, height, depth;
    guint8 densities[];
} TnDensityVolume;

/* The densities are not set. Free it with g_free(). */
TnDensityVolume *tn_density_volume_new(int width, int height, int depth);

/* The grid runs from -1 to 1 across and deep, and as far as this up and down. */
#define TN_VOXEL_TOP 0.625F

/* The excess is the density over the threshold, where TN_VOXEL_EDGE is none and 1 adds 255. */
enum { TN_VOXEL_EDGE = 96 };

typedef struct {
    guint8 excess, sunlight, skylight, unused;
} TnVoxel;

/* x runs fastest, then z, then y, which is up. */
typedef struct {
    int side, height;
    TnVoxel voxels[];
} TnVoxelGrid;

/* The extinction coefficient, per unit length. */
static inline float tn_extinction(float excess)
{
    return 60 * tn_saturate((excess - TN_VOXEL_EDGE) * (1.0F / 24));
}

/* `side` is a multiple of 8, and `sun` is in the grid's axes. Free it with g_free(). */
TnVoxelGrid *tn_voxel_grid_new(const TnDensityVolume *volume, const TnScene *scene, TnDirection sun,
                               int side);

#endif
