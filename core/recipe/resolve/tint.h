/* Recolors gradients and pictures in OKLCh, the polar form of Oklab. */
#ifndef TN_TINT_H
#define TN_TINT_H

#include "core/recipe/schema/table.h"

/* Hue turns, and chroma and lightness scale. A tint that is not set, or whose two colors are equal,
 * changes nothing. */
void tn_tint_gradient(const TnTint *tint, TnGradient *gradient);

/* The same for its gradient and its picture's colors, after any tints that they have had. */
void tn_tint_layer(const TnTint *tint, TnLayer *layer);

#endif
