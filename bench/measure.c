#include "bench/measure.h"

#include "core/recipe/resolve/material-maps.h"

#include <math.h>
#include <time.h>

enum { PIECE_WIDTH = 512, PIECE_HEIGHT = 128 };

static double thread_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double best_seconds(void (*work)(void *data), void *data, double budget)
{
    double best = INFINITY, spent = 0;
    do {
        double start = thread_seconds();
        work(data);
        double seconds = thread_seconds() - start;
        best = fmin(best, seconds);
        spent += seconds;
    } while (spent < budget);
    return best;
}

double sample_count(const TnFrame *frame)
{
    return (double)frame->width * frame->height * MAX(frame->depth, 1);
}

typedef struct {
    const TnSettings *settings;
    const TnFrame *frame;
    TnPlanOptions options;
    TnPixels pixels[TN_MAX_MAPS];
    int piece_width, piece_height; /* zero to plan, and render nothing */
} Run;

static void render(void *data)
{
    const Run *run = data;
    const TnFrame *frame = run->frame;
    TnPlan *plan = tn_plan_new(run->settings, frame, &run->options);
    for (int slice = 0; plan && run->piece_width > 0 && slice < MAX(frame->depth, 1); slice++)
        for (int y = 0; y < frame->height; y += run->piece_height)
            for (int x = 0; x < frame->width; x += run->piece_width) {
                TnBox box = {x, y, MIN(run->piece_width, frame->width - x),
                             MIN(run->piece_height, frame->height - y), slice};
                if (!tn_render(plan, &box, run->pixels, NULL))
                    g_error("out of memory");
            }
    if (!plan)
        g_error("out of memory");
    tn_plan_free(plan);
}

double plan_seconds(const TnSettings *settings, const TnFrame *frame, double budget)
{
    return best_seconds(render, &(Run){.settings = settings, .frame = frame}, budget);
}

static TnPixels new_pixels(const Run *run, const TnMap *map, TnSample sample)
{
    size_t stride = (size_t)run->piece_width * tn_map_channels(map) * sample / 8;
    return (TnPixels){g_aligned_alloc0(run->piece_height, stride, 64), stride, sample};
}

double stream_seconds(const TnSettings *settings, const TnFrame *frame, double budget)
{
    Run run = {settings, frame, .piece_width = MIN(frame->width, PIECE_WIDTH),
               .piece_height = PIECE_HEIGHT};
    run.pixels[0] = new_pixels(&run, &settings->map, TN_SAMPLE_FLOAT);
    double seconds = best_seconds(render, &run, budget);
    g_aligned_free(run.pixels->data);
    return seconds;
}

double material_seconds(const char *recipe, const TnFrame *frame, double budget)
{
    Run run = {.frame = frame, .piece_width = frame->width, .piece_height = frame->height};
    g_autoptr(GError) error = NULL;
    g_autoptr(TnRecipe) parsed = tn_recipe_parse(recipe, -1, &error);
    g_autoptr(GPtrArray) maps = parsed ? tn_material_maps(parsed, &error) : NULL;
    g_autoptr(TnSettings) settings =
        maps ? tn_material_resolve(maps, (TnDestination){0}, &run.options, &error) : NULL;
    run.settings = settings;
    if (!settings)
        g_error("%s: %s", recipe, error->message);
    for (int i = 0; i < run.options.map_count; i++) {
        const TnMaterialMap *map = maps->pdata[i];
        bool height = g_str_equal(map->key, "height");
        run.pixels[i] = new_pixels(&run, &map->map, height ? TN_SAMPLE_U16 : TN_SAMPLE_U8);
    }
    double seconds = best_seconds(render, &run, budget);
    for (int i = 0; i < run.options.map_count; i++)
        g_aligned_free(run.pixels[i].data);
    return seconds;
}
