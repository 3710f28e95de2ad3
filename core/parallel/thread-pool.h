/* Shares the pieces of a job among threads, and finishes them in order.
 *
 * The caller's thread works too, and is the only one that reports progress. Each thread takes about
 * a millisecond of work at a time, judged by its own last pace: enough to hide the core's set-up,
 * and little enough for the threads to end together. */
#ifndef TN_CREW_H
#define TN_CREW_H

#include "core/parallel/job.h"
#include "core/parallel/chunks.h"

enum { TN_MAX_SLOTS = 64 };

/* What one thread does at a time. */
typedef struct {
    TnBox piece;
    int slot;
    TnBox box; /* within the piece */
    TnStopper stopper;
} TnTurn;

typedef struct {
    TnPieces pieces;
    /* How many pieces may be under way. A piece keeps its slot until it has been finished. */
    int slots;
    /* One of these two fills the pieces. work() runs on any thread, and is false if memory runs out
     * or the stopper says so. fetch() runs on the caller's, for a whole slice of a piece. */
    bool (*work)(const TnTurn *turn, void *data);
    bool (*fetch)(const TnTurn *turn, void *data, GError **error);
    /* A filled piece is finished once in each lane. A lane takes its pieces in order, one at a
     * time, but lanes do not wait for each other. */
    int lanes; /* up to TN_MAX_MAPS */
    bool (*finish)(const TnBox *piece, int slot, int lane, void *data, GError **error);
    bool finishes_anywhere; /* not only on the caller's thread */
    void *data;
} TnCrewTask;

int tn_crew_size(const TnJob *job);
bool tn_crew_run(const TnCrewTask *task, const TnJob *job, GError **error);

/* Sets the error for memory that ran out, and returns false. */
bool tn_fail_for_memory(GError **error);

#endif
