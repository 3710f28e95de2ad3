/* Reads the options, runs a command, and turns its error into an exit status. */
#include "cli/cli.h"
#include "core/bake/export.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_BAD_INPUT = 2 };

typedef struct {
    const char *name;
    bool (*run)(const TnArguments *arguments, GError **error);
    const char *const *options; /* NULL if it takes them all */
} Command;

static const Command commands[] = {
    {"render", tn_cli_render, NULL},
    {"points", tn_cli_points, (const char *const[]){"size", NULL}},
    {"presets", tn_cli_presets, (const char *const[]){NULL}},
};

static TnArguments arguments;
static char **words;
static gboolean wants_help, wants_version;

/* GOption would convert a string from the locale's encoding. As file names they stay as typed. */
#define TEXT G_OPTION_FLAG_NONE, G_OPTION_ARG_FILENAME

static const GOptionEntry entries[] = {
    {"size", 's', TEXT, &arguments.size, "Pixels across and down, and slices for a stack",
     "WxH[xD]"},
    {"output", 'o', TEXT, &arguments.output, "The file to write, or - for raw standard output",
     "OUT"},
    {"bits", 0, TEXT, &arguments.bits, "8, 16 or 32 (default: 32 for raw, else 16)", "N"},
    {"columns", 0, TEXT, &arguments.columns, "Columns of a PNG atlas (default: the squarest)", "N"},
    {"threads", 0, TEXT, &arguments.threads, "Threads to render on (default: one for each core)",
     "N"},
    {"simd", 0, TEXT, &arguments.simd, "generic, avx2 or avx512 (default: the fastest)", "PATH"},
    {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show this help", NULL},
    {"version", 0, 0, G_OPTION_ARG_NONE, &wants_version, "Show the version", NULL},
    {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL, NULL},
    G_OPTION_ENTRY_NULL,
};

static bool check_options(const Command *command, GError **error)
{
    for (const GOptionEntry *entry = entries; command->options && entry->long_name; entry++) {
        const bool given = entry->arg == G_OPTION_ARG_FILENAME && *(char **)entry->arg_data;
        if (given && !g_strv_contains(command->options, entry->long_name))
            return tn_cli_refuse(error, "The command \"%s\" takes no --%s.", command->name,
                                 entry->long_name);
    }
    return true;
}

static bool run_command(GError **error)
{
    if (!words)
        return tn_cli_refuse(error,
                             "Give a command: render, points or presets. See tilenoise --help.");

    arguments.words = words + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (strcmp(words[0], commands[i].name) == 0)
            return check_options(&commands[i], error) && commands[i].run(&arguments, error);
    return tn_cli_refuse(error, "There is no command \"%s\". Allowed: render, points, presets.",
                         words[0]);
}

static bool run(int argc, char **argv, GError **error)
{
    g_autoptr(GOptionContext) options = g_option_context_new(NULL);

    g_option_context_set_help_enabled(options, FALSE);
    g_option_context_add_main_entries(options, entries, NULL);
    if (!g_option_context_parse(options, &argc, &argv, error))
        return false;

    if (wants_help)
        tn_cli_print_help(options);
    else if (wants_version)
        puts("tilenoise " TN_VERSION);
    else if (!run_command(error))
        return false;
    return tn_cli_flush(error);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;

#ifdef G_OS_UNIX
    /* A closed pipe and a file size limit become errors, which clean up and give status 1. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#endif
    if (run(argc, argv, &error))
        return EXIT_SUCCESS;

    /* A reader that has seen enough, as "head" has, wants no complaint. */
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE) &&
        !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_PIPE))
        tn_cli_say("%s", error->message);
    const bool bad_input = error->domain == G_OPTION_ERROR || error->domain == TN_RECIPE_ERROR ||
                           error->domain == TN_EXPORT_ERROR;
    return bad_input ? EXIT_BAD_INPUT : EXIT_FAILURE;
}
