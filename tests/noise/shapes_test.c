/* Shapes and ramps against geometry, and the shift and the scroll that move any layer. */
#include "tests/noise/testing.h"

#include <math.h>

static double area_of(int width, int height, const char *pairs)
{
    g_autoptr(Picture) bare = draw(width, height, "type=shape output=mortar %s", pairs);
    return (1 - mean_of(bare)) * height / width;
}

static void test_areas(void)
{
    const struct {
        const char *pairs;
        double area;
    } SHAPES[] = {
        {"stamp=disc", G_PI / 16},
        {"stamp=box stamp-size=0.2 stamp-length=0.5", 0.1},
        {"stamp=box roundness=0.5", 0.25 - (4 - G_PI) / 64},
        {"stamp=polygon stamp-sides=3", 3 * sqrt(3) / 64},
        {"stamp=polygon stamp-size=0.3 stamp-length=0.5", 1.5 * sqrt(3) * 0.15 * 0.25},
        {"stamp=star stamp-inner=0.4", 5 * 0.25 * 0.1 * sin(G_PI / 5)},
        {"stamp=ring stamp-inner=0.8", G_PI / 16 * 0.36},
        {"stamp=leaf stamp-size=0.2", 0.2 * 0.4 * 2 / 3},
        {"stamp=box stamp-size=0.1 stamp-length=0.5 stamp-bend=1", 0.05},
    };
    /* It is the same at any size, on an oblong, turned, and across the wrap. */
    for (size_t i = 0; i < G_N_ELEMENTS(SHAPES); i++) {
        g_autofree char *moved =
            g_strconcat(SHAPES[i].pairs, " angle=31 shift-x=0.45 shift-y=-0.3", NULL);
        g_assert_cmpfloat_with_epsilon(area_of(256, 256, SHAPES[i].pairs) / SHAPES[i].area, 1,
                                       0.004);
        g_assert_cmpfloat_with_epsilon(area_of(150, 110, moved) / SHAPES[i].area, 1, 0.004);
    }
}

static void test_bevel_is_a_true_length(void)
{
    g_autoptr(Picture) box =
        draw(200, 100, "type=shape stamp=box stamp-size=0.3 stamp-length=0.8 bevel=0.05");
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 200; x++) {
            double inset = fmin(80 - fabs(x - 99.5), 30 - fabs(y - 49.5));
            g_assert_cmpfloat_with_epsilon(value_at(box, x, y, 0, 0),
                                           1 - pow(1 - CLAMP(inset / 10, 0, 1), 2), 1e-4);
        }
}

static void test_full_bend_is_half_a_circle(void)
{
    g_autoptr(Picture) arc =
        draw(200, 200, "type=shape stamp=box stamp-size=0.1 stamp-length=0.8 stamp-bend=1 bevel=0");
    const double radius = 160 / G_PI;
    for (int y = 0; y < 200; y++)
        for (int x = 0; x < 200; x++) {
            double below = y - 99.5 + radius;
            double inset = fmin(10 - fabs(hypot(x - 99.5, below) - radius), below);
            if (fabs(inset) > 1)
                g_assert_cmpfloat(value_at(arc, x, y, 0, 0), ==, inset > 0);
        }
}

static void test_a_long_shape_wraps_onto_itself(void)
{
    const char *line = "stamp=box stamp-size=0.1 stamp-length=3";
    g_assert_cmpfloat_with_epsilon(area_of(100, 60, line), 0.1, 1e-4);
    g_assert_cmpfloat_with_epsilon(area_of(100, 100, "stamp=box shift-x=0.5 tile=false"), 0.125,
                                   1e-4);
}

static void test_rocks_have_flat_faces(void)
{
    for (int seed = 0; seed < 12; seed++) {
        g_autoptr(Picture) rock = draw(200, 200, "type=shape stamp=rock bevel=0.1 seed=%d", seed);
        int inside = 0, flat = 0;
        for (int y = 0; y < 200; y++)
            for (int x = 0; x < 200; x++) {
                double here = value_at(rock, x, y, 0, 0);
                g_assert_true(here == 0 || hypot(x - 99.5, y - 99.5) < 1.45 * 50 + 1);
                if (here < 0.15)
                    continue;
                double bulge = 4 * here - value_at(rock, x - 1, y, 0, 0) -
                               value_at(rock, x + 1, y, 0, 0) - value_at(rock, x, y - 1, 0, 0) -
                               value_at(rock, x, y + 1, 0, 0);
                g_assert_cmpfloat(bulge, >, -1e-5);
                inside++;
                flat += bulge < 1e-5;
            }
        g_assert_true(inside > 3000 && flat > 0.8 * inside && flat < 0.97 * inside);
    }
}

static void test_leaves_differ(void)
{
    double min = INFINITY, max = 0;
    for (int seed = 0; seed < 12; seed++) {
        g_autofree char *leaf = g_strdup_printf("stamp=leaf outline-variation=1 seed=%d", seed);
        min = fmin(min, area_of(64, 64, leaf));
        max = fmax(max, area_of(64, 64, leaf));
    }
    g_assert_true(max <= 1.0 / 3 && min > 0.4 * max && min < 0.8 * max);
}

static void test_ramps(void)
{
    enum { WIDTH = 90, HEIGHT = 60 };
    g_autoptr(Picture) down = draw(WIDTH, HEIGHT, "type=ramp");
    g_autoptr(Picture) right = draw(WIDTH, HEIGHT, "type=ramp angle=85");
    g_autoptr(Picture) slanted = draw(WIDTH, HEIGHT, "type=ramp angle=30 tile=false");
    g_autoptr(Picture) radial = draw(WIDTH, HEIGHT, "type=ramp ramp=radial");
    g_autoptr(Picture) angular = draw(WIDTH, HEIGHT, "type=ramp ramp=angular angle=-90");
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const double dx = x + 0.5 - WIDTH / 2.0, dy = y + 0.5 - HEIGHT / 2.0;
            g_assert_cmpfloat_with_epsilon(value_at(down, x, y, 0, 0), (y + 0.5) / HEIGHT, 1e-6);
            g_assert_cmpfloat_with_epsilon(value_at(right, x, y, 0, 0), (x + 0.5) / WIDTH, 1e-6);
            g_assert_cmpfloat_with_epsilon(value_at(slanted, x, y, 0, 0),
                                           0.5 + (dx + dy * sqrt(3)) / (WIDTH + HEIGHT * sqrt(3)),
                                           1e-6);
            g_assert_cmpfloat_with_epsilon(value_at(radial, x, y, 0, 0),
                                           fmin(hypot(dx, dy) / 30, 1), 1e-6);
            g_assert_cmpfloat_with_epsilon(value_at(angular, x, y, 0, 0),
                                           fmod(atan2(-dy, dx) / (2 * G_PI) + 1, 1), 1e-5);
        }
}

static void test_slanted_ramp_makes_seamless_stripes(void)
{
    g_autoptr(Picture) ramp = draw(64, 64, "type=ramp angle=40");
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            g_assert_cmpfloat_with_epsilon(value_at(ramp, x, y, 0, 0), (x + y + 33) % 64 / 64.0,
                                           1e-6);
    TnNoise noise = noise_of("type=ramp angle=40");
    g_assert_cmpfloat_with_epsilon(tn_rounding(&noise, &(TnFrame){.width = 64, .height = 64}).angle,
                                   45, 1e-9);
}

static void expect_rolled(const Picture *moved, int slice, const Picture *still, int right,
                          int down)
{
    for (int y = 0; y < still->height; y++)
        for (int x = 0; x < still->width; x++)
            g_assert_cmpfloat_with_epsilon(value_at(moved, x, y, slice, 0),
                                           value_at(still, x - right, y - down, slice, 0), 1e-4);
}

static void test_shift_and_scroll_roll_the_picture(void)
{
    static const char *const RECIPES[] = {
        "type=perlin warp=0.3",  "combine=stones frequency=3", "type=scatter stamp=rock angle=30",
        "type=shape stamp=star", "type=ramp ramp=radial",      "type=input",
        "type=weave weave=knit"};
    const TnFrame frame = {48, 32, .depth = 4, .draft = true};
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        g_autoptr(Picture) still = draw_frame(frame, "%s", RECIPES[i]);
        g_autoptr(Picture) shifted =
            draw_frame(frame, "%s shift-x=0.25 shift-y=-0.125", RECIPES[i]);
        g_autoptr(Picture) scrolled = draw_frame(frame, "%s scroll-x=2 scroll-y=-1", RECIPES[i]);
        g_autoptr(Picture) later = draw_frame(frame, "%s scroll-x=2 scroll-y=-1 z=1", RECIPES[i]);
        for (int slice = 0; slice < frame.depth; slice++) {
            expect_rolled(shifted, slice, still, 12, -6);
            expect_rolled(scrolled, slice, still, 24 * slice, -8 * slice);
        }
        g_assert_cmpfloat(largest_difference(scrolled, later), ==, 0);
    }
}

static void test_scale_repeats_a_shape(void)
{
    const char *format = "type=shape stamp=polygon shift-x=0.25 scale=%d";
    g_autoptr(Picture) one = draw(40, 30, format, 1);
    g_autoptr(Picture) nine = draw(120, 90, format, 3);
    for (int y = 0; y < 90; y++)
        for (int x = 0; x < 120; x++)
            g_assert_cmpfloat_with_epsilon(value_at(nine, x, y, 0, 0), value_at(one, x, y, 0, 0),
                                           1e-4);
}

static void test_points_follow_the_shift(void)
{
    const TnFrame frame = {.width = 64, .height = 32};
    g_autoptr(GArray) shifted = points_of("shift-x=0.25 shift-y=0.125", frame);
    g_autoptr(GArray) panned = points_of("pan-x=-0.25 pan-y=-0.25", frame);
    g_assert_cmpmem(shifted->data, shifted->len * sizeof(TnPoint), panned->data,
                    panned->len * sizeof(TnPoint));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shapes/areas", test_areas);
    g_test_add_func("/shapes/bevel-is-a-true-length", test_bevel_is_a_true_length);
    g_test_add_func("/shapes/full-bend-is-half-a-circle", test_full_bend_is_half_a_circle);
    g_test_add_func("/shapes/a-long-shape-wraps-onto-itself", test_a_long_shape_wraps_onto_itself);
    g_test_add_func("/shapes/rocks-have-flat-faces", test_rocks_have_flat_faces);
    g_test_add_func("/shapes/leaves-differ", test_leaves_differ);
    g_test_add_func("/shapes/ramps", test_ramps);
    g_test_add_func("/shapes/slanted-ramp-makes-seamless-stripes",
                    test_slanted_ramp_makes_seamless_stripes);
    g_test_add_func("/shapes/shift-and-scroll-roll-the-picture",
                    test_shift_and_scroll_roll_the_picture);
    g_test_add_func("/shapes/scale-repeats-a-shape", test_scale_repeats_a_shape);
    g_test_add_func("/shapes/points-follow-the-shift", test_points_follow_the_shift);
    return g_test_run();
}
