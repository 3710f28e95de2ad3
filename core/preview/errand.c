#include "core/preview/errand.h"

struct TnErrand {
    const TnErrandKind *kind;
    void *data;
    GCancellable *cancellable;
    GThread *thread;
};

static gboolean come_back(gpointer data)
{
    TnErrand *errand = data;
    g_thread_join(errand->thread);
    if (!g_cancellable_is_cancelled(errand->cancellable))
        errand->kind->done(errand->data);
    errand->kind->free(errand->data);
    g_object_unref(errand->cancellable);
    g_free(errand);
    return G_SOURCE_REMOVE;
}

static gpointer run(gpointer data)
{
    TnErrand *errand = data;
    errand->kind->work(errand->data, errand->cancellable);
    g_idle_add_full(errand->kind->priority, come_back, errand, NULL);
    return NULL;
}

TnErrand *tn_errand_start(const TnErrandKind *kind, void *data)
{
    TnErrand *errand = g_new(TnErrand, 1);
    *errand = (TnErrand){kind, data, g_cancellable_new(), NULL};
    errand->thread = g_thread_new("preview-errand", run, errand);
    return errand;
}

void tn_errand_abandon(TnErrand *errand)
{
    g_cancellable_cancel(errand->cancellable);
}
