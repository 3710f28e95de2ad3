/* GIMP's paths, brushes and palettes, which each GIMP gives in its own way. */
#ifndef TN_RESOURCES_H
#define TN_RESOURCES_H

#include "plugin/host/gimp-calls.h"

TnItems *tn_image_paths(TnImage image);

/* Calls `take` with each stroke of a path, as `count` pairs of x and y on the canvas. */
typedef void (*TnStrokeFunc)(const double *points, size_t count, bool closed, void *data);
void tn_path_for_each_stroke(TnItem path, TnStrokeFunc take, void *data);

/* Free with g_strfreev(). */
char **tn_brush_names(void);
char **tn_palette_names(void);

/* With alpha, and black if it has no colors of its own. NULL if there is no such brush. */
GdkPixbuf *tn_brush_pixels(const char *name);

/* One opaque pixel of RGBA for each of its colors. */
GByteArray *tn_palette_colors(const char *name);

/* A picture file as a layer for the image, which is not in it yet; or TN_NONE. */
TnItem tn_layer_from_file(TnImage image, const char *path);

#endif
