/* `angle`: a turned pattern tiles, points the way that was asked, and is the same pattern. */
#include "core/noise/lattice.h"
#include "tests/noise/testing.h"

#include <math.h>

/* Half a tile is whole pixels, so a pan by it rolls the picture, and shows any seam. */
static void expect_tiling(const char *recipe, int width, int height)
{
    g_autoptr(Picture) plain = draw(width, height, "%s range=raw", recipe);
    g_autoptr(Picture) panned = draw(width, height, "%s range=raw pan-x=0.5 pan-y=0.5", recipe);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            float rolled = value_at(plain, x + width / 2, y + height / 2, 0, 0);
            if (fabsf(value_at(panned, x, y, 0, 0) - rolled) > 2e-3 * fmax(1, fabsf(rolled)))
                g_error("%s at %dx%d has a seam: pixel %d,%d", recipe, width, height, x, y);
        }
}

static void test_every_angle_tiles(void)
{
    static const char *const RECIPES[] = {
        "type=perlin octaves=3",   "points=grid combine=f2-f1",
        "points=hex octaves=2",    "points=brick jitter=0.2 stretch=0.4",
        "points=poisson",          "points=relaxed warp=0.5",
        "type=curl stretch=5",     "type=ridged dimensions=3 z=0.3",
        "dimensions=3 points=hex", "type=perlin octaves=2 stretch=0.03125",
        "size-variation=1",
    };
    static const int SHAPES[][2] = {{24, 24}, {40, 14}, {2, 90}, {200, 2}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int angle = -180; angle <= 180; angle++) {
        g_autofree char *recipe = g_strdup_printf("%s angle=%d frequency=%s",
                                                  RECIPES[(angle + 180) % G_N_ELEMENTS(RECIPES)],
                                                  angle, pick_word(random, "1 2 3 5 8 17 4096"));
        const int *shape = SHAPES[g_rand_int_range(random, 0, G_N_ELEMENTS(SHAPES))];
        expect_tiling(recipe, shape[0], shape[1]);
    }
}

/* The direction in which the picture changes least, anticlockwise from the right. */
static double grain_angle(const Picture *picture)
{
    double difference = 0, product = 0;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            /* Scharr's weights, which favor no direction. */
            double across = 0, up = 0;
            for (int i = -1; i <= 1; i++) {
                double weight = i ? 3 : 10;
                across += weight * (value_at(picture, x + 1, y + i, 0, 0) -
                                    value_at(picture, x - 1, y + i, 0, 0));
                up += weight * (value_at(picture, x + i, y - 1, 0, 0) -
                                value_at(picture, x + i, y + 1, 0, 0));
            }
            difference += across * across - up * up;
            product += 2 * across * up;
        }
    return atan2(product, difference) * 90 / G_PI + 90;
}

static void test_grain_follows_the_angle(void)
{
    static const char *const RECIPES[] = {"type=perlin", "points=brick jitter=0"};
    for (int angle = -175; angle < 180; angle += 25) {
        g_autoptr(Picture) picture =
            draw(512, 512, "%s frequency=16 stretch=0.2 angle=%d range=raw",
                 RECIPES[angle % 2 != 0], angle);
        g_assert_cmpfloat_with_epsilon(remainder(grain_angle(picture) - angle, 180), 0, 3);
    }
}

static void test_the_angle_in_use_is_near(void)
{
    static const char *const RECIPES[] = {"frequency=16", "frequency=16 stretch=0.3",
                                          "frequency=64 stretch=4"};
    TnFrame frame = {.width = 100, .height = 100};
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        TnNoise noise = settings_of(RECIPES[i])->layers[0].noise;
        for (int quarters = -720; quarters <= 720; quarters++) {
            noise.angle = quarters / 4.0;
            TnSpace space = tn_space(&noise, &frame);
            for (TnPoints points = 0; points <= TN_POINTS_RELAXED; points++) {
                TnLattice lattice = tn_cell_lattice(&space, noise.frequency, points, 0);
                double used = tn_lattice_angle(&lattice, &space);
                g_assert_cmpfloat_with_epsilon(remainder(used - noise.angle, 360), 0, 3);
            }
        }
    }
}

/* Without tiling nothing is rounded, so a right angle turns the picture about its corner. */
static void test_a_right_angle_turns_the_picture(void)
{
    static const char *const RECIPES[] = {"type=perlin octaves=3", "combine=stones stretch=0.5",
                                          "points=hex dimensions=3 z=0.4"};
    enum { SIDE = 48 };
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        g_autoptr(Picture) plain = draw(SIDE, SIDE, "%s tile=false range=raw pan-x=-1", RECIPES[i]);
        g_autoptr(Picture) rotated =
            draw(SIDE, SIDE, "%s tile=false range=raw angle=90", RECIPES[i]);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                g_assert_cmpfloat_with_epsilon(value_at(rotated, x, y, 0, 0),
                                               value_at(plain, SIDE - 1 - y, x, 0, 0), 1e-4);
    }
}

/* Each cell of the tile is listed once, has an id of its own, and is where the picture shows it. */
static void test_turned_points(void)
{
    static const char *const LAYOUTS[] = {"grid", "brick", "hex", "relaxed", "grid jitter=0"};
    TnFrame frame = {.width = 300, .height = 200};
    for (int i = 0; i < 15; i++) {
        g_autofree char *recipe = g_strdup_printf("points=%s frequency=9 angle=%d pan-x=%d.5",
                                                  LAYOUTS[i % 5], 23 * i - 170, i % 3);
        TnNoise noise = settings_of(recipe)->layers[0].noise;
        TnSpace space = tn_space(&noise, &frame);
        TnLattice lattice = tn_cell_lattice(&space, noise.frequency, noise.points, 0);
        g_autoptr(GArray) points = points_of(recipe, frame);
        g_assert_cmpfloat(points->len, ==, tn_rotation_area(&lattice.rotation));
        g_autoptr(Picture) ids = draw_frame(frame, "%s output=cell-id", recipe);
        const TnPoint *list = &g_array_index(points, TnPoint, 0);
        for (guint n = 0; n < points->len; n++) {
            double scale = frame.width / noise.frequency;
            g_assert_cmpfloat(
                value_at(ids, (int)(list[n].x * scale), (int)(list[n].y * scale), 0, 0), ==,
                list[n].id);
            for (guint other = 0; other < n; other++)
                g_assert_cmpfloat(list[other].id, !=, list[n].id);
        }
    }
}

/* Past 2^29 cells the tile holds the pattern more than once, and its sides are still periods. */
static void test_the_finest_lattices(void)
{
    for (int power = 12; power <= 20; power++) {
        TnNoise noise = settings_of("angle=33 stretch=0.03125")->layers[0].noise;
        TnSpace space = tn_space(&noise, &(TnFrame){.width = 3, .height = 1 << (power - 12)});
        TnRotation rotation = tn_perlin_lattice(&space, 1 << power, 1, 0).rotation;
        for (int s = 0; s < 2; s++) {
            int64_t across = (int64_t)rotation.sides[s][TN_X],
                    down = (int64_t)rotation.sides[s][TN_Y];
            g_assert_cmpint(down % rotation.periods[TN_Y], ==, 0);
            g_assert_cmpint((across - down / rotation.periods[TN_Y] * rotation.shear) %
                                rotation.periods[TN_X],
                            ==, 0);
        }
        g_assert_cmpint((int64_t)rotation.periods[TN_X] * rotation.periods[TN_Y], >, 1 << 26);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/angle/every-angle-tiles", test_every_angle_tiles);
    g_test_add_func("/angle/grain-follows-the-angle", test_grain_follows_the_angle);
    g_test_add_func("/angle/the-angle-in-use-is-near", test_the_angle_in_use_is_near);
    g_test_add_func("/angle/a-right-angle-turns-the-picture", test_a_right_angle_turns_the_picture);
    g_test_add_func("/angle/turned-points", test_turned_points);
    g_test_add_func("/angle/the-finest-lattices", test_the_finest_lattices);
    return g_test_run();
}
