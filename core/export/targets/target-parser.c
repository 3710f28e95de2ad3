#include "core/export/targets/target-parser.h"

#include "core/recipe/error.h"
#include "core/recipe/syntax/scan.h"
#include "core/recipe/syntax/words.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { MAX_TARGET_BYTES = 64 * 1024 };

bool tn_prefix_target(const TnTarget *target, int line, GError **error)
{
    g_autofree char *place = g_filename_display_name(target->path ? target->path : target->name);
    if (!target->path)
        g_prefix_error(error, _("The target \"%s\": "), place);
    else if (line > 0)
        g_prefix_error(error, _("%s, line %d: "), place, line);
    else
        g_prefix_error(error, "%s: ", place);
    return false;
}

static bool holds_materials(const TnFormat *format)
{
    return format->holds_materials;
}

const TnFormat *tn_material_format_find(const char *word, GError **error)
{
    g_autofree char *extension = g_strconcat(*word == '.' ? "" : ".", word, NULL);
    const TnFormat *format = strchr(extension + 1, '.') ? NULL : tn_format_for(extension);
    if (format && format->holds_materials)
        return format;
    g_autofree char *shown = tn_excerpt(word), *allowed = tn_format_list(holds_materials);
    if (format && !format->steps)
        tn_refuse_left_out(format->extension, error);
    else
        tn_refuse(error, _("A material's format cannot be \"%s\". Allowed: %s."), shown, allowed);
    return NULL;
}

char *tn_pattern_expand(const char *pattern, const char *name, int width, int height)
{
    g_autofree char *across = g_strdup_printf("%d", width), *down = g_strdup_printf("%d", height);
    GString *text = g_string_new(pattern);
    g_string_replace(text, "{width}", across, 0);
    g_string_replace(text, "{height}", down, 0);
    /* Last, so that braces in the name stay text. */
    g_string_replace(text, "{name}", name, 0);
    return g_string_free(text, FALSE);
}

/* The rules are those of Windows too, so that a target works wherever it is taken. */
static bool check_pattern(const char *pattern, GError **error)
{
    g_autofree char *shown = tn_excerpt(pattern), *path = tn_pattern_expand(pattern, "a", 1, 1);
    if (!*path || g_str_has_suffix(path, "/"))
        return tn_refuse(error, _("[%s] gives the file no name."), shown);
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++) {
        if (strspn(*part, ". ") == strlen(*part) || strchr(*part, ':') || path[0] == '~')
            return tn_refuse(error,
                             _("[%s] must stay inside the export's folder: it cannot start with / "
                               "or ~, or hold a drive, or a folder such as \"..\"."),
                             shown);
    }
    if (strpbrk(path, "{}"))
        return tn_refuse(error,
                         _("[%s] has an unknown placeholder. Allowed: {name}, {width}, {height}."),
                         shown);
    return !strpbrk(path, "<>\"|?*\t") ||
           tn_refuse(error, _("[%s] holds a character that a file's name cannot have: %s"), shown,
                     "< > \" | ? *");
}

static bool read_header(const TnPair *header, TnTargetFile *file, GError **error)
{
    file->line = header->line;
    file->pattern = g_strdelimit(g_strdup(header->key), "\\", '/');
    if (tn_path_has_picture_extension(file->pattern)) {
        char *dot = strrchr(file->pattern, '.');
        file->format = tn_material_format_find(dot, error);
        *dot = '\0';
    }
    return file->format && check_pattern(file->pattern, error);
}

/* The index of the value among `choices`, which are parted by ", "; or -1. */
static int read_choice(const TnPair *pair, const char *choices, GError **error)
{
    g_auto(GStrv) words = g_strsplit(choices, ", ", -1);
    for (int i = 0; words[i]; i++) {
        if (tn_same_word(pair->value, words[i]))
            return i;
    }
    g_autofree char *shown = tn_excerpt(pair->value);
    tn_refuse(error, _("%s cannot be \"%s\". Allowed: %s."), pair->key, shown, choices);
    return -1;
}

static bool read_switch(const TnPair *pair, bool *value, GError **error)
{
    int choice = read_choice(pair, "false, true", error);
    *value = choice == 1;
    return choice >= 0;
}

/* Above the first header, `file` is what every file starts from. */
static bool read_pair(const TnPair *pair, TnTarget *target, TnTargetFile *file, GError **error)
{
    bool is_top = !file->pattern;
    if (tn_same_word(pair->key, "engine")) {
        if (!is_top)
            return tn_refuse(error, _("engine must stand above the first file."));
        int choice = read_choice(pair, "none, gltf, godot, terrain3d", error);
        target->engine = MAX(choice, 0);
        target->engine_line = pair->line;
        return choice >= 0;
    }
    if (tn_same_word(pair->key, "pack")) {
        if (is_top)
            return tn_refuse(error, _("pack must follow a file's name, such as [{name}_color]."));
        if (file->pack)
            return tn_refuse(error, _("This file has a pack already, in line %d."),
                             file->pack_line);
        file->pack = g_strdup(pair->value);
        file->pack_line = pair->line;
        return true;
    }
    if (tn_same_word(pair->key, "format")) {
        file->format = tn_material_format_find(pair->value, error);
        return file->format != NULL;
    }
    if (tn_same_word(pair->key, "bits")) {
        int choice = read_choice(pair, "8, 16, 32", error);
        file->bits = 8 << MAX(choice, 0);
        file->bits_line = pair->line;
        return choice >= 0;
    }
    if (tn_same_word(pair->key, "y-axis")) {
        int choice = read_choice(pair, "up, down", error);
        file->has_y_axis = true;
        file->y_axis = choice == 0 ? TN_Y_UP : TN_Y_DOWN;
        return choice >= 0;
    }
    if (tn_same_word(pair->key, "mipmaps"))
        return read_switch(pair, &file->mipmaps, error);
    if (tn_same_word(pair->key, "always"))
        return read_switch(pair, &file->always, error);
    g_autofree char *shown = tn_excerpt(pair->key);
    return tn_refuse(error, _("A target has no key \"%s\". Allowed: %s."), shown,
                     "pack, bits, format, y-axis, mipmaps, always, engine");
}

static bool read_pairs(const GArray *pairs, TnTarget *target, GError **error)
{
    TnTargetFile top = {.format = tn_format_for(".png")}, *file = &top;
    for (guint i = 0; i < pairs->len; i++) {
        const TnPair *pair = &g_array_index(pairs, TnPair, i);
        bool ok = false;
        if (!pair->is_header) {
            ok = tn_pair_check(pair, "pack=normal", error) && read_pair(pair, target, file, error);
        } else if (target->file_count == TN_MAX_MAPS) {
            tn_refuse(error, _("A target can have %d files at most."), TN_MAX_MAPS);
        } else {
            file = &target->files[target->file_count++];
            *file = top;
            ok = read_header(pair, file, error);
        }
        if (!ok)
            return tn_prefix_target(target, pair->line, error);
    }
    return true;
}

static bool check_files(const TnTarget *target, GError **error)
{
    for (int i = 0; i < target->file_count; i++) {
        const TnTargetFile *file = &target->files[i];
        if (!file->pack) {
            tn_refuse(error, _("[%s] needs a pack, such as pack=normal."), file->pattern);
            return tn_prefix_target(target, file->line, error);
        }
    }
    if (target->file_count > 0)
        return true;
    tn_refuse(error, _("It lists no file. Add a line such as: [{name}_color] pack=color"));
    return tn_prefix_target(target, 0, error);
}

/* Windows' editors and PowerShell save UTF-16, with a byte order mark. */
static char *decode(const char *bytes, size_t length, GError **error)
{
    if (length > MAX_TARGET_BYTES) {
        tn_refuse(error, _("A target's file can have %d KiB at most."), MAX_TARGET_BYTES / 1024);
        return NULL;
    }
    bool is_wide = g_str_has_prefix(bytes, "\xff\xfe") || g_str_has_prefix(bytes, "\xfe\xff");
    g_autofree char *text =
        is_wide ? g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, &length, NULL)
                : g_memdup2(bytes, length + 1);
    if (text && g_utf8_validate_len(text, length, NULL))
        return g_steal_pointer(&text);
    tn_refuse(error, _("It is not text in UTF-8. Save it as UTF-8."));
    return NULL;
}

static const char *joiners_of(const char *key)
{
    return tn_same_word(key, "pack") ? ",:" : NULL;
}

bool tn_target_parse(TnTarget *target, const char *bytes, size_t length, GError **error)
{
    g_auto(TnScan) scan = {0};
    target->text = decode(bytes, length, error);
    if (!target->text || !tn_scan(target->text, strlen(target->text), joiners_of, &scan, error))
        return tn_prefix_target(target, 0, error);
    if (scan.comments->len > 0 && g_array_index(scan.comments, TnComment, 0).line == 1)
        target->label = tn_scan_title(&scan);
    return read_pairs(scan.pairs, target, error) && check_files(target, error);
}
