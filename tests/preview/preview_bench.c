/* Usage: preview-bench [FILE.tilenoise]
 *
 * Times the dialog's own preview, from a change to the pixels for a 512 x 512 screen. The file
 * takes the place of the ten-layer material below. G_MESSAGES_DEBUG=all prints each dial and
 * preset. */
#include "core/preview/preview.h"
#include "core/recipe/model/dials.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/presets/presets.h"

#include <stdio.h>
#include <time.h>

enum { SIDE = 512, RUNS = 9, FEW_RUNS = 3, TURNS = 31 };

static const TnFrame TILE = {.width = 2048, .height = 2048};

static const char *const MATERIAL =
    "relief=0.018 "
    "[wobble] combine=f2-f1 frequency=28 octaves=3 warp=0.3 "
    "[slabs] combine=stones points=relaxed frequency=5 gap=0.03 bevel=0.09 tilt=0.3 warp=0.06 "
    "warp-by=wobble warp-x=0.007 warp-y=0.007 height=0..0.75 color-by=slabs:id "
    "gradient=0:#6a5f55,1:#948a7c roughness=0.7 "
    "[flakes] frequency=12 octaves=4 per-cell=slabs warp=0.25 height=-0.1..0.15 mask=slabs "
    "[grain] type=perlin frequency=20 octaves=7 gain=0.75 per-cell=slabs height=-0.03..0.03 "
    "gradient=0:#505050,1:#b0b0b0 color-blend=overlay "
    "[pores] points=poisson frequency=80 size-variation=0.8 white=0.15 invert=true mask=self*grain "
    "height=0..-0.06 "
    "[polish] type=none mask=crests*grain mask-high=0.6 roughness=0.4 gradient=0:#b0a898 "
    "[sand] type=perlin frequency=5 octaves=8 gain=0.7 height=0.1..0.5 height-blend=max "
    "gradient=0:#4a3c2a,1:#7c6a4c roughness=1 "
    "[gravel] frequency=110 size-variation=1 white=0.4 invert=true mask=-height*self mask-low=0.3 "
    "mask-high=0.5 height=0..0.1 color-by=gravel:id gradient=0:#444038,1:#999080 "
    "[shade] type=perlin frequency=2 octaves=5 "
    "[lichen] type=billow frequency=90 octaves=3 mask=shade*grain mask-low=0.35 mask-high=0.45 "
    "gradient=0:#4c5630,1:#98a068 height=0..0.04";

static const char *const STACKED = "preset=old-brick [holes] material=grunge-chips enabled=false "
                                   "[plaster] material=lime-plaster mask=-holes height=0.8..1";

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

/* In milliseconds. */
typedef struct {
    double first, whole; /* until any picture, and until one that is no draft */
    double cpu;
} Time;

typedef enum { UNTIL_FIRST, UNTIL_WHOLE, UNTIL_RESTING } Until;

typedef struct {
    TnPreview *preview;
    TnRecipe *recipe;
    int show;
    TnScene scene;
    bool changed;
} Bench;

static void on_changed(const GError *error, void *data)
{
    if (error)
        g_error("%s", error->message);
    ((Bench *)data)->changed = true;
}

static void open_bench(Bench *bench, const TnRecipe *recipe, int show)
{
    TnSceneShape shape = tn_show_shape(show);
    *bench = (Bench){tn_preview_new(on_changed, bench),
                     tn_recipe_copy(recipe),
                     show,
                     {shape, SIDE, SIDE, 1, TN_LIGHT_DEFAULT, tn_pose_default(shape), 0.55},
                     false};
}

static void close_bench(Bench *bench)
{
    tn_preview_free(bench->preview);
    tn_recipe_free(bench->recipe);
}

static double since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / 1000;
}

static bool has_come(const Bench *bench, Until until)
{
    if (until == UNTIL_RESTING)
        return !tn_preview_is_busy(bench->preview);
    return bench->changed && (until == UNTIL_FIRST || !tn_preview_image(bench->preview)->draft);
}

static Time show(Bench *bench, Until until)
{
    gint64 start = g_get_monotonic_time();
    clock_t cpu = clock();
    g_autoptr(GError) error = NULL;
    g_auto(TnRenderRequest) request = {
        .view = tn_resolved_view_new(&(TnViewRequest){bench->recipe, .show = bench->show}, &error)};
    if (!request.view)
        g_error("%s", error->message);
    tn_render_request_fit(&request, &TILE, 0, &(TnViewport){SIDE, SIDE, 1, false});
    bench->changed = false;
    tn_preview_show(bench->preview, &request, &bench->scene, TN_PLAYBACK_STILL);
    while (!has_come(bench, UNTIL_FIRST))
        g_main_context_iteration(NULL, TRUE);
    Time time = {.first = since(start)};
    while (!has_come(bench, until))
        g_main_context_iteration(NULL, TRUE);
    time.whole = until == UNTIL_FIRST ? 0 : since(start);
    time.cpu = 1000.0 * (double)(clock() - cpu) / CLOCKS_PER_SEC;
    return time;
}

static int compare(const void *a, const void *b)
{
    double one = *(const double *)a, other = *(const double *)b;
    return (one > other) - (one < other);
}

/* Each figure's own, counted from the least. */
static Time ranked(const Time *times, int count, int rank)
{
    g_autofree double *firsts = g_new(double, count), *wholes = g_new(double, count),
                      *cpus = g_new(double, count);
    for (int i = 0; i < count; i++) {
        firsts[i] = times[i].first;
        wholes[i] = times[i].whole;
        cpus[i] = times[i].cpu;
    }
    qsort(firsts, count, sizeof *firsts, compare);
    qsort(wholes, count, sizeof *wholes, compare);
    qsort(cpus, count, sizeof *cpus, compare);
    return (Time){firsts[rank], wholes[rank], cpus[rank]};
}

static Time median(const Time *times, int count)
{
    return ranked(times, count, count / 2);
}

/* Each run has a value that has not been seen. */
static Time time_changes(Bench *bench, int layer, const char *key, Until until, int runs)
{
    static int value;
    Time times[RUNS];
    for (int run = 0; run < runs; run++) {
        tn_recipe_set(bench->recipe, layer, tn_setting_find(key), ++value, NULL);
        times[run] = show(bench, until);
    }
    return median(times, runs);
}

static void report(const char *what, const char *name, Time time)
{
    g_autofree char *whole = time.whole > 0 ? g_strdup_printf("%.0f", time.whole) : g_strdup("");
    printf("| %s%s | %.0f | %s | %.0f |\n", what, name, time.first, whole, time.cpu);
}

static void report_spread(const char *what, const GArray *times)
{
    const Time *all = (const Time *)times->data;
    report(what, ": median", median(all, (int)times->len));
    report(what, ": slowest", ranked(all, (int)times->len, (int)times->len - 1));
}

static void time_material(const TnRecipe *recipe)
{
    Bench bench;
    open_bench(&bench, recipe, TN_SHOW_LIT);
    show(&bench, UNTIL_RESTING);
    report("a material's seed", "",
           time_changes(&bench, TN_WHOLE_RECIPE, "seed", UNTIL_WHOLE, RUNS));
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Time));
    for (int layer = 0; layer < tn_recipe_n_layers(recipe); layer++) {
        g_autofree char *type = tn_recipe_get_text(bench.recipe, layer, TN_SETTING(TYPE));
        Time times[RUNS];
        for (int run = 0; run < RUNS; run++) {
            tn_recipe_set(bench.recipe, layer, TN_SETTING(OPACITY), 0.9 + run / 100.0, NULL);
            times[run] = show(&bench, UNTIL_WHOLE);
        }
        times[0] = median(times, RUNS);
        bool has_noise = !g_str_equal(type, "none");
        if (has_noise)
            times[1] = time_changes(&bench, layer, "variation", UNTIL_WHOLE, RUNS);
        g_array_append_vals(changes, times, has_noise ? 2 : 1);
    }
    report_spread("one of its layers", changes);
    close_bench(&bench);
}

static Time time_dial(Bench *bench, int group, const TnDial *dial)
{
    TnDial moved = *dial;
    Time times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        moved.position += dial->position > 0.5 ? -0.01 : 0.01;
        moved.rgb[0] += 3;
        g_autofree char *value = tn_dial_to_text(&moved);
        if (!tn_recipe_set_dial(bench->recipe, group, moved.name, value, NULL))
            g_error("%s cannot be %s", moved.name, value);
        times[run] = show(bench, UNTIL_WHOLE);
    }
    return median(times, RUNS);
}

/* Every dial of the recipe and of its groups. */
static void time_dials(const char *what, const TnRecipe *recipe)
{
    Bench bench;
    open_bench(&bench, recipe, TN_SHOW_LIT);
    show(&bench, UNTIL_RESTING);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(Time));
    for (int layer = -1; layer < tn_recipe_n_layers(recipe); layer++) {
        int group = layer < 0 ? TN_WHOLE_RECIPE : layer;
        for (int i = 0; i < tn_recipe_dial_count(recipe, group); i++) {
            Time time = time_dial(&bench, group, tn_recipe_dial(recipe, group, i));
            g_array_append_val(times, time);
            g_debug("%s: %.1f, %.1f, %.1f", tn_recipe_dial(recipe, group, i)->name, time.first,
                    time.whole, time.cpu);
        }
    }
    report_spread(what, times);
    close_bench(&bench);
}

static void time_turning(const char *name, const TnRecipe *recipe, int view)
{
    Bench bench;
    open_bench(&bench, recipe, view);
    show(&bench, UNTIL_RESTING);
    Time times[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        bench.scene.pose.yaw += 0.05;
        times[turn] = show(&bench, UNTIL_FIRST);
    }
    report("a frame of the turning ", name, median(times, TURNS));
    close_bench(&bench);
}

static TnRecipe *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    TnRecipe *recipe = tn_recipe_parse(text, -1, &error);
    if (!recipe)
        g_error("%s", error->message);
    return recipe;
}

static void time_heavy_recipes(void)
{
    Time times[G_N_ELEMENTS(HEAVY)];
    for (size_t i = 0; i < G_N_ELEMENTS(HEAVY); i++) {
        g_autoptr(TnRecipe) recipe = parse(HEAVY[i].recipe);
        Bench bench;
        open_bench(&bench, recipe, HEAVY[i].show);
        times[i] = time_changes(&bench, TN_WHOLE_RECIPE, "seed", UNTIL_FIRST, FEW_RUNS);
        g_debug("%s: %.1f", HEAVY[i].name, times[i].first);
        close_bench(&bench);
    }
    report("the seed of a noise with every setting at its limit", "",
           ranked(times, G_N_ELEMENTS(HEAVY), G_N_ELEMENTS(HEAVY) - 1));
}

static void time_presets(void)
{
    g_autoptr(GPtrArray) presets = tn_presets_list();
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(Time));
    for (guint i = 0; i < presets->len; i++) {
        const TnPreset *preset = presets->pdata[i];
        if (!preset->built_in)
            continue;
        Bench bench;
        open_bench(&bench, preset->recipe, TN_SHOW_DEFAULT);
        show(&bench, UNTIL_RESTING);
        Time time = time_changes(&bench, TN_WHOLE_RECIPE, "seed", UNTIL_WHOLE, FEW_RUNS);
        g_array_append_val(times, time);
        g_debug("%s: %.1f, %.1f, %.1f", preset->name, time.first, time.whole, time.cpu);
        close_bench(&bench);
    }
    report_spread("a preset's seed", times);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TnRecipe) material =
        argc > 1 ? tn_recipe_from_arguments(argv[1], (const char *[]){NULL}, &error)
                 : parse(MATERIAL);
    if (!material) {
        g_printerr("%s\n", error->message);
        return 1;
    }
    printf("\n| the preview at %dx%d, in ms | first picture | exact picture | processor |\n"
           "|---|---|---|---|\n",
           SIDE, SIDE);
    g_autoptr(TnRecipe) stacked = parse(STACKED);
    time_dials("a dial of two stacked materials", stacked);
    time_material(material);
    time_turning("sphere", material, TN_SHOW_SPHERE);
    time_turning("plane", material, TN_SHOW_PLANE);
    g_autoptr(TnRecipe) cloud = parse("preset=cloud-shape");
    time_turning("cloud", cloud, TN_SHOW_CLOUD);
    time_presets();
    time_heavy_recipes();
    return 0;
}
