/* Gives keys and values their meaning, from a string, a file or a command line. */
#include "core/recipe/internal.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

/* The preset lies under all other pairs, wherever it stands, so the two are kept apart. */
typedef struct {
    TnRecipe *preset; /* may be NULL */
    TnRecipe *pairs;
    char *title;
} Draft;

static void clear_draft(Draft *draft)
{
    tn_recipe_free(draft->preset);
    tn_recipe_free(draft->pairs);
    g_free(draft->title);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, clear_draft)

/* Curly quotes, dashes and the like look right on screen, so the message gives their number. */
static bool check_plain(const char *word, GError **error)
{
    g_autofree char *shown = tn_excerpt(word);

    for (const char *at = word; *at; at++)
        if (!g_ascii_isprint(*at))
            return tn_refuse(
                error,
                _("\"%s\" holds the special character U+%04X. Outside comments, use plain "
                  "letters, digits and hyphens, and no quotation marks."),
                shown, g_utf8_get_char(at));
    return !strpbrk(word, "\"'`") ||
           tn_refuse(error, "%s: %s", shown, _("Leave out the quotation marks."));
}

static bool check_version(const char *text, GError **error)
{
    g_autofree char *shown = tn_excerpt(text);
    double version = 0;

    if (!tn_number_parse(text, &version) || version < 1 || version != floor(version))
        return tn_refuse(error, _("version cannot be \"%s\". Allowed: %d."), shown,
                         TN_RECIPE_VERSION);
    if (version > TN_RECIPE_VERSION)
        return tn_refuse(error, _("version=%s needs a newer Tilenoise. This one reads version %d."),
                         shown, TN_RECIPE_VERSION);
    return true;
}

static bool refuse_key(const char *key, GError **error)
{
    int count = 0;
    const TnSetting *table = tn_settings_table(&count);
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *shown = tn_excerpt(key);

    g_ptr_array_add(keys, g_strdup("version"));
    g_ptr_array_add(keys, g_strdup("preset"));
    for (int channel = TN_WHOLE_RECIPE; channel < TN_MAX_CHANNELS; channel++)
        for (const TnSetting *setting = table; setting < table + count; setting++)
            if (channel == TN_WHOLE_RECIPE || setting->per_channel)
                g_ptr_array_add(keys, tn_full_key(channel, setting));

    const char *nearest = tn_nearest_word(key, keys);
    if (nearest)
        return tn_refuse(error, _("There is no setting \"%s\". Did you mean \"%s\"?"), shown,
                         nearest);
    return tn_refuse(error, _("There is no setting \"%s\"."), shown);
}

static bool set_pair(TnRecipe *recipe, const TnPair *pair, GError **error)
{
    const char *key = pair->key;
    const char *dot = strchr(key, '.');
    int channel = TN_WHOLE_RECIPE;

    if (dot) {
        g_autofree char *prefix = g_strndup(key, (size_t)(dot - key));
        for (int i = 0; i < TN_MAX_CHANNELS; i++)
            if (tn_same_word(prefix, tn_channel_name(i)))
                channel = i;
    }
    const TnSetting *setting = tn_setting_find(channel == TN_WHOLE_RECIPE ? key : dot + 1);
    if (!setting)
        return refuse_key(key, error);
    return tn_recipe_set_text(recipe, channel, setting, pair->value, error);
}

static bool take_pair(TnRecipe *recipe, const TnPair *pair, GError **error)
{
    if (!check_plain(pair->key, error) || (pair->value && !check_plain(pair->value, error)))
        return false;
    if (!pair->value || !*pair->key) {
        g_autofree char *word = g_strjoin("=", pair->key, pair->value, NULL);
        g_autofree char *shown = tn_excerpt(word);
        return tn_refuse(error, _("\"%s\" is not of the form key=value, as in frequency=8."),
                         shown);
    }
    if (tn_same_word(pair->key, "version"))
        return check_version(pair->value, error);
    return tn_same_word(pair->key, "preset") || set_pair(recipe, pair, error);
}

static const TnPair *last_pair(const TnScan *scan, const char *key)
{
    for (guint i = scan->pairs->len; i-- > 0;) {
        const TnPair *pair = &g_array_index(scan->pairs, TnPair, i);
        if (tn_same_word(pair->key, key))
            return pair;
    }
    return NULL;
}

/* Returns the pair at fault, or NULL. */
static const TnPair *take_pairs(Draft *draft, const TnScan *scan, GSList *chain, GError **error)
{
    /* The version goes first: a later release's keys are not typing mistakes. */
    const TnPair *version = last_pair(scan, "version");
    if (version && !take_pair(draft->pairs, version, error))
        return version;

    for (guint i = 0; i < scan->pairs->len; i++) {
        const TnPair *pair = &g_array_index(scan->pairs, TnPair, i);
        if (!take_pair(draft->pairs, pair, error))
            return pair;
    }

    const TnPair *preset = last_pair(scan, "preset");
    if (!preset)
        return NULL;
    tn_recipe_free(draft->preset);
    draft->preset = tn_preset_load_within(preset->value, chain, error);
    return draft->preset ? NULL : preset;
}

static bool take_text(Draft *draft, const char *text, size_t length, GSList *chain, bool name_lines,
                      GError **error)
{
    g_auto(TnScan) scan = {0};

    if (!tn_scan(text, length, &scan, error))
        return false;
    if (!draft->title)
        draft->title = g_steal_pointer(&scan.first_comment);

    const TnPair *fault = take_pairs(draft, &scan, chain, error);
    if (fault && name_lines && scan.many_lines)
        tn_prefix_line(error, fault->line);
    return !fault;
}

static bool take_file(Draft *draft, const char *path, GError **error)
{
    g_autoptr(GString) text = tn_recipe_read_file(path, error);

    if (text && take_text(draft, text->str, text->len, NULL, true, error))
        return true;
    g_autofree char *shown = g_filename_display_name(path);
    g_prefix_error(error, "%s: ", shown);
    return false;
}

static TnRecipe *finish(Draft *draft)
{
    if (!draft->preset)
        return g_steal_pointer(&draft->pairs);
    tn_recipe_overlay(draft->preset, draft->pairs);
    return g_steal_pointer(&draft->preset);
}

GString *tn_recipe_read_file(const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_sized_new(TN_RECIPE_MAX_BYTES + 1);
    FILE *file = g_fopen(path, "rb");
    const size_t length = file ? fread(text->str, 1, TN_RECIPE_MAX_BYTES + 1, file) : 0;
    const int code = errno;
    const bool failed = !file || ferror(file);

    if (file)
        (void)fclose(file);
    if (!failed)
        return g_string_set_size(g_steal_pointer(&text), length);
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
    return NULL;
}

TnRecipe *tn_recipe_parse_within(const char *text, size_t length, GSList *chain, char **title,
                                 GError **error)
{
    g_auto(Draft) draft = {.pairs = tn_recipe_new()};
    const bool taken = take_text(&draft, text, length, chain, true, error);

    if (title)
        *title = g_steal_pointer(&draft.title);
    return taken ? finish(&draft) : NULL;
}

TnRecipe *tn_recipe_parse(const char *text, gssize length, GError **error)
{
    return tn_recipe_parse_within(text, length < 0 ? strlen(text) : (size_t)length, NULL, NULL,
                                  error);
}

TnRecipe *tn_recipe_from_arguments(const char *path, const char *const *words, GError **error)
{
    g_auto(Draft) draft = {.pairs = tn_recipe_new()};
    g_autoptr(GString) text = g_string_new(NULL);

    /* A comment ends with its argument. */
    for (; *words; words++)
        g_string_append_printf(text, "%s%c", *words, strchr(*words, '#') ? '\n' : ' ');
    if (path && !take_file(&draft, path, error))
        return NULL;
    return take_text(&draft, text->str, text->len, NULL, false, error) ? finish(&draft) : NULL;
}
