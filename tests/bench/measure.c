#include "tests/bench/measure.h"

#include "core/bake/bake.h"
#include "tests/noise/testing.h"

#include <math.h>

double best_seconds(void (*work)(void *data), void *data, double budget)
{
    double best = INFINITY, spent = 0;
    for (int run = 0; run < 2 || spent < budget; run++) {
        gint64 start = g_get_monotonic_time();
        work(data);
        double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
        best = fmin(best, seconds);
        spent += seconds;
    }
    return best;
}

double sample_count(const TnFrame *frame)
{
    return (double)frame->width * frame->height * MAX(frame->depth, 1);
}

typedef struct {
    Workload workload;
    TnSettings settings;
    float *pixels;
} Run;

static void render(void *data)
{
    const Run *run = data;
    const TnFrame *frame = &run->workload.frame;
    TnJob job = {.threads = run->workload.threads};
    g_autoptr(TnPlan) plan = tn_bake_plan(&run->settings, frame, &job, NULL);
    size_t row = (size_t)frame->width * tn_output_channels(run->settings.output);
    for (int slice = 0; !run->workload.plan_only && slice < MAX(frame->depth, 1); slice++) {
        TnBox box = {0, 0, frame->width, frame->height, slice};
        TnPixels pixels = {run->pixels + row * frame->height * slice, row * sizeof(float),
                           TN_SAMPLE_FLOAT};
        if (!tn_bake_box(plan, &box, &pixels, &job, NULL))
            g_error("could not render %s", run->workload.recipe);
    }
}

double workload_seconds(Workload workload, double budget)
{
    Run run = {workload, settings_of(workload.recipe), NULL};
    size_t count = (size_t)sample_count(&workload.frame) * tn_output_channels(run.settings.output);
    run.pixels = g_aligned_alloc(count, sizeof(float), 64);
    double seconds = best_seconds(render, &run, budget);
    g_aligned_free(run.pixels);
    return seconds;
}
