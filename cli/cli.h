/* The tilenoise command. It speaks English and UTF-8 in every locale, so scripts can rely on it. */
#ifndef TN_CLI_H
#define TN_CLI_H

#include "core/bake/bake.h"
#include "core/recipe/recipe.h"

/* The options as typed; NULL if not given. */
typedef struct {
    char *size, *output, *bits, *columns, *threads, *simd;
    char **words; /* what is left after the command: a recipe file and key=value pairs */
} TnArguments;

/* The commands. */
bool tn_cli_render(const TnArguments *arguments, GError **error);
bool tn_cli_points(const TnArguments *arguments, GError **error);
bool tn_cli_presets(const TnArguments *arguments, GError **error);

/* arguments.c. What these refuse is bad input, which ends the command with status 2. */

enum { TN_CLI_MAX_SIDE = 65536, TN_CLI_MAX_DEPTH = 2048, TN_CLI_MAX_THREADS = 1024 };

bool tn_cli_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
TnRecipe *tn_cli_read_recipe(char **words, GError **error);
bool tn_cli_read_size(const char *text, TnFrame *frame, GError **error);
/* These leave the value alone if `text` is NULL. */
bool tn_cli_read_count(const char *option, const char *text, int max, int *count, GError **error);
bool tn_cli_read_bits(const char *text, int *bits, GError **error);
bool tn_cli_read_simd(const char *text, TnSimd *simd, GError **error);

/* console.c */

/* A line on standard error. */
void tn_cli_say(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Reports whatever went wrong in printing to standard output. */
bool tn_cli_flush(GError **error);

/* Shows a job's progress on a terminal, and cancels it when the user interrupts, so that it can
 * remove its unfinished file. tn_cli_watch_end() then lets the signal end the process. */
typedef struct {
    const char *stage;
    GCancellable *cancellable;
    gint64 next_update;
    bool on_terminal, shown;
} TnWatch;

void tn_cli_watch_begin(TnWatch *watch, TnJob *job);
void tn_cli_watch_catch_interrupts(void);
void tn_cli_watch_end(TnWatch *watch);

/* help.c */

void tn_cli_print_help(GOptionContext *options);

#endif
