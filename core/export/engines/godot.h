/* Makes the text files that Godot 4 wants beside a material's pictures. */
#ifndef TN_GODOT_H
#define TN_GODOT_H

#include "core/export/texture-set.h"

/* Godot's parallax is a hundredth of this deep, in widths of the tile. */
double tn_godot_height_scale(double relief);

/* The .tres file: an ORMMaterial3D. */
char *tn_godot_material(const TnTextureSet *set);

/* The .import file of one picture. Without it, a headless import makes no mipmaps. */
char *tn_godot_import(const TnTextureSet *set, int index);

#endif
