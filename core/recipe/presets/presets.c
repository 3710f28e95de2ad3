#include "core/recipe/presets/presets.h"

#include "core/recipe/presets/preset-files.h"
#include "core/recipe/presets/preset-pictures.h"
#include "core/recipe/syntax/parse.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#define UTF8_BOM "\xef\xbb\xbf"

enum { LONGEST_NAME = 80 };

static const TnPresetCategory categories[] = {
    {"ground", N_("Ground and stone")},
    {"built", N_("Walls and floors")},
    {"wood", N_("Wood")},
    {"cloth", N_("Cloth and leather")},
    {"metal", N_("Metal")},
    {"nature", N_("Skin and cells")},
    {"masks", N_("Grunge masks")},
    {"terrain", N_("Terrain and planets")},
    {"effects", N_("Water, fire and sky")},
    {"volumes", N_("Volumes and flow")},
    {"own", N_("Your own")},
    {0},
};

static const TnPresetCategory *const own_category = &categories[G_N_ELEMENTS(categories) - 2];

const TnPresetCategory *tn_preset_categories(void)
{
    return categories;
}

char *tn_presets_folder(void)
{
    return tn_user_preset_path(NULL);
}

TnRecipe *tn_preset_load(const char *name, GError **error)
{
    return tn_parse_preset(name, error);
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

static TnPreset *describe_built_in(const TnBuiltIn *built_in, const TnPresetCategory *category)
{
    TnPreset *preset = g_new0(TnPreset, 1);
    g_autoptr(GError) error = NULL;

    preset->name = g_strdup(built_in->name);
    preset->title = g_strdup(_(built_in->title));
    preset->help = built_in->help ? _(built_in->help) : NULL;
    preset->category = category;
    preset->built_in = true;
    preset->unlisted = built_in->unlisted;
    preset->recipe = tn_recipe_parse(built_in->text, -1, &error);
    preset->problem = error ? g_strdup(error->message) : NULL;
    return preset;
}

static TnPreset *describe_own(const char *name)
{
    TnPreset *preset = g_new0(TnPreset, 1);
    g_autoptr(GError) error = NULL;
    g_autofree char *title = NULL;

    preset->name = g_filename_display_name(name);
    preset->category = own_category;
    if (tn_built_in_in_force(name)) {
        tn_refuse_built_in_name(name, &error);
        g_prefix_error(&error, "%s" TN_RECIPE_EXTENSION ": ", preset->name);
    } else {
        preset->recipe = tn_parse_user_preset(name, &title, &error);
    }
    preset->title = g_strdup(title && *title ? title : preset->name);
    preset->problem = error ? g_strdup(error->message) : NULL;
    return preset;
}

GPtrArray *tn_presets_list(void)
{
    GPtrArray *presets = g_ptr_array_new_with_free_func(free_preset);
    g_autoptr(GPtrArray) names = tn_user_preset_names();

    for (const TnPresetCategory *category = categories; category->name; category++)
        for (const TnBuiltIn *built_in = tn_built_in_presets; built_in->name; built_in++)
            if (g_str_equal(built_in->category, category->name) &&
                tn_built_in_in_force(built_in->name))
                g_ptr_array_add(presets, describe_built_in(built_in, category));
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(presets, describe_own(names->pdata[i]));
    return presets;
}

GPtrArray *tn_ready_layers_list(void)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(free_preset);

    for (const TnBuiltIn *built_in = tn_built_in_ready_layers; built_in->name; built_in++)
        g_ptr_array_add(list, describe_built_in(built_in, NULL));
    return list;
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

static char *heading_for(const char *title)
{
    return g_strstrip(g_strdelimit(g_utf8_make_valid(title, -1), "\r\n", ' '));
}

/* The name to write under. `replaceable` names the one preset that may be overwritten, if any. */
static char *claim_name(const char *title, const char *replaceable, GError **error)
{
    g_autofree char *heading = heading_for(title);
    g_autofree char *name = tn_preset_name_for(heading);
    g_autofree char *existing = tn_user_preset_find(name);

    if (!*heading)
        tn_refuse(error, _("A preset needs a title."));
    else if (tn_built_in_in_force(name))
        tn_refuse_built_in_name(name, error);
    else if (existing && !(replaceable && tn_same_word(existing, replaceable)))
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                    _("There is already a preset named \"%s\"."), name);
    else
        return existing ? g_steal_pointer(&existing) : g_steal_pointer(&name);
    return NULL;
}

static bool write_preset(const char *name, const char *title, const char *body, GError **error)
{
    g_autofree char *heading = heading_for(title);
    g_autofree char *text = g_strconcat("# ", heading, "\n", body, NULL);
    g_autofree char *folder = tn_presets_folder();
    g_autofree char *path = tn_user_preset_path(name);

    if (strlen(text) > TN_RECIPE_MAX_BYTES)
        return tn_refuse(error, _("The title is too long."));
    /* If this fails, so does the write, with the better message. */
    (void)g_mkdir_with_parents(folder, 0755);
    return g_file_set_contents(path, text, -1, error);
}

static bool write_recipe(const char *name, const char *title, const TnRecipe *recipe,
                         GError **error)
{
    g_autofree char *pairs = tn_recipe_to_text(recipe, "\n");
    g_autofree char *body = g_strconcat(pairs, "\n", NULL);

    return write_preset(name, title, body, error);
}

/* The old pictures go last, so a failure at any step leaves the old preset whole. */
char *tn_preset_save_with_pictures(const char *title, const TnRecipe *recipe, bool replace,
                                   TnPictureSaver saver, void *data, GError **error)
{
    g_autofree char *wanted = tn_preset_name_for(title);
    g_autofree char *name = claim_name(title, replace ? wanted : NULL, error);
    if (!name)
        return NULL;

    g_autoptr(TnRecipe) saved = tn_recipe_copy(recipe);
    g_autofree char *folder = tn_preset_pictures_folder(name);
    const bool done =
        (!saver || saver(data, saved, folder, error)) && write_recipe(name, title, saved, error);
    tn_preset_pictures_prune(name);
    return done ? g_steal_pointer(&name) : NULL;
}

char *tn_preset_save(const char *title, const TnRecipe *recipe, bool replace, GError **error)
{
    return tn_preset_save_with_pictures(title, recipe, replace, NULL, NULL, error);
}

static char *find_changeable(const char *name, GError **error)
{
    char *user_name = tn_user_preset_find(name);

    if (!user_name && tn_built_in_in_force(name))
        tn_refuse(error, _("The preset \"%s\" is built in, and cannot be changed."), name);
    else if (!user_name)
        tn_refuse_unknown_preset(name, error);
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

static bool move_pictures(const char *old_name, const char *new_name, GError **error)
{
    g_autofree char *old_path = tn_preset_pictures_folder(old_name);
    g_autofree char *new_path = tn_preset_pictures_folder(new_name);
    g_autoptr(GFile) from = g_file_new_for_path(old_path);
    g_autoptr(GFile) to = g_file_new_for_path(new_path);

    return !g_file_test(old_path, G_FILE_TEST_IS_DIR) ||
           g_file_move(from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, error);
}

char *tn_preset_rename(const char *name, const char *title, GError **error)
{
    g_autofree char *old_name = find_changeable(name, error);
    g_autoptr(GString) text = old_name ? tn_user_preset_read(old_name, error) : NULL;
    g_auto(TnScan) scan = {0};

    /* The text is carried over with its comments, so it must have been read whole. */
    if (!text || !tn_scan(text->str, text->len, NULL, &scan, error))
        return NULL;
    g_autofree char *new_name = claim_name(title, old_name, error);
    if (!new_name || !write_preset(new_name, title, after_title(text->str), error))
        return NULL;
    if (strcmp(new_name, old_name) != 0 &&
        !(move_pictures(old_name, new_name, error) && tn_preset_delete(old_name, error)))
        return NULL;
    return g_steal_pointer(&new_name);
}

bool tn_preset_delete(const char *name, GError **error)
{
    g_autofree char *user_name = find_changeable(name, error);
    if (!user_name)
        return false;

    g_autofree char *path = tn_user_preset_path(user_name);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    const bool deleted = g_file_delete(file, NULL, error);
    tn_preset_pictures_prune(user_name);
    return deleted;
}
