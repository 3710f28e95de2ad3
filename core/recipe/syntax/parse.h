/* What presets.c needs of parse.c, beside the parsers in recipe.h. */
#ifndef TN_PARSE_H
#define TN_PARSE_H

#include "core/recipe/recipe.h"

TnRecipe *tn_parse_preset(const char *name, GError **error);

/* Reads the user's file, whatever the built-ins are named. `title` receives its first comment. */
TnRecipe *tn_parse_user_preset(const char *name, char **title, GError **error);

#endif
