/* Gives a text's headers, keys and values their meaning. Private to core/recipe. */
#ifndef TN_PAIRS_H
#define TN_PAIRS_H

#include "core/recipe/recipe.h"

enum { TN_RECIPE_VERSION = 3 };

/* The last pair with this key, or NULL. */
const TnPair *tn_last_pair(const TnScan *scan, const char *key);

/* Checks a "version" or "preset" pair, as far as that can be done with no preset at hand. */
bool tn_check_preamble(const TnPair *pair, GError **error);

/* What the pairs of one text are read with. */
typedef struct {
    const TnScan *scan;
    bool has_base;    /* a plain recipe is a picture already, even with none of a layer's keys */
    bool has_lines;   /* its line numbers mean something to the user */
    const char *file; /* as messages show it; or NULL */
    /* Gives the preset that material=NAME names, which it keeps; or NULL with an error. */
    const TnRecipe *(*load_material)(const char *name, void *data, GError **error);
    void *data;
} TnPairSource;

/* Lays the pairs over the recipe, and passes "preset" by. If it refuses, `line` gets the line at
 * fault. */
bool tn_take_pairs(TnRecipe *recipe, const TnPairSource *source, int *line, GError **error);

#endif
