/* Recolors a gradient in OKLCh, the polar form of Björn Ottosson's Oklab, where a change of hue
 * keeps the lightness that the eye sees. */
#ifndef TN_TINT_H
#define TN_TINT_H

#include "core/recipe/schema/table.h"

/* Hue turns, and chroma and lightness scale. A tint that is not set, or whose two colors are equal,
 * changes nothing. */
void tn_tint_gradient(const TnTint *tint, TnGradient *gradient);

#endif
