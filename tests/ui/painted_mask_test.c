/* Strokes that steer a mask, judged by the rendered picture. */
#include "core/editing/painted-mask.h"
#include "core/parallel/parallel-render.h"

enum { SIDE = 128, STROKES = 2, MOSS = 3 };

static const char RECIPE[] =
    "output=height [ground] type=none height=0 [patches] type=perlin frequency=12 range=even "
    "[strokes] type=input [moss] type=none height=1 mask=patches mask-low=0.5 mask-high=0.55";

/* `paint` turns the input layer into a flat gray, which stands for an even coat of paint. */
static guint8 *render(const TnRecipe *steered, const char *paint)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TnRecipe) recipe = tn_recipe_lay_over(steered, paint, &error);
    g_assert_no_error(error);
    g_autoptr(TnSettings) settings = NULL;
    g_assert_true((settings = tn_recipe_resolve(recipe, (TnDestination){0}, NULL)));
    g_autoptr(TnPlan) plan = tn_parallel_plan(settings, &(TnFrame){.width = SIDE, .height = SIDE},
                                              NULL, &(TnJob){.threads = 1}, NULL);
    guint8 *pixels = g_malloc((size_t)SIDE * SIDE);
    g_assert_true(tn_render(plan, &(TnBox){0, 0, SIDE, SIDE, 0},
                            &(TnPixels){pixels, SIDE, TN_SAMPLE_U8}, NULL));
    return pixels;
}

/* The share of the pixels that lie from `low` to `high`. */
static double share(const guint8 *pixels, int low, int high)
{
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += pixels[i] >= low && pixels[i] <= high;
    return (double)count / (SIDE * SIDE);
}

static void test_strokes_steer_and_the_edge_stays_ragged(void)
{
    g_autoptr(TnRecipe) before = tn_recipe_parse(RECIPE, -1, NULL);
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(before);
    g_assert_true(tn_mask_steer_by(recipe, MOSS, STROKES, NULL));

    g_autofree guint8 *black = render(recipe, "[strokes] type=perlin curve=0:0,1:0");
    g_assert_cmpfloat(share(black, 0, 0), ==, 1);
    g_autofree guint8 *white = render(recipe, "[strokes] type=perlin curve=0:1,1:1");
    g_assert_cmpfloat(share(white, 255, 255), >, 0.8);

    /* A thin coat gives the old patches with their sharp edges, and not a faint wash. */
    g_autofree guint8 *thin = render(recipe, "[strokes] type=perlin curve=0:0.25,1:0.25");
    g_autofree guint8 *old = render(before, "[strokes] type=perlin");
    g_assert_cmpfloat(share(thin, 1, 254), <, 0.1);
    for (int i = 0; i < SIDE * SIDE; i++)
        g_assert_cmpint(ABS(thin[i] - old[i]), <=, 1);
}

static void test_steering_twice_changes_nothing_more(void)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_parse(RECIPE, -1, NULL);
    g_assert_true(tn_mask_steer_by(recipe, MOSS, STROKES, NULL));
    g_autofree char *once = tn_recipe_to_text(recipe, " ");
    g_assert_true(tn_mask_steer_by(recipe, MOSS, STROKES, NULL));
    g_autofree char *twice = tn_recipe_to_text(recipe, " ");
    g_assert_cmpstr(twice, ==, once);
}

static void test_a_helper_layer_keeps_its_noise(void)
{
    g_autoptr(TnRecipe) before = tn_recipe_parse(
        "output=height [strokes] type=input [decay] type=perlin range=even [rust] source=decay "
        "mask=decay mask-high=0.2 height=0..1",
        -1, NULL);
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(before);
    for (int times = 0; times < 2; times++)
        g_assert_true(tn_mask_steer_by(recipe, 1, 0, NULL));

    g_autofree guint8 *old = render(before, "[strokes] type=perlin");
    g_autofree guint8 *black = render(recipe, "[strokes] type=perlin curve=0:0,1:0");
    g_autofree guint8 *gray = render(recipe, "[strokes] type=perlin curve=0:0.5,1:0.5");
    g_autofree guint8 *white = render(recipe, "[strokes] type=perlin curve=0:1,1:1");
    g_assert_cmpfloat(share(black, 0, 0), ==, 1);
    for (int i = 0; i < SIDE * SIDE; i++) {
        g_assert_cmpint(ABS(gray[i] - old[i]), <=, 1);
        if (old[i] > 52)
            g_assert_cmpint(ABS(white[i] - MIN(2 * old[i], 255)), <=, 2);
    }
}

static void test_a_full_mask_is_refused(void)
{
    g_autofree char *text = g_strconcat(RECIPE, " mask=patches*ground*height*slope", NULL);
    g_autoptr(TnRecipe) recipe = tn_recipe_parse(text, -1, NULL);
    g_autofree char *before = tn_recipe_to_text(recipe, " ");
    g_autoptr(GError) error = NULL;
    g_assert_false(tn_mask_steer_by(recipe, MOSS, STROKES, &error));
    g_assert_nonnull(strstr(error->message, "4 signals"));
    g_autofree char *after = tn_recipe_to_text(recipe, " ");
    g_assert_cmpstr(after, ==, before);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/painted-mask/steers", test_strokes_steer_and_the_edge_stays_ragged);
    g_test_add_func("/painted-mask/twice", test_steering_twice_changes_nothing_more);
    g_test_add_func("/painted-mask/helper", test_a_helper_layer_keeps_its_noise);
    g_test_add_func("/painted-mask/full", test_a_full_mask_is_refused);
    return g_test_run();
}
