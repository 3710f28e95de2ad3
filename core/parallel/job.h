/* The options of a long task: its threads, its cancelling and its progress. */
#ifndef TN_JOB_H
#define TN_JOB_H

#include <gio/gio.h>

/* All zero is fine. */
typedef struct {
    int threads;               /* 0 for one on each core */
    GCancellable *cancellable; /* heeded even within a block; gives G_IO_ERROR_CANCELLED */
    void (*progress)(double fraction, void *data); /* called on the caller's thread */
    void *progress_data;
} TnJob;

#endif
