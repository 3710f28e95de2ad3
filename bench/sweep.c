/* Looks for cliffs: settings, shapes and stacks of layers that cost far more than their
 * neighbors. */
#include "bench/measure.h"
#include "tests/surface/random-layers.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char *recipe;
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

static Cost measure_cost(char *recipe, const TnFrame *frame, double budget)
{
    TnSettings *settings = settings_of(recipe);
    double plan = plan_seconds(settings, frame, budget);
    /* Without the fit, so that the plan's fixed cost does not hide in small shapes. */
    for (int i = 0; i < settings->layer_count; i++)
        settings->layers[i].noise.range = TN_RANGE_FULL;
    double pixels = stream_seconds(settings, frame, budget) - plan_seconds(settings, frame, budget);
    return (Cost){recipe, 1e9 * pixels / sample_count(frame) / octaves_drawn(settings, frame),
                  1e3 * plan};
}

static void sweep_single_settings(TnSimd simd)
{
    static const char *const RECIPES[] = {
        "type=worley",
        "combine=f4",
        "combine=edge",
        "combine=stones",
        "metric=minkowski",
        "points=poisson size-variation=1",
        "warp=1",
        "angle=30",
        "frequency=4096",
        "type=perlin",
        "type=perlin angle=30",
        "type=curl dimensions=3",
        "type=tiles",
        "type=scatter",
        "type=weave",
        "type=isotropic",
        "type=eroded",
        "output=normal",
        "output=occlusion",
    };
    printf(
        "\n## What settings cost\n\n| setting, at 512x512 | ns a sample and octave | plan, ms |\n"
        "|---|---|---|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        g_autofree char *recipe = g_strdup(RECIPES[i]);
        Cost cost = measure_cost(recipe, &(TnFrame){512, 512, .simd = simd}, 0.02);
        printf("| `%s` | %.1f | %.1f |\n", recipe, cost.nanoseconds, cost.plan_milliseconds);
    }
}

static int quickest_first(const void *a, const void *b)
{
    double left = ((const Cost *)a)->nanoseconds, right = ((const Cost *)b)->nanoseconds;
    return (left > right) - (left < right);
}

static void sweep_random_recipes(bool layered, const TnFrame *frame, int recipes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree Cost *costs = g_new(Cost, recipes);
    for (int i = 0; i < recipes; i++)
        costs[i] = measure_cost(layered ? random_layers(random, ANY_LAYERS) : random_noise(random),
                                frame, 0);
    qsort(costs, recipes, sizeof *costs, quickest_first);
    const Cost *slowest = &costs[recipes - 1];
    printf("| %d %s, %dx%d | %.1f | %.1f | %.1f |\n", recipes, layered ? "layered" : "plain",
           frame->width, frame->height, costs[recipes / 2].nanoseconds,
           costs[recipes * 9 / 10].nanoseconds, slowest->nanoseconds);
    g_printerr("The slowest at %dx%d: %s\n", frame->width, frame->height, slowest->recipe);
    for (int i = 0; i < recipes; i++)
        g_free(costs[i].recipe);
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
    printf("\n| %d random materials with groups, filters and stamps | median | 9 in 10 are under | "
           "most |\n|---|---|---|---|\n",
           recipes);
    print_spread("ms a layer, at 1024x1024", costs, recipes);
    print_spread("times as long as a tenth of the pixels", growths, recipes);
}

void run_sweep(TnSimd simd, int recipes)
{
    sweep_single_settings(simd);
    printf("\n| random recipes, ns a sample and octave | median | 9 in 10 are under | slowest |\n"
           "|---|---|---|---|\n");
    sweep_random_recipes(true, &(TnFrame){256, 256, .simd = simd}, recipes);
    sweep_random_recipes(false, &(TnFrame){256, 256, .simd = simd}, recipes);
    sweep_random_recipes(false, &(TnFrame){16384, 1, .simd = simd}, recipes);
    sweep_random_recipes(false, &(TnFrame){1, 4096, .simd = simd}, recipes);
    sweep_random_materials(simd, recipes);
}
