/* Gives a text's headers, keys and values their meaning. Private to core/recipe. */
#ifndef TN_PAIRS_H
#define TN_PAIRS_H

#include "core/recipe/recipe.h"

/* The last pair with this key, or NULL. */
const TnPair *tn_last_pair(const TnScan *scan, const char *key);

/* Checks a "version" or "preset" pair, as far as that can be done with no preset at hand. */
bool tn_check_preamble(const TnPair *pair, GError **error);

/* Lays the pairs over the recipe, and passes "preset" by. `has_base` says that a plain recipe is a
 * picture already, even with none of a layer's keys. Returns the pair at fault, or NULL. */
const TnPair *tn_take_pairs(TnRecipe *recipe, bool has_base, const TnScan *scan, GError **error);

#endif
