/* Draws a lit material from straight above, one texel to each pixel. */
#ifndef TN_FLAT_H
#define TN_FLAT_H

#include "core/preview/scene/framebuffer.h"
#include "core/preview/scene/textures.h"

/* NULL if cancelled. */
TnFramebuffer *tn_draw_flat(const TnTextures *material, TnLight light, const TnJob *job);

#endif
