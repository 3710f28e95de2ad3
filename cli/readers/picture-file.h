/* Reads a picture from a PNG, JPEG, TIFF or OpenEXR file, as its extension says. */
#ifndef TN_CLI_PICTURE_FILE_H
#define TN_CLI_PICTURE_FILE_H

#include "core/inputs/inputs.h"

/* The loader gets it upright, and in sRGB if it has a color profile. A refusal names the file. */
bool tn_cli_read_picture(const char *path, TnInputLoader *loader, GError **error);

#endif
