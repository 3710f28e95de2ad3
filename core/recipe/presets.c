#include "core/recipe/presets.h"

#include "core/recipe/internal.h"
#include "core/recipe/presets/list.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

#define EXTENSION ".tilenoise"
#define UTF8_BOM "\xef\xbb\xbf"

enum { LONGEST_NAME = 80, LONGEST_CHAIN = 32 };

/* The files in presets/, as glib-compile-resources builds them in. */
GResource *tn_preset_get_resource(void);

static const TnBuiltIn *find_built_in(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tn_built_ins); i++)
        if (tn_same_word(name, tn_built_ins[i].name))
            return &tn_built_ins[i];
    return NULL;
}

static TnRecipe *load_built_in(const TnBuiltIn *built_in, GSList *chain, GError **error)
{
    g_autofree char *path = g_strconcat("/tilenoise/", built_in->name, EXTENSION, NULL);
    g_autoptr(GBytes) text =
        g_resource_lookup_data(tn_preset_get_resource(), path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);

    return text ? tn_recipe_parse_within(g_bytes_get_data(text, NULL), g_bytes_get_size(text),
                                         chain, NULL, error)
                : NULL;
}

char *tn_presets_folder(void)
{
    return g_build_filename(g_get_user_config_dir(), "tilenoise", "presets", NULL);
}

static char *path_for(const char *name)
{
    g_autofree char *folder = tn_presets_folder();
    return g_strconcat(folder, G_DIR_SEPARATOR_S, name, EXTENSION, NULL);
}

static int compare_names(const void *a, const void *b)
{
    return g_ascii_strcasecmp(*(char *const *)a, *(char *const *)b);
}

/* The names of the user's files, sorted, whether they are sound or not. */
static GPtrArray *list_user_names(void)
{
    g_autofree char *folder = tn_presets_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    for (const char *file = NULL; dir && (file = g_dir_read_name(dir));)
        if (file[0] != '.' && g_str_has_suffix(file, EXTENSION))
            g_ptr_array_add(names, g_strndup(file, strlen(file) - strlen(EXTENSION)));
    g_ptr_array_sort(names, compare_names);
    return names;
}

/* The name as the user's file spells it, or NULL. Only what the folder lists is ever opened, so a
 * name cannot lead out of it. */
static char *find_user_name(const char *name)
{
    g_autoptr(GPtrArray) names = list_user_names();
    const char *found = NULL;

    for (guint i = 0; i < names->len; i++)
        if (strcmp(name, names->pdata[i]) == 0 || (!found && tn_same_word(name, names->pdata[i])))
            found = names->pdata[i];
    return g_strdup(found);
}

static bool refuse_unknown(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = list_user_names();
    g_autofree char *shown = tn_excerpt(name);

    for (size_t i = 0; i < G_N_ELEMENTS(tn_built_ins); i++)
        g_ptr_array_add(names, g_strdup(tn_built_ins[i].name));
    const char *nearest = tn_nearest_word(name, names);
    if (!nearest)
        return tn_refuse(error, _("There is no preset \"%s\"."), shown);
    g_autofree char *suggestion = g_filename_display_name(nearest);
    return tn_refuse(error, _("There is no preset \"%s\". Did you mean \"%s\"?"), shown,
                     suggestion);
}

static bool check_name(const char *name, GError **error)
{
    if (name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_")] != '\0')
        return tn_refuse(error,
                         _("A preset's file name may hold only letters, digits and hyphens."));
    if (find_built_in(name))
        return tn_refuse(error, _("The name \"%s\" belongs to a built-in preset. Choose another."),
                         name);
    return true;
}

static GString *read_user_file(const char *name, GError **error)
{
    g_autofree char *path = path_for(name);

    /* Opening a pipe would hang the whole list. */
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return tn_recipe_read_file(path, error);
    tn_refuse(error, _("It is not an ordinary file."));
    return NULL;
}

static TnRecipe *load_user_file(const char *name, GSList *chain, char **title, GError **error)
{
    g_autoptr(GString) text = check_name(name, error) ? read_user_file(name, error) : NULL;
    TnRecipe *recipe =
        text ? tn_recipe_parse_within(text->str, text->len, chain, title, error) : NULL;

    if (!recipe) {
        g_autofree char *shown = g_filename_display_name(name);
        g_prefix_error(error, "%s" EXTENSION ": ", shown);
    }
    return recipe;
}

TnRecipe *tn_preset_load_within(const char *name, GSList *chain, GError **error)
{
    for (const GSList *link = chain; link; link = link->next) {
        if (tn_same_word(name, link->data)) {
            tn_refuse(error, _("The preset \"%s\" starts from itself."), name);
            return NULL;
        }
    }
    if (g_slist_length(chain) >= LONGEST_CHAIN) {
        tn_refuse(error, _("More than %d presets start from one another."), LONGEST_CHAIN);
        return NULL;
    }

    GSList longer = {(char *)name, chain};
    const TnBuiltIn *built_in = find_built_in(name);
    if (built_in)
        return load_built_in(built_in, &longer, error);
    g_autofree char *user_name = find_user_name(name);
    if (user_name)
        return load_user_file(user_name, &longer, NULL, error);
    refuse_unknown(name, error);
    return NULL;
}

TnRecipe *tn_preset_load(const char *name, GError **error)
{
    return tn_preset_load_within(name, NULL, error);
}

static void free_preset(void *data)
{
    TnPreset *preset = data;
    g_free(preset->name);
    g_free(preset->title);
    tn_recipe_free(preset->recipe);
    g_free(preset->problem);
    g_free(preset);
}

static TnPreset *describe(const char *name, const TnBuiltIn *built_in)
{
    TnPreset *preset = g_new0(TnPreset, 1);
    GSList chain = {(char *)name, NULL};
    g_autoptr(GError) error = NULL;
    g_autofree char *title = NULL;

    preset->name = g_filename_display_name(name);
    preset->built_in = built_in != NULL;
    if (built_in) {
        preset->recipe = load_built_in(built_in, &chain, &error);
        title = g_strdup(_(built_in->title));
    } else {
        preset->recipe = load_user_file(name, &chain, &title, &error);
    }
    preset->title = g_strdup(title && *title ? title : preset->name);
    preset->problem = error ? g_strdup(error->message) : NULL;
    return preset;
}

GPtrArray *tn_presets_list(void)
{
    GPtrArray *presets = g_ptr_array_new_with_free_func(free_preset);
    g_autoptr(GPtrArray) names = list_user_names();

    for (size_t i = 0; i < G_N_ELEMENTS(tn_built_ins); i++)
        g_ptr_array_add(presets, describe(tn_built_ins[i].name, &tn_built_ins[i]));
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(presets, describe(names->pdata[i], NULL));
    return presets;
}

/* A letter with no Latin spelling goes by its number, so that titles in any script stay apart. */
static void append_letter(GString *name, gunichar letter)
{
    char utf8[8] = {0};
    g_unichar_to_utf8(letter, utf8);
    g_autofree char *ascii = g_str_to_ascii(utf8, "C");

    if (*ascii && ascii[strspn(ascii, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS)] == '\0')
        g_string_append(name, ascii);
    else
        g_string_append_printf(name, "%x", letter);
}

char *tn_preset_name_for(const char *title)
{
    g_autofree char *valid = g_utf8_make_valid(title, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    GString *name = g_string_new(NULL);
    bool after_break = false;

    for (const char *at = composed; *at && name->len < LONGEST_NAME; at = g_utf8_next_char(at)) {
        const gunichar c = g_unichar_tolower(g_utf8_get_char(at));
        if (g_unichar_isalnum(c)) {
            if (after_break && name->len > 0)
                g_string_append_c(name, '-');
            append_letter(name, c);
        }
        after_break = !g_unichar_isalnum(c);
    }
    if (name->len == 0)
        g_string_assign(name, "preset");
    return g_string_free(g_string_ascii_down(name), FALSE);
}

/* Returns the name. `replaceable` names the one preset that may be overwritten, if any. */
static char *write_preset(const char *title, const char *body, const char *replaceable,
                          GError **error)
{
    g_autofree char *heading = g_strstrip(g_strdelimit(g_utf8_make_valid(title, -1), "\r\n", ' '));
    g_autofree char *text = g_strconcat("# ", heading, "\n", body, NULL);
    g_autofree char *name = tn_preset_name_for(heading);
    g_autofree char *existing = find_user_name(name);

    if (!*heading || strlen(text) > TN_RECIPE_MAX_BYTES) {
        tn_refuse(error, "%s",
                  *heading ? _("The title is too long.") : _("A preset needs a title."));
        return NULL;
    }
    if (!check_name(name, error))
        return NULL;
    if (existing && !(replaceable && tn_same_word(existing, replaceable))) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                    _("There is already a preset named \"%s\"."), name);
        return NULL;
    }

    g_autofree char *folder = tn_presets_folder();
    g_autofree char *path = path_for(existing ? existing : name);
    /* If this fails, so does the write, with the better message. */
    (void)g_mkdir_with_parents(folder, 0755);
    if (!g_file_set_contents(path, text, -1, error))
        return NULL;
    return existing ? g_steal_pointer(&existing) : g_steal_pointer(&name);
}

char *tn_preset_save(const char *title, const TnRecipe *recipe, bool replace, GError **error)
{
    g_autofree char *pairs = tn_recipe_to_text(recipe, "\n");
    g_autofree char *body = g_strconcat(pairs, "\n", NULL);
    g_autofree char *name = tn_preset_name_for(title);

    return write_preset(title, body, replace ? name : NULL, error);
}

static char *find_changeable(const char *name, GError **error)
{
    char *user_name = find_user_name(name);

    if (!user_name && find_built_in(name))
        tn_refuse(error, _("The preset \"%s\" is built in, and cannot be changed."), name);
    else if (!user_name)
        refuse_unknown(name, error);
    return user_name;
}

static const char *after_title(const char *text)
{
    if (g_str_has_prefix(text, UTF8_BOM))
        text += strlen(UTF8_BOM);
    if (*text != '#')
        return text;
    text += strcspn(text, "\r\n");
    return text + strspn(text, "\r\n");
}

char *tn_preset_rename(const char *name, const char *title, GError **error)
{
    g_autofree char *old_name = find_changeable(name, error);
    g_autoptr(GString) text = old_name ? read_user_file(old_name, error) : NULL;
    g_auto(TnScan) scan = {0};

    /* The text is carried over with its comments, so it must have been read whole. */
    if (!text || !tn_scan(text->str, text->len, &scan, error))
        return NULL;
    g_autofree char *new_name = write_preset(title, after_title(text->str), old_name, error);
    if (new_name && strcmp(new_name, old_name) != 0 && !tn_preset_delete(old_name, error))
        return NULL;
    return g_steal_pointer(&new_name);
}

bool tn_preset_delete(const char *name, GError **error)
{
    g_autofree char *user_name = find_changeable(name, error);
    if (!user_name)
        return false;

    g_autofree char *path = path_for(user_name);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_delete(file, NULL, error);
}
