#include "core/parallel/thread-pool.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_THREADS = 256,
    TURN_MICROSECONDS = 1000,
    /* A turn's time is a noisy measure, so the next is at most this many times as large. */
    TURN_GROWTH = 8,
    PROGRESS_STEPS = 100,
    /* A long job reports between steps too, since that is where its caller may cancel it. */
    REPORT_MICROSECONDS = 50000,
    NO_LANE = -1,
};

typedef struct {
    gint64 next_piece;
    bool busy;
} Lane;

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
    int filling[TN_MAX_SLOTS]; /* threads at work in each slot */
    Lane lanes[TN_MAX_MAPS];
    int busy; /* threads that have let go of the lock, to fill or to finish */
    bool stopped;
    GError *error; /* the first */
    int members;   /* the last to leave frees the crew */
} Crew;

/* What a thread keeps from turn to turn. */
typedef struct {
    bool leads;  /* it is the caller's */
    gint64 pace; /* pixels for a turn */
} Member;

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

static void step_out(Crew *crew)
{
    crew->busy++;
    g_mutex_unlock(&crew->lock);
}

/* Takes the error. What fails without giving a cause has run out of memory, or was cancelled. */
static void step_in(Crew *crew, bool done, GError *error)
{
    if (!done && !error && !g_cancellable_is_cancelled(crew->job->cancellable))
        tn_fail_for_memory(&error);
    g_mutex_lock(&crew->lock);
    crew->busy--;
    if (!crew->error)
        crew->error = g_steal_pointer(&error);
    g_clear_error(&error);
    if (crew->error || crew->stopped || g_cancellable_is_cancelled(crew->job->cancellable))
        stop(crew);
}

static bool is_filled(const Crew *crew, gint64 index)
{
    return index < crew->next_piece && crew->filling[index % crew->task->slots] == 0;
}

static bool all_lanes_have_passed(const Crew *crew, gint64 index)
{
    for (int lane = 0; lane < crew->task->lanes; lane++) {
        if (crew->lanes[lane].next_piece <= index)
            return false;
    }
    return true;
}

static void free_slots(Crew *crew)
{
    while (is_filled(crew, crew->finished) && all_lanes_have_passed(crew, crew->finished))
        crew->finished++;
    g_cond_broadcast(&crew->changed);
}

/* Takes the next box of whole blocks from a piece: at least one, and about `pixels` at most. */
static TnBox take_box(Crew *crew, const TnBox *piece, gint64 pixels)
{
    const TnPieces *pieces = &crew->task->pieces;
    TnCuts x = {0, piece->width, pieces->block_side};
    TnCuts y = {0, piece->height, pieces->block_side};
    int columns = tn_cuts_count(x);
    int rows = tn_cuts_count(y);
    g_assert(columns > 0 && rows > 0);
    int column = (int)(crew->next_block % columns);
    int row = (int)(crew->next_block / columns % rows);
    int slice = (int)(crew->next_block / columns / rows);

    gint64 blocks = MAX(pixels / (MIN(x.length, x.step) * MIN(y.length, y.step)), 1);
    int across = (int)MIN(blocks, columns - column);
    int down = across == columns ? (int)MIN(blocks / columns, rows - row) : 1;

    crew->next_block += (gint64)across * down;
    if (crew->next_block == (gint64)columns * rows * tn_pieces_slices_in(pieces, piece)) {
        crew->next_block = 0;
        crew->next_piece++;
    }
    int left = tn_cuts_edge(x, column), top = tn_cuts_edge(y, row);
    return (TnBox){piece->x + left, piece->y + top, tn_cuts_edge(x, column + across) - left,
                   tn_cuts_edge(y, row + down) - top, piece->slice + slice};
}

static bool is_wanted(void *cancellable)
{
    return !g_cancellable_is_cancelled(cancellable);
}

static bool can_fill(const Crew *crew, const Member *member)
{
    return (member->leads || !crew->task->fetch) &&
           crew->next_piece < MIN(crew->piece_count, crew->finished + crew->task->slots);
}

static void fill(Crew *crew, Member *member)
{
    const TnCrewTask *task = crew->task;
    gint64 index = crew->next_piece;
    TnTurn turn = {.piece = tn_pieces_box(&task->pieces, index),
                   .slot = (int)(index % task->slots),
                   .stopper = {is_wanted, crew->job->cancellable}};
    /* Turns shrink towards the end, so that the threads end together. */
    gint64 share = (crew->pixel_count - crew->pixels_taken) / (2 * crew->threads - 1);
    turn.box = take_box(crew, &turn.piece, task->fetch ? G_MAXINT64 : MIN(member->pace, share));
    gint64 pixels = (gint64)turn.box.width * turn.box.height;
    crew->pixels_taken += pixels;
    crew->filling[turn.slot]++;

    step_out(crew);
    GError *error = NULL;
    gint64 start = g_get_monotonic_time();
    bool done =
        task->fetch ? task->fetch(&turn, task->data, &error) : task->work(&turn, task->data);
    gint64 elapsed = g_get_monotonic_time() - start;
    member->pace = pixels * TURN_MICROSECONDS / MAX(elapsed, TURN_MICROSECONDS / TURN_GROWTH);
    step_in(crew, done, error);

    crew->filling[turn.slot]--;
    crew->pixels_done += pixels;
    if (is_filled(crew, index))
        free_slots(crew);
}

/* Of the lanes that can go on, the one that is furthest behind. */
static int ready_lane(const Crew *crew, const Member *member)
{
    const TnCrewTask *task = crew->task;
    int ready = NO_LANE;
    for (int i = 0; i < task->lanes && (member->leads || task->finishes_anywhere); i++) {
        const Lane *lane = &crew->lanes[i];
        if (!lane->busy && is_filled(crew, lane->next_piece) &&
            (ready == NO_LANE || lane->next_piece < crew->lanes[ready].next_piece))
            ready = i;
    }
    return ready;
}

static void finish(Crew *crew, int lane_index)
{
    const TnCrewTask *task = crew->task;
    Lane *lane = &crew->lanes[lane_index];
    TnBox piece = tn_pieces_box(&task->pieces, lane->next_piece);
    int slot = (int)(lane->next_piece % task->slots);
    lane->busy = true;

    step_out(crew);
    GError *error = NULL;
    bool done = task->finish(&piece, slot, lane_index, task->data, &error);
    step_in(crew, done, error);

    lane->busy = false;
    lane->next_piece++;
    free_slots(crew);
}

/* Finishing comes first, since it frees slots; but what only the caller can fetch comes before. */
static void take_turn(Crew *crew, Member *member)
{
    int lane = ready_lane(crew, member);
    if (can_fill(crew, member) && (lane == NO_LANE || crew->task->fetch))
        fill(crew, member);
    else if (lane != NO_LANE)
        finish(crew, lane);
    else
        g_cond_wait(&crew->changed, &crew->lock);
}

static bool is_running(const Crew *crew)
{
    return !crew->stopped && crew->finished < crew->piece_count;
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
    Member member = {0};
    g_mutex_lock(&crew->lock);
    while (is_running(crew))
        take_turn(crew, &member);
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

typedef struct {
    gint64 step, time;
} Report;

static void report_progress(Crew *crew, Report *last)
{
    gint64 step = crew->pixels_done * PROGRESS_STEPS / MAX(crew->pixel_count, 1);
    gint64 now = g_get_monotonic_time();
    if (!crew->job->progress || (step == last->step && now < last->time + REPORT_MICROSECONDS))
        return;
    *last = (Report){step, now};
    g_mutex_unlock(&crew->lock);
    crew->job->progress((double)step / PROGRESS_STEPS, crew->job->progress_data);
    g_mutex_lock(&crew->lock);
}

static void lead(Crew *crew)
{
    Member member = {.leads = true};
    Report last = {0, g_get_monotonic_time()};
    while (is_running(crew) && !g_cancellable_is_cancelled(crew->job->cancellable)) {
        take_turn(crew, &member);
        report_progress(crew, &last);
    }
    /* The helpers may have done the last of it while that report was made. */
    if (!crew->stopped && crew->finished == crew->piece_count)
        report_progress(crew, &last);
    stop(crew);
    while (crew->busy > 0)
        g_cond_wait(&crew->changed, &crew->lock);
}

bool tn_crew_run(const TnCrewTask *task, const TnJob *job, GError **error)
{
    const TnPieces *pieces = &task->pieces;
    gint64 pixels = (gint64)pieces->x.length * pieces->y.length * pieces->slices;
    gint64 blocks = pixels / ((gint64)pieces->block_side * pieces->block_side) + 1;
    int threads = MIN(tn_crew_size(job), task->fetch ? task->lanes + 1 : MOST_THREADS);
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
    lead(crew);
    GError *failure = g_steal_pointer(&crew->error);
    leave(crew);

    if (!failure)
        return !g_cancellable_set_error_if_cancelled(job->cancellable, error);
    g_propagate_error(error, failure);
    return false;
}
