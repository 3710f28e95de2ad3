/* Draws a volume as a lit cloud in a blue sky. */
#ifndef TN_CLOUD_H
#define TN_CLOUD_H

#include "core/preview/scene/framebuffer.h"
#include "core/preview/scene/voxel-grid.h"

/* All but a fine picture are smaller than the scene. NULL if cancelled. */
TnFramebuffer *tn_draw_cloud(const TnDensityVolume *volume, const TnScene *scene, TnQuality quality,
                             const TnJob *job);

#endif
