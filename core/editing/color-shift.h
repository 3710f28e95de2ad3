/* A layer's tint, as changes of hue, saturation and lightness. */
#ifndef TN_COLOR_SHIFT_H
#define TN_COLOR_SHIFT_H

#include "core/recipe/recipe.h"

enum { TN_HUE, TN_SATURATION, TN_LIGHTNESS, TN_SHIFT_PARTS };

/* Degrees, and two changes in percent. All zero changes nothing. Gray has no hue to turn, so there
 * the first two give it one. */
typedef struct {
    double of[TN_SHIFT_PARTS];
} TnColorShift;

TnColorShift tn_shift_of_tint(const TnTint *tint);

/* The layer's tint with that shift. It keeps its first color, if it has one. */
TnTint tn_tint_with_shift(const TnRecipe *recipe, int layer, TnColorShift shift);

/* From the layer's mean color, to what its tint makes of that. */
TnTint tn_tint_from_mean(const TnRecipe *recipe, int layer);

#endif
