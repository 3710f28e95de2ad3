/* Makes render requests for the preview's tests, and compares results with the core's render. */
#include "tests/preview/requests.h"

TnRecipe *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    TnRecipe *recipe = tn_recipe_parse(text, -1, &error);
    g_assert_no_error(error);
    return recipe;
}

TnRenderRequest make_request(const char *text, TnViewRequest view_request, TnFrame tile, int slice,
                             TnViewport viewport)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TnRecipe) recipe = parse(text);
    view_request.recipe = recipe;
    view_request.destination.stack = tile.depth > 0;
    TnRenderRequest request = {.view = tn_resolved_view_new(&view_request, &error)};
    g_assert_no_error(error);
    tn_render_request_fit(&request, &tile, slice, &viewport);
    return request;
}

TnRenderRequest make_square_request(const char *text, int show, int side)
{
    return make_request(text, (TnViewRequest){.show = show},
                        (TnFrame){.width = side, .height = side}, 0,
                        (TnViewport){side, side, 1, false});
}

guint8 *render_tile(const char *text, const TnFrame *frame, int slice, size_t *channels)
{
    g_autoptr(TnRecipe) recipe = parse(text);
    g_autoptr(TnSettings) settings =
        tn_recipe_resolve(recipe, (TnDestination){.stack = frame->depth > 0}, NULL);
    g_assert_nonnull(settings);
    *channels = tn_map_channels(&settings->map);
    g_autoptr(TnPlan) plan = tn_parallel_plan(settings, frame, NULL, &(TnJob){.threads = 1}, NULL);
    guint8 *tile = g_malloc0(*channels * frame->width * frame->height);
    g_assert_true(tn_render(plan, &(TnBox){0, 0, frame->width, frame->height, slice},
                            &(TnPixels){tile, *channels * frame->width, TN_SAMPLE_U8}, NULL));
    return tile;
}

void assert_shows(const TnFramebuffer *framebuffer, const TnRenderRequest *request,
                  const char *text)
{
    const TnFrame *frame = &request->frame;
    size_t channels = 0;
    g_autofree guint8 *tile = render_tile(text, frame, request->box.slice, &channels);
    g_assert_cmpint(framebuffer->width, ==, request->box.width);
    g_assert_cmpint(framebuffer->height, ==, request->box.height);
    for (int y = 0; y < request->box.height; y++) {
        for (int x = 0; x < request->box.width; x++) {
            size_t at = (request->box.y + y) % frame->height * frame->width +
                        (request->box.x + x) % frame->width;
            const guint8 *pixel = tile + at * channels + MAX(request->view->channel, 0);
            guint32 expected = channels == 3 ? (guint32)(pixel[0] << 16 | pixel[1] << 8 | pixel[2])
                                             : pixel[0] * 0x010101U;
            g_assert_cmphex(framebuffer->pixels[y * framebuffer->width + x], ==,
                            TN_OPAQUE | expected);
        }
    }
}

void assert_same(const TnFramebuffer *a, const TnFramebuffer *b)
{
    g_assert_cmpmem(a->pixels, sizeof(guint32) * a->width * a->height, b->pixels,
                    sizeof(guint32) * b->width * b->height);
}

TnRenderResult *render_request(const TnRenderRequest *request)
{
    TnJob job = {.threads = 1};
    g_autoptr(TnPreviewPlans) plans = tn_preview_plans_new(request, NULL, &job, NULL);
    return tn_render_result_new(request, plans, &job, NULL);
}
