/* The eight ways in which flips and quarter turns can lay a picture down, and how each changes the
 * channels of normals and flow vectors. */
#ifndef TN_ORIENTATION_H
#define TN_ORIENTATION_H

#include "core/surface/plan.h"

#include <gegl.h>

/* A sum of these flags, which act in this order. XCF files hold the numbers. */
typedef unsigned TnOrientation;
enum { TN_UPRIGHT = 0, TN_TRANSPOSE = 1, TN_FLIP_X = 2, TN_FLIP_Y = 4, TN_ORIENTATIONS = 8 };

TnOrientation tn_orientation_then(TnOrientation first, TnOrientation second);

/* Swaps the two if the orientation does. */
void tn_orient_size(TnOrientation orientation, int *width, int *height);

/* Where a part of an oriented picture of this size lies in the upright one. */
GeglRectangle tn_upright_box(TnOrientation orientation, int width, int height,
                             const GeglRectangle *box);

/* The same for the pixel (x, y) and those to the right of it. */
typedef struct {
    int x, y, step_x, step_y;
} TnUprightRow;
TnUprightRow tn_upright_row(TnOrientation orientation, int width, int height, int x, int y);

/* Fills `to`, of this size, with the pixels of `upright`, whose rows are tightly packed. */
void tn_orient_pixels(TnOrientation orientation, const void *upright, size_t pixel_bytes, void *to,
                      size_t stride, int width, int height);

/* The map whose normals or flow vectors point the right way once its pixels have been oriented. */
TnMap tn_orient_map(TnOrientation orientation, const TnMap *map, const TnSettings *settings);

#endif
