/* Shares the chunks of a job among threads, and finishes them in order.
 *
 * The caller's thread works too, and is the only one that reports progress. Each thread takes about
 * a millisecond of work at a time, judged by its last speed: enough to hide the core's set-up,
 * and little enough for the threads to end together. */
#ifndef TN_THREAD_POOL_H
#define TN_THREAD_POOL_H

#include "core/parallel/chunks.h"
#include "core/parallel/job.h"

enum { TN_MAX_SLOTS = 64 };

/* What one thread does at a time. */
typedef struct {
    TnBox chunk;
    int slot;
    TnBox box; /* within the chunk */
    TnCancel cancel;
} TnWorkItem;

typedef struct {
    TnChunks chunks;
    /* How many chunks may be under way. A chunk keeps its slot until it has been finished. */
    int slots;
    /* One of these two fills the chunks. work() runs on any thread, and is false if memory runs out
     * or it is cancelled. fetch() runs on the caller's, for a whole slice of a chunk. */
    bool (*work)(const TnWorkItem *item, void *data);
    bool (*fetch)(const TnWorkItem *item, void *data, GError **error);
    /* A filled chunk is finished once in each lane. A lane takes its chunks in order, one at a
     * time, but lanes do not wait for each other. */
    int lanes; /* up to TN_MAX_MAPS */
    bool (*finish)(const TnBox *chunk, int slot, int lane, void *data, GError **error);
    bool finishes_anywhere; /* not only on the caller's thread */
    void *data;
} TnPoolTask;

int tn_pool_size(const TnJob *job);
bool tn_pool_run(const TnPoolTask *task, const TnJob *job, GError **error);

/* Sets the error for memory that ran out, and returns false. */
bool tn_fail_for_memory(GError **error);

#endif
