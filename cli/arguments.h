/* From what was typed to checked values. What these refuse ends the command with status 2. */
#ifndef TN_CLI_ARGUMENTS_H
#define TN_CLI_ARGUMENTS_H

#include "core/noise/noise.h"
#include "core/recipe/recipe.h"

/* The recipe file among the words, or NULL. */
const char *tn_cli_recipe_file(char **words);
TnRecipe *tn_cli_read_recipe(char **words, GError **error);
bool tn_cli_read_size(const char *text, TnFrame *frame, GError **error);
/* These leave the value alone if `text` is NULL. */
bool tn_cli_read_count(const char *option, const char *text, int max, int *count, GError **error);
bool tn_cli_read_bits(const char *text, int *bits, GError **error);
bool tn_cli_read_simd(const char *text, TnSimd *simd, GError **error);
/* Appends to an array of guint32. */
bool tn_cli_read_seeds(const char *text, GArray *seeds, GError **error);

#endif
