/* Layered recipes keep the rules: they tile, loop, ignore the size, and give the same bits. */
#include "core/parallel/parallel-render.h"
#include "core/surface/plan/planned.h"
#include "tests/surface/random-layers.h"

#include <math.h>
#include <string.h>

static const char *const OUTPUTS[] = {
    "output=height",
    "output=color",
    "output=pack pack=normal,roughness",
    "output=pack pack=occlusion,metallic,-height",
    "output=emission",
};

static const char *output_for(int index)
{
    return OUTPUTS[index % G_N_ELEMENTS(OUTPUTS)];
}

static LayerKinds kind_for(int index)
{
    return index / 2 % 2 ? FILTERED_LAYERS : ANY_LAYERS;
}

/* Where rounding carries a warped sample over a cell's border, that one pixel may differ. */
static void expect_close(int misses, size_t count, const char *recipe, const char *how)
{
    if ((size_t)misses * 1000 > count)
        g_error("%s: %d of %zu values differ %s", recipe, misses, count, how);
}

static void test_half_pan_is_the_rolled_picture(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    for (int i = 0; i < case_count(40); i++) {
        g_autofree char *recipe = random_layers(random, kind_for(i));
        TnFrame frame = {i % 2 ? 126 : 34, i % 2 ? 62 : 90, .draft = i % 3 != 0};
        const char *more = i % 7 ? "" : "antialias=2";
        g_autoptr(Picture) plain = draw_frame(frame, "%s %s %s", recipe, output_for(i), more);
        g_autoptr(Picture) panned =
            draw_frame(frame, "%s %s %s pan-x=0.5 pan-y=0.5", recipe, output_for(i), more);
        int misses = 0;
        for (int y = 0; y < frame.height; y++)
            for (int x = 0; x < frame.width; x++)
                for (int c = 0; c < plain->channels; c++)
                    misses += fabsf(value_at(panned, x, y, 0, c) -
                                    value_at(plain, x + frame.width / 2, y + frame.height / 2, 0,
                                             c)) > 1e-4;
        expect_close(misses, plain->count, recipe, "under a half pan");
    }
}

static void test_stacks_loop(void)
{
    enum { DEPTH = 4 };
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    int moving = 0, cases = case_count(15);
    for (int i = 0; i < cases; i++) {
        g_autofree char *recipe = random_layers(random, kind_for(i));
        g_autoptr(Picture) stack =
            draw_frame((TnFrame){30, 22, DEPTH, .draft = true}, "%s %s", recipe, output_for(i));
        g_autoptr(Picture) later = draw_frame((TnFrame){30, 22, DEPTH, .draft = true},
                                              "%s %s z=0.75", recipe, output_for(i));
        size_t area = stack->count / DEPTH;
        g_assert_cmpmem(later->values + area, 3 * area * sizeof(float), stack->values,
                        3 * area * sizeof(float));
        moving += largest_difference(stack, later) > 0.01;
    }
    g_assert_cmpint(moving, >, cases / 2);
}

static void test_still_layers_keep_still(void)
{
    const char *rocks = "[rocks] combine=stones height=0..1";
    g_autoptr(Picture) flat = draw(48, 40, "%s output=height", rocks);
    g_autoptr(Picture) stack =
        draw_frame((TnFrame){48, 40, .depth = 3},
                   "%s still=true [lava] type=perlin mask=rocks:mortar glow=0..1 output=pack "
                   "pack=height,emission",
                   rocks);
    double flow = 0;
    for (int y = 0; y < 40; y++)
        for (int x = 0; x < 48; x++) {
            g_assert_cmpfloat(value_at(stack, x, y, 2, 0), ==, value_at(flat, x, y, 0, 0));
            flow = fmax(flow, fabsf(value_at(stack, x, y, 2, 1) - value_at(stack, x, y, 0, 1)));
        }
    g_assert_cmpfloat(flow, >, 0.1);
}

/* A pixel's middle is also the middle of one in a picture three times as large. */
static void test_size_does_not_matter(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(14);
    for (int i = 0; i < case_count(24); i++) {
        g_autofree char *recipe = random_layers(random, SIZELESS_LAYERS);
        const char *output = i % 2 ? "output=color" : "output=pack pack=height,roughness,metallic";
        g_autoptr(Picture) small = draw(44, 30, "%s %s", recipe, output);
        g_autoptr(Picture) large = draw(132, 90, "%s %s", recipe, output);
        int misses = 0;
        for (int y = 0; y < 30; y++)
            for (int x = 0; x < 44; x++)
                for (int c = 0; c < 3; c++)
                    misses += fabsf(value_at(small, x, y, 0, c) -
                                    value_at(large, 3 * x + 1, 3 * y + 1, 0, c)) > 1e-4;
        expect_close(misses, small->count, recipe, "at three times the size");
    }
}

static TnPlan *plan_with(const char *recipe, TnFrame frame, const TnPlanOptions *options)
{
    TnSettings *settings = settings_of(recipe);
    TnPlan *plan = tn_plan_new(settings, &frame, options);
    TnExtent extent = tn_extent_empty();
    g_assert_true(tn_measure(plan, &(TnBox){0, 0, frame.width, frame.height, 0}, &extent, NULL));
    tn_plan_set_extent(plan, &extent);
    return plan;
}

static Picture *spoiled_copy(const Picture *picture)
{
    Picture *copy = g_memdup2(picture, sizeof(Picture) + picture->count * sizeof(float));
    memset(copy->values, 0xff, copy->count * sizeof(float));
    return copy;
}

static TnPixels pixels_at(Picture *picture, int x, int y)
{
    size_t row = (size_t)picture->width * picture->channels;
    return (TnPixels){picture->values + y * row + (size_t)x * picture->channels,
                      row * sizeof(float), TN_SAMPLE_FLOAT};
}

static void expect_same(const Picture *a, const Picture *b, const char *recipe, const char *how)
{
    if (memcmp(a->values, b->values, a->count * sizeof(float)) != 0)
        g_error("%s differs by %g %s", recipe, largest_difference(a, b), how);
}

extern const TnBlends tn_blends_sixteen;
extern const TnFilterLoops tn_filter_loops_sixteen;

/* TN_SIMD_BEST runs the surface's loops 16 lanes wide in plain C, which any CPU can. */
static void check_boxes(const char *recipe, TnFrame frame, const Picture *wanted, GRand *random)
{
    g_autoptr(TnPlan) plan = plan_with(recipe, frame, NULL);
    if (frame.simd == TN_SIMD_BEST) {
        plan->blends = &tn_blends_sixteen;
        plan->filter_loops = &tn_filter_loops_sixteen;
    }
    g_autoptr(Picture) found = spoiled_copy(wanted);
    for (int y = 0, rows; y < frame.height; y += rows) {
        rows = g_rand_int_range(random, 1, frame.height - y + 1);
        for (int x = 0, columns; x < frame.width; x += columns) {
            columns = g_rand_int_range(random, 1, frame.width - x + 1);
            TnPixels pixels = pixels_at(found, x, y);
            g_assert_true(tn_render(plan, &(TnBox){x, y, columns, rows, 0}, &pixels, NULL));
        }
    }
    expect_same(wanted, found, recipe, "in boxes");
}

/* Beside the maps that need most, and on three threads. */
static void check_company(const char *recipe, TnFrame frame, const Picture *wanted)
{
    TnPlanOptions options = {
        .map_count = 3, .maps = {{.output = TN_OUTPUT_NORMAL}, {.output = TN_OUTPUT_OCCLUSION}}};
    options.maps[2] = settings_of(recipe)->map;
    g_autoptr(TnPlan) plan = plan_with(recipe, frame, &options);
    g_autoptr(Picture) found = spoiled_copy(wanted);
    size_t area = (size_t)frame.width * frame.height;
    g_autofree guint8 *others = g_malloc(4 * area);
    TnPixels pixels[] = {{others, (size_t)3 * frame.width, TN_SAMPLE_U8},
                         {others + 3 * area, frame.width, TN_SAMPLE_U8},
                         pixels_at(found, 0, 0)};
    g_assert_true(tn_parallel_render(plan, &(TnBox){0, 0, frame.width, frame.height, 0}, pixels,
                                     &(TnJob){.threads = 3}, NULL));
    expect_same(wanted, found, recipe, "beside other maps");
}

static void test_same_bits(void)
{
    static const char *const EXTRAS[] = {"",
                                         "tile=false pan-x=-99.3",
                                         "scale=0.25",
                                         "antialias=3",
                                         "edges=shared",
                                         "dimensions=3 skew=1 scale=0.5"};
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    for (int i = 0; i < case_count(36); i++) {
        g_autofree char *layers = random_layers(random, kind_for(i));
        const char *extra = EXTRAS[i % G_N_ELEMENTS(EXTRAS)];
        g_autofree char *recipe = g_strjoin(" ", layers, output_for(i), extra, NULL);
        int shrink = strstr(extra, "antialias") ? 3 : 1;
        TnFrame frame = {131 / shrink, 70 / shrink, .simd = TN_SIMD_GENERIC, .draft = i % 7 > 1};
        g_autoptr(Picture) wanted = draw_frame(frame, "%s", recipe);
        for (frame.simd = TN_SIMD_AVX2; frame.simd <= TN_SIMD_AVX512; frame.simd++)
            if (tn_simd_available(frame.simd))
                check_boxes(recipe, frame, wanted, random);
        frame.simd = TN_SIMD_BEST;
        check_boxes(recipe, frame, wanted, random);
        check_company(recipe, frame, wanted);
    }
}

/* Whatever was edited, nothing stale is left over from the plan before. */
static void test_cache_changes_no_bit(void)
{
    static const char *const EDITS[] = {
        "l0.frequency=6",
        "l0.black=0.3",
        "l0.height=0.3..0.7",
        "l1.opacity=0.5",
        "l1.mask=hollows*l0",
        "relief=0.05",
        "l1.reach=0.03",
        "l1.warp-by=height l1.warp-x=0.1",
        "l1.height=0..0.5",
        "l1.mask-low=0.2",
        "l1.height-blend=max",
        "l0.enabled=false",
        "l0.blur=0.03",
        "l0.blur-stretch=2",
        "l0.chamfer=0.1",
        "l1.drip=0.2 l1.drip-by=l0",
        "l0.white=0.8",
        "seed=3",
        "pan-x=0.1",
        "edges=shared",
        "l0.enabled=true tile=false",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(16);
    TnFrame frame = {70, 40, .draft = true};
    for (int i = 0; i < case_count(8); i++) {
        g_autofree char *layers = random_layers(random, i % 2 ? ANY_LAYERS : FILTERED_LAYERS);
        g_autoptr(GString) recipe = g_string_new(layers);
        g_string_append(recipe, " output=pack pack=color,occlusion");
        /* Every other cache is so small that it forgets all the time. */
        TnPlanOptions options = {.cache = tn_cache_new(i % 2 ? 200 << 10 : 64 << 20)};
        for (size_t k = 0; k < G_N_ELEMENTS(EDITS); k++) {
            g_string_append_printf(recipe, " %s", EDITS[k]);
            g_autoptr(Picture) wanted = draw_frame(frame, "%s", recipe->str);
            g_autoptr(Picture) found = spoiled_copy(wanted);
            g_autoptr(TnPlan) plan = plan_with(recipe->str, frame, &options);
            TnPixels pixels = pixels_at(found, 0, 0);
            g_assert_true(tn_render(plan, &(TnBox){0, 0, 70, 40, 0}, &pixels, NULL));
            expect_same(wanted, found, recipe->str, "with a cache");
        }
        tn_cache_free(options.cache);
    }
}

static void test_cache_keeps_what_was_dear(void)
{
    enum { SAMPLES = 1024, ROOM = 10, DEAR = 1 };
    float tile[SAMPLES] = {0};
    TnCache *cache = tn_cache_new(ROOM * sizeof tile);
    tn_cache_keep(cache, DEAR, tile, sizeof tile, (uint64_t)40 * SAMPLES);
    TnKey key = DEAR;
    while (key < (TnKey)10 * ROOM)
        tn_cache_keep(cache, ++key, tile, sizeof tile, SAMPLES);
    g_assert_true(tn_cache_read(cache, DEAR, tile, sizeof tile));
    g_assert_true(tn_cache_read(cache, key, tile, sizeof tile));
    g_assert_false(tn_cache_read(cache, key - ROOM, tile, sizeof tile));

    /* But not for ever. */
    while (key < (TnKey)100 * ROOM)
        tn_cache_keep(cache, ++key, tile, sizeof tile, SAMPLES);
    g_assert_false(tn_cache_read(cache, DEAR, tile, sizeof tile));
    tn_cache_free(cache);
}

static void test_cache_grows_only_when_it_thrashes(void)
{
    enum { SAMPLES = 1024, TILES = 40, ROUNDS = 10 };
    float tile[SAMPLES] = {0};
    TnCache *cache = tn_cache_new(TILES / 4 * sizeof tile);
    tn_cache_allow_growth(cache, sizeof tile * 2 * TILES);
    int misses[ROUNDS] = {0};
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < TILES; i++) {
            TnKey key = tn_key_add(0, &i, sizeof i);
            if (tn_cache_read(cache, key, tile, sizeof tile))
                continue;
            misses[round]++;
            tn_cache_keep(cache, key, tile, sizeof tile, SAMPLES);
        }
    g_assert_cmpint(misses[1], ==, TILES);
    g_assert_cmpint(misses[ROUNDS - 1], ==, 0);
    tn_cache_free(cache);
}

/* Such a window, with its margins, spans many tiles. */
static void test_tiny_pictures_of_stacked_blurs(void)
{
    static const char *const EXTRAS[] = {"", "tile=false", "projection=sphere edges=shared"};
    g_autoptr(GRand) random = g_rand_new_with_seed(18);
    for (int i = 0; i < 6; i++) {
        g_autofree char *recipe = g_strconcat(
            "[a] type=perlin frequency=0.1 octaves=1 height=0..1 [b] source=hollows height=0..0.1 "
            "[c] type=none mask=slope height=0.1 [d] type=none mask=slope*crests reach=0.05 "
            "height=0.1 output=pack pack=normal,occlusion ",
            EXTRAS[i / 2], NULL);
        TnFrame frame = {.width = i % 2 ? 1 : 3, .height = i % 2 ? 1 : 20};
        g_autoptr(Picture) wanted = draw_frame(frame, "%s", recipe);
        check_boxes(recipe, frame, wanted, random);
    }
}

/* Past a few, slopes no longer fit the halo of a window, and are pulled. */
static void test_many_stacked_slopes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(19);
    g_autoptr(GString) recipe = g_string_new("output=normal [a] frequency=3 height=0..1");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(recipe, " [s%d] type=none mask=slope height=0.01", i);
    TnFrame frame = {.width = 70, .height = 40};
    g_autoptr(Picture) wanted = draw_frame(frame, "%s", recipe->str);
    check_boxes(recipe->str, frame, wanted, random);
}

static bool count_down(void *data)
{
    return (*(int *)data)-- > 0;
}

static void test_stopping_spoils_nothing(void)
{
    const char *recipe =
        "[a] height=0..1 [b] type=perlin blur=0.1 mask=hollows reach=0.02 height=0..0.3 "
        "output=occlusion";
    TnFrame frame = {.width = 80, .height = 70};
    TnBox box = {.width = 80, .height = 70};
    g_autoptr(Picture) wanted = draw_frame(frame, "%s", recipe);
    g_autoptr(Picture) found = spoiled_copy(wanted);
    TnPixels pixels = pixels_at(found, 0, 0);
    for (int patience = 0; patience < 24; patience++) {
        g_autoptr(TnPlan) plan = plan_with(recipe, frame, NULL);
        int left = patience;
        g_assert_false(tn_render(plan, &box, &pixels, &(TnCancel){count_down, &left}));
        g_assert_true(tn_render(plan, &box, &pixels, NULL));
        expect_same(wanted, found, recipe, "after a stop");
    }
}

static void test_base_header_keeps_the_height(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(17);
    TnFrame frame = {50, 34, .draft = true};
    for (int i = 0; i < case_count(40); i++) {
        g_autofree char *noise = random_noise(random);
        g_autoptr(Picture) plain = draw_frame(frame, "%s output=gray", noise);
        g_autoptr(Picture) layered = draw_frame(frame, "[base] %s output=height", noise);
        expect_same(plain, layered, noise, "under a header");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rules/half-pan-is-the-rolled-picture", test_half_pan_is_the_rolled_picture);
    g_test_add_func("/rules/stacks-loop", test_stacks_loop);
    g_test_add_func("/rules/still-layers-keep-still", test_still_layers_keep_still);
    g_test_add_func("/rules/size-does-not-matter", test_size_does_not_matter);
    g_test_add_func("/rules/same-bits", test_same_bits);
    g_test_add_func("/rules/cache-changes-no-bit", test_cache_changes_no_bit);
    g_test_add_func("/rules/cache-keeps-what-was-dear", test_cache_keeps_what_was_dear);
    g_test_add_func("/rules/cache-grows-only-when-it-thrashes",
                    test_cache_grows_only_when_it_thrashes);
    g_test_add_func("/rules/stopping-spoils-nothing", test_stopping_spoils_nothing);
    g_test_add_func("/rules/base-header-keeps-the-height", test_base_header_keeps_the_height);
    g_test_add_func("/rules/tiny-pictures-of-stacked-blurs", test_tiny_pictures_of_stacked_blurs);
    g_test_add_func("/rules/many-stacked-slopes", test_many_stacked_slopes);
    return g_test_run();
}
