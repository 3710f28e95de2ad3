/* A recipe: the settings that somebody chose, and their text. What is not set has its default.
 * Messages are translated, and name the setting, the value and what is allowed. */
#ifndef TN_RECIPE_H
#define TN_RECIPE_H

#include "core/recipe/table.h"

#define TN_RECIPE_ERROR tn_recipe_error_quark()
GQuark tn_recipe_error_quark(void);
typedef enum { TN_RECIPE_ERROR_INVALID } TnRecipeError;

enum { TN_RECIPE_MAX_BYTES = 64 * 1024 };

/* In place of a pack's channel (0 to 3): the recipe as a whole. */
enum { TN_WHOLE_RECIPE = -1 };

typedef struct TnRecipe TnRecipe;

TnRecipe *tn_recipe_new(void);
TnRecipe *tn_recipe_copy(const TnRecipe *recipe);
void tn_recipe_free(TnRecipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnRecipe, tn_recipe_free)

/* `length` is -1 for text that ends with a NUL. */
TnRecipe *tn_recipe_parse(const char *text, gssize length, GError **error);

/* A command line: a file, if `path` is not NULL, and words that are read as if they followed its
 * text. `words` ends with NULL. */
TnRecipe *tn_recipe_from_arguments(const char *path, const char *const *words, GError **error);

/* "version=1" and every key that is set, in ASCII, parted by `separator`. */
char *tn_recipe_to_text(const TnRecipe *recipe, const char *separator);

/* One setting at a time. A boolean is 0 or 1, and a choice is its enum value. A getter gives the
 * value in force, set or not. A setter that refuses leaves the recipe as it was. */
bool tn_recipe_is_set(const TnRecipe *recipe, int channel, const TnSetting *setting);
void tn_recipe_unset(TnRecipe *recipe, int channel, const TnSetting *setting);
double tn_recipe_get(const TnRecipe *recipe, int channel, const TnSetting *setting);
char *tn_recipe_get_text(const TnRecipe *recipe, int channel, const TnSetting *setting);
bool tn_recipe_set(TnRecipe *recipe, int channel, const TnSetting *setting, double value,
                   GError **error);
bool tn_recipe_set_text(TnRecipe *recipe, int channel, const TnSetting *setting, const char *value,
                        GError **error);
void tn_recipe_set_gradient(TnRecipe *recipe, const TnGradient *gradient);

/* What the pixels go into. It decides a default and two refusals. */
typedef struct {
    bool gray;  /* holds one channel: curl defaults to gray, and wider outputs are refused */
    bool whole; /* holds whole numbers, not floats: range=raw is refused */
    bool stack; /* is a stack of slices, so dimensions is 3 */
} TnDestination;

/* Fills in the defaults, and checks the settings against each other and the destination. */
bool tn_recipe_resolve(const TnRecipe *recipe, TnDestination destination, TnSettings *settings,
                       GError **error);

/* Whether changing the setting could change the picture. */
bool tn_recipe_applies(const TnRecipe *recipe, TnDestination destination, int channel,
                       const TnSetting *setting);

/* The keys that are set but have no effect, such as "red.jitter". Those that preset=NAME brought
 * are left out: a preset holds settings for all of its maps. Free with g_strfreev(). */
char **tn_recipe_idle_keys(const TnRecipe *recipe, TnDestination destination);

#endif
