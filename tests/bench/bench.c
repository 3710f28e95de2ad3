/* The core's speed beside its peers, as Markdown tables. docs/performance.md has the method. */
#include "tests/bench/measure.h"
#include "tests/bench/peers.h"

#include <gegl.h>
#include <stdio.h>
#include <stdlib.h>

static const double BUDGET = 0.4; /* seconds for each figure */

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

static void print_peers(double unit)
{
    static const Peer PEERS[] = {
        {"stb_perlin ridges", fill_stb_ridges, 512, NULL},
        {"libnoise clouds", fill_libnoise_clouds, 512, NULL},
        {"libnoise ridges", fill_libnoise_ridges, 512, NULL},
        {"libnoise cells", fill_libnoise_cells, 512, NULL},
        {"gegl:noise-solid clouds", fill_gegl_clouds, 512, NULL},
        {"gegl:cell-noise cells", fill_gegl_cells, 512, NULL},
        {"memory fill", fill_memory, 2048, NULL},
    };
    g_setenv("GEGL_THREADS", "1", TRUE);
    g_object_set(gegl_config(), "application-license", "GPL3", NULL);
    gegl_init(NULL, NULL);
    /* GEGL only warns of a missing operation, and then does nothing very fast. */
    g_log_set_fatal_mask("GEGL", G_LOG_LEVEL_WARNING);
    printf("\n## Peers\n\n| peer | units |\n|---|---|\n| stb_perlin clouds | 1 |\n");
    for (size_t i = 0; i < G_N_ELEMENTS(PEERS); i++)
        printf("| %s | %.2f |\n", PEERS[i].name, peer_rate(PEERS[i]) / unit);
    gegl_exit();
}

static double workload_rate(size_t index, TnSimd simd, int threads)
{
    int side = WORKLOADS[index].side;
    TnFrame frame = {side, side, WORKLOADS[index].depth, .simd = simd};
    return sample_count(&frame) /
           workload_seconds((Workload){WORKLOADS[index].recipe, frame, threads, false}, BUDGET);
}

static void print_workloads(double unit, TnSimd usual, const char *only)
{
    printf("\n## Workloads, in units\n\n"
           "| workload | target | generic | AVX2 | AVX-512 | two threads over one |\n"
           "|---|---|---|---|---|---|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(WORKLOADS); i++) {
        if (only && !g_pattern_match_simple(only, WORKLOADS[i].name))
            continue;
        double rates[TN_SIMD_AVX512 + 1] = {0};
        printf("| %s | %g |", WORKLOADS[i].name, WORKLOADS[i].target);
        for (TnSimd simd = TN_SIMD_GENERIC; simd <= TN_SIMD_AVX512; simd++) {
            if (tn_simd_available(simd))
                printf(" %.1f |", (rates[simd] = workload_rate(i, simd, 1)) / unit);
            else
                printf(" - |");
        }
        printf(" %.2f |\n", workload_rate(i, usual, 2) / rates[usual]);
    }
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
    /* A slow moment here would flatter every figure, so this gets the most tries. */
    double unit = 0;
    for (int i = 0; i < 8; i++)
        unit = MAX(unit, peer_rate((Peer){"stb_perlin clouds", fill_stb_clouds, 512, NULL}));
    printf("One unit is %.2f million samples a second.\n", unit / 1e6);
    print_workloads(unit, usual, only);
    if (!only) {
        print_peers(unit);
        run_sweep(usual, recipes);
    }
    return EXIT_SUCCESS;
}
