#include "cli/interrupts.h"

#include "core/export/atomic-file.h"

#include <signal.h>

static void end_by(int number)
{
    tn_atomic_file_abandon_all();
    signal(number, SIG_DFL);
    raise(number);
}

#ifdef G_OS_WIN32

/* Windows runs the handler on a thread of its own. */
void tn_cli_catch_interrupts(void)
{
    signal(SIGINT, end_by);
}

#else

static void *wait_for(void *signals)
{
    int number = 0;
    sigwait(signals, &number);
    /* A second signal then ends the process even if the deleting hangs. */
    pthread_sigmask(SIG_UNBLOCK, signals, NULL);
    end_by(number);
    return NULL;
}

void tn_cli_catch_interrupts(void)
{
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    static sigset_t signals;

    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++) {
        /* What was ignored, as under nohup, stays ignored. */
        struct sigaction action;
        if (sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, interrupts[i]);
    }
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    GThread *waiter = g_thread_try_new("interrupts", wait_for, &signals, NULL);
    if (waiter)
        g_thread_unref(waiter);
    else
        pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

#endif
