/* The tilenoise command. It speaks English and UTF-8 in every locale, so scripts can rely on it. */
#ifndef TN_CLI_H
#define TN_CLI_H

#include <glib.h>
#include <stdbool.h>

/* The options as typed; NULL if not given. */
typedef struct {
    char *size, *output, *bits, *columns, *target, *format, *seeds, *layer, *threads, *simd;
    char **inputs;
    gboolean mipmaps;
    char **words; /* what is left after the command: a recipe file, headers and key=value pairs */
} TnArguments;

/* The commands. */
bool tn_cli_render(const TnArguments *arguments, GError **error);
bool tn_cli_material(const TnArguments *arguments, GError **error);
bool tn_cli_points(const TnArguments *arguments, GError **error);
bool tn_cli_dials(const TnArguments *arguments, GError **error);
bool tn_cli_presets(const TnArguments *arguments, GError **error);
bool tn_cli_targets(const TnArguments *arguments, GError **error);

void tn_cli_print_help(GOptionContext *options);

#endif
