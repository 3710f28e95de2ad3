/* Named recipes: the built-in ones, and NAME.tilenoise files in the user's preset folder. */
#ifndef TN_PRESETS_H
#define TN_PRESETS_H

#include "core/recipe/recipe.h"

typedef struct {
    char *name;  /* letters, digits and hyphens */
    char *title; /* any text; a built-in's is translated */
    bool built_in;
    TnRecipe *recipe; /* NULL if the file is broken */
    char *problem;    /* why it is broken, with the file's name */
} TnPreset;

/* tilenoise/presets in the user's configuration folder. */
char *tn_presets_folder(void);

/* Every TnPreset, built-ins first. The array owns them. */
GPtrArray *tn_presets_list(void);

TnRecipe *tn_preset_load(const char *name, GError **error);

/* The name that a title is saved under. */
char *tn_preset_name_for(const char *title);

/* These return the preset's name. A preset that has it already is G_FILE_ERROR_EXIST, unless
 * `replace`. */
char *tn_preset_save(const char *title, const TnRecipe *recipe, bool replace, GError **error);
char *tn_preset_rename(const char *name, const char *title, GError **error);

bool tn_preset_delete(const char *name, GError **error);

#endif
