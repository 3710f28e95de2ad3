/* What places one layer by another, or the whole picture: in-cell, NAME:edge, fill-by, angle-by, a
 * shifted source, and the polar projection. */
#include "tests/noise/testing.h"

#include <math.h>

#define SHOWN "height=0..1 height-blend=replace output=height"

/* Panels of 80 by 40 pixels, in a picture that is 160 wide. */
#define PANELS "[panels] type=tiles bond=stack frequency=2 stretch=0.5 enabled=false "

static void test_edge_of_tiles(void)
{
    g_autoptr(Picture) edge = draw(160, 120, PANELS "[a] source=panels:edge " SHOWN);
    for (int y = 0; y < 120; y++)
        for (int x = 0; x < 160; x++) {
            double pixels = fmin(40 - fabs(x % 80 - 39.5), 20 - fabs(y % 40 - 19.5));
            g_assert_cmpfloat_with_epsilon(value_at(edge, x, y, 0, 0), pixels / 40, 1e-5);
        }
}

static void test_edge_of_cells_and_stamps(void)
{
    g_autoptr(Picture) edge =
        draw(90, 70, "[base] combine=stones frequency=4 [a] source=base:edge " SHOWN);
    g_autoptr(Picture) distance = draw(90, 70, "combine=edge frequency=4 range=raw");
    for (size_t i = 0; i < edge->count; i++)
        g_assert_cmpfloat_with_epsilon(edge->values[i], fmin(2 * distance->values[i], 1), 1e-6);
    g_autoptr(Picture) discs =
        draw(80, 80, "[b] type=scatter stamp=disc frequency=2 jitter=0 [a] source=b:edge " SHOWN);
    for (int y = 0; y < 80; y++)
        for (int x = 0; x < 80; x++)
            g_assert_cmpfloat_with_epsilon(value_at(discs, x, y, 0, 0),
                                           fmax(1 - hypot(x % 40 - 19.5, y % 40 - 19.5) / 20, 0),
                                           1e-5);
}

/* The cones are 4 pixels in radius, and this many pixels from a panel's middle. */
static void check_bolts(const char *pairs, double across, double down)
{
    g_autoptr(Picture) bolts =
        draw(160, 120,
             PANELS "[bolts] type=shape stamp=cone stamp-size=0.2 in-cell=panels %s " SHOWN, pairs);
    for (int y = 0; y < 120; y++)
        for (int x = 0; x < 160; x++) {
            double radius = hypot(fabs(x % 80 - 39.5) - across, fabs(y % 40 - 19.5) - down);
            if (fabs(radius - 4) > 0.7)
                g_assert_cmpfloat_with_epsilon(value_at(bolts, x, y, 0, 0), fmax(1 - radius / 4, 0),
                                               1e-4);
        }
}

static void test_anchors(void)
{
    check_bolts("", 0, 0);
    check_bolts("anchor=corners", 30, 10);
    check_bolts("anchor=ends", 30, 0);
    check_bolts("anchor=corners shift-x=0.1 shift-y=-0.05", 26, 12);
}

static void test_bolts_keep_their_size_on_panels_of_mixed_lengths(void)
{
    g_autoptr(Picture) bolts =
        draw(480, 240,
             "[panels] type=tiles bond=random frequency=3 stretch=0.25 length-variation=0.7 "
             "[bolts] type=shape stamp=disc stamp-size=0.2 in-cell=panels anchor=corners " SHOWN);
    g_assert_cmpfloat_with_epsilon(mean_of(bolts) * 480 * 240 / (3 * 6 * 4 * G_PI * 16), 1, 0.02);
}

static void test_ramp_and_picture_in_cells(void)
{
    g_autoptr(Picture) ramp = draw(160, 120, PANELS "[a] type=ramp in-cell=panels angle=90 " SHOWN);
    /* The painting is 45 by 38, and these panels are 90 by 38. */
    g_autoptr(Picture) painting = draw(45, 38, "type=input");
    g_autoptr(Picture) pictures = draw(180, 76,
                                       "[panels] type=tiles bond=stack frequency=2 stretch=0.4222 "
                                       "[a] type=input in-cell=panels shift-x=%.9f " SHOWN,
                                       0.5 / 38);
    for (int y = 0; y < 76; y++)
        for (int x = 0; x < 160; x++) {
            g_assert_cmpfloat_with_epsilon(value_at(ramp, x, y, 0, 0), (x % 80 + 0.5) / 80, 1e-5);
            int column = x % 90 - 23;
            g_assert_cmpfloat_with_epsilon(
                value_at(pictures, x, y, 0, 0),
                column >= 0 && column < 45 ? value_at(painting, column, y, 0, 0) : 0, 1e-3);
        }
}

#define LEFT_HALF "[half] type=ramp angle=90 black=0.4999 white=0.5 invert=true enabled=false "

/* Discs of 16 pixels in radius, by brute force: those whose middle is in the left half are whole.
 */
static void test_fill_by_cuts_no_stamp(void)
{
    const char *discs = "type=scatter stamp=disc frequency=4 variation=0";
    g_autoptr(GArray) points = points_of(discs, (TnFrame){.width = 128, .height = 96});
    g_autoptr(Picture) picture = draw(128, 96, LEFT_HALF "[a] %s fill-by=half " SHOWN, discs);
    int beyond = 0;
    for (int y = 0; y < 96; y++)
        for (int x = 0; x < 128; x++) {
            double nearest = INFINITY;
            for (guint i = 0; i < points->len; i++) {
                const TnPoint *point = &g_array_index(points, TnPoint, i);
                if (point->x < 2)
                    nearest = fmin(nearest, hypot(remainder(x + 0.5 - 32 * point->x, 128),
                                                  remainder(y + 0.5 - 32 * point->y, 96)));
            }
            if (fabs(nearest - 16) > 0.7)
                g_assert_cmpfloat(value_at(picture, x, y, 0, 0), ==, nearest < 16);
            beyond += x >= 64 && nearest < 16;
        }
    g_assert_cmpint(beyond, >, 100);
}

static void test_angle_by_turns_each_stamp(void)
{
    const char *leaves = "type=scatter stamp=leaf stamp-size=0.4 frequency=4 jitter=0 tilt=1";
    g_autoptr(Picture) picture = draw(
        64, 64, LEFT_HALF "[turn] source=half curve=0:0.125,1:0.25 [a] %s angle-by=turn " SHOWN,
        leaves);
    g_autoptr(Picture) left = draw(64, 64, "%s stamp-angle=90", leaves);
    g_autoptr(Picture) right = draw(64, 64, "%s stamp-angle=45", leaves);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            g_assert_cmpfloat_with_epsilon(value_at(picture, x, y, 0, 0),
                                           value_at(x < 32 ? left : right, x, y, 0, 0), 1e-4);
}

static void test_stamps_are_the_same_at_every_size(void)
{
    const char *recipe =
        "[clouds] type=perlin octaves=2 frequency=3 [a] type=scatter stamp=rock frequency=6 "
        "fill-by=clouds angle-by=-clouds " SHOWN;
    g_autoptr(Picture) small = draw(96, 64, "%s", recipe);
    g_autoptr(Picture) large = draw(288, 192, "%s", recipe);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 96; x++)
            g_assert_cmpfloat_with_epsilon(value_at(small, x, y, 0, 0),
                                           value_at(large, 3 * x + 1, 3 * y + 1, 0, 0), 0.1);
}

static const char *const LINKED[] = {
    "[a] type=perlin frequency=3 [b] type=scatter stamp=leaf fill-by=a angle-by=-a octaves=2 "
    "warp=0.3",
    "[a] combine=stones frequency=3 height=0..1 [b] type=scatter stamp=rock angle=30 "
    "fill-by=-height "
    "angle-by=a:id warp-by=a warp-x=0.9 warp-y=0.4",
    "[a] frequency=2 [b] type=scatter jitter=0 fill-by=a:edge [c] type=scatter fill-by=b",
    "[a] type=tiles bond=herringbone stretch=0.4 angle=45 frequency=3 [b] type=shape stamp=star "
    "in-cell=a anchor=ends angle-variation=1 fill=0.8",
    "[a] type=perlin height=0..1 [b] type=scatter frequency=3 stamp=box warp-by=height warp-x=0.1 "
    "height=0..1 [c] type=ramp ramp=radial in-cell=b warp=0.2",
    "[a] frequency=3 stretch=0.7 [b] type=input in-cell=a anchor=corners",
    "[a] type=weave weave=knit frequency=3 [b] source=a:edge shift-x=0.3 scroll-y=1 z=0.2",
};

static void test_links_tile(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(LINKED); i++) {
        g_autoptr(Picture) plain = draw(100, 70, "%s " SHOWN, LINKED[i]);
        g_autoptr(Picture) panned = draw(100, 70, "pan-x=0.5 pan-y=0.5 %s " SHOWN, LINKED[i]);
        g_assert_cmpfloat(mean_of(plain), >, 0.005);
        for (int y = 0; y < 70; y++)
            for (int x = 0; x < 100; x++)
                if (fabsf(value_at(panned, x, y, 0, 0) - value_at(plain, x + 50, y + 35, 0, 0)) >
                    1e-3f)
                    g_error("%s does not wrap at pixel %d,%d", LINKED[i], x, y);
    }
}

static void test_links_have_the_same_bits(void)
{
    /* A polar picture refuses to move a source. */
    static const char *const SPACES[] = {"", "tile=false pan-x=-77.3",
                                         "projection=polar b.shift-x=0 b.scroll-y=0"};
    for (size_t i = 0; i < G_N_ELEMENTS(LINKED) * G_N_ELEMENTS(SPACES); i++) {
        g_autofree char *recipe = g_strdup_printf("%s " SHOWN " %s", LINKED[i / 3], SPACES[i % 3]);
        TnFrame frame = {90, 70, .simd = TN_SIMD_GENERIC, .draft = true};
        g_autoptr(Picture) whole = draw_frame(frame, "%s", recipe);
        frame.simd = TN_SIMD_BEST;
        TnPlan *plan = plan_of(recipe, frame);
        float parts[70][90];
        for (int y = 0; y < 70; y += 14)
            for (int x = 0; x < 90; x += 9)
                g_assert_true(tn_render(plan, &(TnBox){x, y, 9, 14, 0},
                                        &(TnPixels){&parts[y][x], sizeof *parts, TN_SAMPLE_FLOAT},
                                        NULL));
        tn_plan_free(plan);
        g_assert_cmpmem(parts, sizeof parts, whole->values, sizeof parts);
    }
}

static void check_rolled(const char *still_recipe, const char *moved_recipe)
{
    g_autoptr(Picture) still = draw(64, 32, "%s", still_recipe);
    g_autoptr(Picture) moved = draw(64, 32, "%s", moved_recipe);
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 64; x++)
            g_assert_cmpfloat_with_epsilon(value_at(moved, x, y, 0, 0),
                                           value_at(still, x - 16, y, 0, 0), 1e-3);
}

static void test_any_layer_can_be_shifted(void)
{
    check_rolled("[a] frequency=3 [b] source=a " SHOWN,
                 "[a] frequency=3 [b] source=a shift-x=0.25 " SHOWN);
    check_rolled("output=height [a] material=sand-dunes",
                 "output=height [a] material=sand-dunes shift-x=0.25");
    check_rolled("type=perlin projection=sphere z=0.25",
                 "type=perlin projection=sphere z=0.25 scroll-x=1");
}

static void test_polar(void)
{
    g_autoptr(Picture) spokes = draw(120, 80, "type=waves frequency=5 projection=polar pan-x=0.01");
    g_autoptr(Picture) rings =
        draw(120, 80, "type=waves frequency=3 angle=90 projection=polar scroll-y=1 z=0.1");
    for (int y = 0; y < 80; y++)
        for (int x = 0; x < 120; x++) {
            double turns = atan2(59.5 - x, 39.5 - y) / (2 * G_PI),
                   radius = hypot(x - 59.5, y - 39.5) / 40;
            g_assert_cmpfloat_with_epsilon(value_at(spokes, x, y, 0, 0),
                                           0.5 - 0.5 * cos(2 * G_PI * 5 * (turns + 0.01)), 1e-4);
            g_assert_cmpfloat_with_epsilon(value_at(rings, x, y, 0, 0),
                                           0.5 - 0.5 * cos(2 * G_PI * 3 * (radius - 0.1)), 1e-4);
        }
}

static void test_polar_has_no_seam(void)
{
    g_autoptr(Picture) clouds =
        draw(400, 400, "type=perlin octaves=1 frequency=3.4 tile=false projection=polar");
    for (int y = 0; y < 100; y++)
        g_assert_cmpfloat_with_epsilon(value_at(clouds, 199, y, 0, 0),
                                       value_at(clouds, 200, y, 0, 0), 0.02);
}

static void test_polar_stamps_read_the_signal_under_them(void)
{
    const char *format =
        "projection=polar " LEFT_HALF "[a] type=scatter stamp-size=0.6 jitter=0 %s " SHOWN;
    g_autoptr(Picture) all = draw(100, 80, format, "");
    g_autoptr(Picture) some = draw(100, 80, format, "fill-by=half");
    for (int y = 0; y < 80; y++)
        for (int x = 0; x < 100; x++)
            if (hypot(x - 49.5, y - 39.5) > 6)
                g_assert_cmpfloat(value_at(some, x, y, 0, 0), ==,
                                  x < 50 ? value_at(all, x, y, 0, 0) : 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/placing/edge-of-tiles", test_edge_of_tiles);
    g_test_add_func("/placing/edge-of-cells-and-stamps", test_edge_of_cells_and_stamps);
    g_test_add_func("/placing/anchors", test_anchors);
    g_test_add_func("/placing/bolts-keep-their-size-on-panels-of-mixed-lengths",
                    test_bolts_keep_their_size_on_panels_of_mixed_lengths);
    g_test_add_func("/placing/ramp-and-picture-in-cells", test_ramp_and_picture_in_cells);
    g_test_add_func("/placing/fill-by-cuts-no-stamp", test_fill_by_cuts_no_stamp);
    g_test_add_func("/placing/angle-by-turns-each-stamp", test_angle_by_turns_each_stamp);
    g_test_add_func("/placing/stamps-are-the-same-at-every-size",
                    test_stamps_are_the_same_at_every_size);
    g_test_add_func("/placing/links-tile", test_links_tile);
    g_test_add_func("/placing/links-have-the-same-bits", test_links_have_the_same_bits);
    g_test_add_func("/placing/any-layer-can-be-shifted", test_any_layer_can_be_shifted);
    g_test_add_func("/placing/polar", test_polar);
    g_test_add_func("/placing/polar-has-no-seam", test_polar_has_no_seam);
    g_test_add_func("/placing/polar-stamps-read-the-signal-under-them",
                    test_polar_stamps_read_the_signal_under_them);
    return g_test_run();
}
