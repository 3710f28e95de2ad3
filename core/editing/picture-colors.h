/* What the dialog learns from a picture's pixels: its outline, and gradients of its colors. Each
 * call takes `count` pixels of 8-bit sRGB with alpha, in any order. */
#ifndef TN_PICTURE_COLORS_H
#define TN_PICTURE_COLORS_H

#include "core/surface/settings.h"

/* What sets a shape off from its ground. */
typedef enum { TN_OUTLINE_NONE, TN_OUTLINE_ALPHA, TN_OUTLINE_LIGHT, TN_OUTLINE_DARK } TnOutline;

/* In an opaque picture, the ground is whichever of light and dark there is more of. */
TnOutline tn_outline_of(const uint8_t *rgba, int count);

/* How many are at least half opaque. */
int tn_count_opaque(const uint8_t *rgba, int count);

/* Whether all that shows is one gray, as with black ink or most brushes. */
bool tn_is_one_gray(const uint8_t *rgba, int count);

/* From dark to light, each color with the share that it has of the picture. Both give no stops if
 * nothing is opaque. */
TnGradient tn_gradient_of_picture(const uint8_t *rgba, int count);

/* Equal hard steps, from dark to light. Of too many colors, evenly spaced ones are taken. */
TnGradient tn_gradient_of_palette(const uint8_t *rgba, int count);

#endif
