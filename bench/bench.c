/* The core's speed beside its peers, as Markdown tables. docs/performance.md has the method. */
#include "bench/fastnoise-peer.h"
#include "bench/measure.h"
#include "bench/peers.h"
#include "tests/noise/testing.h"

#include <gegl.h>
#include <stdio.h>
#include <stdlib.h>

static const double BUDGET = 0.05; /* seconds for each figure in a round */

enum { MATERIAL_SIDE = 2048, PEER_SIDE = 512 };

static const struct {
    const char *name, *recipe;
    int side, depth;
    double target; /* times FastNoise2 */
} WORKLOADS[] = {
    {"cells", "frequency=16", 2048, 0, 10},
    {"cracks", "frequency=16 combine=f2-f1 octaves=5", 2048, 0, 6},
    {"clouds", "type=perlin octaves=6", 2048, 0, 10},
    {"ridges", "type=ridged octaves=6", 2048, 0, 8},
    {"grain", "frequency=512", 2048, 0, 5},
    {"slice", "frequency=16 dimensions=3", 2048, 0, 20},
    {"cell volume", "frequency=4 octaves=3", 128, 128, 15},
    {"cloud volume", "type=perlin frequency=4 octaves=5", 128, 128, 10},
    {"warped clouds", "type=perlin octaves=6 warp=1", 2048, 0, 3},
};

static const char *const SET_NAMES[] = {
    [TN_SIMD_GENERIC] = "generic", [TN_SIMD_AVX2] = "AVX2", [TN_SIMD_AVX512] = "AVX-512"};

typedef struct {
    const char *name;
    void (*fill)(float *pixels, int side);
    float *pixels;
} Peer;

/* The first is the unit. */
static const Peer PEERS[] = {
    {"stb_perlin clouds", fill_stb_clouds, NULL},
    {"stb_perlin ridges", fill_stb_ridges, NULL},
    {"libnoise clouds", fill_libnoise_clouds, NULL},
    {"libnoise ridges", fill_libnoise_ridges, NULL},
    {"libnoise cells", fill_libnoise_cells, NULL},
    {"gegl:noise-solid clouds", fill_gegl_clouds, NULL},
    {"gegl:cell-noise cells", fill_gegl_cells, NULL},
};

static void run_peer(void *data)
{
    const Peer *peer = data;
    peer->fill(peer->pixels, PEER_SIDE);
}

static double peer_rate(Peer peer)
{
    g_autofree float *pixels = g_new(float, (size_t)PEER_SIDE *PEER_SIDE);
    peer.pixels = pixels;
    return PEER_SIDE * PEER_SIDE / best_seconds(run_peer, &peer, BUDGET);
}

#ifdef TN_HAS_FASTNOISE
typedef struct {
    PeerNoise noise;
    const TnFrame *frame;
    bool ran;
} Rival;

static void run_fastnoise(void *data)
{
    Rival *rival = data;
    const TnFrame *frame = rival->frame;
    rival->ran =
        fill_fastnoise(&rival->noise, frame->width, frame->depth, frame->simd == TN_SIMD_AVX512);
}
#endif

/* Zero if it is not at hand for this instruction set. */
static double fastnoise_rate(const TnNoise *noise G_GNUC_UNUSED, const TnFrame *frame G_GNUC_UNUSED)
{
#ifdef TN_HAS_FASTNOISE
    PeerKind kind = noise->type == TN_TYPE_PERLIN     ? PEER_PERLIN
                    : noise->type == TN_TYPE_RIDGED   ? PEER_RIDGED
                    : noise->combine == TN_COMBINE_F1 ? PEER_F1
                                                      : PEER_F2_MINUS_F1;
    Rival rival = {.noise = {kind, noise->octaves, noise->dimensions, noise->frequency, noise->warp,
                             noise->warp_frequency},
                   .frame = frame};
    if (frame->simd != TN_SIMD_GENERIC) {
        run_fastnoise(&(Rival){rival.noise, &(TnFrame){.width = 32, .simd = frame->simd}, false});
        double seconds = best_seconds(run_fastnoise, &rival, 0);
        return rival.ran ? sample_count(frame) / seconds : 0;
    }
#endif
    return 0;
}

/* Samples a second: the best so far. */
typedef struct {
    double peers[G_N_ELEMENTS(PEERS)];
    struct {
        double own, fastnoise;
    } workloads[G_N_ELEMENTS(WORKLOADS)][TN_SIMD_AVX512 + 1];
    double material[TN_SIMD_AVX512 + 1];
} Rates;

static void keep_best(double *best, double rate)
{
    *best = MAX(*best, rate);
}

static void time_workload(Rates *rates, size_t index)
{
    TnSettings *settings = settings_of(WORKLOADS[index].recipe);
    int side = WORKLOADS[index].side;
    for (TnSimd simd = TN_SIMD_GENERIC; simd <= TN_SIMD_AVX512; simd++) {
        if (!tn_simd_available(simd))
            continue;
        TnFrame frame = {side, side, WORKLOADS[index].depth, .simd = simd};
        keep_best(&rates->workloads[index][simd].own,
                  sample_count(&frame) / stream_seconds(settings, &frame, BUDGET));
        keep_best(&rates->workloads[index][simd].fastnoise,
                  fastnoise_rate(&settings->layers->noise, &frame));
    }
}

static void run_round(Rates *rates, const char *material, TnSimd usual, const char *only)
{
    for (size_t i = 0; i < G_N_ELEMENTS(WORKLOADS); i++)
        if (g_pattern_match_simple(only, WORKLOADS[i].name))
            time_workload(rates, i);
    for (size_t i = 0; i < G_N_ELEMENTS(PEERS); i++)
        if (i == 0 || g_pattern_match_simple(only, "peers"))
            keep_best(&rates->peers[i], peer_rate(PEERS[i]));
    for (TnSimd simd = usual; simd <= TN_SIMD_AVX512; simd++) {
        TnFrame frame = {MATERIAL_SIDE, MATERIAL_SIDE, .simd = simd};
        if (tn_simd_available(simd) && g_pattern_match_simple(only, "material"))
            keep_best(&rates->material[simd],
                      sample_count(&frame) / material_seconds(material, &frame, 0));
    }
}

static void print_workloads(const Rates *rates, TnSimd simd)
{
    printf("\n| workload, %s | recipe | Tilenoise | FastNoise2 | ratio | target | generic |\n"
           "|---|---|---|---|---|---|---|\n",
           SET_NAMES[simd]);
    for (size_t i = 0; i < G_N_ELEMENTS(WORKLOADS); i++) {
        double own = rates->workloads[i][simd].own, peer = rates->workloads[i][simd].fastnoise;
        if (own == 0)
            continue;
        printf("| %s | `%s` | %.0f |", WORKLOADS[i].name, WORKLOADS[i].recipe, own / 1e6);
        if (peer > 0)
            printf(" %.1f | %.1f |", peer / 1e6, own / peer);
        else
            printf(" | |");
        printf(" %g | %.0f |\n", WORKLOADS[i].target,
               rates->workloads[i][TN_SIMD_GENERIC].own / 1e6);
    }
}

static void print_rates(const Rates *rates, TnSimd usual)
{
    printf("## Beside FastNoise2, in millions of samples a second\n");
    for (TnSimd simd = usual; simd <= TN_SIMD_AVX512; simd++)
        if (tn_simd_available(simd))
            print_workloads(rates, simd);

    printf("\n## Other peers\n\n| peer | million samples a second |\n|---|---|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(PEERS) && rates->peers[i] > 0; i++)
        printf("| %s | %.1f |\n", PEERS[i].name, rates->peers[i] / 1e6);

    printf("\n## A material\n\n| all maps at 2048x2048, one thread | seconds | units | target |\n"
           "|---|---|---|---|\n");
    for (TnSimd simd = usual; simd <= TN_SIMD_AVX512; simd++)
        if (rates->material[simd] > 0)
            printf("| %s | %.2f | %.2f | 1.2 |\n", SET_NAMES[simd],
                   MATERIAL_SIDE * MATERIAL_SIDE / rates->material[simd],
                   rates->material[simd] / rates->peers[0]);
}

static void start_gegl(void)
{
    g_setenv("GEGL_THREADS", "1", TRUE);
    g_object_set(gegl_config(), "application-license", "GPL3", NULL);
    gegl_init(NULL, NULL);
    /* GEGL only warns of a missing operation, and then does nothing very fast. */
    g_log_set_fatal_mask("GEGL", G_LOG_LEVEL_WARNING);
}

int main(int argc, char **argv)
{
    g_autofree char *only = NULL, *material = NULL;
    /* A shared machine has slow spells, so each figure's tries are spread over the whole run. */
    int rounds = 8, recipes = 100;
    GOptionEntry options[] = {
        {"only", 0, 0, G_OPTION_ARG_STRING, &only,
         "Run only what matches: a workload, peers, material or sweep", "PATTERN"},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &rounds, "How often to try each figure", "N"},
        {"recipes", 0, 0, G_OPTION_ARG_INT, &recipes, "How many random recipes to sweep", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("MATERIAL.tilenoise");
    g_autoptr(GError) error = NULL;
    g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error) || argc != 2 ||
        MIN(rounds, recipes) < 1 || !g_file_get_contents(argv[1], &material, NULL, &error)) {
        g_printerr("%s\n",
                   error ? error->message : "Give one recipe file, and counts of 1 or more");
        return 2;
    }

    TnSimd usual = tn_simd_available(TN_SIMD_AVX2) ? TN_SIMD_AVX2 : TN_SIMD_GENERIC;
    Rates rates = {0};
    start_gegl();
    for (int round = 0; round < rounds; round++)
        run_round(&rates, material, usual, only ? only : "*");
    gegl_exit();

    print_rates(&rates, usual);
    if (!only || g_pattern_match_simple(only, "sweep"))
        run_sweep(usual, recipes);
    return EXIT_SUCCESS;
}
