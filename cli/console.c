#include "cli/console.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { UPDATE_MICROSECONDS = 200000 };

void tn_cli_say(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    fprintf(stderr, "tilenoise: %s\n", message);
}

void tn_cli_warn(char **sentences)
{
    for (char **sentence = sentences; *sentence; sentence++)
        tn_cli_say("warning: %s", *sentence);
    g_strfreev(sentences);
}

bool tn_cli_flush(GError **error)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    const int code = errno;
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(code),
                "Cannot write to standard output: %s", g_strerror(code));
    return false;
}

static void on_progress(double fraction, void *data)
{
    TnProgressLine *progress = data;
    const gint64 now = g_get_monotonic_time();

    if (now < progress->next_update)
        return;
    progress->next_update = now + UPDATE_MICROSECONDS;
    progress->shown = fprintf(stderr, "\r%s %3d%%", progress->stage, (int)(100 * fraction));
    if (progress->rounds > 1)
        progress->shown += fprintf(stderr, " (%d of %d)", progress->round + 1, progress->rounds);
}

void tn_cli_progress_begin(TnProgressLine *progress, TnJob *job)
{
    progress->next_update = g_get_monotonic_time() + UPDATE_MICROSECONDS;
    job->progress = isatty(STDERR_FILENO) ? on_progress : NULL;
    job->progress_data = progress;
}

void tn_cli_progress_clear(TnProgressLine *progress)
{
    if (progress->shown > 0)
        fprintf(stderr, "\r%*s\r", progress->shown, "");
    progress->shown = 0;
}
