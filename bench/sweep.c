/* Looks for cliffs: settings, shapes and stacks of layers that cost far more than their
 * neighbors. */
#include "bench/measure.h"
#include "tests/surface/random-layers.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double nanoseconds; /* for a sample and octave, without the plan */
    double plan_milliseconds;
} Cost;

/* Those that have not faded away, in every layer. */
static int octaves_drawn(const TnSettings *settings, const TnFrame *frame)
{
    int drawn = 0;
    for (int i = 0; i < settings->layer_count; i++) {
        const TnNoise *noise = &settings->layers[i].noise;
        double frequency = noise->frequency;
        for (int k = 0; k < noise->octaves; k++) {
            if (k == 0 || frequency + 0.5 < frame->width)
                drawn += noise->type == TN_TYPE_PERLIN_WORLEY ? 2 : 1;
            frequency *= noise->lacunarity;
        }
    }
    return drawn;
}

static Cost measure_cost(const char *recipe, const TnFrame *frame, double budget)
{
    TnSettings *settings = settings_of(recipe);
    double plan = plan_seconds(settings, frame, budget);
    /* Without the fit, so that the plan's fixed cost does not hide in small shapes. */
    for (int i = 0; i < settings->layer_count; i++)
        settings->layers[i].noise.range = TN_RANGE_FULL;
    double pixels = stream_seconds(settings, frame, budget) - plan_seconds(settings, frame, budget);
    return (Cost){1e9 * pixels / sample_count(frame) / octaves_drawn(settings, frame), 1e3 * plan};
}

static void sweep_single_settings(TnSimd simd)
{
    static const char *const RECIPES[] = {
        "type=perlin",      "type=perlin angle=30", "type=worley", "warp=1",       "combine=stones",
        "metric=minkowski", "frequency=4096",       "type=tiles",  "type=scatter", "type=eroded",
    };
    printf("\n| setting, at 512x512 | ns a sample and octave | plan, ms |\n"
           "|---|---|---|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        const char *recipe = RECIPES[i];
        Cost cost = measure_cost(recipe, &(TnFrame){512, 512, .simd = simd}, 0.02);
        printf("| `%s` | %.1f | %.1f |\n", recipe, cost.nanoseconds, cost.plan_milliseconds);
    }
}

static int compare_numbers(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static void print_spread(const char *name, double *values, int count)
{
    qsort(values, count, sizeof *values, compare_numbers);
    printf("| %s | %.1f | %.1f | %.1f |\n", name, values[count / 2], values[count * 9 / 10],
           values[count - 1]);
}

static void sweep_random_noises(const TnFrame *frame, int recipes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree double *costs = g_new(double, recipes);
    g_autofree char *name =
        g_strdup_printf("one noise at %dx%d: ns a sample and octave", frame->width, frame->height);
    double worst = 0;
    for (int i = 0; i < recipes; i++) {
        g_autofree char *recipe = random_noise(random);
        costs[i] = measure_cost(recipe, frame, 0).nanoseconds;
        if (costs[i] > worst)
            g_printerr("%s, %.0f: %s\n", name, costs[i], recipe);
        worst = MAX(worst, costs[i]);
    }
    print_spread(name, costs, recipes);
}

/* Groups, filters and warps, under stamps that the layers steer. */
static char *random_material(GRand *random)
{
    g_autofree char *layers = random_layers(random, FILTERED_LAYERS);
    return g_strdup_printf("output=gradient tile=%s %s [stamps] type=scatter stamp=%s frequency=%s "
                           "%s=%s mask=self height=0..0.2 gradient=0:#432,1:#987",
                           pick_word(random, "true true true false"), layers,
                           pick_word(random, "dome cone rock leaf stroke"),
                           pick_word(random, "4 12 40"), pick_word(random, "fill-by angle-by"),
                           pick_word(random, "l0 l1 -l1 height hollows"));
}

static void sweep_random_materials(TnSimd simd, int recipes)
{
    enum { SMALL = 324, LARGE = 1024 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree double *costs = g_new(double, recipes), *growths = g_new(double, recipes);
    double worst_cost = 0, worst_growth = 0;
    for (int i = 0; i < recipes; i++) {
        g_autofree char *recipe = random_material(random);
        const TnSettings *settings = settings_of(recipe);
        double small = stream_seconds(settings, &(TnFrame){SMALL, SMALL, .simd = simd}, 0);
        double large = stream_seconds(settings, &(TnFrame){LARGE, LARGE, .simd = simd}, 0);
        costs[i] = 1e3 * large / settings->layer_count;
        growths[i] = large / small;
        if (costs[i] > worst_cost || growths[i] > worst_growth)
            g_printerr("%.0f ms a layer, %.1f times as long: %s\n", costs[i], growths[i], recipe);
        worst_cost = MAX(worst_cost, costs[i]);
        worst_growth = MAX(worst_growth, growths[i]);
    }
    print_spread("groups, filters and stamps at 1024x1024: ms a layer", costs, recipes);
    print_spread("the same: times as long as a tenth of the pixels", growths, recipes);
}

void run_sweep(TnSimd simd, int recipes)
{
    sweep_single_settings(simd);
    printf("\n| random recipes | median | 9 in 10 are under | most |\n|---|---|---|---|\n");
    sweep_random_noises(&(TnFrame){256, 256, .simd = simd}, recipes);
    sweep_random_noises(&(TnFrame){1, 4096, .simd = simd}, recipes);
    sweep_random_materials(simd, recipes);
}
