/* The artist's own pixels, at their own size and at others. */
#include "tests/noise/testing.h"

#include <math.h>

typedef struct {
    TnInput input;
    uint16_t values[];
} Painting;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Painting, g_free)

static Painting *paint(int width, int height, double (*brush)(double x, double y))
{
    Painting *painting = g_malloc(sizeof(Painting) + sizeof(uint16_t) * width * height);
    painting->input = (TnInput){width, height, painting->values, NULL};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            painting->values[y * width + x] =
                (uint16_t)lround(65535 * brush((x + 0.5) / width, (y + 0.5) / height));
    return painting;
}

static double speckles(double x, double y)
{
    return 0.25 + 0.5 * fmod(fabs(sin(x * 1299.1 + y * 7823.3)) * 4375.5, 1);
}

static double swell(double x, double y)
{
    return 0.5 + 0.25 * sin(2 * G_PI * x) + 0.2 * cos(2 * G_PI * (x + y));
}

static double checks_of_2048(double x, double y)
{
    return ((int)(x * 2048) + (int)(y * 2048)) % 2;
}

static Picture *show(const Painting *painting, int width, int height, const char *pairs)
{
    g_autofree char *recipe = g_strconcat("type=input ", pairs, NULL);
    TnSettings *settings = settings_of(recipe);
    settings->layers->noise.input = painting ? &painting->input : NULL;
    return draw_settings(settings, (TnFrame){.width = width, .height = height});
}

static void test_exact_at_its_own_size(void)
{
    static const char *const RECIPES[] = {"",
                                          "range=full",
                                          "range=even",
                                          "tile=false",
                                          "pan-x=0.3 pan-y=-0.45",
                                          "dimensions=3 z=0.4 frequency=3 angle=20"};
    g_autoptr(Painting) painting = paint(131, 77, speckles);
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        g_autoptr(Picture) picture = show(painting, 131, 77, RECIPES[i]);
        for (size_t j = 0; j < picture->count; j++)
            g_assert_cmpfloat(picture->values[j], ==, painting->values[j] / 65535.0f);
    }
}

static void test_missing_is_black(void)
{
    g_autoptr(Picture) picture = show(NULL, 70, 9, "warp=1");
    g_assert_cmpfloat(mean_of(picture), ==, 0);
}

/* Straight lines between 24 pixels would be off by 0.005, and the wrap by far more. */
static void test_enlarged_smoothly_and_wrapped(void)
{
    g_autoptr(Painting) painting = paint(24, 24, swell);
    g_autoptr(Picture) picture = show(painting, 200, 90, "shift-x=-0.3 shift-y=0.2025");
    for (int y = 0; y < 90; y++)
        for (int x = 0; x < 200; x++)
            g_assert_cmpfloat_with_epsilon(value_at(picture, x, y, 0, 0),
                                           swell((x + 0.5) / 200 + 0.3, (y + 0.5) / 90 - 0.45),
                                           4e-4);
}

static void test_edge_goes_on_without_tiling(void)
{
    g_autoptr(Painting) painting = paint(20, 20, speckles);
    g_autoptr(Picture) picture = show(painting, 20, 20, "tile=false shift-x=-1000");
    for (int y = 0; y < 20; y++)
        for (int x = 0; x < 20; x++)
            g_assert_cmpfloat_with_epsilon(picture->values[y * 20 + x],
                                           painting->values[y * 20 + 19] / 65535.0, 1e-6);
}

static void test_reduced_by_area(void)
{
    g_autoptr(Painting) painting = paint(150, 70, speckles);
    g_autoptr(Picture) picture = show(painting, 60, 10, "");
    for (int y = 0; y < 10; y++)
        for (int x = 0; x < 60; x++) {
            int total = 0;
            for (int row = 7 * y; row < 7 * y + 7; row++)
                for (int half = 5 * x; half < 5 * x + 5; half++)
                    total += painting->values[row * 150 + half / 2];
            g_assert_cmpfloat_with_epsilon(value_at(picture, x, y, 0, 0), total / (35 * 65535.0),
                                           1e-6);
        }
}

static void test_fine_checks_turn_gray(void)
{
    static const int SIDES[] = {300, 127, 64, 32, 16, 5};
    g_autoptr(Painting) painting = paint(2048, 2048, checks_of_2048);
    for (size_t i = 0; i < G_N_ELEMENTS(SIDES); i++) {
        g_autoptr(Picture) picture = show(painting, SIDES[i], SIDES[i], "");
        for (size_t j = 0; j < picture->count; j++)
            g_assert_cmpfloat_with_epsilon(picture->values[j], 0.5, 0.15);
    }
}

/* Waves show where the same warp takes each sample along x. */
static void test_warped(void)
{
    const char *warp = "frequency=1 warp=0.2 seed=3";
    g_autoptr(Painting) painting = paint(40, 1, swell);
    g_autoptr(Picture) picture = show(painting, 90, 70, warp);
    g_autoptr(Picture) places = draw(90, 70, "type=waves profile=saw %s", warp);
    g_autoptr(Picture) crests = draw(90, 70, "type=waves profile=triangle %s", warp);
    for (size_t i = 0; i < picture->count; i++)
        if (crests->values[i] > 0.02f)
            g_assert_cmpfloat_with_epsilon(picture->values[i], swell(places->values[i], 0.5), 2e-4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/input/exact-at-its-own-size", test_exact_at_its_own_size);
    g_test_add_func("/input/missing-is-black", test_missing_is_black);
    g_test_add_func("/input/enlarged-smoothly-and-wrapped", test_enlarged_smoothly_and_wrapped);
    g_test_add_func("/input/edge-goes-on-without-tiling", test_edge_goes_on_without_tiling);
    g_test_add_func("/input/reduced-by-area", test_reduced_by_area);
    g_test_add_func("/input/fine-checks-turn-gray", test_fine_checks_turn_gray);
    g_test_add_func("/input/warped", test_warped);
    return g_test_run();
}
