/* Debouncing, as one GLib timeout that is restarted at each change. */
#include "core/preview/debounce.h"

static gboolean on_timeout(gpointer data)
{
    TnDebounce *debounce = data;
    debounce->source = 0;
    debounce->call(debounce->data);
    return G_SOURCE_REMOVE;
}

/* At idle priority, so that input, layout and drawing come first. */
void tn_debounce(TnDebounce *debounce, guint milliseconds, GHookFunc call, void *data)
{
    tn_debounce_cancel(debounce);
    *debounce = (TnDebounce){
        g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, milliseconds, on_timeout, debounce, NULL), call,
        data};
}

void tn_debounce_cancel(TnDebounce *debounce)
{
    g_clear_handle_id(&debounce->source, g_source_remove);
}

bool tn_debounce_is_pending(const TnDebounce *debounce)
{
    return debounce->source != 0;
}
