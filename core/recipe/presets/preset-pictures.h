/* The pictures that lie beside a user's preset: NAME.pictures/PICTURE.png, and for a stamp's
 * further variants PICTURE.2.png and so on. A saved picture's name ends with a checksum of its
 * pixels. So the name alone finds it, in whatever recipe the preset ends up, and no image has it by
 * chance. */
#ifndef TN_PRESET_PICTURES_H
#define TN_PRESET_PICTURES_H

#include "core/recipe/recipe.h"

/* The files of a picture, to free with g_strfreev(). NULL with no error if it is no preset's, and
 * with one if it has gone or several presets could be meant. */
char **tn_preset_picture_files(const char *picture, GError **error);

/* The name to save it under. `checksum` is in hexadecimal. */
char *tn_preset_picture_name(const char *picture, const char *checksum);

/* Variants count from 0. */
char *tn_preset_picture_path(const char *folder, const char *picture, int variant);

char *tn_preset_pictures_folder(const char *preset);

/* Deletes the saved pictures that the preset's file does not name, and then an empty folder. */
void tn_preset_pictures_prune(const char *preset);

#endif
