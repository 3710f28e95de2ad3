/* The core's speed beside its peers, as Markdown tables. docs/performance.md has the method. */
#include "tests/bench/measure.h"
#include "tests/bench/peers.h"

#include <gegl.h>
#include <stdio.h>
#include <stdlib.h>

/* A shared machine has slow spells, so each figure's tries are spread over the whole run. */
enum { ROUNDS = 12 };
static const double BUDGET = 0.08; /* seconds for each figure in a round */

static const struct {
    const char *name, *recipe;
    int side, depth;
    double target; /* in units, on one AVX2 thread */
} WORKLOADS[] = {
    {"cells", "frequency=16", 2048, 0, 100},
    {"cracks", "frequency=16 combine=f2-f1 octaves=5", 2048, 0, 12},
    {"clouds", "type=perlin octaves=6", 2048, 0, 54},
    {"ridges", "type=ridged octaves=6", 2048, 0, 41},
    {"grain", "frequency=512", 2048, 0, 39},
    {"slice", "frequency=16 dimensions=3", 2048, 0, 60},
    {"cell volume", "frequency=4 octaves=3", 128, 128, 7.5},
    {"cloud volume", "type=perlin frequency=4 octaves=5", 128, 128, 28},
    {"warped clouds", "type=perlin octaves=6 warp=1", 2048, 0, 5},
    {"cobblestone", "preset=cobblestone", 2048, 0, 8},
};

typedef struct {
    const char *name;
    void (*fill)(float *pixels, int side);
    int side;
    float *pixels;
} Peer;

static void run_peer(void *data)
{
    const Peer *peer = data;
    peer->fill(peer->pixels, peer->side);
}

static double peer_rate(Peer peer)
{
    g_autofree float *pixels = g_new(float, (size_t)peer.side *peer.side);
    peer.pixels = pixels;
    return (double)peer.side * peer.side / best_seconds(run_peer, &peer, BUDGET);
}

static const Peer PEERS[] = {
    {"stb_perlin ridges", fill_stb_ridges, 512, NULL},
    {"libnoise clouds", fill_libnoise_clouds, 512, NULL},
    {"libnoise ridges", fill_libnoise_ridges, 512, NULL},
    {"libnoise cells", fill_libnoise_cells, 512, NULL},
    {"gegl:noise-solid clouds", fill_gegl_clouds, 512, NULL},
    {"gegl:cell-noise cells", fill_gegl_cells, 512, NULL},
    {"memory fill", fill_memory, 2048, NULL},
};

static double workload_rate(size_t index, TnSimd simd, int threads)
{
    int side = WORKLOADS[index].side;
    TnFrame frame = {side, side, WORKLOADS[index].depth, .simd = simd};
    return sample_count(&frame) /
           workload_seconds((Workload){WORKLOADS[index].recipe, frame, threads, false}, BUDGET);
}

/* Samples a second: the best so far. */
typedef struct {
    double unit;
    double peers[G_N_ELEMENTS(PEERS)];
    struct {
        double one_thread[TN_SIMD_AVX512 + 1], two_threads;
    } workloads[G_N_ELEMENTS(WORKLOADS)];
} Rates;

static void keep_best(double *best, double rate)
{
    *best = MAX(*best, rate);
}

static void run_round(Rates *rates, TnSimd usual, const char *only)
{
    for (size_t i = 0; i < G_N_ELEMENTS(WORKLOADS); i++) {
        if (only && !g_pattern_match_simple(only, WORKLOADS[i].name))
            continue;
        /* A slow unit would flatter every figure, so it gets the most tries. */
        keep_best(&rates->unit, peer_rate((Peer){"", fill_stb_clouds, 512, NULL}));
        for (TnSimd simd = TN_SIMD_GENERIC; simd <= TN_SIMD_AVX512; simd++)
            if (tn_simd_available(simd))
                keep_best(&rates->workloads[i].one_thread[simd], workload_rate(i, simd, 1));
        keep_best(&rates->workloads[i].two_threads, workload_rate(i, usual, 2));
    }
    for (size_t i = 0; !only && i < G_N_ELEMENTS(PEERS); i++)
        keep_best(&rates->peers[i], peer_rate(PEERS[i]));
}

static void print_workloads(const Rates *rates, TnSimd usual)
{
    printf("## Workloads\n\nOne unit is %.1f million samples a second.\n\n"
           "| workload | target | generic | AVX2 | AVX-512 | two threads over one |\n"
           "|---|---|---|---|---|---|\n",
           rates->unit / 1e6);
    for (size_t i = 0; i < G_N_ELEMENTS(WORKLOADS); i++) {
        const double *alone = rates->workloads[i].one_thread;
        if (alone[usual] == 0)
            continue;
        printf("| %s | %g |", WORKLOADS[i].name, WORKLOADS[i].target);
        for (TnSimd simd = TN_SIMD_GENERIC; simd <= TN_SIMD_AVX512; simd++) {
            if (tn_simd_available(simd))
                printf(" %.1f |", alone[simd] / rates->unit);
            else
                printf(" - |");
        }
        printf(" %.2f |\n", rates->workloads[i].two_threads / alone[usual]);
    }
}

static void print_peers(const Rates *rates)
{
    printf("\n## Peers\n\n| peer | units |\n|---|---|\n| stb_perlin clouds | 1 |\n");
    for (size_t i = 0; i < G_N_ELEMENTS(PEERS); i++)
        printf("| %s | %.2f |\n", PEERS[i].name, rates->peers[i] / rates->unit);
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
    g_autofree char *only = NULL;
    int recipes = 200;
    GOptionEntry options[] = {
        {"only", 0, 0, G_OPTION_ARG_STRING, &only, "Run only the workloads that match", "PATTERN"},
        {"recipes", 0, 0, G_OPTION_ARG_INT, &recipes, "How many random recipes to sweep", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autoptr(GError) error = NULL;
    g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error) || recipes < 1) {
        g_printerr("%s\n", error ? error->message : "--recipes must be 1 or more");
        return 2;
    }

    TnSimd usual = tn_simd_available(TN_SIMD_AVX2) ? TN_SIMD_AVX2 : TN_SIMD_GENERIC;
    Rates rates = {0};
    start_gegl();
    for (int round = 0; round < ROUNDS; round++)
        run_round(&rates, usual, only);
    gegl_exit();

    print_workloads(&rates, usual);
    if (!only) {
        print_peers(&rates);
        run_sweep(usual, recipes);
    }
    return EXIT_SUCCESS;
}
