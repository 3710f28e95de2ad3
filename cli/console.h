/* Messages and progress. */
#ifndef TN_CLI_CONSOLE_H
#define TN_CLI_CONSOLE_H

#include "core/parallel/job.h"

#include <stdbool.h>

/* A line on standard error. */
void tn_cli_say(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* A warning for each sentence. Frees them. */
void tn_cli_warn(char **sentences);
/* Reports whatever went wrong in printing to standard output. */
bool tn_cli_flush(GError **error);

/* Shows a job's progress on a terminal, once it has taken a moment. */
typedef struct {
    const char *stage;
    int round, rounds; /* from 0, of several that make one whole */
    gint64 next_update;
    int shown; /* characters */
} TnProgressLine;

void tn_cli_progress_begin(TnProgressLine *progress, TnJob *job);
/* Clears the line. The progress may go on. */
void tn_cli_progress_clear(TnProgressLine *progress);

#endif
