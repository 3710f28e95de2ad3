/* Work on a thread of its own, whose end is heard on the main thread. Whoever starts
 * errands one at a time needs no lock. */
#ifndef TN_ERRAND_H
#define TN_ERRAND_H

#include <gio/gio.h>

typedef struct TnErrand TnErrand;

typedef struct {
    void (*work)(void *data, GCancellable *cancellable); /* on the errand's thread */
    void (*done)(void *data); /* in the default main context. The errand is gone by then */
    GDestroyNotify free;      /* comes last, even if the errand was abandoned */
    int priority;             /* of `done` */
} TnErrandKind;

TnErrand *tn_errand_start(const TnErrandKind *kind, void *data);

/* Cancels the work, and does not wait. `done` is not called. */
void tn_errand_abandon(TnErrand *errand);

#endif
