/* Says what was drawn where slanted tiles or threads cannot tile as they were asked for. */
#ifndef TN_DIAGNOSTICS_ROUNDING_H
#define TN_DIAGNOSTICS_ROUNDING_H

#include "core/noise/noise.h"
#include "core/recipe/recipe.h"

void tn_warn_of_rounding(const TnRecipe *recipe, const TnSettings *settings, const TnFrame *frame,
                         GPtrArray *warnings);

#endif
