/* Combines an artist's strokes with the mask that a layer already has. */
#ifndef TN_PAINTED_MASK_H
#define TN_PAINTED_MASK_H

#include "core/recipe/recipe.h"

/* Multiplies the layer's mask by the value of `strokes`, a lower layer of type=input. The layer
 * then acts nowhere on black, as it did before on 25% gray, and widely on white. Strokes that were
 * in the mask already are replaced. A mask with no room for another signal is refused.
 *
 * What reads a helper layer gets 0 on black, its noise on 50% gray, and twice that on white. */
bool tn_mask_steer_by(TnRecipe *recipe, int layer, int strokes, GError **error);

/* Puts the signal in that slot of the layer's mask, or with -1 in the first free one. */
bool tn_mask_put(TnRecipe *recipe, int layer, int slot, TnSignal signal, GError **error);

#endif
