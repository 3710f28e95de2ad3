/* Names, finds and deletes the files of presets' pictures. */
#include "core/recipe/presets/preset-pictures.h"

#include "core/recipe/presets/preset-files.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

enum { DIGITS = 8, MAX_STEM = TN_MAX_LAYER_NAME - DIGITS - 1 };

static bool has_checksum(const char *picture)
{
    const char *hyphen = strrchr(picture, '-');
    return hyphen && strlen(hyphen + 1) == DIGITS &&
           strspn(hyphen + 1, "0123456789abcdef") == DIGITS;
}

char *tn_preset_picture_name(const char *picture, const char *checksum)
{
    int stem = MIN((int)strlen(picture) - (has_checksum(picture) ? DIGITS + 1 : 0), MAX_STEM);
    while (stem > 1 && picture[stem - 1] == '-')
        stem--;
    return g_strdup_printf("%.*s-%.*s", stem, picture, DIGITS, checksum);
}

char *tn_preset_picture_path(const char *folder, const char *picture, int variant)
{
    g_autofree char *file = variant ? g_strdup_printf("%s.%d.png", picture, variant + 1)
                                    : g_strconcat(picture, ".png", NULL);
    return g_build_filename(folder, file, NULL);
}

char *tn_preset_pictures_folder(const char *preset)
{
    g_autofree char *presets = tn_user_preset_path(NULL);
    g_autofree char *folder = g_strconcat(preset, ".pictures", NULL);
    return g_build_filename(presets, folder, NULL);
}

static bool names_picture(const char *preset, const char *picture)
{
    g_autoptr(GString) text = tn_user_preset_read(preset, NULL);
    return text && strstr(text->str, picture);
}

/* How many variants the folder should have, by the highest number in it. */
static int count_variants(const char *folder, const char *picture)
{
    enum { MAX_VARIANTS = 9999 };
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *file = NULL; dir && (file = g_dir_read_name(dir));) {
        g_auto(GStrv) parts = g_strsplit(file, ".", 3);
        guint64 number = 1;
        if (g_str_equal(parts[0], picture) && g_str_has_suffix(file, ".png") &&
            (!parts[2] || g_ascii_string_to_unsigned(parts[1], 10, 2, MAX_VARIANTS, &number, NULL)))
            count = MAX(count, (int)number);
    }
    return count;
}

static char **list_files(const char *preset, const char *picture, GError **error)
{
    g_autofree char *folder = tn_preset_pictures_folder(preset);
    int count = MAX(count_variants(folder, picture), 1);
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (int i = 0; i < count; i++) {
        g_autofree char *path = tn_preset_picture_path(folder, picture, i);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            g_autofree char *shown = g_filename_display_name(path);
            tn_refuse(error, _("The preset \"%s\" has lost its picture \"%s\": there is no %s."),
                      preset, picture, shown);
            return NULL;
        }
        g_strv_builder_add(files, path);
    }
    return g_strv_builder_end(files);
}

char **tn_preset_picture_files(const char *picture, GError **error)
{
    g_autoptr(GPtrArray) presets = tn_user_preset_names();
    const char *holder = NULL, *loser = NULL;
    for (guint i = 0; i < presets->len; i++) {
        const char *preset = presets->pdata[i];
        g_autofree char *folder = tn_preset_pictures_folder(preset);
        if (count_variants(folder, picture) == 0) {
            if (has_checksum(picture) && names_picture(preset, picture))
                loser = preset;
        } else if (holder && !has_checksum(picture)) {
            tn_refuse(error, _("The presets \"%s\" and \"%s\" both have a picture \"%s\"."), holder,
                      preset, picture);
            return NULL;
        } else {
            holder = preset;
        }
    }
    return holder || loser ? list_files(holder ? holder : loser, picture, error) : NULL;
}

static bool is_gone(const char *preset)
{
    g_autofree char *path = tn_user_preset_path(preset);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(GFileInfo) info = g_file_query_info(
        file, G_FILE_ATTRIBUTE_STANDARD_TYPE, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, &error);
    return !info && g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

void tn_preset_pictures_prune(const char *preset)
{
    /* A file that cannot be read may name any of them. */
    g_autoptr(GString) text = tn_user_preset_read(preset, NULL);
    if (!text && !is_gone(preset))
        return;
    g_autofree char *folder = tn_preset_pictures_folder(preset);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *file = NULL; dir && (file = g_dir_read_name(dir));) {
        g_autofree char *picture = g_strndup(file, strcspn(file, "."));
        g_autofree char *path = g_build_filename(folder, file, NULL);
        if (has_checksum(picture) && g_str_has_suffix(file, ".png") &&
            !(text && strstr(text->str, picture)))
            g_remove(path);
    }
    g_clear_pointer(&dir, g_dir_close);
    g_rmdir(folder);
}
