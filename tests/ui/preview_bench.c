/* Times the dialog's own renderer, from a change of the recipe to a 512 x 512 picture. */
#include "core/recipe/presets.h"
#include "ui/model.h"
#include "ui/preview/renderer.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 512, RUNS = 9, HEAVY_RUNS = 3, FINISHED_TARGET_MS = 16, FIRST_TARGET_MS = 50 };

/* No octave fades, every distance needs a power, and the points are as many as they can be. */
#define DENSE                                                                                      \
    "octaves=16 lacunarity=1 gain=1 dimensions=3 skew=3 warp=4 warp-frequency=256 "                \
    "points=poisson points-per-cell=8 size-variation=1 metric=minkowski minkowski-p=0.5 "

static const struct {
    const char *name, *recipe;
    int show;
} HEAVY[] = {
    {"heavy-f4-pack", DENSE "combine=f4 frequency=32 output=rgba", TN_SHOW_RESULT},
    {"heavy-smooth-pack", DENSE "combine=smooth smoothness=1 frequency=32 output=rgba",
     TN_SHOW_RESULT},
    {"heavy-stones-pack", DENSE "combine=stones frequency=32 output=rgba", TN_SHOW_RESULT},
    {"heavy-large-stones", DENSE "combine=stones frequency=4 output=rgba", TN_SHOW_RESULT},
    {"heavy-relaxed-stones", DENSE "points=relaxed combine=stones frequency=256 output=rgba",
     TN_SHOW_RESULT},
    {"heavy-faceted-stones", DENSE "metric=manhattan combine=stones frequency=32 output=rgba",
     TN_SHOW_RESULT},
    {"heavy-flat-stones",
     DENSE "metric=manhattan combine=stones roundness=1 stretch=0.03125 frequency=32 output=rgba",
     TN_SHOW_RESULT},
    {"heavy-occlusion", DENSE "combine=stones frequency=4 output=occlusion", TN_SHOW_RESULT},
    {"heavy-stones-lit", DENSE "combine=stones frequency=256", TN_SHOW_LIT},
};

typedef struct {
    gint64 first, finished; /* when each arrived; 0 until then */
} Arrivals;

static void on_picture(TnPicture *picture, const GError *error, bool finished, void *data)
{
    Arrivals *arrivals = data;
    if (!picture)
        g_error("%s", error->message);
    if (!arrivals->first)
        arrivals->first = g_get_monotonic_time();
    if (finished)
        arrivals->finished = g_get_monotonic_time();
    tn_picture_free(picture);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median time in milliseconds, each run with another seed so that nothing is reused. */
static double time_changes(const TnRecipe *recipe, int show, bool to_finish, int runs)
{
    TnCanvas canvas = {.drawable_width = 2048, .drawable_height = 2048};
    TnModel *model = tn_model_new(&canvas, &(TnRequest){.recipe = (TnRecipe *)recipe});
    double times[RUNS];
    for (int run = 0; run < runs; run++) {
        Arrivals arrivals = {0};
        TnRenderer *renderer = tn_renderer_new(on_picture, &arrivals);
        gint64 start = g_get_monotonic_time();

        tn_model_set(model, tn_setting_find("seed"), run + 1);
        TnShot shot = {0};
        g_autoptr(GError) error = NULL;
        tn_shot_set_view(&shot, &model->frame, 0, &(TnViewport){SIDE, SIDE, 1, false});
        if (!tn_shot_set_subject(&shot, model->request.recipe, model->destination, show, &error))
            g_error("%s", error->message);
        tn_renderer_request(renderer, &shot, true);
        const gint64 *awaited = to_finish ? &arrivals.finished : &arrivals.first;
        while (!*awaited)
            g_main_context_iteration(NULL, TRUE);

        times[run] = (double)(*awaited - start) / 1000;
        tn_renderer_close(renderer);
    }
    tn_model_free(model);
    qsort(times, runs, sizeof *times, compare);
    return times[runs / 2];
}

static void report(const char *name, const char *awaited, double milliseconds, int target)
{
    printf("| %s | %s | %.1f | %d |\n", name, awaited, milliseconds, target);
}

static void time_presets(void)
{
    g_autoptr(GPtrArray) presets = tn_presets_list();
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    const char *slowest = "";
    double longest = 0;
    for (guint i = 0; i < presets->len; i++) {
        const TnPreset *preset = presets->pdata[i];
        if (!preset->built_in)
            continue;
        double time = time_changes(preset->recipe, TN_SHOW_RESULT, true, RUNS);
        g_array_append_val(times, time);
        slowest = time > longest ? preset->name : slowest;
        longest = MAX(longest, time);
    }
    g_array_sort(times, compare);
    g_autofree char *median = g_strdup_printf("the median of %u presets", times->len);
    g_autofree char *worst = g_strdup_printf("the slowest preset, %s", slowest);
    report(median, "finished", g_array_index(times, double, times->len / 2), FINISHED_TARGET_MS);
    report(worst, "finished", longest, FINISHED_TARGET_MS);
}

int main(void)
{
    printf("\n## The preview\n\n| a change at %dx%d, on %u cores | picture | ms | target |\n"
           "|---|---|---|---|\n",
           SIDE, SIDE, g_get_num_processors());
    time_presets();
    for (size_t i = 0; i < G_N_ELEMENTS(HEAVY); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(TnRecipe) recipe = tn_recipe_parse(HEAVY[i].recipe, -1, &error);
        if (!recipe)
            g_error("%s", error->message);
        report(HEAVY[i].name, "first", time_changes(recipe, HEAVY[i].show, false, HEAVY_RUNS),
               FIRST_TARGET_MS);
    }
    return 0;
}
