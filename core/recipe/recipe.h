/* A recipe: the settings that somebody chose, and their text. What is not set has its default.
 * Messages are translated, and name the setting, the value and what is allowed. */
#ifndef TN_RECIPE_H
#define TN_RECIPE_H

#include "core/recipe/error.h"
#include "core/recipe/schema/table.h"
#include "core/recipe/syntax/scan.h"

/* A recipe is a list of layers, and the settings of the whole picture. In the calls below, `layer`
 * is an index in that list, from the bottom; a setting of the picture is reached through any. Or it
 * is:
 *
 * - TN_WHOLE_RECIPE, which is the layer "base". Where there is none, setting a layer's key is
 *   refused, and getting it reads the lowest layer.
 * - TN_NOISE_OF_CHANNEL(0 to 3), which is one of the four noises of output=rgba. */
enum { TN_WHOLE_RECIPE = -1 };
#define TN_NOISE_OF_CHANNEL(channel) (TN_MAX_RECIPE_LAYERS + (channel))

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnSettings, tn_settings_unref)

typedef struct TnRecipe TnRecipe;

TnRecipe *tn_recipe_new(void);
/* Quick: copies share what they have not changed. */
TnRecipe *tn_recipe_copy(const TnRecipe *recipe);
void tn_recipe_free(TnRecipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnRecipe, tn_recipe_free)

/* True if it is one layer with no header. Only such a recipe can have four noises, flow vectors or
 * raw values. */
bool tn_recipe_is_plain(const TnRecipe *recipe);

/* `length` is -1 for text that ends with a NUL. */
TnRecipe *tn_recipe_parse(const char *text, gssize length, GError **error);

/* A command line: a file, if `path` is not NULL, and words that are read after it. `words` ends
 * with NULL. */
TnRecipe *tn_recipe_from_arguments(const char *path, const char *const *words, GError **error);

/* A copy of `recipe` with `pairs` laid over it. A preset among them takes the recipe's place,
 * and preset=none starts from the defaults. */
TnRecipe *tn_recipe_lay_over(const TnRecipe *recipe, const char *pairs, GError **error);

/* The version and every key that is set, in ASCII. `separator` is " " for one line, or "\n" for a
 * file. */
char *tn_recipe_to_text(const TnRecipe *recipe, const char *separator);

/* One setting at a time. A getter gives the value in force, set or not. A setter that refuses
 * leaves the recipe as it was. Every setting can be got and set as text, where "none" unsets.
 * Text may follow a dial (model/dials.h). A getter then gives the value at the dial's position. */
bool tn_recipe_is_set(const TnRecipe *recipe, int layer, const TnSetting *setting);
void tn_recipe_unset(TnRecipe *recipe, int layer, const TnSetting *setting);
char *tn_recipe_get_text(const TnRecipe *recipe, int layer, const TnSetting *setting);
bool tn_recipe_set_text(TnRecipe *recipe, int layer, const TnSetting *setting, const char *value,
                        GError **error);

/* For the kinds that are one number. A boolean is 0 or 1, and a choice is its enum value. */
double tn_recipe_get(const TnRecipe *recipe, int layer, const TnSetting *setting);
bool tn_recipe_set(TnRecipe *recipe, int layer, const TnSetting *setting, double value,
                   GError **error);

/* For the compound kinds, as the type that TnKind names. All zero is none. What the getter gives
 * lasts until the recipe changes. The setter checks the value as it would its text. */
const void *tn_recipe_get_compound(const TnRecipe *recipe, int layer, const TnSetting *setting);
bool tn_recipe_set_compound(TnRecipe *recipe, int layer, const TnSetting *setting,
                            const void *value, GError **error);

/* For a gray destination: if the output is a color, asks for the height, and returns true. */
bool tn_recipe_fall_back_on_height(TnRecipe *recipe);

/* What the pixels go into. It decides a default and two refusals. */
typedef struct {
    bool gray;  /* holds one channel: the output defaults to gray, and wider ones are refused */
    bool whole; /* holds whole numbers, not floats: range=raw is refused */
    bool stack; /* is a stack of slices, so dimensions is 3 */
} TnDestination;

/* Fills in the defaults, and checks the settings against each other and the destination. */
TnSettings *tn_recipe_resolve(const TnRecipe *recipe, TnDestination destination, GError **error);

/* Whether the recipe's resolved settings can give another map too, which is then an option of the
 * plan. Four noises and flow vectors cannot take the place of another kind of map. */
bool tn_recipe_check_map(const TnRecipe *recipe, const TnSettings *settings,
                         TnDestination destination, const TnMap *map, GError **error);

/* Whether changing the setting could change the picture. A recipe with headers is judged by all
 * of its maps, with every layer shown. */
bool tn_recipe_applies(const TnRecipe *recipe, TnDestination destination, int layer,
                       const TnSetting *setting);

/* The same for every row of the table at once. With `as_material`, a plain recipe too is judged by
 * all of its maps. `settings` are the recipe's for that destination, or NULL if it has none. */
void tn_recipe_which_apply(const TnRecipe *recipe, const TnSettings *settings,
                           TnDestination destination, int layer, bool as_material,
                           bool applies[TN_MAX_SETTINGS]);

/* The keys that are set but have no effect, such as "red.jitter". Those that preset=NAME brought
 * are left out: a preset holds settings for all of its maps. Free with g_strfreev(). */
char **tn_recipe_idle_keys(const TnRecipe *recipe, TnDestination destination);

/* What a recipe may say, translated: "numbers from 0 to 1", or a list of choices. */
char *tn_setting_describe_values(const TnSetting *setting);

/* The default as a recipe would say it, or in English words if it depends on other settings. */
char *tn_setting_describe_default(const TnSetting *setting);

/* Makes messages about this recipe and its copies name the dialog's controls, or again the keys.
 * Those about a recipe's text always name the keys that stand in it. */
void tn_recipe_name_controls(TnRecipe *recipe, bool controls);

#endif
