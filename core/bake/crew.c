#include "core/bake/crew.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_THREADS = 256,
    TURN_MICROSECONDS = 1000,
    /* A turn's time is a noisy measure, so the next is at most this many times as large. */
    TURN_GROWTH = 8,
    PROGRESS_STEPS = 100,
    /* A long job reports between steps too, since that is where its caller may cancel it. */
    REPORT_MICROSECONDS = 50000,
};

typedef struct {
    const TnCrewTask *task;
    const TnJob *job;
    int threads;
    gint64 piece_count, pixel_count;

    GMutex lock; /* guards all below */
    GCond changed;
    gint64 finished;   /* pieces that have given their slot back */
    gint64 next_piece; /* with next_block: the first work that nobody has taken */
    gint64 next_block;
    gint64 pixels_taken, pixels_done;
    int busy[TN_MAX_SLOTS]; /* threads at work in each slot */
    bool stopped, out_of_memory;
    int members; /* the last to leave frees the crew */
} Crew;

bool tn_fail_for_memory(GError **error)
{
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM, _("There is not enough memory"));
    return false;
}

int tn_crew_size(const TnJob *job)
{
    int threads = job->threads > 0 ? job->threads : (int)g_get_num_processors();
    return MIN(threads, MOST_THREADS);
}

static void stop(Crew *crew)
{
    crew->stopped = true;
    g_cond_broadcast(&crew->changed);
}

static bool has_work(const Crew *crew)
{
    return crew->next_piece < MIN(crew->piece_count, crew->finished + crew->task->slots);
}

/* Takes the next rectangle of blocks from a piece: at least one, and about `pixels` at most. */
static TnBox take_part(Crew *crew, const TnBox *piece, gint64 pixels)
{
    TnCuts x = {piece->x, piece->width, TN_BLOCK_SIDE};
    TnCuts y = {piece->y, piece->height, TN_BLOCK_SIDE};
    int columns = tn_cuts_count(x);
    int rows = tn_cuts_count(y);
    int column = (int)(crew->next_block % columns);
    int row = (int)(crew->next_block / columns % rows);
    int slice = (int)(crew->next_block / columns / rows);

    int block_pixels = MIN(piece->width, TN_BLOCK_SIDE) * MIN(piece->height, TN_BLOCK_SIDE);
    gint64 blocks = MAX(pixels / block_pixels, 1);
    int across = (int)MIN(blocks, columns - column);
    int down = across == columns ? (int)MIN(blocks / columns, rows - row) : 1;

    TnBox part = {.x = tn_cuts_edge(x, column), .y = tn_cuts_edge(y, row)};
    part.width = tn_cuts_edge(x, column + across) - part.x;
    part.height = tn_cuts_edge(y, row + down) - part.y;
    part.slice = piece->slice + slice;

    crew->next_block += (gint64)across * down;
    if (crew->next_block == (gint64)columns * rows * crew->task->pieces.abreast) {
        crew->next_block = 0;
        crew->next_piece++;
    }
    return part;
}

/* Does one part, with the lock let go meanwhile. `pace` is the thread's pixels for a turn. */
static void take_turn(Crew *crew, gint64 *pace)
{
    const TnCrewTask *task = crew->task;
    gint64 index = crew->next_piece;
    int slot = (int)(index % task->slots);
    TnBox piece = tn_pieces_box(&task->pieces, index);
    /* Turns shrink towards the end, so that the threads end together. */
    gint64 share = (crew->pixel_count - crew->pixels_taken) / (2 * crew->threads - 1);
    TnBox part = take_part(crew, &piece, MIN(*pace, share));
    gint64 pixels = (gint64)part.width * part.height;
    crew->pixels_taken += pixels;
    crew->busy[slot]++;
    g_mutex_unlock(&crew->lock);

    gint64 start = g_get_monotonic_time();
    bool done = task->work(&piece, slot, &part, task->data);
    gint64 elapsed = g_get_monotonic_time() - start;
    *pace = pixels * TURN_MICROSECONDS / MAX(elapsed, TURN_MICROSECONDS / TURN_GROWTH);

    g_mutex_lock(&crew->lock);
    crew->busy[slot]--;
    crew->pixels_done += pixels;
    crew->out_of_memory |= !done;
    if (!done || crew->stopped || g_cancellable_is_cancelled(crew->job->cancellable))
        stop(crew);
    else if (crew->busy[slot] == 0 && index < crew->next_piece)
        g_cond_broadcast(&crew->changed);
}

/* Lets go of the lock. */
static void leave(Crew *crew)
{
    bool last = --crew->members == 0;
    g_mutex_unlock(&crew->lock);
    if (last) {
        g_cond_clear(&crew->changed);
        g_mutex_clear(&crew->lock);
        g_free(crew);
    }
}

/* On a busy machine this may start after the job has ended, when `task` and `job` are gone. */
static void help(void *data, void *pool_data G_GNUC_UNUSED)
{
    Crew *crew = data;
    gint64 pace = 0;
    g_mutex_lock(&crew->lock);
    while (!crew->stopped && crew->next_piece < crew->piece_count) {
        if (has_work(crew))
            take_turn(crew, &pace);
        else
            g_cond_wait(&crew->changed, &crew->lock);
    }
    leave(crew);
}

/* Waking a thread takes a fraction of the time of starting and joining one. */
static void *new_pool(void *data G_GNUC_UNUSED)
{
    return g_thread_pool_new(help, NULL, -1, FALSE, NULL);
}

/* If the system refuses a thread, the others do its share. */
static void call_helpers(Crew *crew)
{
    static GOnce pool = G_ONCE_INIT;
    for (int i = 1; i < crew->threads; i++)
        g_thread_pool_push(g_once(&pool, new_pool, NULL), crew, NULL);
}

static bool oldest_is_whole(const Crew *crew)
{
    return crew->finished < crew->next_piece && crew->busy[crew->finished % crew->task->slots] == 0;
}

static bool finish_oldest(Crew *crew, GError **error)
{
    const TnCrewTask *task = crew->task;
    if (task->finish) {
        TnBox piece = tn_pieces_box(&task->pieces, crew->finished);
        int slot = (int)(crew->finished % task->slots);
        g_mutex_unlock(&crew->lock);
        bool taken = task->finish(&piece, slot, task->data, error);
        g_mutex_lock(&crew->lock);
        if (!taken)
            return false;
    }
    crew->finished++;
    g_cond_broadcast(&crew->changed);
    return true;
}

typedef struct {
    gint64 step, time;
} Report;

static void report_progress(Crew *crew, Report *last)
{
    gint64 step = crew->pixels_done * PROGRESS_STEPS / crew->pixel_count;
    gint64 now = g_get_monotonic_time();
    if (!crew->job->progress || (step == last->step && now < last->time + REPORT_MICROSECONDS))
        return;
    *last = (Report){step, now};
    g_mutex_unlock(&crew->lock);
    crew->job->progress((double)step / PROGRESS_STEPS, crew->job->progress_data);
    g_mutex_lock(&crew->lock);
}

/* False if a piece could not be finished. */
static bool lead(Crew *crew, GError **error)
{
    gint64 pace = 0;
    Report last = {0, g_get_monotonic_time()};
    bool ok = true;
    while (ok && !crew->stopped && crew->finished < crew->piece_count &&
           !g_cancellable_is_cancelled(crew->job->cancellable)) {
        if (oldest_is_whole(crew))
            ok = finish_oldest(crew, error);
        else if (has_work(crew))
            take_turn(crew, &pace);
        else
            g_cond_wait(&crew->changed, &crew->lock);
        report_progress(crew, &last);
    }
    stop(crew);
    for (int slot = 0; slot < crew->task->slots; slot++) {
        while (crew->busy[slot] > 0)
            g_cond_wait(&crew->changed, &crew->lock);
    }
    return ok;
}

bool tn_crew_run(const TnCrewTask *task, const TnJob *job, GError **error)
{
    const TnPieces *pieces = &task->pieces;
    gint64 pixels = (gint64)pieces->x.length * pieces->y.length * pieces->slices;
    gint64 blocks = pixels / ((gint64)TN_BLOCK_SIDE * TN_BLOCK_SIDE) + 1;
    int threads = tn_crew_size(job);
    Crew *crew = g_new0(Crew, 1);
    g_mutex_init(&crew->lock);
    g_cond_init(&crew->changed);

    g_mutex_lock(&crew->lock);
    crew->task = task;
    crew->job = job;
    crew->piece_count = tn_pieces_count(pieces);
    crew->pixel_count = pixels;
    crew->members = crew->threads = (int)MIN(threads, blocks);
    g_mutex_unlock(&crew->lock);
    call_helpers(crew);

    g_mutex_lock(&crew->lock);
    bool ok = lead(crew, error);
    bool out_of_memory = crew->out_of_memory;
    leave(crew);

    if (!ok || g_cancellable_set_error_if_cancelled(job->cancellable, error))
        return false;
    return !out_of_memory || tn_fail_for_memory(error);
}
