/* The kernels of noise and of planes against their plain versions, on seeded random blocks. All
 * instruction sets must give the same bits, and so must the paths that a block and a single row of
 * it take. */
#include "core/noise/points.h"
#include "core/noise/spline.h"
#include "tests/kernels/plain.h"
#include "tests/kernels/scenes.h"

#include <math.h>
#include <string.h>

static void make_scene(Scene *scene, bool cells, GRand *random)
{
    g_autofree char *layout = random_cells(random);
    const char *frequency = pick_word(random, "1 3 8 8 21 64 900");
    const char *space = pick_word(random, "angle=0 angle=0 tile=false angle=37 angle=-90");
    const char *combine = pick_word(random, "f1 f1 f2 f3 f4 f2-f1 f2-f1 f1+f2 f1*f2 f1/f2 custom "
                                            "smooth edge cell stones stones stones stones");
    const char *bevel = pick_word(random, "0 0.1 0.3 1");
    /* Borders have a closed form only where they are straight. */
    bool straight = strcmp(combine, "stones") == 0 && g_rand_boolean(random);
    g_snprintf(scene->recipe, sizeof scene->recipe,
               "%s frequency=%s %s%s combine=%s c3=0.5 bevel=%s tilt=0.7 height-variation=0.5%s",
               layout, frequency, space, g_rand_int_range(random, 0, 8) ? "" : " angle=170",
               combine, bevel, straight ? " metric=euclidean size-variation=0" : "");
    start_scene(scene, random);
    scene->lattice =
        cells ? tn_inhabited_lattice(&scene->field.basis, scene->field.noise.frequency, 0)
              : tn_perlin_lattice(&scene->field.basis.space, scene->field.noise.frequency, 1, 0);
}

static void draw_perlin(TnSimd simd, const Scene *scene, TnScratch *scratch, TnPlane *out)
{
    TnFold fold = {.first = true, .weight = 1, .visibility = 1};
    KERNELS(tn_perlin_kernels, simd)
        ->add(&scene->lattice, &scene->block, scene->slope_axis, &fold, &scratch->feedback, out);
}

/* A slope is along the picture's axis, for each of the cells that would fit along it. */
static double expected_perlin(const Scene *scene, double at[TN_AXES])
{
    const TnLattice *lattice = &scene->lattice;
    int axis = scene->slope_axis;
    if (axis == TN_NO_SLOPE)
        return plain_perlin(lattice, scene->block.dimensions, at);
    const double step = 1e-3;
    double ends[2];
    for (int end = 0; end < 2; end++) {
        double moved[TN_AXES];
        for (int a = 0; a < TN_AXES; a++) {
            double rate = a == axis;
            if (lattice->rotation.rotated && a != TN_Z && axis != TN_Z)
                rate = lattice->rotation.sides[axis][a] / lattice->axis[axis].count;
            moved[a] = at[a] + rate * step * (end - 0.5) / 16;
        }
        ends[end] = plain_perlin(lattice, scene->block.dimensions, moved);
    }
    return (ends[1] - ends[0]) * 16 / step;
}

static void test_perlin(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    TnScratch *scratch = tn_scratch_new();
    static Scene scene;
    for (int i = 0; i < case_count(400); i++) {
        make_scene(&scene, false, random);
        scene.slope_axis = i % 3 ? TN_NO_SLOPE : i / 3 % scene.block.dimensions;
        draw_every_way(draw_perlin, &scene, 1, scratch, random);
        for (int sample = 0; sample < 20; sample++) {
            int x = g_rand_int_range(random, 0, scene.block.window.width);
            int y = g_rand_int_range(random, 0, scene.block.window.height);
            double at[TN_AXES];
            plain_position(&scene.lattice, &scene.block, x, y, at);
            expect_near(&scene, scene.drawn->at[y][x], expected_perlin(&scene, at),
                        scene.slope_axis == TN_NO_SLOPE ? 1e-4 : 5e-3);
        }
    }
    g_assert_true(tn_scratch_free(scratch));
}

/* The first octave measures the displacement, and the second must make do with that. */
static void test_shared_ranges(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    TnScratch *scratch = tn_scratch_new();
    static Scene scene = {.slope_axis = TN_NO_SLOPE};
    static TnPlane alone, sharing;
    int shared = 0;
    for (int i = 0; i < case_count(60) * set_count; i++) {
        TnSimd simd = sets[i % set_count].simd;
        make_scene(&scene, false, random);
        const TnLattice lattice = scene.lattice;
        draw_perlin(simd, &scene, scratch, &alone);
        TnSubtileRanges ranges = {0};
        scene.block.ranges = &ranges;
        scene.lattice =
            tn_perlin_lattice(&scene.field.basis.space, scene.field.noise.frequency / 3 + 1, 1, 1);
        draw_perlin(simd, &scene, scratch, &sharing);
        shared += ranges.measured;
        scene.lattice = lattice;
        draw_perlin(simd, &scene, scratch, &sharing);
        scene.block.ranges = NULL;
        const size_t bytes = (size_t)scene.block.window.width * sizeof(float);
        for (int y = 0; y < scene.block.window.height; y++)
            g_assert_cmpmem(sharing.at[y], bytes, alone.at[y], bytes);
    }
    g_assert_cmpint(shared, >, 50);
    g_assert_true(tn_scratch_free(scratch));
}

static void draw_worley(TnSimd simd, const Scene *scene, TnScratch *scratch, TnPlane *out)
{
    KERNELS(tn_worley_kernels, simd)
        ->render(&scene->field.basis.cells, &scene->lattice, &scene->block, scene->map, scratch,
                 out);
}

/* Returns whether the first plane had a plain value. */
static bool check_cell_sample(const Scene *scene, const TnPlane *planes, int x, int y)
{
    const TnCells *cells = &scene->field.basis.cells;
    double at[TN_AXES], pixel = scene->block.pixel * scene->lattice.axis[TN_X].count;
    plain_position(&scene->lattice, &scene->block, x, y, at);
    PlainCell cell = plain_worley(cells, &scene->lattice, scene->block.dimensions, at, pixel);
    const double wanted[][3] = {
        [TN_MAP_COMBINE] = {cell.combined, NAN, NAN},
        [TN_MAP_MORTAR] = {cell.mortar, NAN, NAN},
        [TN_MAP_ID] = {cell.id, NAN, NAN},
        [TN_MAP_PLACE] = {cell.within[TN_X], cell.within[TN_Y], cell.id},
        [TN_MAP_COMBINE_AND_ID] = {cell.combined, cell.id, NAN},
    };
    /* Points are rounded to 2^-16 of a cell. An edge magnifies that, and so does a power under 1.
     */
    bool edged = scene->map == TN_MAP_MORTAR || cells->combine == TN_COMBINE_STONES;
    double tolerance = edged ? 3e-4 / fmin(pixel, 0.1) : cells->power < 1 ? 2e-2 : 5e-4;
    for (int p = 1; p < 3; p++)
        expect_near(scene, planes[p].at[y][x], wanted[scene->map][p], 1e-4);
    return expect_near(scene, planes->at[y][x], wanted[scene->map][0], tolerance);
}

static void test_worley(void)
{
    static const TnCellMap MAPS[] = {TN_MAP_COMBINE, TN_MAP_COMBINE_AND_ID, TN_MAP_COMBINE,
                                     TN_MAP_MORTAR,  TN_MAP_COMBINE,        TN_MAP_ID,
                                     TN_MAP_PLACE};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    TnScratch *scratch = tn_scratch_new();
    static Scene scene = {.slope_axis = TN_NO_SLOPE};
    int checked = 0, stones = 0;
    for (int i = 0; i < case_count(400); i++) {
        make_scene(&scene, true, random);
        scene.map = MAPS[i % G_N_ELEMENTS(MAPS)];
        int planes = scene.map == TN_MAP_PLACE ? 3 : scene.map == TN_MAP_COMBINE_AND_ID ? 2 : 1;
        draw_every_way(draw_worley, &scene, planes, scratch, random);
        for (int sample = 0; sample < 10; sample++) {
            int x = g_rand_int_range(random, 0, scene.block.window.width);
            int y = g_rand_int_range(random, 0, scene.block.window.height);
            bool known = check_cell_sample(&scene, scene.drawn, x, y);
            checked += known;
            stones += known && scene.map == TN_MAP_COMBINE &&
                      scene.field.basis.cells.combine == TN_COMBINE_STONES;
        }
    }
    g_assert_cmpint(checked, >, 2000);
    g_assert_cmpint(stones, >, 100);
    g_assert_true(tn_scratch_free(scratch));
}

static void test_cell_points(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    static Scene scene;
    for (int i = 0; i < case_count(200); i++) {
        make_scene(&scene, true, random);
        int64_t cell[TN_AXES];
        uint32_t words[TN_AXES];
        for (int a = 0; a < TN_AXES; a++)
            words[a] = (uint32_t)(cell[a] = g_rand_int_range(random, -100000, 100000));
        PlainPoint wanted[TN_MAX_POINTS_IN_CELL];
        const TnCells *cells = &scene.field.basis.cells;
        int dimensions = scene.block.dimensions;
        int count = plain_points(cells, &scene.lattice, dimensions, cell, wanted);
        for (int s = 0; s < set_count; s++) {
            TnPoint found[TN_MAX_POINTS_IN_CELL];
            g_assert_cmpint(KERNELS(tn_worley_kernels, sets[s].simd)
                                ->cell_points(cells, &scene.lattice, dimensions, words, found),
                            ==, count);
            for (int n = 0; n < count; n++) {
                const double at[TN_AXES] = {found[n].x, found[n].y, found[n].z};
                for (int a = 0; a < TN_AXES; a++)
                    expect_near(&scene, at[a], wanted[n].at[a], 0x1p-16);
                expect_near(&scene, found[n].weight, wanted[n].weight, 1e-6);
                expect_near(&scene, found[n].id, wanted[n].id, 0);
            }
        }
    }
}

static const TnWindow ODD_WINDOW = {.width = 37, .height = 5};

static void fill_randomly(TnPlane *plane, GRand *random, double min, double max)
{
    for (int y = 0; y <= ODD_WINDOW.height; y++)
        for (int x = 0; x < TN_BLOCK_SIDE; x++)
            plane->at[y][x] = (float)g_rand_double_range(random, min, max);
}

static void test_fold(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    static TnPlane signal, before, feedback, sum;
    fill_randomly(&signal, random, -1, 1);
    fill_randomly(&before, random, 0, 1);
    for (int i = 0; i < 12 * set_count; i++) {
        bool faded = i / 6 % 2;
        TnFold fold = {(TnShape)(i % 3), .first = i % 2, .weight = 0.7f, .center = 0.5f,
                       .amplitude = 2,   .offset = 0.9f, .gain = 1.5f,   .mean = 0.4f};
        fold.visibility = faded ? 0.3f : 1;
        fold.lost_spread = faded ? 0.2f : 0;
        feedback = sum = before;
        KERNELS(tn_plane_kernels, sets[i / 12].simd)
            ->fold(&fold, &ODD_WINDOW, &signal, &feedback, &sum);
        for (int y = 0; y < ODD_WINDOW.height; y++)
            for (int x = 0; x < ODD_WINDOW.width; x++) {
                double state = before.at[y][x];
                double wanted = plain_fold(&fold, signal.at[y][x], &state, before.at[y][x]);
                g_assert_cmpfloat_with_epsilon(sum.at[y][x], wanted, 1e-5);
                g_assert_cmpfloat_with_epsilon(feedback.at[y][x], state, 1e-5);
            }
    }
}

static void test_tone(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    static TnPlane before, plane;
    fill_randomly(&before, random, -1, 2);
    for (int i = 0; i < 32 * set_count; i++) {
        TnTone tone = {.origin = 0.1f, .scale = 0.8f, .bias = 0.05f, .clamp = i % 32 > 0};
        tone.levels = i & 2;
        tone.black = 0.1f;
        tone.levels_range = 0.7f;
        tone.exponent = i & 4 ? 0.45f : 0;
        tone.bands = i & 8 ? 3 : 0;
        tone.band_shift = 0.25f;
        tone.invert = i & 16;
        plane = before;
        KERNELS(tn_plane_kernels, sets[i / 32].simd)->tone(&tone, &ODD_WINDOW, &plane);
        for (int y = 0; y < ODD_WINDOW.height; y++)
            for (int x = 0; x < ODD_WINDOW.width; x++)
                g_assert_cmpfloat_with_epsilon(plane.at[y][x], plain_tone(&tone, before.at[y][x]),
                                               1e-5);
    }
}

static void test_remap(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    static TnPlane before, plane;
    for (int i = 0; i < 12 * set_count; i++) {
        TnKnot knots[TN_MAX_SEGMENTS];
        const int count = 2 + i % 12 * 4;
        for (int k = 0; k < count; k++)
            knots[k] = (TnKnot){(k + g_rand_double_range(random, 0.2, 0.8)) / count,
                                g_rand_double(random)};
        TnSpline spline;
        tn_spline_init(&spline, knots, count);
        for (int y = 0; y < ODD_WINDOW.height; y++)
            for (int x = 0; x < TN_BLOCK_SIDE; x++)
                before.at[y][x] = (float)g_rand_double_range(random, -0.1, 1.1);
        plane = before;
        KERNELS(tn_plane_kernels, sets[i / 12].simd)->remap(&spline, &ODD_WINDOW, &plane);
        for (int y = 0; y < ODD_WINDOW.height; y++)
            for (int x = 0; x < ODD_WINDOW.width; x++)
                g_assert_cmpfloat_with_epsilon(plane.at[y][x],
                                               plain_remap(&spline, before.at[y][x]), 1e-5);
    }
}

static void test_min_max(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    static TnPlane plane;
    fill_randomly(&plane, random, -1, 1);
    plane.at[4][36] = 3;
    plane.at[2][9] = -2;
    plane.at[0][ODD_WINDOW.width] = plane.at[ODD_WINDOW.height][0] = 9;
    for (int s = 0; s < set_count; s++) {
        float min = 0, max = 0;
        KERNELS(tn_plane_kernels, sets[s].simd)->min_max(&plane, &ODD_WINDOW, &min, &max);
        g_assert_true(min == -2 && max == 3);
    }
}

static void check_store(TnWindow window)
{
    enum { ROW = 4 * TN_BLOCK_SIDE };
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    static TnPlane planes[4];
    for (int c = 0; c < 4; c++)
        fill_randomly(&planes[c], random, -0.2, 1.2);
    for (int i = 0; i < 9 * set_count; i++) {
        int channels = i % 3 ? i % 3 + 2 : 1;
        TnSample sample = (TnSample)(TN_SAMPLE_U8 << i / 3 % 3);
        union {
            float floats[ROW];
            uint16_t words[ROW];
            uint8_t bytes[ROW];
        } rows[5] = {0};
        KERNELS(tn_plane_kernels, sets[i / 9].simd)
            ->store(planes, channels, &window, &(TnPixels){rows, sizeof *rows, sample});
        for (int y = 0; y < window.height; y++)
            for (int at = 0; at < ROW; at++) {
                int x = at / channels;
                double value = x < window.width ? planes[at % channels].at[y][x] : 0;
                double whole = sample == TN_SAMPLE_U8 ? rows[y].bytes[at] : rows[y].words[at];
                if (sample == TN_SAMPLE_FLOAT)
                    g_assert_cmpfloat(rows[y].floats[at], ==, value);
                else
                    g_assert_cmpfloat_with_epsilon(whole, CLAMP(value, 0, 1) * (exp2(sample) - 1),
                                                   0.505);
            }
    }
}

/* Rows are stored in halves, which overlap by any amount. */
static void test_store(void)
{
    for (int width = 1; width <= TN_BLOCK_SIDE; width++)
        check_store((TnWindow){.width = width, .height = ODD_WINDOW.height});
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    find_sets();
    g_test_add_func("/kernels/perlin", test_perlin);
    g_test_add_func("/kernels/shared-ranges", test_shared_ranges);
    g_test_add_func("/kernels/worley", test_worley);
    g_test_add_func("/kernels/cell-points", test_cell_points);
    g_test_add_func("/kernels/fold", test_fold);
    g_test_add_func("/kernels/tone", test_tone);
    g_test_add_func("/kernels/remap", test_remap);
    g_test_add_func("/kernels/min-max", test_min_max);
    g_test_add_func("/kernels/store", test_store);
    return g_test_run();
}
