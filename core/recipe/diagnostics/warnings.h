/* What is no mistake, but is unlikely to be what was meant. */
#ifndef TN_WARNINGS_H
#define TN_WARNINGS_H

#include "core/noise/noise.h"
#include "core/recipe/recipe.h"

/* Translated sentences: on comments that swallowed part of the text, on a header that seems
 * mistyped, and on a picture that is flat in this frame, with the likely cause. That takes a small
 * render, on any thread. A recipe that does not resolve gets only the first kind. Free with
 * g_strfreev(). */
char **tn_recipe_warnings(const TnRecipe *recipe, TnDestination destination, const TnFrame *frame);

#endif
