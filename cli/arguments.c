#include "cli/arguments.h"

#include "cli/console.h"
#include "core/export/export.h"
#include "core/recipe/presets/presets.h"

#include <glib/gstdio.h>
#include <string.h>

enum { MAX_SEEDS = 10000 };

/* A recipe file has the extension, or comes first and is no header and no part of a pair. */
static bool is_file(char **words, size_t i)
{
    if (g_str_has_suffix(words[i], ".tilenoise") &&
        g_ascii_strncasecmp(words[i], "preset=", strlen("preset=")) != 0)
        return true;
    return i == 0 && words[0][0] && words[0][0] != '[' && !strpbrk(words[0], "=#") &&
           !(words[1] && words[1][0] == '=');
}

const char *tn_cli_recipe_file(char **words)
{
    for (size_t i = 0; words[i]; i++) {
        if (is_file(words, i))
            return words[i];
    }
    return NULL;
}

TnRecipe *tn_cli_read_recipe(char **words, GError **error)
{
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    g_autoptr(GError) cause = NULL;
    const char *path = NULL;

    for (size_t i = 0; words[i]; i++) {
        if (!is_file(words, i)) {
            g_ptr_array_add(pairs, words[i]);
        } else if (path) {
            tn_refuse(error, "Give one recipe file, not both %s and %s.", path, words[i]);
            return NULL;
        } else {
            path = words[i];
        }
    }
    g_ptr_array_add(pairs, NULL);

    /* An empty recipe is sound, but an empty file is more likely a failed save. */
    GStatBuf status;
    if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_stat(path, &status) == 0 &&
        status.st_size == 0)
        tn_cli_say("warning: %s is empty.", path);

    TnRecipe *recipe = tn_recipe_from_arguments(path, (const char *const *)pairs->pdata, &cause);
    if (recipe)
        return recipe;

    const bool missing = path && g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT);
    g_autoptr(TnRecipe) preset = missing ? tn_preset_load(path, NULL) : NULL;
    if (preset)
        tn_refuse(error, "%s. Did you mean preset=%s?", cause->message, path);
    else
        tn_refuse(error, "%s", cause->message);
    return NULL;
}

static bool read_whole(const char *text, int max, int *value)
{
    guint64 number = 0;

    if (!g_ascii_string_to_unsigned(text, 10, 1, (guint64)max, &number, NULL))
        return false;
    *value = (int)number;
    return true;
}

bool tn_cli_read_size(const char *text, TnFrame *frame, GError **error)
{
    if (!text)
        return tn_refuse(error, "Give a size, as in --size 512x512.");

    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    const guint count = g_strv_length(sides);
    if (count < 2 || count > 3 || !read_whole(sides[0], TN_MAX_SIDE, &frame->width) ||
        !read_whole(sides[1], TN_MAX_SIDE, &frame->height) ||
        (count == 3 && !read_whole(sides[2], TN_MAX_DEPTH, &frame->depth)))
        return tn_refuse(error,
                         "--size cannot be \"%s\". Allowed: WxH or WxHxD, as in 512x512, with "
                         "sides from 1 to %d and a depth from 1 to %d.",
                         text, TN_MAX_SIDE, TN_MAX_DEPTH);
    return true;
}

bool tn_cli_read_count(const char *option, const char *text, int max, int *count, GError **error)
{
    return !text || read_whole(text, max, count) ||
           tn_refuse(error, "%s cannot be \"%s\". Allowed: whole numbers from 1 to %d.", option,
                     text, max);
}

bool tn_cli_read_bits(const char *text, int *bits, GError **error)
{
    static const char *const allowed[] = {"8", "16", "32", NULL};

    return !text || (g_strv_contains(allowed, text) && read_whole(text, TN_SAMPLE_FLOAT, bits)) ||
           tn_refuse(error, "--bits cannot be \"%s\". Allowed: 8, 16, 32.", text);
}

bool tn_cli_read_simd(const char *text, TnSimd *simd, GError **error)
{
    static const char *const names[] = {
        [TN_SIMD_GENERIC] = "generic", [TN_SIMD_AVX2] = "avx2", [TN_SIMD_AVX512] = "avx512"};

    if (!text)
        return true;
    for (TnSimd path = TN_SIMD_GENERIC; path < G_N_ELEMENTS(names); path++) {
        if (g_ascii_strcasecmp(text, names[path]) == 0) {
            *simd = path;
            return tn_simd_available(path) ||
                   tn_refuse(error, "--simd cannot be \"%s\": this processor lacks it.", text);
        }
    }
    return tn_refuse(error, "--simd cannot be \"%s\". Allowed: generic, avx2, avx512.", text);
}

static bool read_seed(char *text, guint64 *seed)
{
    return g_ascii_string_to_unsigned(g_strstrip(text), 10, 0, G_MAXUINT32, seed, NULL);
}

/* One seed, or two with a hyphen between them. */
static bool add_seeds(const char *text, GArray *seeds)
{
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    guint64 first = 0, last = 0;

    if (!ends[0] || !read_seed(ends[0], &first) || !read_seed(ends[ends[1] != NULL], &last) ||
        last < first || last - first >= MAX_SEEDS - seeds->len)
        return false;
    for (guint64 seed = first; seed <= last; seed++)
        g_array_append_vals(seeds, &(guint32){(guint32)seed}, 1);
    return true;
}

bool tn_cli_read_seeds(const char *text, GArray *seeds, GError **error)
{
    if (!text)
        return true;

    g_auto(GStrv) ranges = g_strsplit(text, ",", -1);
    bool ok = ranges[0] != NULL;
    for (char **range = ranges; ok && *range; range++)
        ok = add_seeds(*range, seeds);
    return ok || tn_refuse(error,
                           "--seeds cannot be \"%s\". Allowed: up to %d seeds from 0 to %u, as "
                           "in 1-10 or 3,7,20-25.",
                           text, MAX_SEEDS, G_MAXUINT32);
}
