/* Debouncing: calls a function on the main thread once changes have stopped for a while. */
#ifndef TN_DEBOUNCE_H
#define TN_DEBOUNCE_H

#include <glib.h>
#include <stdbool.h>

/* Long enough for the main preview to get the processor first. */
enum { TN_DEBOUNCE_MS = 150 };

/* All zero is idle. It must not move while it is pending. */
typedef struct {
    guint source;
    GHookFunc call;
    void *data;
} TnDebounce;

/* Schedules `call(data)`, in place of any call that is pending. */
void tn_debounce(TnDebounce *debounce, guint milliseconds, GHookFunc call, void *data);

void tn_debounce_cancel(TnDebounce *debounce);
bool tn_debounce_is_pending(const TnDebounce *debounce);

#endif
