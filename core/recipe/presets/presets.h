/* Named recipes: the built-in ones, and NAME.tilenoise files in the user's preset folder. */
#ifndef TN_PRESETS_H
#define TN_PRESETS_H

#include "core/recipe/recipe.h"

typedef struct {
    const char *name;  /* in a preset's file */
    const char *label; /* untranslated */
} TnPresetCategory;

/* In the gallery's order, and ended by a NULL name. The last is for the user's own. */
const TnPresetCategory *tn_preset_categories(void);

typedef struct {
    char *name;                       /* letters, digits and hyphens */
    char *title;                      /* any text; a built-in's is translated */
    const char *help;                 /* of a ready-made layer, translated; else NULL */
    const TnPresetCategory *category; /* NULL for a ready-made layer */
    bool built_in;
    bool unlisted;    /* a better one has taken its place in the gallery; its name still works */
    TnRecipe *recipe; /* NULL if the file is broken */
    char *problem;    /* why it is broken, with the file's name */
} TnPreset;

/* tilenoise/presets in the user's configuration folder. */
char *tn_presets_folder(void);

/* Every TnPreset, by category. The array owns them. */
GPtrArray *tn_presets_list(void);

/* TnPresets whose layers work on top of any material: see tn_recipe_add_layers_of(). */
GPtrArray *tn_ready_layers_list(void);

TnRecipe *tn_preset_load(const char *name, GError **error);

/* The name that a title is saved under. */
char *tn_preset_name_for(const char *title);

/* These return the preset's name. A preset that has it already is G_FILE_ERROR_EXIST, unless
 * `replace`. */
char *tn_preset_save(const char *title, const TnRecipe *recipe, bool replace, GError **error);
char *tn_preset_rename(const char *name, const char *title, GError **error);

/* Writes the recipe's pictures into the folder, as preset-pictures.h names them, and has the recipe
 * read them by those names. */
typedef bool (*TnPictureSaver)(void *data, TnRecipe *recipe, const char *folder, GError **error);

/* As tn_preset_save(), which is this with no saver. */
char *tn_preset_save_with_pictures(const char *title, const TnRecipe *recipe, bool replace,
                                   TnPictureSaver saver, void *data, GError **error);

bool tn_preset_delete(const char *name, GError **error);

#endif
