/* A mistyped header makes a new layer that does nothing. This points it out. Private to
 * core/recipe. */
#ifndef TN_IDLE_LAYERS_H
#define TN_IDLE_LAYERS_H

#include "core/recipe/recipe.h"

/* Adds a sentence for each layer that a text has laid over a preset, that changes no map, and that
 * nothing reads. */
void tn_warn_of_idle_layers(const TnRecipe *recipe, const TnSettings *settings,
                            GPtrArray *warnings);

#endif
