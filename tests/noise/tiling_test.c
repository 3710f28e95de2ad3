/* Every recipe wraps on every axis, with no blending and no mirroring. */
#include "tests/noise/testing.h"

#include <math.h>
#include <string.h>

static const int SHAPES[][2] = {{16, 16}, {126, 62}, {34, 90}};

static TnFrame frame_for(int index)
{
    const int *shape = SHAPES[index % G_N_ELEMENTS(SHAPES)];
    return (TnFrame){shape[0], shape[1], .draft = true};
}

/* Paint stays in place under a pan, so it is shifted. Its cell maps are Worley's, which do move. */
static Picture *draw_panned(TnFrame frame, const char *recipe, double x, double y)
{
    if (strstr(recipe, "type=input") && !strstr(recipe, "output=cell") &&
        !strstr(recipe, "output=mortar"))
        return draw_frame(frame, "%s shift-x=%.17g shift-y=%.17g", recipe, -x,
                          -y * frame.height / frame.width);
    return draw_frame(frame, "%s pan-x=%.17g pan-y=%.17g", recipe, x, y);
}

/* A panned picture has the wrap in its middle, where it is rendered as any other step is. */
static void test_half_pan_is_the_rolled_picture(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < case_count(200); i++) {
        g_autofree char *recipe = random_recipe(random);
        TnFrame frame = frame_for(i);
        g_autoptr(Picture) plain = draw_frame(frame, "%s", recipe);
        g_autoptr(Picture) panned = draw_panned(frame, recipe, 0.5, 0.5);
        for (int y = 0; y < frame.height; y++)
            for (int x = 0; x < frame.width; x++)
                for (int c = 0; c < plain->channels; c++) {
                    double rolled =
                        value_at(plain, x + frame.width / 2, y + frame.height / 2, 0, c);
                    if (fabs(value_at(panned, x, y, 0, c) - rolled) > 1e-5 * fmax(1, fabs(rolled)))
                        g_error("%s at %dx%d, pixel %d,%d: %g, but rolled it is %g", recipe,
                                frame.width, frame.height, x, y, value_at(panned, x, y, 0, c),
                                rolled);
                }
    }
}

/* The mean step into line `index` along an axis, from the line before. */
static double step_into(const Picture *picture, int axis, int index)
{
    int first[3] = {0}, end[3] = {picture->width, picture->height, picture->slices}, count = 0;
    first[axis] = index;
    end[axis] = index + 1;
    double total = 0;
    for (int z = first[2]; z < end[2]; z++)
        for (int y = first[1]; y < end[1]; y++)
            for (int x = first[0]; x < end[0]; x++, count++)
                total +=
                    fabsf(value_at(picture, x, y, z, 0) -
                          value_at(picture, x - (axis == 0), y - (axis == 1), z - (axis == 2), 0));
    return total / count;
}

/* The step across the wrap, over the largest step elsewhere. */
static double seam_ratio(const Picture *picture, int axis)
{
    int lines = axis == 0 ? picture->width : axis == 1 ? picture->height : picture->slices;
    double largest = 0;
    for (int i = 1; i < lines; i++)
        largest = fmax(largest, step_into(picture, axis, i));
    return step_into(picture, axis, 0) / largest;
}

static const char *const TYPES[] = {"worley",        "perlin", "billow",   "ridged",
                                    "perlin-worley", "curl",   "isotropic"};

static void test_wrap_is_an_ordinary_step(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    /* Not more cases: now and then the steepest line of a small picture is its first, by chance. */
    for (int i = 0; i < 90; i++) {
        g_autofree char *cells = random_cells(random);
        const char *lacunarity = pick_word(random, "0.5 1.67 5"),
                   *warp = pick_word(random, "0 0.3");
        g_autofree char *recipe =
            g_strdup_printf("%s type=%s frequency=3.4 octaves=2 lacunarity=%s warp=%s", cells,
                            TYPES[i / 3 % G_N_ELEMENTS(TYPES)], lacunarity, warp);
        g_autoptr(Picture) picture = draw_frame(frame_for(i), "%s", recipe);
        for (int axis = 0; axis < 2; axis++)
            if (seam_ratio(picture, axis) > 1.5)
                g_error("%s has a seam of %g on axis %d", recipe, seam_ratio(picture, axis), axis);
    }
    /* The measure does see a seam where there is one. */
    g_autoptr(Picture) untiled = draw(126, 62, "type=perlin frequency=3.4 octaves=2 tile=false");
    g_assert_cmpfloat(seam_ratio(untiled, 0), >, 2);
}

static void test_stacks_loop(void)
{
    enum { DEPTH = 24 };
    TnFrame frame = {30, 22, DEPTH, .draft = true}, single = {30, 22, .draft = true};
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++) {
        g_autofree char *recipe =
            g_strdup_printf("type=%s frequency=3 frequency-z=2.6 octaves=2 lacunarity=1.67 warp=%g",
                            TYPES[i], i % 2 * 0.4);
        g_autoptr(Picture) stack = draw_frame(frame, "%s z=0.25", recipe);
        for (int axis = 0; axis < 3; axis++) {
            g_assert_cmpfloat(seam_ratio(stack, axis), <, 1.25);
            g_assert_cmpfloat(seam_ratio(stack, axis), >, 0.3);
        }
        size_t area = stack->count / DEPTH;
        for (int k = 0; k < DEPTH; k += 5) {
            g_autoptr(Picture) slice =
                draw_frame(single, "%s dimensions=3 z=%.17g", recipe, 0.25 + (double)k / DEPTH);
            g_assert_cmpmem(slice->values, area * sizeof(float), stack->values + k * area,
                            area * sizeof(float));
            /* No ping-pong: no other slice is this one again. */
            for (int other = 0; other < DEPTH; other++) {
                double total = 0;
                for (size_t j = 0; j < area; j++)
                    total += fabsf(slice->values[j] - stack->values[other * area + j]);
                g_assert_true(other == k || total / (double)area > 0.005);
            }
        }
    }
}

/* Two pictures side by side are one picture of twice the cells. Maps that scale with the width
 * are given half the relief. */
static void test_untiled_pictures_meet(void)
{
    static const char *const RECIPES[] = {
        "type=perlin",
        "type=curl",
        "combine=stones points=relaxed",
        "points=hex dimensions=3 frequency-z=2",
        "output=normal",
        "output=occlusion",
        "output=mortar",
        "output=cell-uv",
        "output=cell-color",
        "output=cell-id",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        const char *format =
            "%s tile=false range=raw warp=0.3 frequency=%g warp-frequency=%g relief=%g pan-x=%d";
        g_autoptr(Picture) both = draw(160, 80, format, RECIPES[i], 7.0, 5.0, 0.05, 0);
        for (int pan = 0; pan < 2; pan++) {
            g_autoptr(Picture) half = draw(80, 80, format, RECIPES[i], 3.5, 2.5, 0.1, pan);
            for (int y = 0; y < 80; y++)
                for (int x = 0; x < 80; x++)
                    g_assert_cmpfloat_with_epsilon(value_at(half, x, y, 0, 0),
                                                   value_at(both, x + 80 * pan, y, 0, 0), 1e-4);
        }
    }
}

static void test_counts_round_halves_up(void)
{
    TnNoise noise = settings_of("frequency=2.5 frequency-z=0.1")->layers->noise;
    TnRounding used = tn_rounding(&noise, &(TnFrame){.width = 200, .height = 100});
    g_assert_true(used.counts[0] == 3 && used.counts[1] == 2 && used.counts[2] == 1);
    noise = settings_of("frequency=2.5 stretch=0.5 tile=false")->layers->noise;
    used = tn_rounding(&noise, &(TnFrame){.width = 200, .height = 50});
    g_assert_true(used.counts[0] == 2.5 && used.counts[1] == 1.25 && used.counts[2] == 2.5);
    noise = settings_of("type=weave weave=satin frequency=8")->layers->noise;
    used = tn_rounding(&noise, &(TnFrame){.width = 200, .height = 100});
    g_assert_true(used.counts[0] == 10 && used.counts[1] == 5);
}

static const char *const FLAT_SOURCES[] = {
    "type=tiles bond=random length-variation=1 height-variation=1 stretch=0.4",
    "type=tiles bond=running length-variation=1 height-variation=1",
    "type=tiles bond=stack length-variation=1 tilt=1",
    "type=tiles bond=herringbone stretch=0.3 height-variation=1",
    "type=tiles bond=basket stretch=2 height-variation=1",
    "type=scatter stamp=leaf points=hex stamp-alternate=true stamp-angle=30 height-variation=1",
    "type=scatter stamp=stroke points=relaxed stamp-alternate=true stamp-angle=60",
    "type=weave weave=satin size-variation=1 height-variation=1",
    "type=tiles bond=ashlar stretch=0.6 height-variation=1",
    "type=weave weave=knit size-variation=1 height-variation=1",
    "type=scatter stamp=rock stamp-bend=0.5 outline-variation=1 height-variation=1",
    "type=shape stamp=star stamp-size=1.4",
    "type=ramp",
    "type=waves",
    "type=eroded octaves=3",
    "type=input",
};

/* In a turned tile, rows and threads wind round and meet others. */
static void test_flat_sources_wrap_at_any_angle(void)
{
    enum { WIDTH = 66, HEIGHT = 50 };
    static const int ANGLES[] = {0, 27, -90, 135};
    for (size_t i = 0; i < G_N_ELEMENTS(FLAT_SOURCES) * G_N_ELEMENTS(ANGLES); i++) {
        g_autofree char *recipe = g_strdup_printf("%s frequency=7 range=raw angle=%d",
                                                  FLAT_SOURCES[i / G_N_ELEMENTS(ANGLES)],
                                                  ANGLES[i % G_N_ELEMENTS(ANGLES)]);
        /* The odd pan keeps samples off the joints, where rounding decides. */
        const TnFrame frame = {.width = WIDTH, .height = HEIGHT};
        g_autoptr(Picture) plain = draw_panned(frame, recipe, 0.0013, 0.0007);
        g_autoptr(Picture) panned = draw_panned(frame, recipe, 0.5013, 0.5007);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                if (fabsf(value_at(panned, x, y, 0, 0) -
                          value_at(plain, x + WIDTH / 2, y + HEIGHT / 2, 0, 0)) > 1e-4f)
                    g_error("%s does not wrap at pixel %d,%d", recipe, x, y);
    }
}

static void test_flat_sources_are_the_same_in_every_slice(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FLAT_SOURCES); i++) {
        g_autoptr(Picture) flat = draw(30, 22, "%s warp=0.3", FLAT_SOURCES[i]);
        g_autoptr(Picture) stack =
            draw_frame((TnFrame){30, 22, .depth = 3}, "%s warp=0.3 skew=1", FLAT_SOURCES[i]);
        for (int slice = 0; slice < 3; slice++)
            g_assert_cmpmem(flat->values, flat->count * sizeof(float),
                            stack->values + slice * flat->count, flat->count * sizeof(float));
    }
}

static void test_sources_turn(void)
{
    static const char *const RECIPES[] = {"type=tiles stretch=0.5", "type=tiles bond=herringbone",
                                          "type=weave weave=twill", "type=waves profile=saw",
                                          "type=scatter stamp=leaf jitter=0 tilt=1"};
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        g_autoptr(Picture) level = draw(64, 64, "%s frequency=4", RECIPES[i]);
        g_autoptr(Picture) turned = draw(64, 64, "%s frequency=4 angle=90", RECIPES[i]);
        for (int y = 0; y < 64; y++)
            for (int x = 0; x < 64; x++)
                g_assert_cmpfloat_with_epsilon(value_at(turned, x, y, 0, 0),
                                               value_at(level, -1 - y, x, 0, 0), 1e-5);
    }
}

static void test_angle_in_use_is_near(void)
{
    static const char *const RECIPES[] = {"type=tiles bond=stack",
                                          "type=tiles",
                                          "type=tiles bond=random stretch=0.2",
                                          "type=waves",
                                          "type=scatter",
                                          "type=isotropic",
                                          "type=weave frequency=32",
                                          "type=tiles bond=herringbone frequency=32"};
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        g_autofree char *recipe = g_strconcat("frequency=16 ", RECIPES[i], NULL);
        TnNoise noise = settings_of(recipe)->layers->noise;
        for (int degrees = -179; degrees < 180; degrees++) {
            noise.angle = degrees;
            double used = tn_rounding(&noise, &(TnFrame){.width = 64, .height = 64}).angle;
            if (fabs(remainder(used - degrees, 360)) > 3)
                g_error("%s turns by %g for %d", recipe, used, degrees);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tiling/half-pan-is-the-rolled-picture", test_half_pan_is_the_rolled_picture);
    g_test_add_func("/tiling/wrap-is-an-ordinary-step", test_wrap_is_an_ordinary_step);
    g_test_add_func("/tiling/stacks-loop", test_stacks_loop);
    g_test_add_func("/tiling/untiled-pictures-meet", test_untiled_pictures_meet);
    g_test_add_func("/tiling/counts-round-halves-up", test_counts_round_halves_up);
    g_test_add_func("/tiling/flat-sources-wrap-at-any-angle", test_flat_sources_wrap_at_any_angle);
    g_test_add_func("/tiling/flat-sources-are-the-same-in-every-slice",
                    test_flat_sources_are_the_same_in_every_slice);
    g_test_add_func("/tiling/sources-turn", test_sources_turn);
    g_test_add_func("/tiling/angle-in-use-is-near", test_angle_in_use_is_near);
    return g_test_run();
}
