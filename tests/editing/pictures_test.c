/* Carvings and gradients that are made from pictures, judged by what is rendered. */
#include "core/editing/picture-layers.h"
#include "core/inputs/inputs.h"
#include "core/parallel/parallel-render.h"
#include "core/recipe/model/dials.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/presets/presets.h"

#include <math.h>

/* The picture is a black bar from top to bottom. */
enum { WIDTH = 1000, HEIGHT = 16, LEFT = 400, RIGHT = 600, MIDDLE = 500 };

static bool check(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const TnLayer *layer,
                  G_GNUC_UNUSED GError **error)
{
    return true;
}

static bool load(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const char *picture, TnInputLoader *loader,
                 GError **error)
{
    g_assert_true(tn_input_loader_begin(loader, WIDTH, HEIGHT, error));
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (i % WIDTH >= LEFT && i % WIDTH < RIGHT)
            tn_input_loader_put(loader, (uint16_t[]){0, 0, 0, G_MAXUINT16}, 1, i % WIDTH, i / WIDTH,
                                1, 0);
    }
    return true;
}

/* Of the first row. A height is in widths. */
static float *render(const TnRecipe *original, const char *pairs)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TnRecipe) recipe = tn_recipe_lay_over(original, pairs, &error);
    g_assert_no_error(error);
    g_autoptr(TnSettings) settings = tn_recipe_resolve(recipe, (TnDestination){0}, &error);
    g_assert_no_error(error);
    g_autoptr(TnInputs) inputs = tn_inputs_new(&(TnInputSource){.check = check, .load = load});
    g_assert_true(tn_inputs_bind(inputs, settings, NULL));
    g_autoptr(TnPlan) plan = tn_parallel_plan(
        settings, &(TnFrame){.width = WIDTH, .height = HEIGHT}, NULL, &(TnJob){.threads = 1}, NULL);
    float *row = g_new0(float, 3 * (size_t)WIDTH);
    g_assert_true(
        tn_render(plan, &(TnBox){0, 0, WIDTH, 1, 0}, &(TnPixels){row, 0, TN_SAMPLE_FLOAT}, NULL));
    for (int x = 0; settings->map.output == TN_OUTPUT_HEIGHT && x < WIDTH; x++)
        row[x] *= (float)settings->relief;
    return row;
}

static TnRecipe *carved(const TnRecipe *ground, bool raised)
{
    TnRecipe *recipe = tn_recipe_copy(ground);
    g_autoptr(GError) error = NULL;
    tn_add_carving(&recipe, "word", TN_OUTLINE_ALPHA, raised, &error);
    g_assert_no_error(error);
    return recipe;
}

static void test_any_ground_keeps_its_look_and_takes_the_whole_depth(void)
{
    const char *const grounds[] = {"preset=veined-marble", "preset=old-brick dial:wear=0.8 seed=5",
                                   "preset=granite", "type=perlin gradient=0:#000,1:#f80"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(grounds); i++) {
        bool raised = i % 2;
        g_autoptr(TnRecipe) ground = tn_recipe_parse(grounds[i / 2], -1, NULL);
        g_autoptr(TnRecipe) recipe = carved(ground, raised);
        g_assert_cmpint(tn_recipe_dial_count(recipe, TN_WHOLE_RECIPE), ==,
                        tn_recipe_dial_count(ground, TN_WHOLE_RECIPE) + 3);
        g_autofree float *old = render(ground, "output=height");
        g_autofree float *new = render(recipe, "output=height");
        g_autofree float *old_color = render(ground, "output=color");
        g_autofree float *new_color = render(recipe, "output=color");
        double lift = new[0] - old[0];
        for (int x = 0; x < LEFT - 2; x++) {
            g_assert_cmpfloat_with_epsilon(new[x] - old[x], lift, 1e-6);
            g_assert_cmpfloat_with_epsilon(new_color[x], old_color[x], 1e-6);
        }
        g_assert_cmpfloat_with_epsilon(new[MIDDLE] - old[MIDDLE] - lift, raised ? 0.01 : -0.01,
                                       1e-5);
    }
}

static void test_the_dials_shape_the_wall(void)
{
    g_autoptr(TnRecipe) flat = tn_recipe_parse("[flat] type=none height=0.5", -1, NULL);
    g_autoptr(TnRecipe) recipe = carved(flat, false);
    const struct {
        const char *dials;
        int halfway; /* in pixels from the outline */
        double depth_there;
    } cases[] = {{"", 6, 0.005},
                 {"dial:carve-depth=1", 6, 0.01},
                 {"dial:carve-bevel=1", 20, 0.005},
                 {"dial:carve-profile=0", 6, 0.0027},
                 {"dial:carve-profile=1", 6, 0.0075}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *pairs = g_strconcat("output=height ", cases[i].dials, NULL);
        g_autofree float *row = render(recipe, pairs);
        const float *there = row + LEFT + cases[i].halfway;
        g_assert_cmpfloat_with_epsilon(row[0] - (there[-1] + there[0]) / 2, cases[i].depth_there,
                                       3e-4);
        for (int x = 1; x < WIDTH; x++)
            g_assert_cmpfloat(fabsf(row[x] - row[x - 1]) * WIDTH, <, tan(65 * G_PI / 180));
    }
    g_autoptr(TnRecipe) twice = carved(recipe, false);
    g_assert_cmpint(tn_recipe_n_layers(twice), ==, tn_recipe_n_layers(recipe) + 2);
}

static void test_every_layered_preset_can_be_carved(void)
{
    g_autoptr(GPtrArray) presets = tn_presets_list();
    for (guint i = 0; i < presets->len; i++) {
        const TnPreset *preset = presets->pdata[i];
        if (preset->built_in && !tn_recipe_is_plain(preset->recipe))
            tn_recipe_free(carved(preset->recipe, false));
    }
}

static void test_outlines(void)
{
    const uint8_t pixels[][4] = {{0, 0, 0, 0},         {0, 0, 0, 255}, {255, 255, 255, 255},
                                 {250, 250, 250, 255}, {0, 0, 0, 255}, {9, 9, 9, 255}};
    g_assert_cmpint(tn_outline_of(pixels[0], 1), ==, TN_OUTLINE_NONE);
    g_assert_cmpint(tn_outline_of(pixels[0], 2), ==, TN_OUTLINE_ALPHA);
    g_assert_cmpint(tn_outline_of(pixels[1], 3), ==, TN_OUTLINE_DARK);
    g_assert_cmpint(tn_outline_of(pixels[2], 2), ==, TN_OUTLINE_NONE);
    g_assert_cmpint(tn_outline_of(pixels[3], 3), ==, TN_OUTLINE_LIGHT);
    g_assert_true(tn_is_one_gray(pixels[0], 2));
    g_assert_false(tn_is_one_gray(pixels[1], 2));
}

static void test_gradients(void)
{
    uint8_t pixels[400][4];
    for (int i = 0; i < 400; i++) {
        const uint8_t colors[][4] = {{250, 240, 0, 255}, {0, 0, 90, 255}, {255, 0, 255, 0}};
        memcpy(pixels[i], colors[i % 8 == 0 ? 0 : i % 2 ? 2 : 1], 4);
    }
    TnGradient smooth = tn_gradient_of_picture(pixels[0], 400);
    /* Yellow has a quarter of what is opaque. */
    for (const TnStop *stop = smooth.stops; stop < smooth.stops + smooth.count; stop++)
        g_assert_true(stop->position == 0.75 || stop->rgb[0] == (stop->position < 0.75 ? 0 : 250));
    g_assert_cmpint(smooth.stops[0].rgb[2], ==, 90);
    g_assert_cmpint(tn_gradient_of_picture(pixels[1], 1).count, ==, 0);

    TnGradient steps = tn_gradient_of_palette(pixels[0], 400);
    g_assert_cmpint(steps.count, ==, 4);
    g_assert_true(steps.stops[1].position == 0.5 && steps.stops[1].rgb[2] == 90);
    g_assert_true(steps.stops[2].position == 0.5 && steps.stops[2].rgb[0] == 250);
    for (int i = 0; i < 256; i++)
        memcpy(pixels[i], (uint8_t[]){i, i, i, 255}, 4);
    steps = tn_gradient_of_palette(pixels[0], 256);
    g_assert_cmpint(steps.count, ==, TN_MAX_STOPS);
    g_assert_cmpint(steps.stops[0].rgb[0], ==, 0);
    g_assert_cmpint(steps.stops[TN_MAX_STOPS - 1].rgb[0], ==, 255);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/carving/any-ground",
                    test_any_ground_keeps_its_look_and_takes_the_whole_depth);
    g_test_add_func("/carving/dials", test_the_dials_shape_the_wall);
    g_test_add_func("/carving/every-preset", test_every_layered_preset_can_be_carved);
    g_test_add_func("/pictures/outlines", test_outlines);
    g_test_add_func("/pictures/gradients", test_gradients);
    return g_test_run();
}
