/* The preview's order of work. tests/export/check-threads runs this under ThreadSanitizer too. */
#include "core/preview/preview.h"
#include "core/preview/scene/cloud.h"
#include "core/preview/scene/flat.h"
#include "core/preview/scene/solids.h"
#include "core/preview/thumbnail-queue.h"
#include "tests/preview/requests.h"

enum { SIDE = 96 };

/* It would take minutes to finish. */
static const char *const HEAVY = "octaves=16 lacunarity=1 dimensions=3 warp=2 points=poisson "
                                 "metric=minkowski combine=f4 frequency=64";

static const TnScene FLAT = {.shape = TN_SCENE_FLAT};
static const TnFrame SQUARE = {.width = SIDE, .height = SIDE};
static const TnViewport ROOM = {SIDE, SIDE, 1, false};

static void count_changes(const GError *error, void *data)
{
    g_assert_null(error);
    ++*(int *)data;
}

static const TnFramebuffer *await_finish(const TnPreview *preview)
{
    while (tn_preview_is_busy(preview))
        g_main_context_iteration(NULL, TRUE);
    g_assert_false(tn_preview_image(preview)->draft);
    return tn_preview_image(preview)->framebuffer;
}

/* Each burst changes another layer, so what the cache keeps is put to the test too. */
static void test_newest_wins(void)
{
    static const char *const KEYS[] = {"seed", "rust.variation", "grain.variation", "pan-x"};
    int changes = 0;
    TnPreview *preview = tn_preview_new(count_changes, &changes);
    for (int burst = 1; burst <= 8; burst++) {
        for (int i = 0; i < burst; i++) {
            g_autofree char *text =
                g_strdup_printf(LAYERED "%s=%d", KEYS[burst % 4], (burst + i) / 2);
            TnFrame stack = {.width = SIDE, .height = SIDE, .depth = 16};
            g_auto(TnRenderRequest) request =
                make_request(text, (TnViewRequest){.show = TN_SHOW_RESULT}, stack, i, ROOM);
            tn_preview_show(preview, &request, &FLAT, burst % 3);
            g_usleep(100UL * burst);
            if (i == burst - 1)
                assert_shows(await_finish(preview), &request, text);
        }
    }
    tn_preview_free(preview);
}

static TnFramebuffer *draw_finely(const TnRenderRequest *request, const TnScene *scene)
{
    g_autoptr(TnRenderResult) result = render_request(request);
    TnJob job = {.threads = 1};
    if (scene->shape == TN_SCENE_FLAT)
        return tn_draw_flat(result->material, scene->light, &job);
    if (scene->shape == TN_SCENE_CLOUD)
        return tn_draw_cloud(result->volume, scene, TN_QUALITY_FINE, &job);
    return tn_draw_solid(result->material, scene, TN_QUALITY_FINE, &job);
}

static void test_a_drag_ends_in_a_fine_result_of_the_last_scene(void)
{
    int changes = 0;
    TnPreview *preview = tn_preview_new(count_changes, &changes);
    for (int show = TN_SHOW_LIT; show <= TN_SHOW_CLOUD; show++) {
        TnFrame stack = {.width = 32, .height = 32, .depth = 8};
        g_auto(TnRenderRequest) request =
            make_request(LAYERED, (TnViewRequest){.show = show}, stack, 0, ROOM);
        TnScene scene = {tn_show_shape(show), SIDE, 72, 1, TN_LIGHT_DEFAULT, {0, 0.4}, 0.6};
        /* Pictures keep coming while it lasts. */
        for (int wanted = changes + 4; changes < wanted; g_main_context_iteration(NULL, TRUE)) {
            scene.pose.yaw += 0.1;
            scene.light.x = -scene.light.x;
            tn_preview_show(preview, &request, &scene, TN_PLAYBACK_STILL);
        }
        g_autofree TnFramebuffer *expected = draw_finely(&request, &scene);
        assert_same(await_finish(preview), expected);
        g_assert_cmpint(tn_preview_image(preview)->shape, ==, scene.shape);
    }
    tn_preview_free(preview);
}

static void test_a_slow_request_gives_a_draft_and_gives_way(void)
{
    int changes = 0;
    TnPreview *preview = tn_preview_new(count_changes, &changes);
    g_auto(TnRenderRequest) heavy = make_square_request(HEAVY, TN_SHOW_RESULT, 4096);
    g_auto(TnRenderRequest) light = make_square_request("", TN_SHOW_RESULT, 64);
    /* The second time, it comes after a quick one. */
    for (int round = 0; round < 2; round++) {
        tn_preview_show(preview, &heavy, &FLAT, TN_PLAYBACK_STILL);
        for (int before = changes; changes == before;)
            g_main_context_iteration(NULL, TRUE);
        g_assert_true(tn_preview_image(preview)->draft);
        g_assert_true(tn_preview_is_busy(preview));

        tn_preview_show(preview, &light, &FLAT, TN_PLAYBACK_STILL);
        assert_shows(await_finish(preview), &light, "");
    }
    tn_preview_free(preview);
}

static void test_nothing_is_heard_after_freeing(void)
{
    int changes[21] = {0};
    g_auto(TnRenderRequest) request = make_square_request("type=perlin", TN_SHOW_SPHERE, SIDE);
    TnScene scene = {TN_SCENE_SPHERE, SIDE, SIDE, 1, TN_LIGHT_DEFAULT, {0, 0}, 0};
    for (int run = 0; run <= 20; run++) {
        TnPreview *preview = tn_preview_new(count_changes, &changes[run]);
        tn_preview_show(preview, &request, &scene, TN_PLAYBACK_STILL);
        for (int step = 0; step < run; step++) {
            g_usleep(500);
            g_main_context_iteration(NULL, FALSE);
        }
        if (run == 20)
            await_finish(preview);
        tn_preview_free(preview);
        changes[run] = 0;
    }
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    g_assert_cmpmem(changes, sizeof changes, (int[21]){0}, sizeof changes);
}

static bool check_painting(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const TnLayer *layer,
                           G_GNUC_UNUSED GError **error)
{
    return true;
}

static bool load_painting(void *data, G_GNUC_UNUSED const char *name, TnInputLoader *loader,
                          GError **error)
{
    g_assert_true(tn_input_loader_begin(loader, SIDE, SIDE, error));
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint16_t gray = 257 * ((i + *(int *)data) % 251);
        tn_input_loader_put(loader, (uint16_t[]){gray, gray, gray, G_MAXUINT16}, 1, i % SIDE,
                            i / SIDE, 1, 0);
    }
    return true;
}

static void test_new_strokes_are_seen(void)
{
    int changes = 0;
    TnPreview *preview = tn_preview_new(count_changes, &changes);
    for (int strokes = 0; strokes < 4; strokes++) {
        TnInputSource paintings = {check_painting, load_painting, &strokes, NULL};
        TnViewRequest view_request = {.inputs = tn_inputs_new(&paintings), .show = TN_SHOW_RESULT};
        g_auto(TnRenderRequest) request = make_request(
            "output=height [paint] type=input height=0..1", view_request, SQUARE, 0, ROOM);
        tn_inputs_unref(view_request.inputs);
        tn_preview_show(preview, &request, &FLAT, TN_PLAYBACK_STILL);
        const TnFramebuffer *seen = await_finish(preview);
        for (int i = 0; i < SIDE * SIDE; i++)
            g_assert_cmpint(seen->pixels[i] & 255, ==, (i + strokes) % 251);
    }
    tn_preview_free(preview);
}

/* Notes each thumbnail's index and gray. */
static void note_thumbnail(int index, const TnFramebuffer *framebuffer, void *data)
{
    g_assert_cmpint(framebuffer->width, ==, 16);
    g_assert_cmpint(framebuffer->height, ==, 16);
    g_string_append_printf(data, "%d:%02x ", index, framebuffer->pixels[0] & 255);
}

static void enqueue(TnThumbnailQueue *queue, int index, const char *text)
{
    g_autoptr(TnRecipe) recipe = parse(text);
    tn_thumbnail_queue_add(queue, index, &(TnViewRequest){recipe, .show = TN_SHOW_DEFAULT},
                           &(TnFrame){.width = 300, .height = 100});
}

static void test_thumbnails_come_in_turn(void)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    TnThumbnailQueue *queue = tn_thumbnail_queue_new(16, note_thumbnail, notes);
    enqueue(queue, 9, HEAVY);
    g_main_context_iteration(NULL, TRUE);
    enqueue(queue, 8, "");
    tn_thumbnail_queue_cancel(queue);

    enqueue(queue, 0, "output=color gradient=0:#111");
    enqueue(queue, 1, "output=color gradient=0:#222");
    enqueue(queue, 2, "[paint] type=input"); /* there is no such painting */
    enqueue(queue, 3, "output=color gradient=0:#333");
    enqueue(queue, 0, "output=color gradient=0:#444");
    enqueue(queue, 4, "[lamp] gradient=0:#fff glow=1");
    tn_thumbnail_queue_hurry(queue, 3);
    while (!g_strrstr(notes->str, "4:"))
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpstr(notes->str, ==, "3:33 0:44 1:22 4:ff ");
    enqueue(queue, 5, "");
    tn_thumbnail_queue_free(queue);
}

static void test_thumbnails_wait_for_the_preview_but_not_for_ever(void)
{
    int changes = 0;
    TnPreview *preview = tn_preview_new(count_changes, &changes);
    g_auto(TnRenderRequest) heavy = make_square_request(HEAVY, TN_SHOW_RESULT, 4096);
    tn_preview_show(preview, &heavy, &FLAT, TN_PLAYBACK_STILL);
    g_autoptr(GString) notes = g_string_new(NULL);
    TnThumbnailQueue *queue = tn_thumbnail_queue_new(16, note_thumbnail, notes);
    gint64 start = g_get_monotonic_time();
    enqueue(queue, 0, "");
    while (!notes->len)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpint(g_get_monotonic_time() - start, >, 300000);
    g_assert_true(tn_preview_is_busy(preview));
    tn_thumbnail_queue_free(queue);
    tn_preview_free(preview);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/preview/slow-request", test_a_slow_request_gives_a_draft_and_gives_way);
    g_test_add_func("/thumbnails/wait", test_thumbnails_wait_for_the_preview_but_not_for_ever);
    g_test_add_func("/thumbnails/in-turn", test_thumbnails_come_in_turn);
    g_test_add_func("/preview/newest-wins", test_newest_wins);
    g_test_add_func("/preview/freeing", test_nothing_is_heard_after_freeing);
    g_test_add_func("/preview/drag", test_a_drag_ends_in_a_fine_result_of_the_last_scene);
    g_test_add_func("/preview/strokes", test_new_strokes_are_seen);
    return g_test_run();
}
