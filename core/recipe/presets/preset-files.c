#include "core/recipe/presets/preset-files.h"

#include <glib/gi18n-lib.h>
#include <string.h>

const TnBuiltIn *tn_built_in_find(const TnBuiltIn *list, const char *name)
{
    for (; list->name; list++)
        if (tn_same_word(name, list->name))
            return list;
    return NULL;
}

const TnBuiltIn *tn_built_in_in_force(const char *name)
{
    const TnBuiltIn *built_in = tn_built_in_find(tn_built_in_presets, name);
    g_autofree char *own = built_in && !built_in->since_1_0 ? tn_user_preset_find(name) : NULL;

    return own ? NULL : built_in;
}

char *tn_user_preset_path(const char *name)
{
    g_autofree char *file = name ? g_strconcat(name, TN_RECIPE_EXTENSION, NULL) : NULL;
    return g_build_filename(g_get_user_config_dir(), "tilenoise", "presets", file, NULL);
}

static int compare_names(const void *a, const void *b)
{
    return g_ascii_strcasecmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *tn_user_preset_names(void)
{
    g_autofree char *folder = tn_user_preset_path(NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    for (const char *file = NULL; dir && (file = g_dir_read_name(dir));)
        if (file[0] != '.' && g_str_has_suffix(file, TN_RECIPE_EXTENSION))
            g_ptr_array_add(names, g_strndup(file, strlen(file) - strlen(TN_RECIPE_EXTENSION)));
    g_ptr_array_sort(names, compare_names);
    return names;
}

/* Only what the folder lists is ever opened, so a name cannot lead out of it. */
char *tn_user_preset_find(const char *name)
{
    g_autoptr(GPtrArray) names = tn_user_preset_names();
    const char *found = NULL;

    for (guint i = 0; i < names->len; i++)
        if (strcmp(name, names->pdata[i]) == 0 || (!found && tn_same_word(name, names->pdata[i])))
            found = names->pdata[i];
    return g_strdup(found);
}

bool tn_refuse_unknown_preset(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = tn_user_preset_names();
    g_autofree char *shown = tn_excerpt(name);

    for (const TnBuiltIn *built_in = tn_built_in_presets; built_in->name; built_in++)
        g_ptr_array_add(names, g_strdup(built_in->name));
    const char *nearest = tn_nearest_word(name, names);
    if (!nearest)
        return tn_refuse(error, _("There is no preset \"%s\"."), shown);
    g_autofree char *suggestion = g_filename_display_name(nearest);
    return tn_refuse(error, _("There is no preset \"%s\". Did you mean \"%s\"?"), shown,
                     suggestion);
}

bool tn_refuse_built_in_name(const char *name, GError **error)
{
    return tn_refuse(error, _("The name \"%s\" belongs to a built-in preset. Choose another."),
                     name);
}

GString *tn_user_preset_read(const char *name, GError **error)
{
    g_autofree char *path = tn_user_preset_path(name);

    if (name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_")] != '\0')
        tn_refuse(error, _("A preset's file name may hold only letters, digits and hyphens."));
    else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) /* a pipe would hang the whole list */
        tn_refuse(error, _("It is not an ordinary file."));
    else
        return tn_read_text_file(path, error);
    return NULL;
}
