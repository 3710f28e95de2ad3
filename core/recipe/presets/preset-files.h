/* Where presets lie: compiled in, or in the user's folder. Private to core/recipe. */
#ifndef TN_PRESET_FILES_H
#define TN_PRESET_FILES_H

#include "core/recipe/recipe.h"

#define TN_RECIPE_EXTENSION ".tilenoise"

/* A file of presets/ or ready-layers/, as embed.py compiles it in. */
typedef struct {
    const char *name;
    const char *title, *help; /* untranslated */
    const char *category;
    bool since_1_0, unlisted;
    const char *text;
} TnBuiltIn;

/* In the gallery's order, and ended by a NULL name. */
extern const TnBuiltIn tn_built_in_presets[], tn_built_in_ready_layers[];

const TnBuiltIn *tn_built_in_find(const TnBuiltIn *list, const char *name);

/* The built-in that the name stands for. One that came after 1.0 yields to the user's own. */
const TnBuiltIn *tn_built_in_in_force(const char *name);

/* With no name, it is the folder. */
char *tn_user_preset_path(const char *name);
/* The names of the user's files, sorted, whether they are sound or not. */
GPtrArray *tn_user_preset_names(void);
/* The name as the user's file spells it, or NULL. */
char *tn_user_preset_find(const char *name);
GString *tn_user_preset_read(const char *name, GError **error);

bool tn_refuse_unknown_preset(const char *name, GError **error);
bool tn_refuse_built_in_name(const char *name, GError **error);

#endif
