/* Finds export targets: the built-in ones, those in the user's folder, and any other file. */
#include "core/export/targets/built-in-targets.h"
#include "core/export/targets/target-parser.h"
#include "core/recipe/error.h"
#include "core/recipe/syntax/scan.h"
#include "core/recipe/syntax/words.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define EXTENSION ".target"

enum { MAX_TARGETS = 256 };

/* Of a fixed size, so that a row never moves. */
static TnTarget targets[MAX_TARGETS];
static int target_count;

char *tn_targets_folder(void)
{
    return g_build_filename(g_get_user_config_dir(), "tilenoise", "targets", NULL);
}

static TnTarget *row_named(const char *name)
{
    for (int i = 0; i < target_count; i++) {
        if (g_path_is_absolute(name) ? g_str_equal(name, targets[i].name)
                                     : tn_same_word(name, targets[i].name))
            return &targets[i];
    }
    return NULL;
}

static void clear_row(TnTarget *target)
{
    for (int i = 0; i < target->file_count; i++) {
        g_free(target->files[i].pattern);
        g_free(target->files[i].pack);
    }
    g_free(target->name);
    g_free(target->label);
    g_free(target->path);
    g_free(target->text);
    g_free(target->problem);
}

/* It takes the place of a target of the same name. NULL if the list is full. */
static TnTarget *add_file(const char *name, const char *path)
{
    TnTarget *target = row_named(name);
    if (!target && target_count == MAX_TARGETS)
        return NULL;
    target = target ? target : &targets[target_count++];
    TnTarget old = *target;
    *target = (TnTarget){.name = g_strdup(name), .path = g_strdup(path)};
    clear_row(&old);

    g_autoptr(GError) error = NULL;
    g_autoptr(GString) bytes = tn_read_text_file(target->path, &error);
    if (bytes)
        tn_target_parse(target, bytes->str, bytes->len, &error);
    else
        tn_prefix_target(target, 0, &error);
    if (error)
        target->problem = g_strdup(error->message);
    if (!target->label || !*target->label) {
        g_free(target->label);
        target->label = g_filename_display_basename(target->name);
    }
    return target;
}

static void add_users_folder(void)
{
    g_autofree char *folder = tn_targets_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GSList *files = NULL;
    for (const char *file; listing && (file = g_dir_read_name(listing));) {
        const char *dot = strrchr(file, '.');
        if (dot && file[0] != '.' && g_ascii_strcasecmp(dot, EXTENSION) == 0)
            files = g_slist_insert_sorted(files, g_strdup(file), (GCompareFunc)strcmp);
    }
    for (const GSList *file = files; file; file = file->next) {
        g_autofree char *name = g_strndup(file->data, strlen(file->data) - strlen(EXTENSION));
        g_autofree char *path = g_build_filename(folder, file->data, NULL);
        add_file(name, path);
    }
    g_slist_free_full(files, g_free);
}

const TnTarget *tn_targets(int *count)
{
    static const char *const built_in[][2] = {TN_BUILT_IN_TARGETS};
    if (target_count == 0) {
        for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
            TnTarget *target = &targets[target_count++];
            target->name = g_strdup(built_in[i][0]);
            tn_target_parse(target, built_in[i][1], strlen(built_in[i][1]), NULL);
        }
        add_users_folder();
    }
    if (count)
        *count = target_count;
    return targets;
}

static void refuse_unknown(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < target_count; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", targets[i].name);
    g_autofree char *folder = tn_targets_folder();
    g_autofree char *shown = g_filename_display_name(name);
    g_autofree char *place = g_filename_display_name(folder);
    tn_refuse(error,
              _("The target \"%s\" is unknown; it must be one of %s, or the path of a target's "
                "file. Your own targets are the .target files in %s"),
              shown, names->str, place);
}

const TnTarget *tn_target_find(const char *name, GError **error)
{
    tn_targets(NULL);
    const TnTarget *target = row_named(name);
    bool is_path =
        strpbrk(name, "./" G_DIR_SEPARATOR_S) || g_file_test(name, G_FILE_TEST_IS_REGULAR);
    if (!target && is_path) {
        g_autofree char *whole = g_canonicalize_filename(name, NULL);
        target = row_named(whole);
        target = target ? target : add_file(whole, name);
        if (!target) {
            tn_refuse(error, _("There can be %d targets at most."), MAX_TARGETS);
            return NULL;
        }
    }
    if (!target)
        refuse_unknown(name, error);
    else if (target->problem)
        tn_refuse(error, "%s", target->problem);
    return target && !target->problem ? target : NULL;
}
