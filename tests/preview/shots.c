#include "tests/preview/shots.h"

TnRecipe *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    TnRecipe *recipe = tn_recipe_parse(text, -1, &error);
    g_assert_no_error(error);
    return recipe;
}

TnShot shoot(const char *text, TnTopic topic, TnFrame tile, int slice, TnViewport viewport)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TnRecipe) recipe = parse(text);
    topic.recipe = recipe;
    topic.destination.stack = tile.depth > 0;
    TnShot shot = {.subject = tn_subject_new(&topic, &error)};
    g_assert_no_error(error);
    tn_shot_aim(&shot, &tile, slice, &viewport);
    return shot;
}

TnShot shoot_square(const char *text, int show, int side)
{
    return shoot(text, (TnTopic){.show = show}, (TnFrame){.width = side, .height = side}, 0,
                 (TnViewport){side, side, 1, false});
}

guint8 *render_tile(const char *text, const TnFrame *frame, int slice, size_t *channels)
{
    g_autoptr(TnRecipe) recipe = parse(text);
    g_autofree TnSettings *settings = g_new(TnSettings, 1);
    g_assert_true(
        tn_recipe_resolve(recipe, (TnDestination){.stack = frame->depth > 0}, settings, NULL));
    *channels = tn_map_channels(&settings->map);
    g_autoptr(TnPlan) plan = tn_parallel_plan(settings, frame, NULL, &(TnJob){.threads = 1}, NULL);
    guint8 *tile = g_malloc0(*channels * frame->width * frame->height);
    g_assert_true(tn_render(plan, &(TnBox){0, 0, frame->width, frame->height, slice},
                            &(TnPixels){tile, *channels * frame->width, TN_SAMPLE_U8}, NULL));
    return tile;
}

void assert_shows(const TnScreenful *screenful, const TnShot *shot, const char *text)
{
    const TnFrame *frame = &shot->frame;
    size_t channels = 0;
    g_autofree guint8 *tile = render_tile(text, frame, shot->box.slice, &channels);
    g_assert_cmpint(screenful->width, ==, shot->box.width);
    g_assert_cmpint(screenful->height, ==, shot->box.height);
    for (int y = 0; y < shot->box.height; y++) {
        for (int x = 0; x < shot->box.width; x++) {
            size_t at =
                (shot->box.y + y) % frame->height * frame->width + (shot->box.x + x) % frame->width;
            const guint8 *pixel = tile + at * channels + MAX(shot->subject->channel, 0);
            guint32 expected = channels == 3 ? (guint32)(pixel[0] << 16 | pixel[1] << 8 | pixel[2])
                                             : pixel[0] * 0x010101U;
            g_assert_cmphex(screenful->pixels[y * screenful->width + x], ==, TN_OPAQUE | expected);
        }
    }
}

void assert_same(const TnScreenful *a, const TnScreenful *b)
{
    g_assert_cmpmem(a->pixels, sizeof(guint32) * a->width * a->height, b->pixels,
                    sizeof(guint32) * b->width * b->height);
}

TnPicture *develop(const TnShot *shot)
{
    TnJob job = {.threads = 1};
    g_autoptr(TnShotPlans) plans = tn_shot_plans_new(shot, NULL, &job, NULL);
    return tn_picture_render(shot, plans, &job, NULL);
}
