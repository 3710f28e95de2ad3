#include "core/parallel/parallel-render.h"

#include "core/parallel/thread-pool.h"

enum { QUICK_FIT_MICROSECONDS = 200000 };

typedef struct {
    TnWork work;
    void *data;
} Closure;

static bool run_closure(const TnWorkItem *item, void *data)
{
    const Closure *closure = data;
    return closure->work(&item->box, closure->data);
}

bool tn_parallel_for(const TnBox *box, TnWork work, void *work_data, const TnJob *job)
{
    TnPoolTask task = {.chunks = tn_chunks_whole(box, 1, TN_BLOCK_SIDE),
                       .slots = 1,
                       .work = run_closure,
                       .data = &(Closure){work, work_data}};
    return tn_pool_run(&task, job, NULL);
}

/* Planning runs an unknown number of parallel steps. So each covers a share of what is
 * left of the progress, and the measuring for range=full covers all the rest. */
typedef struct {
    const TnJob *job;
    gint64 silent_until;
    double done, step; /* of the whole progress: before this step, and within it */
    double share;
} Planning;

static void report_planning(double fraction, void *data)
{
    const Planning *planning = data;
    const TnJob *job = planning->job;
    if (job->progress && g_get_monotonic_time() >= planning->silent_until)
        job->progress(planning->done + planning->step * fraction, job->progress_data);
}

static TnJob next_step(Planning *planning, double share)
{
    planning->done += planning->step;
    planning->step = (1 - planning->done) * share;
    return (TnJob){planning->job->threads, planning->job->cancellable, report_planning, planning};
}

static bool run_planning_step(const TnBox *box, TnWork work, void *work_data, const void *data)
{
    Planning *planning = *(Planning *const *)data;
    TnJob job = next_step(planning, planning->share);
    return tn_parallel_for(box, work, work_data, &job);
}

typedef struct {
    const TnPlan *plan;
    GMutex lock;
    TnExtent extent;
} Measuring;

static bool measure_box(const TnWorkItem *item, void *data)
{
    Measuring *measuring = data;
    TnExtent extent = tn_extent_empty();
    if (!tn_measure(measuring->plan, &item->box, &extent, &item->cancel))
        return false;
    g_mutex_lock(&measuring->lock);
    tn_extent_merge(&measuring->extent, &extent);
    g_mutex_unlock(&measuring->lock);
    return true;
}

static bool measure_frame(TnPlan *plan, const TnJob *job, GError **error)
{
    const TnFrame *frame = tn_plan_frame(plan);
    TnBox all = {.width = frame->width, .height = frame->height};
    Measuring measuring = {.plan = plan, .extent = tn_extent_empty()};
    TnPoolTask task = {.chunks = tn_chunks_whole(&all, MAX(frame->depth, 1), TN_BLOCK_SIDE),
                       .slots = TN_MAX_SLOTS,
                       .work = measure_box,
                       .data = &measuring};
    g_mutex_init(&measuring.lock);
    bool ok = tn_pool_run(&task, job, error);
    g_mutex_clear(&measuring.lock);
    if (ok)
        tn_plan_set_extent(plan, &measuring.extent);
    return ok;
}

TnPlan *tn_parallel_plan(const TnSettings *settings, const TnFrame *frame,
                         const TnPlanOptions *options, const TnJob *job, GError **error)
{
    Planning *planning = &(Planning){
        .job = job,
        .silent_until = g_get_monotonic_time() + QUICK_FIT_MICROSECONDS,
        .share = 1.0 / (settings->layer_count + 1),
    };
    TnPlanOptions threaded = options ? *options : (TnPlanOptions){0};
    threaded.parallel = (TnParallelFor){run_planning_step, &planning};
    g_autoptr(TnPlan) plan = tn_plan_new(settings, frame, &threaded);
    if (!plan) {
        if (!g_cancellable_set_error_if_cancelled(job->cancellable, error))
            tn_fail_for_memory(error);
        return NULL;
    }
    if (tn_plan_needs_extent(plan)) {
        /* After a quick fit, the measuring is all the progress. */
        if (g_get_monotonic_time() < planning->silent_until)
            *planning = (Planning){.job = job};
        TnJob rest = next_step(planning, 1);
        if (!measure_frame(plan, &rest, error))
            return NULL;
    }
    return g_steal_pointer(&plan);
}

typedef struct {
    const TnPlan *plan;
    TnMapLayout layout;
    const TnPixels *pixels;
} Destination;

static bool render_box(const TnWorkItem *item, void *data)
{
    const Destination *destination = data;
    TnPixels pixels[TN_MAX_MAPS];
    tn_map_layout_locate(&destination->layout, &item->chunk, destination->pixels, &item->box,
                         pixels);
    return tn_render(destination->plan, &item->box, pixels, &item->cancel);
}

bool tn_parallel_render(const TnPlan *plan, const TnBox *box, const TnPixels *pixels,
                        const TnJob *job, GError **error)
{
    TnSample samples[TN_MAX_MAPS];
    for (int i = 0; i < tn_plan_map_count(plan); i++)
        samples[i] = pixels[i].sample;
    TnPoolTask task = {.chunks = tn_chunks_whole(box, 1, tn_plan_block_side(plan)),
                       .slots = 1,
                       .work = render_box,
                       .data = &(Destination){plan, tn_map_layout_of(plan, samples), pixels}};
    return tn_pool_run(&task, job, error);
}

bool tn_parallel_stream(const TnPlan *plan, const TnBox *region, int slices,
                        const TnSample *samples, TnSink sink, void *sink_data, const TnJob *job,
                        GError **error)
{
    TnStreamTask stream = {
        .layout = tn_map_layout_of(plan, samples),
        .origin.plan = plan,
        .sink = sink,
        .sink_data = {sink_data},
    };
    stream.chunks = tn_chunks_tiles(region, slices, tn_plan_block_side(plan),
                                    tn_map_layout_pixel_bytes(&stream.layout));
    return tn_stream_run(&stream, job, error);
}
