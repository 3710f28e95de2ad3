/* Tiles, weave and waves: the patterns that a ruler can check. */
#include "tests/noise/testing.h"

#include <math.h>
#include <stdlib.h>

static const char *const BONDS[] = {"stack",       "running", "random",
                                    "herringbone", "basket",  "ashlar"};

typedef struct {
    int low[2], high[2], area;
} Outline;

static bool is_tile(const Picture *mortar, int x, int y)
{
    return value_at(mortar, x, y, 0, 0) < 0.5f;
}

/* Floods one tile, across the wrap if need be. It must have one id. */
static Outline flood(const Picture *mortar, const Picture *ids, bool *seen, int x, int y)
{
    Outline outline = {{x, y}, {x, y}, 0};
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(int[2]));
    g_array_append_vals(pending, (int[]){x, y}, 1);
    for (guint i = 0; i < pending->len; i++) {
        const int at[2] = {((int *)pending->data)[2 * (size_t)i],
                           ((int *)pending->data)[2 * (size_t)i + 1]};
        bool *mark = &seen[(at[1] + mortar->height) % mortar->height * mortar->width +
                           (at[0] + mortar->width) % mortar->width];
        if (*mark || !is_tile(mortar, at[0], at[1]))
            continue;
        *mark = true;
        outline.area++;
        g_assert_cmpfloat(value_at(ids, at[0], at[1], 0, 0), ==, value_at(ids, x, y, 0, 0));
        for (int a = 0; a < 2; a++) {
            outline.low[a] = MIN(outline.low[a], at[a]);
            outline.high[a] = MAX(outline.high[a], at[a]);
        }
        g_array_append_vals(
            pending,
            (int[]){at[0] - 1, at[1], at[0] + 1, at[1], at[0], at[1] - 1, at[0], at[1] + 1}, 4);
    }
    return outline;
}

/* The mortar beyond the tile's far side along `a` is `gap` wide, but for where a joint meets it. */
static void check_joint(const Picture *mortar, const Outline *outline, int a, double gap)
{
    int exact = 0, side = outline->high[!a] - outline->low[!a] + 1;
    for (int i = 0; i < side; i++) {
        double width = 0;
        for (int step = 0; step < gap + 2; step++) {
            int along = outline->high[a] + step, across = outline->low[!a] + i;
            width += value_at(mortar, a ? across : along, a ? along : across, 0, 0);
        }
        g_assert_cmpfloat(width, >, gap - 0.01);
        exact += width < gap + 0.01;
    }
    g_assert_cmpint(exact, >, side / 4);
}

static void check_rectangles(int width, int height, const char *recipe, int frequency)
{
    const double gap = 2.5;
    const char *format = "type=tiles %s frequency=%d gap=%.17g output=%s";
    g_autoptr(Picture) mortar =
        draw(width, height, format, recipe, frequency, gap * frequency / width, "mortar");
    g_autoptr(Picture) ids = draw(width, height, format, recipe, frequency, 0.0, "cell-id");
    g_autofree bool *seen = g_new0(bool, mortar->count);
    int tiles = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            if (seen[y * width + x] || !is_tile(mortar, x, y))
                continue;
            Outline outline = flood(mortar, ids, seen, x, y);
            if (outline.area !=
                (outline.high[0] - outline.low[0] + 1) * (outline.high[1] - outline.low[1] + 1))
                g_error("%s at %dx%d: the tile at %d,%d is no rectangle", recipe, width, height, x,
                        y);
            check_joint(mortar, &outline, 0, gap);
            check_joint(mortar, &outline, 1, gap);
            tiles++;
        }
    g_assert_cmpint(tiles, >=, frequency);
}

static void test_rectangles_with_one_joint_width(void)
{
    for (size_t bond = 0; bond < G_N_ELEMENTS(BONDS); bond++) {
        g_autofree char *even = g_strdup_printf("bond=%s stretch=0.5", BONDS[bond]);
        g_autofree char *uneven =
            g_strdup_printf("bond=%s stretch=0.3 length-variation=0.8", BONDS[bond]);
        check_rectangles(1024, 128, even, 8);
        check_rectangles(1024, 128, uneven, 1);
        check_rectangles(800, 450, uneven, 7);
        check_rectangles(200, 200, even, 1);
    }
}

static void test_rectangles_at_quarter_turns(void)
{
    check_rectangles(300, 300, "angle=90", 3);
    check_rectangles(300, 300, "angle=180", 3);
    check_rectangles(400, 250, "angle=-90 stretch=0.3333", 3);
    check_rectangles(700, 100, "angle=90", 33);
}

/* In degrees anticlockwise, the way in which u (0) or v (1) grows on the first level tile. */
static double direction_of(const Picture *places, int channel)
{
    for (int i = 0;; i += 7) {
        int x = i % places->width, y = i / places->width;
        float id = value_at(places, x, y, 0, 2), here = value_at(places, x, y, 0, channel);
        if (id < 0.5f && value_at(places, x + 1, y, 0, 2) == id &&
            value_at(places, x, y + 1, 0, 2) == id)
            return atan2((double)here - value_at(places, x, y + 1, 0, channel),
                         value_at(places, x + 1, y, 0, channel) - here) *
                   180 / G_PI;
    }
}

static void check_square_ends(int width, int height, const char *pairs, double angle, double slack)
{
    g_autofree char *recipe =
        g_strdup_printf("type=tiles %s angle=%g output=cell-uv", pairs, angle);
    g_autoptr(Picture) places = draw(width, height, "%s", recipe);
    double along = direction_of(places, 0),
           slant = remainder(direction_of(places, 1) - along - 90, 360);
    if (fabs(slant) > 3.05 || fabs(remainder(along - angle, 360)) > slack)
        g_error("%s at %dx%d lies at %g, and is %g out of square", recipe, width, height, along,
                slant);
    TnNoise noise = noise_of(recipe);
    g_assert_cmpfloat_with_epsilon(
        tn_rounding(&noise, &(TnFrame){.width = width, .height = height}).slant, fabs(slant), 0.05);
}

static void test_slanted_tiles_have_square_ends(void)
{
    const char *parquet = "bond=herringbone frequency=4.243 stretch=0.2";
    check_square_ends(256, 128, parquet, 45, 0.05);
    check_square_ends(320, 180, parquet, 45, 1);
    check_square_ends(90, 160, parquet, -45, 1);
    check_square_ends(256, 128, "bond=herringbone frequency=2 stretch=0.2", 45, 0.05);
    check_square_ends(256, 128, "bond=basket frequency=4 stretch=0.25", 45, 0.05);
    TnNoise cloth = noise_of("type=weave weave=satin frequency=10 angle=45");
    g_assert_cmpfloat(tn_rounding(&cloth, &(TnFrame){.width = 200, .height = 100}).slant, <, 0.01);
    for (int angle = -173; angle < 180; angle += 19) {
        check_square_ends(160, 90, "frequency=6 stretch=0.5", angle, 5);
        check_square_ends(160, 90, "bond=herringbone frequency=6 stretch=0.25", angle, 10);
    }
}

static int by_value(const void *a, const void *b)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static void test_ashlar_has_stones_of_mixed_size(void)
{
    const char *format = "type=tiles bond=ashlar frequency=6 gap=0.03 output=%s";
    g_autoptr(Picture) mortar = draw(360, 360, format, "mortar");
    g_autoptr(Picture) ids = draw(360, 360, format, "cell-id");
    g_autofree bool *seen = g_new0(bool, mortar->count);
    int sides[2][144], count = 0;
    for (int i = 0; i < 360 * 360; i++) {
        if (seen[i] || !is_tile(mortar, i % 360, i / 360))
            continue;
        Outline stone = flood(mortar, ids, seen, i % 360, i / 360);
        for (int a = 0; a < 2; a++)
            sides[a][count] = stone.high[a] - stone.low[a];
        count++;
    }
    g_assert_cmpint(count, >, 36);
    for (int a = 0; a < 2; a++) {
        qsort(sides[a], count, sizeof(int), by_value);
        g_assert_cmpint(sides[a][count * 9 / 10], >, 17 * sides[a][count / 10] / 10);
    }
}

/* Where two rows of loose knitting cross, each is on top in some places and beneath in others. */
static void test_knitted_rows_pass_through_each_other(void)
{
    const char *format = "type=weave weave=knit frequency=3 gap=0.5 output=%s";
    g_autoptr(Picture) ids = draw(300, 300, format, "cell-id");
    g_autoptr(Picture) heights = draw(300, 300, format, "gray");
    int over[2] = {0, 0};
    const float rows[2] = {value_at(ids, 75, 37, 0, 0), value_at(ids, 75, 112, 0, 0)};
    for (int y = 0; y < 150; y++)
        for (int x = 0; x < 100; x++)
            for (int i = 0; i < 4; i++) {
                int beside = x + (i / 2 ? 1 : -1);
                over[i % 2] +=
                    value_at(ids, x, y, 0, 0) == rows[i % 2] &&
                    value_at(ids, beside, y, 0, 0) == rows[!(i % 2)] &&
                    value_at(heights, beside, y, 0, 0) > 0.3f &&
                    value_at(heights, x, y, 0, 0) > value_at(heights, beside, y, 0, 0) + 0.1f;
            }
    g_assert_true(rows[0] != rows[1] && over[0] > 5 && over[1] > 5);
}

/* A floor of 12 by 12 squares of 8 pixels, laid one plank at a time. */
enum { SQUARE = 8, SQUARES = 12, SIDE = SQUARE * SQUARES, PLANK = 3 };

typedef struct {
    Picture *heights, *places;
    bool directed;
    int laid;
} Floor;

static void lay_plank(Floor *floor, int column, int row, bool upright)
{
    const double length = PLANK * SQUARE, gap = 3, bevel = 2.4, radius = 0.8 * (SQUARE - gap) / 2;
    for (int i = 0; i < length; i++)
        for (int j = 0; j < SQUARE; j++) {
            int x = column * SQUARE + (upright ? j : i), y = row * SQUARE + (upright ? i : j);
            double u = i + 0.5, v = j + 0.5;
            g_assert_cmpfloat_with_epsilon(value_at(floor->places, x, y, 0, 0), u / length, 1e-5);
            g_assert_cmpfloat_with_epsilon(value_at(floor->places, x, y, 0, 1), v / SQUARE, 1e-5);
            if (floor->directed)
                g_assert_true((value_at(floor->places, x, y, 0, 2) >= 0.5f) == upright);
            /* Beyond the rectangle that the corners' centers span. */
            double dx = fabs(u - length / 2) - ((length - gap) / 2 - radius);
            double dy = fabs(v - SQUARE / 2.0) - ((SQUARE - gap) / 2 - radius);
            double depth = radius - hypot(fmax(dx, 0), fmax(dy, 0)) - fmin(fmax(dx, dy), 0);
            double left = 1 - CLAMP(depth / bevel, 0, 1);
            g_assert_cmpfloat_with_epsilon(value_at(floor->heights, x, y, 0, 0), 1 - left * left,
                                           1e-4);
        }
    floor->laid += PLANK;
}

static void lay_bond(Floor *floor, TnBond bond)
{
    for (int i = 0; i < SQUARES; i++)
        for (int k = 0; k < SQUARES; k += PLANK) {
            bool odd = k / PLANK % 2;
            if (bond == TN_BOND_HERRINGBONE) /* staircases of level and of upright planks */
                lay_plank(floor, i + k, odd ? i - (PLANK - 1) : i, odd);
            else if (bond == TN_BOND_BASKET && odd != i / PLANK % 2)
                lay_plank(floor, i, k, true);
            else
                lay_plank(floor, k, i, false);
        }
}

static void test_floors_as_laid(void)
{
    static const TnBond LAID[] = {TN_BOND_STACK, TN_BOND_HERRINGBONE, TN_BOND_BASKET};
    const char *format = "type=tiles bond=%s frequency=4 stretch=0.33333333333 gap=0.125 bevel=0.1 "
                         "roundness=0.8 y-axis=down output=%s";
    for (size_t i = 0; i < G_N_ELEMENTS(LAID); i++) {
        g_autoptr(Picture) heights = draw(SIDE, SIDE, format, BONDS[LAID[i]], "gray");
        g_autoptr(Picture) places = draw(SIDE, SIDE, format, BONDS[LAID[i]], "cell-uv");
        Floor floor = {heights, places, .directed = LAID[i] != TN_BOND_STACK};
        lay_bond(&floor, LAID[i]);
        g_assert_cmpint(floor.laid, ==, SQUARES * SQUARES);
    }
}

/* How far a row's joints are from those of the row above, in tiles. */
static double lap_of(const Picture *places, int row)
{
    double lap = fabsf(value_at(places, 0, row, 0, 0) - value_at(places, 0, row - 1, 0, 0));
    return fmin(lap, 1 - lap);
}

static void test_rows_overlap(void)
{
    const char *format = "type=tiles bond=%s frequency=4 stretch=0.0625 output=cell-uv";
    g_autoptr(Picture) running = draw(64, 64, format, "running");
    g_autoptr(Picture) random = draw(64, 64, format, "random");
    double least = 1, greatest = 0;
    for (int row = 0; row < 64; row++) {
        g_assert_cmpfloat_with_epsilon(lap_of(running, row), 0.5, 1e-6);
        least = fmin(least, lap_of(random, row));
        greatest = fmax(greatest, lap_of(random, row));
    }
    g_assert_true(least > 0.149 && least < 0.2 && greatest > 0.45);
}

static void test_weaves_follow_their_drafts(void)
{
    /* As a weaver draws them: | where the upright thread lies on top. */
    static const struct {
        const char *name;
        int repeat;
        const char *draft;
    } WEAVES[] = {
        {"plain", 2,
         "|-"
         "-|"},
        {"twill", 4,
         "||--"
         "|--|"
         "--||"
         "-||-"},
        {"satin", 5,
         "|||-|"
         "|-|||"
         "||||-"
         "||-||"
         "-||||"},
    };
    enum { THREADS = 20, PITCH = 15 };
    const char *format = "type=weave weave=%s frequency=20 gap=0.2 output=%s";
    for (size_t w = 0; w < G_N_ELEMENTS(WEAVES); w++) {
        const int side = THREADS * PITCH, repeat = WEAVES[w].repeat;
        g_autoptr(Picture) ids = draw(side, side, format, WEAVES[w].name, "cell-id");
        g_autoptr(Picture) heights = draw(side, side, format, WEAVES[w].name, "gray");
        g_autoptr(Picture) holes = draw(side, side, format, WEAVES[w].name, "mortar");
        g_assert_cmpfloat_with_epsilon(mean_of(holes), 0.2 * 0.2, 1e-5);
        float threads[2 * THREADS] = {0};
        for (int row = 0; row < THREADS; row++)
            for (int column = 0; column < THREADS; column++) {
                int x = column * PITCH + PITCH / 2, y = row * PITCH + PITCH / 2;
                bool upright = WEAVES[w].draft[row % repeat * repeat + column % repeat] == '|';
                float id = value_at(ids, x, y, 0, 0);
                float *thread = &threads[upright ? column : THREADS + row];
                g_assert_true((id >= 0.5f) == upright && (*thread == 0 || *thread == id));
                g_assert_cmpfloat_with_epsilon(value_at(heights, x, y, 0, 0), 1, 1e-5);
                *thread = id;
            }
        for (int i = 0; i < 2 * THREADS; i++)
            for (int j = 0; j < i; j++)
                g_assert_cmpfloat(threads[i], !=, threads[j]);
    }
}

static double wave(TnProfile profile, double phase)
{
    phase -= floor(phase);
    const double values[] = {0.5 - 0.5 * cos(2 * G_PI * phase), 1 - fabs(2 * phase - 1), phase,
                             phase > 0.25 && phase < 0.75};
    return values[profile];
}

static void test_waves(void)
{
    static const char *const PROFILES[] = {"sine", "triangle", "saw", "square"};
    enum { WIDTH = 100, PARTS = 1000 };
    for (TnProfile profile = 0; profile <= TN_PROFILE_SQUARE; profile++) {
        g_autoptr(Picture) picture =
            draw(WIDTH, 3, "type=waves frequency=7 profile=%s", PROFILES[profile]);
        /* A profile with a jump is averaged over the pixel. */
        int parts = profile >= TN_PROFILE_SAW ? PARTS : 1;
        for (int x = 0; x < WIDTH; x++) {
            double mean = 0;
            for (int part = 0; part < parts; part++)
                mean += wave(profile, (x + (part + 0.5) / parts) * 7 / WIDTH) / parts;
            g_assert_cmpfloat_with_epsilon(value_at(picture, x, x, 0, 0), mean,
                                           parts > 1 ? 1e-3 : 2e-6);
        }
    }
    /* Five crests, turned by the angle of a 3-4-5 triangle, need no rounding. */
    g_autoptr(Picture) turned = draw(50, 50, "type=waves frequency=5 angle=36.87");
    for (int y = 0; y < 50; y++)
        for (int x = 0; x < 50; x++)
            g_assert_cmpfloat_with_epsilon(value_at(turned, x, y, 0, 0),
                                           wave(0, (4 * (x + 0.5) - 3 * (y + 0.5)) / 50), 1e-5);
}

/* Both sides of each jump are black, and so is the jump. */
static void test_tone_leaves_no_line_at_a_jump(void)
{
    const char *format = "type=waves frequency=1 profile=%s warp=0.1 %s";
    const char *bump = "curve=0:0,0.3:0,0.5:1,0.7:0,1:0";
    g_autoptr(Picture) saw = draw(256, 256, format, "saw", bump);
    g_autoptr(Picture) crests = draw(256, 256, format, "triangle", "");
    for (size_t i = 0; i < saw->count; i++)
        g_assert_true(crests->values[i] > 0.5f || saw->values[i] == 0);
    g_autoptr(Picture) square = draw(256, 256, format, "square", bump);
    g_assert_cmpfloat(mean_of(square), ==, 0);
    g_autoptr(Picture) banded = draw(256, 256, format, "saw", "bands=3 band-shift=0.5");
    for (size_t i = 0; i < saw->count; i++)
        g_assert_true(crests->values[i] > 0.02f || fabsf(banded->values[i] - 0.5f) < 0.04f);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tiles/rectangles-with-one-joint-width", test_rectangles_with_one_joint_width);
    g_test_add_func("/tiles/rectangles-at-quarter-turns", test_rectangles_at_quarter_turns);
    g_test_add_func("/tiles/slanted-tiles-have-square-ends", test_slanted_tiles_have_square_ends);
    g_test_add_func("/tiles/ashlar-has-stones-of-mixed-size", test_ashlar_has_stones_of_mixed_size);
    g_test_add_func("/tiles/knitted-rows-pass-through-each-other",
                    test_knitted_rows_pass_through_each_other);
    g_test_add_func("/tiles/tone-leaves-no-line-at-a-jump", test_tone_leaves_no_line_at_a_jump);
    g_test_add_func("/tiles/floors-as-laid", test_floors_as_laid);
    g_test_add_func("/tiles/rows-overlap", test_rows_overlap);
    g_test_add_func("/tiles/weaves-follow-their-drafts", test_weaves_follow_their_drafts);
    g_test_add_func("/tiles/waves", test_waves);
    return g_test_run();
}
