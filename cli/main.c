/* Reads the options, runs a command, and turns its error into an exit status. */
#include "cli/cli.h"
#include "cli/console.h"
#include "core/recipe/recipe.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_BAD_INPUT = 2 };

typedef struct {
    const char *name;
    bool (*run)(const TnArguments *arguments, GError **error);
    const char *const *options;
} Command;

#define BATCH_OPTIONS "size", "output", "bits", "seeds", "input", "threads", "simd"
#define COMMAND_NAMES "render, material, points, dials, presets, targets"

static const Command commands[] = {
    {"render", tn_cli_render, (const char *const[]){BATCH_OPTIONS, "columns", "mipmaps", NULL}},
    {"material", tn_cli_material,
     (const char *const[]){BATCH_OPTIONS, "target", "format", "mipmaps", NULL}},
    {"points", tn_cli_points, (const char *const[]){"size", "layer", NULL}},
    {"dials", tn_cli_dials, (const char *const[]){NULL}},
    {"presets", tn_cli_presets, (const char *const[]){NULL}},
    {"targets", tn_cli_targets, (const char *const[]){NULL}},
};

static TnArguments arguments;
static char **words;
static gboolean wants_help, wants_version;

/* GOption would convert a string from the locale's encoding. As file names they stay as typed. */
#define TEXT G_OPTION_FLAG_NONE, G_OPTION_ARG_FILENAME
#define TEXTS G_OPTION_FLAG_NONE, G_OPTION_ARG_FILENAME_ARRAY
#define SWITCH G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE

static const GOptionEntry entries[] = {
    {"size", 's', TEXT, &arguments.size, "Pixels across and down, and slices for a stack",
     "WxH[xD]"},
    {"output", 'o', TEXT, &arguments.output, "The file to write, or - for raw standard output",
     "OUT"},
    {"target", 0, TEXT, &arguments.target, "The pipeline that a material is for", "NAME|FILE"},
    {"format", 0, TEXT, &arguments.format, "png, tif, exr, dds or ktx2, for a material", "EXT"},
    {"seeds", 0, TEXT, &arguments.seeds, "Repeat for each seed, with {seed} in OUT", "1-10"},
    {"input", 0, TEXTS, &arguments.inputs, "The picture that a layer of type=input reads",
     "NAME=FILE"},
    {"bits", 0, TEXT, &arguments.bits, "8, 16 or 32 (default: the format's usual)", "N"},
    {"mipmaps", 0, SWITCH, &arguments.mipmaps, "Write every level of a .dds or .ktx2", NULL},
    {"columns", 0, TEXT, &arguments.columns, "Columns of an atlas (default: the squarest)", "N"},
    {"layer", 0, TEXT, &arguments.layer, "The layer whose points are printed", "NAME"},
    {"threads", 0, TEXT, &arguments.threads, "Threads to use (default: one for each core)", "N"},
    {"simd", 0, TEXT, &arguments.simd, "generic, avx2 or avx512 (default: the fastest)", "PATH"},
    {"help", 'h', SWITCH, &wants_help, "Show this help", NULL},
    {"version", 0, SWITCH, &wants_version, "Show the version", NULL},
    {G_OPTION_REMAINING, 0, TEXTS, &words, NULL, NULL},
    G_OPTION_ENTRY_NULL,
};

static bool is_recipe_key(const char *name)
{
    return tn_setting_find(name) || g_str_equal(name, "preset") || g_str_equal(name, "version") ||
           g_str_equal(name, "material") || g_str_has_prefix(name, "dial:");
}

static const GOptionEntry *find_option(const char *name)
{
    for (const GOptionEntry *entry = entries; entry->description; entry++) {
        if (g_ascii_strcasecmp(name, entry->long_name) == 0)
            return entry;
    }
    return NULL;
}

/* --output is an option too, but the name of a map is no file that render could write. */
static bool is_meant_as_setting(const char *name, const char *value, bool rendering)
{
    if (!g_str_equal(name, "output")) {
        const char *dot = strchr(name, '.');
        return !find_option(name) && is_recipe_key(dot ? dot + 1 : name);
    }
    g_autoptr(TnRecipe) recipe = tn_recipe_new();
    return rendering &&
           tn_recipe_set_text(recipe, TN_WHOLE_RECIPE, tn_setting_find(name), value, NULL);
}

static bool refuse_settings_as_options(char **typed, GError **error)
{
    const bool rendering = g_strv_contains((const char *const *)typed, "render");

    for (char **word = typed; *word && !g_str_equal(*word, "--"); word++) {
        if (!g_str_has_prefix(*word, "--"))
            continue;
        g_auto(GStrv) pair = g_strsplit(*word + 2, "=", 2);
        const bool value_follows = word[1] && !g_str_has_prefix(word[1], "--") &&
                                   !g_str_equal(word[1], "-o") && !strchr(word[1], '=');
        const char *value = pair[1] ? pair[1] : value_follows ? word[1] : "VALUE";
        if (is_meant_as_setting(pair[0], value, rendering))
            return tn_refuse(error, "%s is a setting, and takes no dashes. Did you mean %s=%s?",
                             pair[0], pair[0], value);
    }
    return true;
}

static bool refuse_options_as_settings(GError **error)
{
    for (char **word = arguments.words; *word; word++) {
        g_auto(GStrv) pair = g_strsplit(*word, "=", 2);
        const GOptionEntry *entry = pair[0] && pair[1] ? find_option(pair[0]) : NULL;
        if (!entry || is_recipe_key(entry->long_name) || g_str_has_suffix(*word, ".tilenoise"))
            continue;
        const bool is_switch = entry->arg == G_OPTION_ARG_NONE;
        return tn_refuse(error, "%s is an option, not a setting. Did you mean --%s%s%s?", pair[0],
                         entry->long_name, is_switch ? "" : " ", is_switch ? "" : pair[1]);
    }
    return true;
}

static bool check_options(const Command *command, GError **error)
{
    for (const GOptionEntry *entry = entries; entry->description; entry++) {
        const bool given = entry->arg == G_OPTION_ARG_NONE ? *(gboolean *)entry->arg_data
                                                           : *(void **)entry->arg_data != NULL;
        if (given && !g_strv_contains(command->options, entry->long_name))
            return tn_refuse(error, "The command \"%s\" takes no --%s.", command->name,
                             entry->long_name);
    }
    return refuse_options_as_settings(error);
}

static bool run_command(GError **error)
{
    if (!words)
        return tn_refuse(error, "Give a command: " COMMAND_NAMES ". See tilenoise --help.");

    arguments.words = words + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (strcmp(words[0], commands[i].name) == 0)
            return check_options(&commands[i], error) && commands[i].run(&arguments, error);
    return tn_refuse(error, "There is no command \"%s\". Allowed: " COMMAND_NAMES ".", words[0]);
}

static bool run(char ***typed, GError **error)
{
    g_autoptr(GOptionContext) options = g_option_context_new(NULL);

    g_option_context_set_help_enabled(options, FALSE);
    g_option_context_add_main_entries(options, entries, NULL);
    if (!refuse_settings_as_options(*typed, error) ||
        !g_option_context_parse_strv(options, typed, error))
        return false;

    if (wants_help)
        tn_cli_print_help(options);
    else if (wants_version)
        puts("tilenoise " TN_VERSION);
    else if (!run_command(error))
        return false;
    return tn_cli_flush(error);
}

int main(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char **argv)
{
    g_autoptr(GError) error = NULL;

#ifdef G_OS_WIN32
    /* argv is in the system's code page, which lacks most of Unicode. */
    g_auto(GStrv) typed = g_win32_get_command_line();
#else
    g_auto(GStrv) typed = g_strdupv(argv);
    /* A closed pipe and a file size limit become errors, which clean up and give status 1. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#endif
    if (run(&typed, &error))
        return EXIT_SUCCESS;

    /* A reader that has seen enough, as "head" has, wants no complaint. */
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE) &&
        !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_PIPE))
        tn_cli_say("%s", error->message);
    const bool bad_input = error->domain == G_OPTION_ERROR || error->domain == TN_RECIPE_ERROR;
    return bad_input ? EXIT_BAD_INPUT : EXIT_FAILURE;
}
