/* However the work is cut up and shared, the bits are those of one tn_render call. */
#include "core/export/material.h"
#include "tests/support/kept-settings.h"

#include <glib/gstdio.h>
#include <png.h>
#include <string.h>

static const int thread_counts[] = {0, 1, 2, 3, 16};
static const TnSample samples[] = {TN_SAMPLE_U8, TN_SAMPLE_U16, TN_SAMPLE_FLOAT};
static const char *const recipes[] = {
    "frequency=7",
    "type=perlin octaves=2 output=normal",
    "type=perlin octaves=1 output=rgba",
};

static TnSettings *settings_of(const char *text, const TnFrame *frame)
{
    return kept_settings(text, (TnDestination){.stack = frame->depth > 0});
}

static TnPlan *plan_of(const char *text, TnFrame frame, int threads)
{
    TnSettings *settings = settings_of(text, &frame);
    TnPlan *plan = tn_parallel_plan(settings, &frame, NULL, &(TnJob){.threads = threads}, NULL);
    g_assert_nonnull(plan);
    return plan;
}

static size_t pixel_bytes(const TnPlan *plan, TnSample sample)
{
    return (size_t)tn_map_channels(tn_plan_map(plan, 0)) * sample / 8;
}

/* The region's slices one after another, by one call each. */
static guint8 *render_plainly(const TnPlan *plan, TnBox box, int slices, TnSample sample)
{
    size_t stride = box.width * pixel_bytes(plan, sample);
    guint8 *bytes = g_malloc(stride * box.height * slices);
    for (int z = 0; z < slices; z++, box.slice++) {
        TnPixels pixels = {bytes + z * stride * box.height, stride, sample};
        g_assert_true(tn_render(plan, &box, &pixels, NULL));
    }
    return bytes;
}

static TnBox random_box(GRand *random, const TnFrame *frame)
{
    TnBox box = {.x = g_rand_int_range(random, 0, frame->width),
                 .y = g_rand_int_range(random, 0, frame->height)};
    box.width = g_rand_int_range(random, 1, frame->width - box.x + 1);
    box.height = g_rand_int_range(random, 1, frame->height - box.y + 1);
    return box;
}

static void test_box(void)
{
    enum { MARGIN = 16, UNTOUCHED = 0xA5 };
    TnFrame frame = {.width = 501, .height = 403};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < 45; i++) {
        g_autoptr(TnPlan) plan = plan_of(recipes[i % 3], frame, 1);
        TnSample sample = samples[i / 3 % 3];
        TnBox box =
            i < 5 ? (TnBox){0, 0, frame.width, frame.height, 0} : random_box(random, &frame);
        g_autofree guint8 *expected = render_plainly(plan, box, 1, sample);

        size_t row = box.width * pixel_bytes(plan, sample);
        size_t stride = row + MARGIN;
        g_autofree guint8 *actual =
            memset(g_malloc(stride * box.height), UNTOUCHED, stride * box.height);
        TnJob job = {.threads = thread_counts[i % 5]};
        g_autoptr(TnPlan) shared = plan_of(recipes[i % 3], frame, job.threads);
        g_assert_true(
            tn_parallel_render(shared, &box, &(TnPixels){actual, stride, sample}, &job, NULL));
        for (int y = 0; y < box.height; y++) {
            g_assert_cmpmem(actual + y * stride, row, expected + y * row, row);
            g_assert_cmpint(actual[y * stride + row], ==, UNTOUCHED);
        }
    }
}

typedef struct {
    TnBox region;
    size_t pixel_bytes;
    const guint8 *expected;
    GThread *caller;
    TnBox next; /* where the next chunk must begin */
    double progress;
} Checker;

static bool check_chunk(const TnBox *box, const TnPixels *pixels, void *data,
                        GError **error G_GNUC_UNUSED)
{
    Checker *checker = data;
    const TnBox *region = &checker->region;
    size_t size = checker->pixel_bytes;
    g_assert_true(g_thread_self() == checker->caller);
    g_assert_cmpint(box->x, ==, checker->next.x);
    g_assert_cmpint(box->y, ==, checker->next.y);
    g_assert_cmpint(box->slice, ==, checker->next.slice);
    g_assert_true(box->x == region->x || box->x % 128 == 0);
    g_assert_true(box->y == region->y || box->y % 128 == 0);
    g_assert_cmpuint(pixels->stride * box->height, <=, 4 << 20);

    for (int y = 0; y < box->height; y++) {
        size_t row = (size_t)(box->slice - region->slice) * region->height + box->y - region->y + y;
        const guint8 *expected =
            checker->expected + (row * region->width + box->x - region->x) * size;
        g_assert_cmpmem((guint8 *)pixels->data + y * pixels->stride, box->width * size, expected,
                        box->width * size);
    }

    checker->next.x += box->width;
    if (checker->next.x == region->x + region->width) {
        checker->next.x = region->x;
        checker->next.y += box->height;
    }
    if (checker->next.y == region->y + region->height) {
        checker->next.y = region->y;
        checker->next.slice++;
    }
    return true;
}

static void check_progress(double fraction, void *data)
{
    Checker *checker = data;
    g_assert_true(g_thread_self() == checker->caller);
    g_assert_cmpfloat(fraction, >=, checker->progress);
    checker->progress = fraction;
}

static void test_stream(void)
{
    static const struct {
        TnFrame frame;
        int recipe;
        TnBox region;
        int slices;
        TnSample sample;
    } cases[] = {
        {{.width = 2300, .height = 300}, 2, {70, 100, 2200, 170, 0}, 1, TN_SAMPLE_FLOAT},
        {{.width = 1000, .height = 1000}, 0, {1, 1, 998, 990, 0}, 1, TN_SAMPLE_FLOAT},
        {{.width = 90, .height = 70, .depth = 9}, 1, {0, 0, 90, 70, 2}, 6, TN_SAMPLE_U16},
        {{.width = 9, .height = 7, .depth = 700}, 0, {0, 0, 9, 7, 0}, 700, TN_SAMPLE_U8},
        {{.width = 1, .height = 9000}, 0, {0, 0, 1, 9000, 0}, 1, TN_SAMPLE_U8},
        {{.width = 20000, .height = 1}, 0, {0, 0, 20000, 1, 0}, 1, TN_SAMPLE_U8},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TnPlan) plan = plan_of(recipes[cases[i].recipe], cases[i].frame, 1);
        TnBox region = cases[i].region;
        TnSample sample = cases[i].sample;
        g_autofree guint8 *expected = render_plainly(plan, region, cases[i].slices, sample);
        for (size_t t = 0; t < G_N_ELEMENTS(thread_counts); t++) {
            Checker checker = {region, pixel_bytes(plan, sample), expected, g_thread_self(), region,
                               0};
            TnJob job = {thread_counts[t], NULL, check_progress, &checker};
            g_assert_true(tn_parallel_stream(plan, &region, cases[i].slices, &sample, check_chunk,
                                             &checker, &job, NULL));
            g_assert_cmpint(checker.next.slice, ==, region.slice + cases[i].slices);
            g_assert_cmpfloat(checker.progress, ==, 1);
        }
    }
}

static void test_full_range_spans_the_stack(void)
{
    enum { WIDTH = 150, HEIGHT = 70, DEPTH = 5, COUNT = WIDTH * HEIGHT * DEPTH };
    TnFrame frame = {.width = WIDTH, .height = HEIGHT, .depth = DEPTH};
    TnBox all = {.width = WIDTH, .height = HEIGHT};
    g_autoptr(TnPlan) raw_plan = plan_of("frequency=2 range=raw", frame, 1);
    g_autofree float *raw = (float *)render_plainly(raw_plan, all, DEPTH, TN_SAMPLE_FLOAT);
    float least = raw[0], greatest = raw[0];
    for (int i = 0; i < COUNT; i++) {
        least = MIN(least, raw[i]);
        greatest = MAX(greatest, raw[i]);
    }
    for (size_t t = 0; t < G_N_ELEMENTS(thread_counts); t++) {
        g_autoptr(TnPlan) plan = plan_of("frequency=2 range=full", frame, thread_counts[t]);
        g_autofree float *full = (float *)render_plainly(plan, all, DEPTH, TN_SAMPLE_FLOAT);
        for (int i = 0; i < COUNT; i++)
            g_assert_cmpfloat_with_epsilon(full[i], (raw[i] - least) / (greatest - least), 1e-5);
    }
}

static bool copy_box(const TnBox *box, const TnPixels *pixels, void *plan,
                     GError **error G_GNUC_UNUSED)
{
    return tn_render(plan, box, pixels, NULL);
}

static GBytes *take_file(const char *path)
{
    char *bytes = NULL;
    gsize length = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    g_assert_cmpint(g_unlink(path), ==, 0);
    return g_bytes_new_take(bytes, length);
}

/* The Python tests read files that come from a reader. A plan must give the very same. */
static void test_export(void)
{
    static const char *const names[] = {"a.png", "a.tif", "a.raw", "a.exr"};
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    TnFrame frame = {.width = 300, .height = 140, .depth = 6};
    g_autoptr(TnPlan) plan = plan_of(recipes[2], frame, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        TnExport request = {path, frame.width, frame.height, frame.depth, 4, .columns = 3};
        g_assert_true(tn_export_check(&request, NULL));
        g_assert_true(tn_export_reader(&request, copy_box, plan, &(TnJob){0}, NULL));
        g_autoptr(GBytes) expected = take_file(path);
        for (int threads = 1; threads <= 5; threads += 4) {
            g_assert_true(tn_export_plan(&request, plan, &(TnJob){.threads = threads}, NULL));
            g_autoptr(GBytes) actual = take_file(path);
            g_assert_true(g_bytes_equal(actual, expected));
        }
    }
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static const char layered[] =
    "[stones] combine=stones height=0..0.8 gradient=0:#234,1:#dcb roughness=0.2..0.9 "
    "[lava] type=perlin mask=-stones metallic=0..1 glow=0..1";

static TnPlan *plan_of_maps(const TnSettings *settings, TnFrame frame, const TnOutput *outputs,
                            int count)
{
    TnPlanOptions options = {.map_count = count};
    for (int i = 0; i < count; i++)
        options.maps[i].output = outputs[i];
    return tn_parallel_plan(settings, &frame, &options, &(TnJob){0}, NULL);
}

enum { MAP_COUNT = 3 };

static bool keep_maps(const TnBox *box, const TnPixels *pixels, void *data,
                      GError **error G_GNUC_UNUSED)
{
    const TnPixels *kept = data;
    for (int i = 0; i < MAP_COUNT; i++) {
        size_t size = pixels[i].stride / box->width;
        for (int y = 0; y < box->height; y++)
            memcpy((guint8 *)kept[i].data + (box->y + y) * kept[i].stride + box->x * size,
                   (guint8 *)pixels[i].data + y * pixels[i].stride, pixels[i].stride);
    }
    return true;
}

static void test_several_maps(void)
{
    static const TnOutput outputs[MAP_COUNT] = {TN_OUTPUT_COLOR, TN_OUTPUT_HEIGHT,
                                                TN_OUTPUT_NORMAL};
    TnFrame frame = {.width = 411, .height = 397};
    TnBox all = {.width = frame.width, .height = frame.height};
    TnSettings *settings = settings_of(layered, &frame);
    g_autoptr(TnPlan) plan = plan_of_maps(settings, frame, outputs, MAP_COUNT);
    TnPixels baked[MAP_COUNT], streamed[MAP_COUNT];
    for (int i = 0; i < MAP_COUNT; i++) {
        size_t stride = (size_t)frame.width * tn_map_kind(outputs[i])->channels * samples[i] / 8;
        baked[i] = (TnPixels){g_malloc0(stride * frame.height), stride, samples[i]};
        streamed[i] = (TnPixels){g_malloc0(stride * frame.height), stride, samples[i]};
    }
    TnJob job = {.threads = 3};
    g_assert_true(tn_parallel_render(plan, &all, baked, &job, NULL));
    g_assert_true(tn_parallel_stream(plan, &all, 1, samples, keep_maps, streamed, &job, NULL));
    for (int i = 0; i < MAP_COUNT; i++) {
        g_autoptr(TnPlan) alone = plan_of_maps(settings, frame, &outputs[i], 1);
        g_autofree guint8 *expected = render_plainly(alone, all, 1, samples[i]);
        size_t bytes = baked[i].stride * frame.height;
        g_assert_cmpmem(baked[i].data, bytes, expected, bytes);
        g_assert_cmpmem(streamed[i].data, bytes, expected, bytes);
        g_free(baked[i].data);
        g_free(streamed[i].data);
    }
}

typedef struct {
    TnSettings *settings;
    TnFrame frame;
    const TnPlan *plan;
    GThread *caller;
    int failing_row;
} Group;

static bool read_maps(const TnBox *box, const TnPixels *pixels, void *data, GError **error)
{
    const Group *group = data;
    g_assert_true(g_thread_self() == group->caller);
    if (box->y + box->height > group->failing_row)
        return tn_refuse(error, "lost");
    return tn_render(group->plan, box, pixels, NULL);
}

static guint8 *read_png(const char *path, size_t *count)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    g_assert_true(png_image_begin_read_from_file(&image, path));
    *count = PNG_IMAGE_SIZE(image);
    guint8 *values = g_malloc(*count);
    g_assert_true(png_image_finish_read(&image, NULL, values, 0, NULL));
    return values;
}

static void assert_same_picture(const char *path, const char *other_path)
{
    size_t count = 0, other_count = 0;
    g_autofree guint8 *values = read_png(path, &count);
    g_autofree guint8 *others = read_png(other_path, &other_count);
    g_assert_cmpmem(values, count, others, other_count);
}

static void compare_sets(const TnMaterialExport *request, Group *group, const char *other_path)
{
    TnJob job = {.threads = 4};
    TnMaterialExport other = *request;
    other.path = other_path;
    g_autoptr(TnPlan) plan =
        tn_material_export_prepare(request, group->settings, TN_SIMD_BEST, &job, NULL);
    g_assert_true(tn_material_export_plan(request, plan, &job, NULL));
    group->failing_row = G_MAXINT;
    group->plan = plan;
    TnOrigin reader = {NULL, read_maps, group};
    g_assert_true(tn_material_export_origin(&other, reader, &job, NULL));

    g_autoptr(GError) error = NULL;
    group->failing_row = request->height - 1;
    g_assert_false(tn_material_export_origin(&other, reader, &job, &error));
    g_assert_cmpstr(error->message, ==, "lost");

    g_auto(GStrv) paths = tn_material_export_paths(request);
    g_auto(GStrv) other_paths = tn_material_export_paths(&other);
    g_assert_cmpuint(g_strv_length(paths), >=, 5);
    for (int i = 0; paths[i]; i++) {
        if (g_str_has_suffix(paths[i], ".png"))
            assert_same_picture(paths[i], other_paths[i]);
        g_assert_cmpint(g_unlink(paths[i]) | g_unlink(other_paths[i]), ==, 0);
    }
}

/* A reader gives the set that a plan gives, and one that fails leaves that set as it was. */
static void test_material_from_a_reader(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *planned = g_build_filename(folder, "planned", NULL);
    g_autofree char *read = g_build_filename(folder, "read", NULL);
    Group group = {.frame = {.width = 610, .height = 140}, .caller = g_thread_self()};
    group.settings = settings_of(layered, &group.frame);
    int count = 0;
    const TnTarget *targets = tn_targets(&count);
    for (int i = 0; i < count; i++) {
        TnMaterialExport request = {planned,   &targets[i],  group.frame.width, group.frame.height,
                                    .bits = 8, .glows = true};
        group.settings->y_axis = i % 2 == 0 ? TN_Y_UP : TN_Y_DOWN;
        compare_sets(&request, &group, read);
    }
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static void cancel(double fraction G_GNUC_UNUSED, void *cancellable)
{
    g_cancellable_cancel(cancellable);
}

static void test_cancel_stops_within_a_box(void)
{
    enum { SIDE = 2048 };
    g_autoptr(TnPlan) plan = plan_of("octaves=8 combine=f4 metric=minkowski range=raw offset=1",
                                     (TnFrame){.width = SIDE, .height = SIDE}, 1);
    for (int threads = 1; threads <= 3; threads++) {
        g_autoptr(GCancellable) cancellable = g_cancellable_new();
        g_autoptr(GError) error = NULL;
        g_autofree float *values = g_new0(float, (size_t)SIDE *SIDE);
        TnPixels pixels = {values, SIDE * sizeof(float), TN_SAMPLE_FLOAT};
        TnJob job = {threads, cancellable, cancel, cancellable};
        g_assert_false(
            tn_parallel_render(plan, &(TnBox){0, 0, SIDE, SIDE, 0}, &pixels, &job, &error));
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
        g_assert_cmpfloat(values[0], >, 0);
        g_assert_cmpfloat(values[SIDE * SIDE / 2], ==, 0);
    }
}

static void cancel_at_the_start(double fraction, void *cancellable)
{
    g_assert_cmpfloat(fraction, ==, 0);
    g_cancellable_cancel(cancellable);
}

/* A caller may cancel in its progress function, and a step of this job takes minutes. */
static void test_progress_comes_between_steps(void)
{
    TnFrame frame = {.width = 65536, .height = 65536, .depth = 2048};
    TnSettings *settings = settings_of("range=full", &frame);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    TnJob job = {2, cancellable, cancel_at_the_start, cancellable};
    g_assert_null(tn_parallel_plan(settings, &frame, NULL, &job, NULL));
}

static void *cancel_from_outside(void *cancellable)
{
    g_usleep(2000);
    g_cancellable_cancel(cancellable);
    return NULL;
}

/* Measuring all of this frame would take hours. */
static void test_cancel_stops_measuring(void)
{
    TnFrame frame = {.width = 65536, .height = 65536, .depth = 2048};
    TnSettings *settings = settings_of("range=full", &frame);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    GThread *other = g_thread_new(NULL, cancel_from_outside, cancellable);
    g_assert_null(
        tn_parallel_plan(settings, &frame, NULL, &(TnJob){3, cancellable, NULL, NULL}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_thread_join(other);
}

typedef struct {
    GCancellable *cancellable;
    int moves;
    double fraction, least_move;
} Patience;

static void cancel_after_four_moves(double fraction, void *data)
{
    Patience *patience = data;
    g_assert_cmpfloat(fraction, >=, patience->fraction);
    if (fraction > patience->fraction) {
        patience->least_move = MIN(patience->least_move, fraction - patience->fraction);
        if (++patience->moves == 4)
            g_cancellable_cancel(patience->cancellable);
    }
    patience->fraction = fraction;
}

/* Nothing here is measured for range=full: all the seconds go into planning. There are enough
 * layers for the plan to be slow on any processor. */
static void test_a_slow_plan_shows_progress(void)
{
    g_autoptr(GString) recipe = g_string_new("output=occlusion");
    for (int i = 0; i < 24; i++)
        g_string_append_printf(
            recipe,
            " [layer%d] height=0..0.04 combine=stones points=relaxed frequency=10 "
            "octaves=16 stretch=0.03125 size-variation=1 metric=minkowski warp=4 "
            "warp-frequency=256 dimensions=3",
            i);
    TnFrame frame = {.width = 2048, .height = 2048};
    TnSettings *settings = settings_of(recipe->str, &frame);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    Patience patience = {cancellable, .least_move = 1};
    TnJob job = {1, cancellable, cancel_after_four_moves, &patience};
    g_assert_null(tn_parallel_plan(settings, &frame, NULL, &job, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpfloat(patience.fraction, <, 0.4);
    /* Up to there each step is over 0.024 of the whole, so it moved within a step too. */
    g_assert_cmpfloat(patience.least_move, <, 0.02);
}

static bool refuse_third_chunk(const TnBox *box G_GNUC_UNUSED, const TnPixels *pixels G_GNUC_UNUSED,
                               void *data, GError **error)
{
    int *calls = data;
    if (++*calls < 3)
        return true;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "full");
    return false;
}

static void test_a_failing_sink_stops_the_stream(void)
{
    g_autoptr(TnPlan) plan = plan_of("", (TnFrame){.width = 64, .height = 64, .depth = 2048}, 1);
    for (size_t t = 0; t < G_N_ELEMENTS(thread_counts); t++) {
        g_autoptr(GError) error = NULL;
        int calls = 0;
        g_assert_false(tn_parallel_stream(plan, &(TnBox){0, 0, 64, 64, 0}, 2048,
                                          &(TnSample){TN_SAMPLE_U8}, refuse_third_chunk, &calls,
                                          &(TnJob){.threads = thread_counts[t]}, &error));
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
        g_assert_cmpint(calls, ==, 3);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/parallel/box", test_box);
    g_test_add_func("/parallel/stream", test_stream);
    g_test_add_func("/parallel/full-range-spans-the-stack", test_full_range_spans_the_stack);
    g_test_add_func("/parallel/export", test_export);
    g_test_add_func("/parallel/several-maps", test_several_maps);
    g_test_add_func("/parallel/material-from-a-reader", test_material_from_a_reader);
    g_test_add_func("/parallel/slow-plan-shows-progress", test_a_slow_plan_shows_progress);
    g_test_add_func("/parallel/cancel-stops-within-a-box", test_cancel_stops_within_a_box);
    g_test_add_func("/parallel/progress-comes-between-steps", test_progress_comes_between_steps);
    g_test_add_func("/parallel/cancel-stops-measuring", test_cancel_stops_measuring);
    g_test_add_func("/parallel/failing-sink-stops-the-stream",
                    test_a_failing_sink_stops_the_stream);
    return g_test_run();
}
