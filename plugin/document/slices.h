/* Tells the slices of a stack from the user's own layers. A slice carries the stack's recipe, moved
 * along z to where it lies, so it stays one wherever the user puts it. */
#ifndef TN_SLICES_H
#define TN_SLICES_H

#include "core/recipe/recipe.h"
#include "plugin/document/duplicates.h"

/* The recipe that gives a slice as a single picture. */
TnRecipe *tn_slice_recipe(const TnRecipe *stack, int slice, int depth);

/* Whether the layer carries a slice of the stack. `loop` is where it lies, from 0 to under 1. */
bool tn_is_slice(TnItem layer, const TnRecipe *stack, double *loop);

/* A TnClaim for each slice that the image still has, bottom first. `duplicates`, which may be NULL,
 * gets the user's copies of slices. */
GArray *tn_slices_of(TnImage image, const TnRecipe *stack, int *depth, TnItems *duplicates);

#endif
