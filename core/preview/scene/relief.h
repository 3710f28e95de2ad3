/* Parallax mapping and self-shadowing from a material's height. */
#ifndef TN_RELIEF_H
#define TN_RELIEF_H

#include "core/preview/scene/textures.h"

/* Parallax: moves each lookup to where the eye's ray meets the relief. */
void tn_relief_displace(const TnTextures *material, const TnGeometry *geometry, int steps,
                        TnLookups *restrict lookups);

/* Sets the geometry's sunlight. */
void tn_relief_shadow(const TnTextures *material, const TnLookups *lookups, TnDirection sun,
                      int steps, TnGeometry *restrict geometry);

#endif
