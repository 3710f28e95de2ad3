/* Draws a material on a sphere, or on a plane that runs to the horizon. */
#ifndef TN_SOLIDS_H
#define TN_SOLIDS_H

#include "core/preview/scene/framebuffer.h"
#include "core/preview/scene/textures.h"

/* The material needs its levels. A coarse picture is smaller than the scene. NULL if cancelled. */
TnFramebuffer *tn_draw_solid(const TnTextures *material, const TnScene *scene, TnQuality quality,
                             const TnJob *job);

#endif
