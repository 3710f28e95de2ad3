/* Messages, progress and interrupts. */
#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { UPDATE_MICROSECONDS = 200000, PROGRESS_WIDTH = 16 };

static const int interrupts[] = {
    SIGINT,
    SIGTERM,
#ifdef SIGHUP
    SIGHUP,
#endif
};

static volatile sig_atomic_t caught_signal;

void tn_cli_say(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    fprintf(stderr, "tilenoise: %s\n", message);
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

static void on_interrupt(int number)
{
    caught_signal = number;
}

static void on_progress(double fraction, void *data)
{
    TnWatch *watch = data;
    const gint64 now = g_get_monotonic_time();

    if (caught_signal)
        g_cancellable_cancel(watch->cancellable);
    if (watch->on_terminal && now >= watch->next_update) {
        fprintf(stderr, "\r%s %3d%%", watch->stage, (int)(100 * fraction));
        watch->next_update = now + UPDATE_MICROSECONDS;
        watch->shown = true;
    }
}

void tn_cli_watch_begin(TnWatch *watch, TnJob *job)
{
    *watch = (TnWatch){
        .cancellable = g_cancellable_new(),
        .next_update = g_get_monotonic_time() + UPDATE_MICROSECONDS,
        .on_terminal = isatty(STDERR_FILENO),
    };
    job->cancellable = watch->cancellable;
    job->progress = on_progress;
    job->progress_data = watch;
}

void tn_cli_watch_catch_interrupts(void)
{
    /* What was ignored, as under nohup, stays ignored. */
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
        if (signal(interrupts[i], on_interrupt) == SIG_IGN)
            signal(interrupts[i], SIG_IGN);
}

void tn_cli_watch_end(TnWatch *watch)
{
    if (watch->shown)
        fprintf(stderr, "\r%*s\r", PROGRESS_WIDTH, "");
    g_clear_object(&watch->cancellable);
    if (caught_signal) {
        signal(caught_signal, SIG_DFL);
        raise(caught_signal);
    }
}
