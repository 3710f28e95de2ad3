/* Makes a glTF 2.0 scene of one plane with the material on it. */
#ifndef TN_GLTF_H
#define TN_GLTF_H

#include "core/export/texture-set.h"

/* The text of the .gltf file. */
char *tn_gltf_scene(const TnTextureSet *set);

#endif
