/* What the files of core/recipe share, and nobody else needs. */
#ifndef TN_RECIPE_INTERNAL_H
#define TN_RECIPE_INTERNAL_H

#include "core/recipe/recipe.h"

enum { TN_MAX_SETTINGS = 64, TN_RECIPE_VERSION = 1 };

/* recipe.c */

/* What was set for exactly this channel or the whole. Nothing is inherited. */
double tn_recipe_own_value(const TnRecipe *recipe, int channel, const TnSetting *setting);
const TnGradient *tn_recipe_gradient(const TnRecipe *recipe);
/* `recipe` is a preset: puts the pairs of `top` over it, and remembers which are its own. */
void tn_recipe_overlay(TnRecipe *recipe, const TnRecipe *top);
bool tn_recipe_is_from_preset(const TnRecipe *recipe, int channel, const TnSetting *setting);
const char *tn_channel_name(int channel);
char *tn_full_key(int channel, const TnSetting *setting);
/* Sets TN_RECIPE_ERROR_INVALID, and returns false. */
bool tn_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* words.c */

/* Ignores letter case, and takes "_" for "-". */
bool tn_same_word(const char *a, const char *b);
/* The one that `word` is most likely a slip for, or NULL. */
const char *tn_nearest_word(const char *word, const GPtrArray *candidates);
/* Short enough for a message, in valid UTF-8 and with no control characters. */
char *tn_excerpt(const char *text);

/* value.c and gradient.c. `key` is for the message. */

bool tn_number_parse(const char *text, double *value);
bool tn_value_check(const TnSetting *setting, const char *key, double value, GError **error);
bool tn_value_parse(const TnSetting *setting, const char *key, const char *text, double *value,
                    GError **error);
char *tn_value_to_text(const TnSetting *setting, double value);
bool tn_gradient_parse(const char *text, TnGradient *gradient, GError **error);
char *tn_gradient_to_text(const TnGradient *gradient);

/* scan.c */

typedef struct {
    char *key, *value; /* the value is NULL if there was no "=" */
    int line;
} TnPair;

typedef struct {
    GArray *pairs;       /* of TnPair */
    char *first_comment; /* may be NULL */
    bool many_lines;
} TnScan;

bool tn_scan(const char *text, size_t length, TnScan *scan, GError **error);
void tn_scan_clear(TnScan *scan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnScan, tn_scan_clear)
void tn_prefix_line(GError **error, int line);

/* parse.c and presets.c. `chain` names the presets that are being read, to catch a circle. */

/* Reads one byte more than a recipe may have, at most. */
GString *tn_recipe_read_file(const char *path, GError **error);
/* `title`, if given, receives the first comment. */
TnRecipe *tn_recipe_parse_within(const char *text, size_t length, GSList *chain, char **title,
                                 GError **error);
TnRecipe *tn_preset_load_within(const char *name, GSList *chain, GError **error);

#endif
