/* One thread, the scheduler, takes the newest task and does only what is sure to be quick: its
 * first draft. The rest of each task gets a thread of its own, because a plan can be slow to
 * stop: a stale one is simply left behind. */
#include "ui/preview/renderer.h"

enum {
    PROBE_SIDE = 16,      /* of the first drafts, which tell how slow the shot is */
    MOST_STALE_PLANS = 2, /* slow shots do not add to this many */
    /* In microseconds: */
    BRISK = 25000,        /* while pictures are finished this soon, drafts would only delay them */
    PROBE_BUDGET = 45000, /* for an estimate that errs on the slow side */
    QUICK_DRAFT = 7000,   /* after one this quick, there is time for one twice as wide */
    SETTLE = 60000,       /* a slider that rests this long is worth a slow plan */
};

/* About ten pictures of ten layers, at 512 pixels each way. */
static const size_t CACHE_BYTES = (size_t)160 << 20;

typedef struct {
    TnRenderer *renderer;
    TnShot shot;
    TnShotCache *cache;
    guint64 serial;
    bool drafts;
    int drafted; /* the side of the first draft that was shown */
    GCancellable *cancellable;
    bool shown, done; /* under the renderer's lock */
} Task;

struct TnRenderer {
    TnPictureReady ready;
    void *data;
    TnShotCache *cache; /* the main thread's */

    GMutex lock; /* guards all that follows */
    GCond changed;
    bool closed;
    guint64 newest;
    Task *waiting, *running;
    int planning;       /* threads that are making plans */
    TnShotPlans *plans; /* the last ones made, for another slice or box of the same subject */
    bool brisk;         /* the last picture was finished within BRISK */

    TnPicture *picture; /* on its way to the main thread */
    GError *error;
    guint64 published;
    bool published_final;
    guint delivery;
};

static void clear_renderer(gpointer data)
{
    TnRenderer *self = data;
    g_clear_pointer(&self->plans, tn_shot_plans_unref);
    g_clear_pointer(&self->picture, tn_picture_unref);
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
    tn_shot_clear(&task->shot);
    tn_shot_cache_unref(task->cache);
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
    TnPicture *picture = g_steal_pointer(&self->picture);
    g_autoptr(GError) error = g_steal_pointer(&self->error);
    bool finished = self->published_final && self->published == self->newest;
    self->delivery = 0;
    g_mutex_unlock(&self->lock);
    self->ready(picture, error, finished, self->data);
    return G_SOURCE_REMOVE;
}

/* Takes the picture or the error. */
static void publish(Task *task, TnPicture *picture, GError *error)
{
    TnRenderer *self = task->renderer;
    g_autoptr(TnPicture) owned_picture = picture;
    g_autoptr(GError) owned_error = error;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (task->done || g_cancellable_is_cancelled(task->cancellable) || (!picture && !error))
        return;

    task->shown = true;
    task->done = error || !picture->draft;
    g_clear_pointer(&self->picture, tn_picture_unref);
    g_clear_error(&self->error);
    self->picture = g_steal_pointer(&owned_picture);
    self->error = g_steal_pointer(&owned_error);
    self->published = task->serial;
    self->published_final = task->done;
    if (!self->delivery)
        self->delivery = g_idle_add_full(G_PRIORITY_HIGH_IDLE, deliver, self, NULL);
    if (self->waiting || task->done)
        g_cancellable_cancel(task->cancellable);
    g_cond_broadcast(&self->changed);
}

static TnShotPlans *kept_plans(const Task *task)
{
    TnRenderer *self = task->renderer;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    bool fit = self->plans && tn_shot_shares_plans(&self->plans->shot, &task->shot);
    return fit ? tn_shot_plans_ref(self->plans) : NULL;
}

static TnShotPlans *make_plans(const Task *task, const TnJob *job, GError **error)
{
    TnRenderer *self = task->renderer;
    g_mutex_lock(&self->lock);
    self->planning++;
    g_mutex_unlock(&self->lock);

    TnShotPlans *plans = tn_shot_plans_new(&task->shot, task->cache, job, error);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->planning--;
    if (plans && task == self->running) {
        g_clear_pointer(&self->plans, tn_shot_plans_unref);
        self->plans = tn_shot_plans_ref(plans);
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
    while (!g_cancellable_is_cancelled(task->cancellable) && self->planning >= MOST_STALE_PLANS)
        g_cond_wait(&self->changed, &self->lock);
}

static bool anyone_is_planning(TnRenderer *self)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return self->planning > 0;
}

/* Returns what it was. */
static bool set_brisk(TnRenderer *self, bool brisk)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    bool was = self->brisk;
    self->brisk = brisk;
    return was;
}

/* Drafts are a half, a quarter and so on of the shot's side, so that the cache has seen those sizes
 * before. This gives the smallest of them that is `least` or more, or else 0. */
static int draft_side(const Task *task, int least)
{
    int side = tn_shot_side(&task->shot) / 2;
    while (side / 2 >= least)
        side /= 2;
    return side >= least ? side : 0;
}

/* Each of the next three is a thread, and drops a reference to its task. */
static gpointer finish(gpointer data)
{
    Task *task = data;
    TnJob job = {.cancellable = task->cancellable};
    GError *error = NULL;
    gint64 start = g_get_monotonic_time();
    g_autoptr(TnShotPlans) plans = kept_plans(task);
    if (!plans)
        plans = make_plans(task, &job, &error);
    TnPicture *picture = plans ? tn_picture_render(&task->shot, plans, &job, &error) : NULL;
    if (picture)
        set_brisk(task->renderer, g_get_monotonic_time() - start < BRISK);
    publish(task, picture, error);
    unref_task(task);
    return NULL;
}

static gpointer refine_drafts(gpointer data)
{
    Task *task = data;
    TnJob job = {.cancellable = task->cancellable};
    for (int side = task->drafted; (side = draft_side(task, 2 * side));)
        publish(task, tn_picture_draft(&task->shot, side, task->cache, &job), NULL);
    unref_task(task);
    return NULL;
}

static gpointer finish_slowly(gpointer data)
{
    Task *task = data;
    refine_drafts(g_atomic_rc_box_acquire(task));
    g_autoptr(TnShotPlans) plans = kept_plans(task);
    if (!plans)
        wait_until_few_are_planning(task);
    return finish(task);
}

static void start_thread(Task *task, GThreadFunc work)
{
    g_thread_unref(g_thread_new("preview", work, g_atomic_rc_box_acquire(task)));
}

typedef struct {
    TnPicture *picture;
    int side;
    gint64 took;
} Draft;

static void redraw(Draft *draft, const Task *task, const TnShot *shot, int side)
{
    gint64 start = g_get_monotonic_time();
    g_clear_pointer(&draft->picture, tn_picture_unref);
    draft->picture =
        tn_picture_draft(shot, side, task->cache, &(TnJob){.cancellable = task->cancellable});
    draft->side = side;
    draft->took = MAX(1, g_get_monotonic_time() - start);
}

/* The largest that can be had in a frame or two. */
static Draft draft_quickly(const Task *task)
{
    Draft draft = {0};
    int saving = 1;
    g_auto(TnShot) simple = {tn_subject_simplify(task->shot.subject, &saving), task->shot.frame,
                             task->shot.box};
    redraw(&draft, task, &simple, PROBE_SIDE);
    if (draft.took * saving > PROBE_BUDGET)
        return draft;
    if (saving > 1)
        redraw(&draft, task, &task->shot, PROBE_SIDE);
    while (draft.picture && draft.took < QUICK_DRAFT) {
        /* Much of a tiny draft's time is set-up, so the first step can be a long one. */
        bool leaps = draft.side == PROBE_SIDE || 4 * draft.took < QUICK_DRAFT;
        int side = leaps ? draft_side(task, 3 * draft.side) : 0;
        side = side ? side : draft_side(task, 2 * draft.side);
        if (!side)
            break;
        redraw(&draft, task, &task->shot, side);
    }
    return draft;
}

static void run(Task *task)
{
    gint64 start = g_get_monotonic_time();
    bool hopeful = !task->drafts || set_brisk(task->renderer, false);
    if (hopeful) {
        start_thread(task, finish);
        if (!task->drafts || !lasts_until(task, start + BRISK))
            return;
    }
    Draft draft = draft_quickly(task);
    task->drafted = draft.side;
    publish(task, draft.picture, NULL);
    /* Larger drafts are worth their time only if the finished picture is far off. */
    bool slow = draft_side(task, 4 * draft.side) > 0;
    if (hopeful && slow)
        start_thread(task, refine_drafts);
    bool waits = slow || anyone_is_planning(task->renderer);
    if (!hopeful && lasts_until(task, waits ? start + SETTLE : start))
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

TnRenderer *tn_renderer_new(TnPictureReady ready, void *data)
{
    TnRenderer *self = g_atomic_rc_box_new0(TnRenderer);
    self->ready = ready;
    self->data = data;
    g_mutex_init(&self->lock);
    g_cond_init(&self->changed);
    g_thread_unref(g_thread_new("preview-drafts", schedule, g_atomic_rc_box_acquire(self)));
    return self;
}

void tn_renderer_request(TnRenderer *renderer, const TnShot *shot, bool drafts)
{
    Task *task = g_atomic_rc_box_new0(Task);
    task->renderer = g_atomic_rc_box_acquire(renderer);
    task->shot = tn_shot_copy(shot);
    task->cache = tn_shot_cache_for(shot->subject, &renderer->cache, CACHE_BYTES);
    task->drafts = drafts;
    task->cancellable = g_cancellable_new();

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&renderer->lock);
    task->serial = ++renderer->newest;
    g_clear_pointer(&renderer->waiting, unref_task);
    renderer->waiting = task;
    /* A task may first show something, or a moving slider would never get a picture. */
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
    g_clear_pointer(&renderer->cache, tn_shot_cache_unref);
    unref_renderer(renderer);
}
