#include "core/parallel/thread-pool.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_THREADS = 256,
    ITEM_MICROSECONDS = 1000,
    /* A work item's time is a noisy measure, so the next is at most this many times as large. */
    ITEM_GROWTH = 8,
    PROGRESS_STEPS = 100,
    /* A long job reports between steps too, since that is where its caller may cancel it. */
    REPORT_MICROSECONDS = 50000,
    NO_LANE = -1,
};

typedef struct {
    gint64 next_chunk;
    bool busy;
} Lane;

typedef struct {
    const TnPoolTask *task;
    const TnJob *job;
    int threads;
    gint64 chunk_count, pixel_count;

    GMutex lock; /* guards all below */
    GCond changed;
    gint64 finished;   /* chunks that have given their slot back */
    gint64 next_chunk; /* with next_block: the first work that nobody has taken */
    gint64 next_block;
    gint64 pixels_taken, pixels_done;
    int filling[TN_MAX_SLOTS]; /* threads at work in each slot */
    Lane lanes[TN_MAX_MAPS];
    int busy; /* threads that have released the lock, to fill or to finish */
    bool stopped;
    GError *error; /* the first */
    int workers;   /* the last to leave frees the pool */
} Pool;

/* What a thread keeps between work items. */
typedef struct {
    bool is_caller;
    gint64 item_pixels;
} Worker;

bool tn_fail_for_memory(GError **error)
{
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM, _("There is not enough memory"));
    return false;
}

int tn_pool_size(const TnJob *job)
{
    int threads = job->threads > 0 ? job->threads : (int)g_get_num_processors();
    return MIN(threads, MAX_THREADS);
}

static void stop(Pool *pool)
{
    pool->stopped = true;
    g_cond_broadcast(&pool->changed);
}

static void unlock_for_work(Pool *pool)
{
    pool->busy++;
    g_mutex_unlock(&pool->lock);
}

/* Takes the error. What fails without giving a cause has run out of memory, or was cancelled. */
static void lock_after_work(Pool *pool, bool done, GError *error)
{
    if (!done && !error && !g_cancellable_is_cancelled(pool->job->cancellable))
        tn_fail_for_memory(&error);
    g_mutex_lock(&pool->lock);
    pool->busy--;
    if (!pool->error)
        pool->error = g_steal_pointer(&error);
    g_clear_error(&error);
    if (pool->error || pool->stopped || g_cancellable_is_cancelled(pool->job->cancellable))
        stop(pool);
}

static bool is_filled(const Pool *pool, gint64 index)
{
    return index < pool->next_chunk && pool->filling[index % pool->task->slots] == 0;
}

static bool all_lanes_have_passed(const Pool *pool, gint64 index)
{
    for (int lane = 0; lane < pool->task->lanes; lane++) {
        if (pool->lanes[lane].next_chunk <= index)
            return false;
    }
    return true;
}

static void free_slots(Pool *pool)
{
    while (is_filled(pool, pool->finished) && all_lanes_have_passed(pool, pool->finished))
        pool->finished++;
    g_cond_broadcast(&pool->changed);
}

/* Takes the next box of whole blocks from a chunk: at least one, and about `pixels` at most. */
static TnBox take_box(Pool *pool, const TnBox *chunk, gint64 pixels)
{
    const TnChunks *chunks = &pool->task->chunks;
    TnCuts x = {0, chunk->width, chunks->block_side};
    TnCuts y = {0, chunk->height, chunks->block_side};
    int columns = tn_cuts_count(x);
    int rows = tn_cuts_count(y);
    g_assert(columns > 0 && rows > 0);
    int column = (int)(pool->next_block % columns);
    int row = (int)(pool->next_block / columns % rows);
    int slice = (int)(pool->next_block / columns / rows);

    gint64 blocks = MAX(pixels / (MIN(x.length, x.step) * MIN(y.length, y.step)), 1);
    int across = (int)MIN(blocks, columns - column);
    int down = across == columns ? (int)MIN(blocks / columns, rows - row) : 1;

    pool->next_block += (gint64)across * down;
    if (pool->next_block == (gint64)columns * rows * tn_chunks_slices_in(chunks, chunk)) {
        pool->next_block = 0;
        pool->next_chunk++;
    }
    int left = tn_cuts_edge(x, column), top = tn_cuts_edge(y, row);
    return (TnBox){chunk->x + left, chunk->y + top, tn_cuts_edge(x, column + across) - left,
                   tn_cuts_edge(y, row + down) - top, chunk->slice + slice};
}

static bool is_wanted(void *cancellable)
{
    return !g_cancellable_is_cancelled(cancellable);
}

static bool can_fill(const Pool *pool, const Worker *worker)
{
    return (worker->is_caller || !pool->task->fetch) &&
           pool->next_chunk < MIN(pool->chunk_count, pool->finished + pool->task->slots);
}

static void fill(Pool *pool, Worker *worker)
{
    const TnPoolTask *task = pool->task;
    gint64 index = pool->next_chunk;
    TnWorkItem item = {.chunk = tn_chunks_box(&task->chunks, index),
                       .slot = (int)(index % task->slots),
                       .cancel = {is_wanted, pool->job->cancellable}};
    /* Work items shrink towards the end, so that the threads end together. */
    gint64 share = (pool->pixel_count - pool->pixels_taken) / (2 * pool->threads - 1);
    item.box =
        take_box(pool, &item.chunk, task->fetch ? G_MAXINT64 : MIN(worker->item_pixels, share));
    gint64 pixels = (gint64)item.box.width * item.box.height;
    pool->pixels_taken += pixels;
    pool->filling[item.slot]++;

    unlock_for_work(pool);
    GError *error = NULL;
    gint64 start = g_get_monotonic_time();
    bool done =
        task->fetch ? task->fetch(&item, task->data, &error) : task->work(&item, task->data);
    gint64 elapsed = g_get_monotonic_time() - start;
    worker->item_pixels =
        pixels * ITEM_MICROSECONDS / MAX(elapsed, ITEM_MICROSECONDS / ITEM_GROWTH);
    lock_after_work(pool, done, error);

    pool->filling[item.slot]--;
    pool->pixels_done += pixels;
    if (is_filled(pool, index))
        free_slots(pool);
}

/* Of the lanes that can go on, the one that is furthest behind. */
static int ready_lane(const Pool *pool, const Worker *worker)
{
    const TnPoolTask *task = pool->task;
    int ready = NO_LANE;
    for (int i = 0; i < task->lanes && (worker->is_caller || task->finishes_anywhere); i++) {
        const Lane *lane = &pool->lanes[i];
        if (!lane->busy && is_filled(pool, lane->next_chunk) &&
            (ready == NO_LANE || lane->next_chunk < pool->lanes[ready].next_chunk))
            ready = i;
    }
    return ready;
}

static void finish(Pool *pool, int lane_index)
{
    const TnPoolTask *task = pool->task;
    Lane *lane = &pool->lanes[lane_index];
    TnBox chunk = tn_chunks_box(&task->chunks, lane->next_chunk);
    int slot = (int)(lane->next_chunk % task->slots);
    lane->busy = true;

    unlock_for_work(pool);
    GError *error = NULL;
    bool done = task->finish(&chunk, slot, lane_index, task->data, &error);
    lock_after_work(pool, done, error);

    lane->busy = false;
    lane->next_chunk++;
    free_slots(pool);
}

/* Finishing comes first, since it frees slots; but what only the caller can fetch comes before. */
static void work_on_item(Pool *pool, Worker *worker)
{
    int lane = ready_lane(pool, worker);
    if (can_fill(pool, worker) && (lane == NO_LANE || pool->task->fetch))
        fill(pool, worker);
    else if (lane != NO_LANE)
        finish(pool, lane);
    else
        g_cond_wait(&pool->changed, &pool->lock);
}

static bool is_running(const Pool *pool)
{
    return !pool->stopped && pool->finished < pool->chunk_count;
}

/* Releases the lock. */
static void leave(Pool *pool)
{
    bool last = --pool->workers == 0;
    g_mutex_unlock(&pool->lock);
    if (last) {
        g_cond_clear(&pool->changed);
        g_mutex_clear(&pool->lock);
        g_free(pool);
    }
}

/* On a busy machine this may start after the job has ended, when `task` and `job` are gone. */
static void run_worker(void *data, void *pool_data G_GNUC_UNUSED)
{
    Pool *pool = data;
    Worker worker = {0};
    g_mutex_lock(&pool->lock);
    while (is_running(pool))
        work_on_item(pool, &worker);
    leave(pool);
}

/* Waking a thread takes a fraction of the time of starting and joining one. */
static void *new_pool(void *data G_GNUC_UNUSED)
{
    return g_thread_pool_new(run_worker, NULL, -1, FALSE, NULL);
}

/* If the system refuses a thread, the others do its share. */
static void start_workers(Pool *pool)
{
    static GOnce threads = G_ONCE_INIT;
    for (int i = 1; i < pool->threads; i++)
        g_thread_pool_push(g_once(&threads, new_pool, NULL), pool, NULL);
}

typedef struct {
    gint64 step, time;
} Report;

static void report_progress(Pool *pool, Report *last)
{
    gint64 step = pool->pixels_done * PROGRESS_STEPS / MAX(pool->pixel_count, 1);
    gint64 now = g_get_monotonic_time();
    if (!pool->job->progress || (step == last->step && now < last->time + REPORT_MICROSECONDS))
        return;
    *last = (Report){step, now};
    g_mutex_unlock(&pool->lock);
    pool->job->progress((double)step / PROGRESS_STEPS, pool->job->progress_data);
    g_mutex_lock(&pool->lock);
}

static void run_caller(Pool *pool)
{
    Worker worker = {.is_caller = true};
    Report last = {0, g_get_monotonic_time()};
    while (is_running(pool) && !g_cancellable_is_cancelled(pool->job->cancellable)) {
        work_on_item(pool, &worker);
        report_progress(pool, &last);
    }
    /* The other workers may have done the last of it while that report was made. */
    if (!pool->stopped && pool->finished == pool->chunk_count)
        report_progress(pool, &last);
    stop(pool);
    while (pool->busy > 0)
        g_cond_wait(&pool->changed, &pool->lock);
}

bool tn_pool_run(const TnPoolTask *task, const TnJob *job, GError **error)
{
    const TnChunks *chunks = &task->chunks;
    gint64 pixels = (gint64)chunks->x.length * chunks->y.length * chunks->slices;
    gint64 blocks = pixels / ((gint64)chunks->block_side * chunks->block_side) + 1;
    int threads = MIN(tn_pool_size(job), task->fetch ? task->lanes + 1 : MAX_THREADS);
    Pool *pool = g_new0(Pool, 1);
    g_mutex_init(&pool->lock);
    g_cond_init(&pool->changed);

    g_mutex_lock(&pool->lock);
    pool->task = task;
    pool->job = job;
    pool->chunk_count = tn_chunks_count(chunks);
    pool->pixel_count = pixels;
    pool->workers = pool->threads = (int)MIN(threads, blocks);
    g_mutex_unlock(&pool->lock);
    start_workers(pool);

    g_mutex_lock(&pool->lock);
    run_caller(pool);
    GError *failure = g_steal_pointer(&pool->error);
    leave(pool);

    if (!failure)
        return !g_cancellable_set_error_if_cancelled(job->cancellable, error);
    g_propagate_error(error, failure);
    return false;
}
