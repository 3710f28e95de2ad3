/* One thread, the scheduler, takes the newest task and does only what is sure to be quick: its
 * first picture. The rest of each task gets a thread of its own, because a plan can be slow to
 * stop: a stale one is simply left behind. */
#include "ui/preview/renderer.h"

#include <math.h>

enum {
    PROBE_SIDE = 16, /* of the first drafts, which tell how slow the shot is */
    DRAFT_GROWTH = 3,
    MOST_STALE_PLANS = 2, /* slow shots do not add to this many */
    /* In microseconds: */
    PROBE_BUDGET = 12000,
    QUICK_PROBE = 2500, /* a slower probe means that the finished picture is far off */
    GRACE = 22000,      /* a picture that is finished by then needs no draft */
    DRAFT_BUDGET = 12000,
    SETTLE = 60000, /* a slider that rests this long is worth a slow plan */
};

typedef struct {
    TnRenderer *renderer;
    TnShot shot;
    guint64 serial;
    bool drafts;
    int refine_from; /* for a slow shot, the side of its first picture; else 0 */
    GCancellable *cancellable;
    bool shown, done; /* under the renderer's lock */
} Task;

struct TnRenderer {
    TnPictureReady ready;
    void *data;

    GMutex lock; /* guards all that follows */
    GCond changed;
    bool closed;
    guint64 newest;
    Task *waiting, *running;
    int planning;       /* threads that are making plans */
    TnShotPlans *plans; /* the last ones made, for another slice or window of the same noise */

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
    g_clear_pointer(&self->picture, tn_picture_free);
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
    g_clear_pointer(&self->picture, tn_picture_free);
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
    bool fit = self->plans && tn_shot_plans_fit(self->plans, &task->shot);
    return fit ? tn_shot_plans_ref(self->plans) : NULL;
}

static TnShotPlans *make_plans(const Task *task, const TnJob *job, GError **error)
{
    TnRenderer *self = task->renderer;
    g_mutex_lock(&self->lock);
    self->planning++;
    g_mutex_unlock(&self->lock);

    TnShotPlans *plans = tn_shot_plans_new(&task->shot, job, error);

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

static int largest_draft(const Task *task)
{
    return MAX(task->shot.window.width, task->shot.window.height) / 2;
}

static gpointer finish(gpointer data)
{
    Task *task = data;
    TnJob job = {.cancellable = task->cancellable};
    GError *error = NULL;
    g_autoptr(TnShotPlans) plans = kept_plans(task);
    if (task->refine_from) {
        for (int side = task->refine_from * DRAFT_GROWTH; side <= largest_draft(task);
             side *= DRAFT_GROWTH)
            publish(task, tn_picture_draft(&task->shot, side, &job), NULL);
        if (!plans)
            wait_until_few_are_planning(task);
    }
    if (!plans)
        plans = make_plans(task, &job, &error);
    TnPicture *picture = plans ? tn_picture_render(&task->shot, plans, &job, &error) : NULL;
    publish(task, picture, error);
    unref_task(task);
    return NULL;
}

static void start_finishing(Task *task)
{
    g_thread_unref(g_thread_new("preview", finish, g_atomic_rc_box_acquire(task)));
}

typedef struct {
    TnPicture *picture;
    int side;
    gint64 took;
} Draft;

static void redraw(Draft *draft, const Task *task, const TnShot *shot, int side)
{
    gint64 start = g_get_monotonic_time();
    g_clear_pointer(&draft->picture, tn_picture_free);
    draft->picture = tn_picture_draft(shot, side, &(TnJob){.cancellable = task->cancellable});
    draft->side = side;
    draft->took = MAX(1, g_get_monotonic_time() - start);
}

static void run(Task *task)
{
    if (!task->drafts) {
        start_finishing(task);
        return;
    }
    gint64 start = g_get_monotonic_time();
    Draft draft = {0};
    TnShot sketch = task->shot;
    int saving = tn_shot_simplify(&sketch);
    redraw(&draft, task, &sketch, PROBE_SIDE);
    bool probed = draft.took * saving < PROBE_BUDGET;
    if (probed && saving > 1)
        redraw(&draft, task, &task->shot, PROBE_SIDE);

    bool quick = probed && draft.took < QUICK_PROBE;
    bool eager = quick && !anyone_is_planning(task->renderer);
    if (eager) {
        start_finishing(task);
        lasts_until(task, start + GRACE);
    }
    if (quick) {
        int side = (int)(PROBE_SIDE * sqrt((double)DRAFT_BUDGET / (double)draft.took));
        redraw(&draft, task, &task->shot, MIN(side, MAX(largest_draft(task), 1)));
    } else {
        task->refine_from = draft.side;
    }
    publish(task, draft.picture, NULL);
    if (!eager && lasts_until(task, start + SETTLE))
        start_finishing(task);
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
    task->shot = *shot;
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
    unref_renderer(renderer);
}
