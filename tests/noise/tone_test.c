/* Ranges, tone steps, and the outputs that are made from toned values. */
#include "core/noise/spline.h"
#include "tests/noise/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int rising(const void *a, const void *b)
{
    float left = *(const float *)a, right = *(const float *)b;
    return (left > right) - (left < right);
}

static void test_fit_uses_the_range(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    for (int i = 0; i < case_count(40); i++) {
        g_autoptr(GString) recipe = g_string_new(NULL);
        g_string_printf(recipe, "seed=%d output=gray octaves=%d", i, 1 + i % 3);
        const char *choices[][2] = {
            {"type", "worley worley worley perlin billow ridged perlin-worley curl"},
            {"combine", "f1 f2 f4 f2-f1 f1+f2 f1/f2 smooth edge"},
            {"metric", "euclidean euclidean manhattan chebyshev"},
            {"points", "grid poisson hex relaxed"},
            {"frequency", "1 2 4 8"},
            {"gain", "0.5 1"},
        };
        for (size_t c = 0; c < G_N_ELEMENTS(choices); c++)
            g_string_append_printf(recipe, " %s=%s", choices[c][0],
                                   pick_word(random, choices[c][1]));
        TnFrame frame =
            i % 4 ? (TnFrame){.width = 300, .height = 300} : (TnFrame){64, 64, .depth = 32};
        g_autoptr(Picture) picture = draw_frame(frame, "%s", recipe->str);
        size_t count = picture->count, clipped = 0;
        qsort(picture->values, count, sizeof(float), rising);
        for (size_t j = 0; j < count; j++)
            clipped += picture->values[j] <= 0 || picture->values[j] >= 1;
        double span = picture->values[count - count / 100] - picture->values[count / 100];
        if (span < 0.6 || clipped * 1000 >= count)
            g_error("%s spans %g and clips %zu of %zu", recipe->str, span, clipped, count);
    }
}

/* The line from raw to fitted values, as its scale and bias. */
static void fitted_line(TnFrame frame, const char *recipe, double line[2])
{
    g_autoptr(Picture) raw = draw_frame(frame, "%s range=raw", recipe);
    g_autoptr(Picture) fit = draw_frame(frame, "%s", recipe);
    size_t low = 0, high = 0;
    for (size_t i = 0; i < fit->count; i++) {
        low = fabs(fit->values[i] - 0.3) < fabs(fit->values[low] - 0.3) ? i : low;
        high = fabs(fit->values[i] - 0.7) < fabs(fit->values[high] - 0.7) ? i : high;
    }
    line[0] = (fit->values[high] - fit->values[low]) / (raw->values[high] - raw->values[low]);
    line[1] = fit->values[low] - line[0] * raw->values[low];
}

static void test_fit_ignores_size_slice_pan_and_offset(void)
{
    double first[2], second[2];
    fitted_line((TnFrame){.width = 40, .height = 20}, "octaves=6 dimensions=3", first);
    fitted_line((TnFrame){200, 100, .depth = 2}, "octaves=6 z=0.4 pan-x=0.3 offset=0.05", second);
    g_assert_cmpfloat_with_epsilon(first[0], second[0], 1e-4);
    g_assert_cmpfloat_with_epsilon(first[1], second[1], 1e-4);
}

static void test_full_has_one_range_for_a_stack(void)
{
    TnFrame frame = {37, 21, .depth = 6};
    g_autoptr(Picture) raw = draw_frame(frame, "type=perlin frequency=2 range=raw");
    g_autoptr(Picture) full = draw_frame(frame, "type=perlin frequency=2 range=full");
    float least = INFINITY, greatest = -INFINITY;
    for (size_t i = 0; i < raw->count; i++) {
        least = fminf(least, raw->values[i]);
        greatest = fmaxf(greatest, raw->values[i]);
    }
    for (size_t i = 0; i < raw->count; i++)
        g_assert_cmpfloat_with_epsilon(full->values[i],
                                       (raw->values[i] - least) / (greatest - least), 1e-6);
    qsort(full->values, full->count, sizeof(float), rising);
    g_assert_true(full->values[0] == 0 && full->values[full->count - 1] == 1);
}

static void test_constants_are_not_stretched(void)
{
    static const struct {
        const char *recipe;
        float value;
    } CASES[] = {
        {"type=none", 1},
        {"type=none range=full", 1},
        {"type=none invert=true", 0},
        {"combine=custom c1=0 offset=0.25", 0.25f},
        {"combine=custom c1=0 offset=2 range=full", 1},
        {"type=billow basis=worley combine=custom c1=0 octaves=1 offset=-0.5", 0.5f},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Picture) picture = draw(20, 20, "%s", CASES[i].recipe);
        for (size_t j = 0; j < picture->count; j++)
            g_assert_cmpfloat(picture->values[j], ==, CASES[i].value);
    }
}

static void test_steps_come_in_order(void)
{
    const char *base = "type=perlin dimensions=3 z=0.3";
    g_autoptr(Picture) fit = draw(90, 90, "%s", base);
    g_autoptr(Picture) toned =
        draw(90, 90,
             "%s black=0.2 white=0.9 gamma=2.2 bands=3 band-shift=0.15 band-cycles=-2 invert=true",
             base);
    g_autoptr(Picture) raw = draw(90, 90, "%s range=raw", base);
    g_autoptr(Picture) untouched = draw(90, 90, "%s range=raw black=0.2 bands=3 invert=true", base);
    g_assert_cmpfloat(largest_difference(raw, untouched), ==, 0);
    for (size_t i = 0; i < fit->count; i++) {
        double value =
            pow(CLAMP((fit->values[i] - (double)0.2f) / 0.7, 0, 1), 1 / 2.2) * 3 + 0.15 - 0.6;
        g_assert_cmpfloat_with_epsilon(remainder(1 - toned->values[i] - value, 1), 0, 1e-5);
    }
}

static void test_gradient(void)
{
    g_autoptr(Picture) gray = draw(90, 90, "range=full");
    g_autoptr(Picture) color =
        draw(90, 90,
             "range=full output=gradient gradient=0.2:#330000,0.6:#ff0000,0.6:#0000ff,1:#00ffff");
    for (size_t i = 0; i < gray->count; i++) {
        double v = gray->values[i];
        bool below = gray->values[i] < 0.6f;
        const double expected[3] = {below ? 0.2 + 2 * fmax(v - 0.2, 0) : 0,
                                    below ? 0 : (v - 0.6) / 0.4, !below};
        for (int c = 0; c < 3; c++)
            g_assert_cmpfloat_with_epsilon(color->values[3 * i + c], expected[c], 1e-6);
    }
}

static void test_pack_and_density(void)
{
    const char *pack = "frequency=2 blue.type=perlin blue.seed=5 blue.frequency=3 alpha.type=none";
    g_autoptr(Picture) rgba = draw(64, 64, "%s output=rgba", pack);
    g_autoptr(Picture) density = draw(64, 64, "%s output=density", pack);
    g_autoptr(Picture) green = draw(64, 64, "frequency=4 seed=%u", tn_channel_seed(0, 1));
    g_autoptr(Picture) blue = draw(64, 64, "type=perlin seed=5 frequency=3");
    for (size_t i = 0; i < density->count; i++) {
        const float *pixel = rgba->values + 4 * i;
        g_assert_true(pixel[1] == green->values[i] && pixel[2] == blue->values[i] && pixel[3] == 1);
        g_assert_cmpfloat_with_epsilon(
            density->values[i], 0.53 * pixel[0] + 0.27 * pixel[1] + 0.13 * pixel[2] + 0.07, 1e-6);
    }
}

static void test_vectors_share_one_scale(void)
{
    const char *base = "type=curl dimensions=3 octaves=2 stretch=2";
    g_autoptr(Picture) raw = draw(64, 64, "%s range=raw", base);
    g_autoptr(Picture) full = draw(64, 64, "%s range=full gamma=3", base);
    g_autoptr(Picture) turned = draw(64, 64, "%s range=full invert=true", base);
    float largest = 0;
    for (size_t i = 0; i < raw->count; i++)
        largest = fmaxf(largest, fabsf(raw->values[i]));
    for (size_t i = 0; i < raw->count; i++) {
        g_assert_cmpfloat_with_epsilon(full->values[i], 0.5 + 0.5 * raw->values[i] / largest, 1e-6);
        g_assert_cmpfloat_with_epsilon(turned->values[i], 1 - full->values[i], 1e-6);
    }
    g_autoptr(Picture) fit = draw(400, 400, "type=curl");
    qsort(fit->values, fit->count, sizeof(float), rising);
    g_assert_cmpfloat(fit->values[fit->count / 100], <, 0.22);
    g_assert_cmpfloat(fit->values[fit->count / 2000], >, 0);
}

static void test_half_is_stored_as_128(void)
{
    TnPlan *plan = plan_of("combine=custom c1=0 offset=0.5", (TnFrame){.width = 1, .height = 1});
    uint8_t byte = 0;
    uint16_t word = 0;
    g_assert_true(
        tn_render(plan, &(TnBox){0, 0, 1, 1, 0}, &(TnPixels){&byte, 1, TN_SAMPLE_U8}, NULL));
    g_assert_true(
        tn_render(plan, &(TnBox){0, 0, 1, 1, 0}, &(TnPixels){&word, 2, TN_SAMPLE_U16}, NULL));
    g_assert_cmpint(byte, ==, 128);
    g_assert_cmpint(word, ==, 32768);
    tn_plan_free(plan);
}

/* draw() refuses any value that is not finite. */
static void test_extremes_stay_finite(void)
{
    static const char *const RECIPES[] = {
        "type=ridged basis=worley combine=custom c1=4 c4=4 lacunarity=0.25 exponent=4 offset=-2",
        "type=ridged lacunarity=8 exponent=4",
        "type=curl lacunarity=8 gain=4 stretch=0.03125 warp=4 frequency=4096 dimensions=3",
        "type=curl output=occlusion frequency=0.1 tile=false lacunarity=0.25 pan-x=1e6 relief=1",
        "output=normal gain=4 dimensions=3 skew=-16 frequency-z=4096 z=-1e6 frequency=0.1",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++)
        for (int raw = 0; raw < 2; raw++) {
            TnFrame frame = {raw ? 1 : 3000, raw ? 3000 : 1, .draft = true};
            g_autoptr(Picture) picture =
                draw_frame(frame, "%s octaves=16 range=%s", RECIPES[i], raw ? "raw" : "fit");
            g_assert_true(isfinite(mean_of(picture)));
        }
}

static double share_under(const Picture *picture, double value)
{
    size_t under = 0;
    for (size_t i = 0; i < picture->count; i++)
        under += picture->values[i] < value;
    return (double)under / (double)picture->count;
}

static void test_even_makes_all_values_as_common(void)
{
    static const char *const RECIPES[] = {"type=perlin",
                                          "type=perlin frequency=1 octaves=1",
                                          "combine=f1*f2",
                                          "type=ridged",
                                          "type=eroded",
                                          "type=waves angle=30",
                                          "type=curl warp=1 output=gray"};
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        g_autoptr(Picture) picture = draw(512, 256, "%s range=even", RECIPES[i]);
        for (int percent = 5; percent < 100; percent += 10)
            g_assert_cmpfloat_with_epsilon(share_under(picture, percent / 100.0), percent / 100.0,
                                           0.02);
    }
    g_autoptr(Picture) fit = draw(256, 256, "type=perlin");
    g_assert_cmpfloat(share_under(fit, 0.25), <, 0.1);
    g_autoptr(Picture) mask = draw(256, 256, "type=perlin range=even black=0.7");
    g_assert_cmpfloat_with_epsilon(1 - share_under(mask, 1e-9), 0.3, 0.02);
}

static void test_even_keeps_plateaus(void)
{
    const char *recipe = "combine=stones gap=0.2 bevel=0.15";
    g_autoptr(Picture) raw = draw(256, 256, "%s range=raw", recipe);
    g_autoptr(Picture) even = draw(256, 256, "%s range=even", recipe);
    for (size_t i = 0; i < raw->count; i++)
        if (raw->values[i] == 0 || raw->values[i] == 1)
            g_assert_cmpfloat(even->values[i], ==, raw->values[i]);
    double middle = (share_under(raw, 1e-9) + share_under(raw, 1)) / 2;
    g_assert_cmpfloat_with_epsilon(share_under(even, middle), middle, 0.02);
}

static void test_curve_is_smooth_and_never_overshoots(void)
{
    enum { WIDTH = 2000 };
    const char *recipe = "type=waves profile=triangle frequency=1 "
                         "curve=0.1:0.2,0.2:0.9,0.5:1,0.6:0.3,0.8:0.3,0.9:0.6";
    const TnCurve curve = settings_of(recipe)->layers->noise.curve;
    const TnKnot *knots = curve.knots;
    /* Pixel x holds the curve at x / WIDTH. */
    g_autoptr(Picture) picture = draw(2 * WIDTH, 1, "%s pan-x=%.17g", recipe, -0.25 / WIDTH);
    const float *y = picture->values;
    for (int x = 1, next = 0; x < WIDTH; x++) {
        next += next < curve.count && x >= lround(knots[next].x * WIDTH);
        double before = knots[MAX(next - 1, 0)].y, after = knots[MIN(next, curve.count - 1)].y;
        g_assert_true(y[x] > fmin(before, after) - 1e-6 && y[x] < fmax(before, after) + 1e-6);
        g_assert_cmpfloat_with_epsilon(y[x], tn_curve_at(&curve, (double)x / WIDTH), 1e-5);
        /* A corner at a knot would bend it a hundred times as much. */
        if (x > 0.1 * WIDTH && x < 0.9 * WIDTH)
            g_assert_cmpfloat(fabsf(y[x - 1] - 2 * y[x] + y[x + 1]), <, 1.2e-4);
    }
    for (int k = 0; k < curve.count; k++)
        g_assert_cmpfloat_with_epsilon(y[lround(knots[k].x * WIDTH)], knots[k].y, 1e-5);
}

static void test_curve_follows_levels_and_precedes_bands(void)
{
    const char *base = "type=perlin range=even black=0.1 gamma=1.5";
    g_autoptr(Picture) leveled = draw(60, 60, "%s", base);
    g_autoptr(Picture) curved = draw(60, 60, "%s curve=0:0.45,1:0.05 bands=2 invert=true", base);
    for (size_t i = 0; i < curved->count; i++)
        g_assert_cmpfloat_with_epsilon(curved->values[i], 1 - 2 * (0.45 - 0.4 * leveled->values[i]),
                                       1e-5);
}

typedef struct {
    int calls, most_blocks, give_up_at;
} Tally;

static bool share_block_by_block(const TnBox *box, TnWork work, void *work_data, const void *data)
{
    Tally *tally = *(Tally *const *)data;
    int blocks = 0;
    if (++tally->calls == tally->give_up_at)
        return false;
    for (int y = box->height - TN_BLOCK_SIDE; y >= 0; y -= TN_BLOCK_SIDE)
        for (int x = 0; x < box->width; x += TN_BLOCK_SIDE, blocks++)
            g_assert_true(work(&(TnBox){x, y, TN_BLOCK_SIDE, TN_BLOCK_SIDE, 0}, work_data));
    tally->most_blocks = MAX(tally->most_blocks, blocks);
    return true;
}

/* The helpers can give up between any two parts, so small parts make canceling quick. */
static void test_surveys_come_in_small_parts(void)
{
    const TnFrame frame = {.width = 40, .height = 40};
    TnSettings *settings = settings_of("octaves=16 lacunarity=1.2");
    Tally *tally = &(Tally){0};
    TnPlanOptions options = {.parallel = {share_block_by_block, (const void *)&tally}};
    TnPlan *plan = tn_plan_new(settings, &frame, &options);
    g_assert_cmpint(tally->most_blocks, >=, 128);
    g_autoptr(Picture) alone = draw_settings(settings, frame);
    float helped[40 * 40];
    g_assert_true(tn_render(plan, &(TnBox){0, 0, 40, 40, 0},
                            &(TnPixels){helped, 40 * sizeof(float), TN_SAMPLE_FLOAT}, NULL));
    g_assert_cmpmem(helped, sizeof helped, alone->values, sizeof helped);
    tn_plan_free(plan);

    /* With no fit, the means of the faded octaves are still surveyed. */
    settings->layers->noise.range = TN_RANGE_RAW;
    *tally = (Tally){.give_up_at = 2};
    g_assert_null(tn_plan_new(settings, &frame, &options));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tone/fit-uses-the-range", test_fit_uses_the_range);
    g_test_add_func("/tone/fit-ignores-size-slice-pan-and-offset",
                    test_fit_ignores_size_slice_pan_and_offset);
    g_test_add_func("/tone/full-has-one-range-for-a-stack", test_full_has_one_range_for_a_stack);
    g_test_add_func("/tone/constants-are-not-stretched", test_constants_are_not_stretched);
    g_test_add_func("/tone/steps-come-in-order", test_steps_come_in_order);
    g_test_add_func("/tone/gradient", test_gradient);
    g_test_add_func("/tone/pack-and-density", test_pack_and_density);
    g_test_add_func("/tone/vectors-share-one-scale", test_vectors_share_one_scale);
    g_test_add_func("/tone/half-is-stored-as-128", test_half_is_stored_as_128);
    g_test_add_func("/tone/extremes-stay-finite", test_extremes_stay_finite);
    g_test_add_func("/tone/even-makes-all-values-as-common", test_even_makes_all_values_as_common);
    g_test_add_func("/tone/even-keeps-plateaus", test_even_keeps_plateaus);
    g_test_add_func("/tone/curve-is-smooth-and-never-overshoots",
                    test_curve_is_smooth_and_never_overshoots);
    g_test_add_func("/tone/curve-follows-levels-and-precedes-bands",
                    test_curve_follows_levels_and_precedes_bands);
    g_test_add_func("/tone/surveys-come-in-small-parts", test_surveys_come_in_small_parts);
    return g_test_run();
}
