/* Shares the pieces of a job among threads, and finishes them in order.
 *
 * The caller's thread works too, and is the only one that finishes pieces and reports progress.
 * Each thread takes about a millisecond of work at a time, judged by its own last pace: enough to
 * hide the core's set-up, and little enough to stop at once, however slow the recipe. */
#ifndef TN_CREW_H
#define TN_CREW_H

#include "core/bake/pieces.h"

typedef struct {
    TnPieces pieces;
    /* How many pieces may be under way. A piece keeps its slot until it has been finished. */
    int slots;
    /* Does a part of a piece, on any thread. False if memory runs out. */
    bool (*work)(const TnBox *piece, int slot, const TnBox *part, void *data);
    /* May be NULL. */
    bool (*finish)(const TnBox *piece, int slot, void *data, GError **error);
    void *data;
} TnCrewTask;

enum { TN_MAX_SLOTS = 64 };

int tn_crew_size(const TnJob *job);
bool tn_crew_run(const TnCrewTask *task, const TnJob *job, GError **error);

/* Sets the error for memory that ran out, and returns false. */
bool tn_fail_for_memory(GError **error);

#endif
