/* Schedules the preview's renders. One thread takes the newest task and renders only its first
 * draft, which is always quick. The rest of each task gets its own thread, because planning can be
 * slow to cancel. */
#include "core/preview/renderer.h"

enum {
    PROBE_SIDE = 16, /* of the first drafts, which tell how slow the request is */
    READABLE_SIDE = 64,
    MAX_STALE_PLANS = 2, /* a slow request waits while this many plans are being made */
    /* In microseconds: */
    FAST_RENDER = 14000,  /* while pictures are finished this soon, drafts would only delay them */
    PROBE_BUDGET = 45000, /* for an estimate that errs on the slow side */
    QUICK_DRAFT = 7000,   /* after one this quick, a draft too small to read is made wider */
    DRAFT_BUDGET = 12000, /* leaves time to light the draft within one frame of the screen */
    SLOW_RENDER = 450000, /* worth more drafts; a small draft makes it seem twice what it is */
    SETTLE = 60000,       /* a slider that rests this long is worth a slow plan */
};

/* About ten pictures of ten layers, at 512 pixels each way. */
static const size_t CACHE_BYTES = (size_t)160 << 20;

typedef struct {
    TnRenderer *renderer;
    TnRenderRequest request;
    TnPreviewCache *cache;
    guint64 serial;
    bool drafts;
    int drafted; /* the side of the first draft that was shown */
    GCancellable *cancellable;
    bool shown, done; /* under the renderer's lock */
} Task;

struct TnRenderer {
    TnResultReady ready;
    void *data;
    TnPreviewCache *cache; /* the main thread's */

    GMutex lock; /* guards all that follows */
    GCond changed;
    bool closed;
    guint64 newest;
    Task *waiting, *running;
    int planning; /* threads that are making plans */
    TnPreviewPlans
        *plans; /* the last ones made, for another slice or box of the same resolved view */
    bool fast;  /* the last picture was finished within FAST_RENDER */

    TnRenderResult *result; /* on its way to the main thread */
    GError *error;
    guint64 published;
    bool published_final;
    guint delivery;
};

static void clear_renderer(gpointer data)
{
    TnRenderer *self = data;
    g_clear_pointer(&self->plans, tn_preview_plans_unref);
    g_clear_pointer(&self->result, tn_render_result_unref);
    g_clear_error(&self->error);
    g_mutex_clear(&self->lock);
    g_cond_clear(&self->changed);
}

static void unref_renderer(TnRenderer *self)
{
    g_atomic_rc_box_release_full(self, clear_renderer);
}

static void clear_task(gpointer data)
{
    Task *task = data;
    g_object_unref(task->cancellable);
    tn_render_request_clear(&task->request);
    tn_preview_cache_unref(task->cache);
    unref_renderer(task->renderer);
}

static void unref_task(Task *task)
{
    g_atomic_rc_box_release_full(task, clear_task);
}

static gboolean deliver(gpointer data)
{
    TnRenderer *self = data;
    g_mutex_lock(&self->lock);
    TnRenderResult *result = g_steal_pointer(&self->result);
    g_autoptr(GError) error = g_steal_pointer(&self->error);
    bool finished = self->published_final && self->published == self->newest;
    self->delivery = 0;
    g_mutex_unlock(&self->lock);
    self->ready(result, error, finished, self->data);
    return G_SOURCE_REMOVE;
}

/* Hands the result or the error to the main thread, which then owns it. */
static void publish(Task *task, TnRenderResult *result, GError *error)
{
    TnRenderer *self = task->renderer;
    g_autoptr(TnRenderResult) owned_result = result;
    g_autoptr(GError) owned_error = error;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (task->done || g_cancellable_is_cancelled(task->cancellable) || (!result && !error))
        return;

    task->shown = true;
    task->done = error || !result->draft;
    g_clear_pointer(&self->result, tn_render_result_unref);
    g_clear_error(&self->error);
    self->result = g_steal_pointer(&owned_result);
    self->error = g_steal_pointer(&owned_error);
    self->published = task->serial;
    self->published_final = task->done;
    if (!self->delivery)
        self->delivery = g_idle_add_full(G_PRIORITY_HIGH_IDLE, deliver, self, NULL);
    if (self->waiting || task->done)
        g_cancellable_cancel(task->cancellable);
    g_cond_broadcast(&self->changed);
}

static TnPreviewPlans *kept_plans(const Task *task)
{
    TnRenderer *self = task->renderer;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    bool fit = self->plans && tn_render_request_shares_plans(&self->plans->request, &task->request);
    return fit ? tn_preview_plans_ref(self->plans) : NULL;
}

static TnPreviewPlans *make_plans(const Task *task, const TnJob *job, GError **error)
{
    TnRenderer *self = task->renderer;
    g_mutex_lock(&self->lock);
    self->planning++;
    g_mutex_unlock(&self->lock);

    TnPreviewPlans *plans = tn_preview_plans_new(&task->request, task->cache, job, error);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->planning--;
    if (plans && task == self->running) {
        g_clear_pointer(&self->plans, tn_preview_plans_unref);
        self->plans = tn_preview_plans_ref(plans);
    }
    g_cond_broadcast(&self->changed);
    return plans;
}

/* False if the task is over by then: finished, or cancelled for a newer one. */
static bool lasts_until(Task *task, gint64 deadline)
{
    TnRenderer *self = task->renderer;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    while (!g_cancellable_is_cancelled(task->cancellable))
        if (!g_cond_wait_until(&self->changed, &self->lock, deadline))
            break;
    return !g_cancellable_is_cancelled(task->cancellable);
}

static void wait_until_few_are_planning(Task *task)
{
    TnRenderer *self = task->renderer;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    while (!g_cancellable_is_cancelled(task->cancellable) && self->planning >= MAX_STALE_PLANS)
        g_cond_wait(&self->changed, &self->lock);
}

static bool anyone_is_planning(TnRenderer *self)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return self->planning > 0;
}

/* Returns the old value. */
static bool set_fast(TnRenderer *self, bool fast)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    bool was = self->fast;
    self->fast = fast;
    return was;
}

/* Drafts are a half, a quarter and so on of the request's side, so that the cache has seen those
 * sizes before. This gives the smallest of them that is `min` or more, or else 0. */
static int draft_side(const Task *task, int min)
{
    int side = tn_render_request_side(&task->request) / 2;
    while (side / 2 >= min)
        side /= 2;
    return side >= min ? side : 0;
}

/* The next three are thread functions. Each drops one reference to its task. */
static gpointer finish(gpointer data)
{
    Task *task = data;
    TnJob job = {.cancellable = task->cancellable};
    GError *error = NULL;
    gint64 start = g_get_monotonic_time();
    g_autoptr(TnPreviewPlans) plans = kept_plans(task);
    if (!plans)
        plans = make_plans(task, &job, &error);
    TnRenderResult *result =
        plans ? tn_render_result_new(&task->request, plans, &job, &error) : NULL;
    if (result)
        set_fast(task->renderer, g_get_monotonic_time() - start < FAST_RENDER);
    publish(task, result, error);
    unref_task(task);
    return NULL;
}

static gpointer refine_drafts(gpointer data)
{
    Task *task = data;
    TnJob job = {.cancellable = task->cancellable};
    for (int side = task->drafted; (side = draft_side(task, 2 * side));)
        publish(task, tn_render_result_new_draft(&task->request, side, task->cache, &job), NULL);
    unref_task(task);
    return NULL;
}

static gpointer finish_slowly(gpointer data)
{
    Task *task = data;
    refine_drafts(g_atomic_rc_box_acquire(task));
    g_autoptr(TnPreviewPlans) plans = kept_plans(task);
    if (!plans)
        wait_until_few_are_planning(task);
    return finish(task);
}

static void start_thread(Task *task, GThreadFunc work)
{
    g_thread_unref(g_thread_new("preview", work, g_atomic_rc_box_acquire(task)));
}

typedef struct {
    TnRenderResult *result;
    int side;
    gint64 took;
} Draft;

static void redraw(Draft *draft, const Task *task, const TnRenderRequest *request, int side)
{
    gint64 start = g_get_monotonic_time();
    g_clear_pointer(&draft->result, tn_render_result_unref);
    draft->result = tn_render_result_new_draft(request, side, task->cache,
                                               &(TnJob){.cancellable = task->cancellable});
    draft->side = side;
    draft->took = MAX(1, g_get_monotonic_time() - start);
}

/* Renders the largest draft that is ready within a frame. Twice the side takes about three and a
 * half times as long. */
static Draft draft_quickly(const Task *task)
{
    gint64 deadline = g_get_monotonic_time() + DRAFT_BUDGET;
    Draft draft = {0};
    int saving = 1;
    g_auto(TnRenderRequest) simple = {tn_resolved_view_simplify(task->request.view, &saving),
                                      task->request.frame, task->request.box};
    redraw(&draft, task, &simple, PROBE_SIDE);
    if (draft.took * saving > PROBE_BUDGET)
        return draft;
    if (saving > 1)
        redraw(&draft, task, &task->request, PROBE_SIDE);
    while (draft.result) {
        gint64 left = deadline - g_get_monotonic_time();
        if (7 * draft.took > 2 * left && (draft.side >= READABLE_SIDE || draft.took >= QUICK_DRAFT))
            break;
        /* Much of a tiny draft's time is set-up, so the first step can be a long one. */
        bool leaps = draft.side == PROBE_SIDE || 13 * draft.took < left;
        int side = leaps ? draft_side(task, 3 * draft.side) : 0;
        side = side ? side : draft_side(task, 2 * draft.side);
        if (!side)
            break;
        redraw(&draft, task, &task->request, side);
    }
    return draft;
}

static void run(Task *task)
{
    gint64 start = g_get_monotonic_time();
    bool expect_fast = !task->drafts || set_fast(task->renderer, false);
    if (expect_fast) {
        start_thread(task, finish);
        if (!task->drafts || !lasts_until(task, start + FAST_RENDER))
            return;
    }
    Draft draft = draft_quickly(task);
    task->drafted = draft.side;
    publish(task, draft.result, NULL);
    /* Larger drafts are worth their time only if the finished picture is far off. */
    gint64 scale = tn_render_request_side(&task->request) / draft.side;
    bool slow = scale >= 4 && draft.took * scale * scale > SLOW_RENDER;
    if (expect_fast && slow)
        start_thread(task, refine_drafts);
    bool waits = slow || anyone_is_planning(task->renderer);
    if (!expect_fast && lasts_until(task, waits ? start + SETTLE : start))
        start_thread(task, slow ? finish_slowly : finish);
}

/* NULL once the renderer is closed. */
static Task *next_task(TnRenderer *self)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    while (!self->waiting && !self->closed)
        g_cond_wait(&self->changed, &self->lock);
    if (self->running)
        g_cancellable_cancel(self->running->cancellable);
    g_clear_pointer(&self->running, unref_task);
    self->running = g_steal_pointer(&self->waiting);
    return self->running;
}

static gpointer schedule(gpointer data)
{
    for (Task *task = next_task(data); task; task = next_task(data))
        run(task);
    unref_renderer(data);
    return NULL;
}

TnRenderer *tn_renderer_new(TnResultReady ready, void *data)
{
    TnRenderer *self = g_atomic_rc_box_new0(TnRenderer);
    self->ready = ready;
    self->data = data;
    g_mutex_init(&self->lock);
    g_cond_init(&self->changed);
    g_thread_unref(g_thread_new("preview-drafts", schedule, g_atomic_rc_box_acquire(self)));
    return self;
}

void tn_renderer_request(TnRenderer *renderer, const TnRenderRequest *request, bool drafts)
{
    Task *task = g_atomic_rc_box_new0(Task);
    task->renderer = g_atomic_rc_box_acquire(renderer);
    task->request = tn_render_request_copy(request);
    task->cache = tn_preview_cache_for(request->view, &renderer->cache, CACHE_BYTES);
    task->drafts = drafts;
    task->cancellable = g_cancellable_new();

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&renderer->lock);
    task->serial = ++renderer->newest;
    g_clear_pointer(&renderer->waiting, unref_task);
    renderer->waiting = task;
    /* A task is not cancelled before its first result, or a moving slider would show none. */
    if (renderer->running && renderer->running->shown)
        g_cancellable_cancel(renderer->running->cancellable);
    g_cond_broadcast(&renderer->changed);
}

void tn_renderer_close(TnRenderer *renderer)
{
    g_mutex_lock(&renderer->lock);
    renderer->closed = true;
    g_clear_pointer(&renderer->waiting, unref_task);
    if (renderer->running)
        g_cancellable_cancel(renderer->running->cancellable);
    g_clear_handle_id(&renderer->delivery, g_source_remove);
    g_cond_broadcast(&renderer->changed);
    g_mutex_unlock(&renderer->lock);
    g_clear_pointer(&renderer->cache, tn_preview_cache_unref);
    unref_renderer(renderer);
}
