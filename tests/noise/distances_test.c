/* F1 to F4, `edge`, `cell` and `smooth` against brute force, in doubles, over every point and its
 * wrapped copies. */
#include "tests/noise/testing.h"

#include <math.h>
#include <stdlib.h>

static const double TOLERANCE = 1e-4;

typedef struct {
    char *recipe;
    TnFrame frame;
    TnNoise noise;
    GArray *points;
    double length[3];
} Scene;

typedef struct {
    double offset[3]; /* from the sample, with `stretch` undone */
    double distance, id;
} Neighbor;

static double metric_length(const TnNoise *noise, const double offset[3])
{
    double x = fabs(offset[0]), y = fabs(offset[1]), z = fabs(offset[2]), p = noise->minkowski_p;
    switch (noise->metric) {
    case TN_METRIC_EUCLIDEAN:
        return sqrt(x * x + y * y + z * z);
    case TN_METRIC_SQUARED:
        return x * x + y * y + z * z;
    case TN_METRIC_MANHATTAN:
        return x + y + z;
    case TN_METRIC_CHEBYSHEV:
        return fmax(x, fmax(y, z));
    default:
        return pow(pow(x, p) + pow(y, p) + pow(z, p), 1 / p);
    }
}

static Scene make_scene(char *recipe, TnFrame frame)
{
    Scene scene = {
        recipe, frame, settings_of(recipe)->layers[0].noise, points_of(recipe, frame), {0}};
    scene.length[0] = fmax(1, floor(scene.noise.frequency + 0.5));
    scene.length[1] = scene.length[0] * frame.height / frame.width;
    scene.length[2] = fmax(1, floor(scene.noise.frequency_z + 0.5));
    g_assert_cmpuint(scene.points->len, >, 0);
    return scene;
}

/* Of each point, the five nearest copies along each axis that is short enough for them to count.
 * The four nearest of all come first, in order. */
static GArray *neighbors_of(const Scene *scene, int x, int y)
{
    const TnNoise *noise = &scene->noise;
    double down = (y + 0.5) / scene->frame.height;
    double loops = noise->z + floor(noise->skew + 0.5) * (down + noise->pan_y);
    double sample[3] = {(x + 0.5) / scene->frame.width * scene->length[0], down * scene->length[1],
                        noise->dimensions == 3 ? loops * scene->length[2] : 0};
    double squeeze[3] = {1, 1 / noise->stretch, 1};
    int copies[3] = {0};
    for (int a = 0; a < 3 && a < noise->dimensions; a++)
        copies[a] = scene->length[a] * squeeze[a] > 12  ? 0
                    : scene->length[a] * squeeze[a] > 4 ? 1
                                                        : 2;

    GArray *all = g_array_new(FALSE, FALSE, sizeof(Neighbor));
    for (guint i = 0; i < scene->points->len; i++) {
        const TnPoint *point = &g_array_index(scene->points, TnPoint, i);
        double at[3] = {point->x, point->y, point->z};
        int copy[3];
        for (copy[2] = -copies[2]; copy[2] <= copies[2]; copy[2]++)
            for (copy[1] = -copies[1]; copy[1] <= copies[1]; copy[1]++)
                for (copy[0] = -copies[0]; copy[0] <= copies[0]; copy[0]++) {
                    Neighbor neighbor = {.id = point->id};
                    for (int a = 0; a < 3; a++)
                        neighbor.offset[a] =
                            squeeze[a] * (remainder(at[a] - sample[a], scene->length[a]) +
                                          copy[a] * scene->length[a]);
                    neighbor.distance = point->weight * metric_length(noise, neighbor.offset);
                    g_array_append_val(all, neighbor);
                }
    }
    Neighbor *list = &g_array_index(all, Neighbor, 0);
    for (guint n = 0; n < 4; n++)
        for (guint i = n + 1; i < all->len; i++)
            if (list[i].distance < list[n].distance) {
                Neighbor nearer = list[i];
                list[i] = list[n];
                list[n] = nearer;
            }
    return all;
}

static double nearest_bisector(const GArray *neighbors)
{
    const Neighbor *list = &g_array_index(neighbors, Neighbor, 0);
    double least = INFINITY;
    for (guint i = 1; i < neighbors->len; i++) {
        double difference = 0, squares = 0;
        for (int a = 0; a < 3; a++) {
            difference += pow(list[i].offset[a], 2) - pow(list[0].offset[a], 2);
            squares += pow(list[i].offset[a] - list[0].offset[a], 2);
        }
        least = fmin(least, difference / (2 * sqrt(squares)));
    }
    return least;
}

/* By bisection, from the definition in docs/noise.md. */
static double soft_minimum(const Neighbor *list, double reach)
{
    double low = list->distance - reach, high = list->distance;
    while (high - low > 1e-7) {
        double middle = (low + high) / 2, squares = 0;
        for (int n = 0; n < 4; n++)
            squares += pow(fmax(middle + reach - list[n].distance, 0), 2);
        *(squares < reach * reach ? &low : &high) = middle;
    }
    return low;
}

static const char *const COMBINES[] = {
    "f1",     "f2",    "f3",
    "f4",     "f2-f1", "f1+f2",
    "f1*f2",  "f1/f2", "custom c1=-1 c2=0.5 c3=0.25",
    "smooth", "cell",  "edge",
};

/* NAN where the value is not defined exactly. */
static void expected_values(const Scene *scene, const GArray *neighbors, double values[])
{
    const Neighbor *list = &g_array_index(neighbors, Neighbor, 0);
    double f1 = list[0].distance, f2 = list[1].distance, f3 = list[2].distance;
    bool plain = scene->noise.metric <= TN_METRIC_SQUARED && scene->noise.size_variation == 0;
    const double all[G_N_ELEMENTS(COMBINES)] = {
        f1,
        f2,
        f3,
        list[3].distance,
        f2 - f1,
        f1 + f2,
        f1 * f2,
        f2 > 0.05 ? f1 / f2 : NAN,
        -f1 + 0.5 * f2 + 0.25 * f3,
        soft_minimum(list, 0.8 * scene->noise.smoothness),
        f2 - f1 > TOLERANCE ? list->id : NAN,
        plain ? nearest_bisector(neighbors) : NAN,
    };
    memcpy(values, all, sizeof all);
}

static void check_scene(char *recipe, TnFrame frame, GRand *random)
{
    Scene scene = make_scene(recipe, frame);
    Picture *pictures[G_N_ELEMENTS(COMBINES)];
    for (size_t c = 0; c < G_N_ELEMENTS(COMBINES); c++)
        pictures[c] = draw_frame(frame, "%s range=raw combine=%s", recipe, COMBINES[c]);
    int samples = CLAMP(6000 / (int)scene.points->len, 6, 60);
    for (int i = 0; i < samples; i++) {
        int x = g_rand_int_range(random, 0, frame.width),
            y = g_rand_int_range(random, 0, frame.height);
        g_autoptr(GArray) neighbors = neighbors_of(&scene, x, y);
        double expected[G_N_ELEMENTS(COMBINES)];
        expected_values(&scene, neighbors, expected);
        for (size_t c = 0; c < G_N_ELEMENTS(COMBINES); c++) {
            double value = value_at(pictures[c], x, y, 0, 0);
            /* A product's error grows with its factors. */
            double scale = c == 6 ? fmax(1, expected[5]) : 1;
            if (fabs(value - expected[c]) > TOLERANCE * scale)
                g_error("%s combine=%s at %dx%d, pixel %d,%d: %.7f, but brute force gives %.7f",
                        recipe, COMBINES[c], frame.width, frame.height, x, y, value, expected[c]);
        }
    }
    for (size_t c = 0; c < G_N_ELEMENTS(COMBINES); c++)
        g_free(pictures[c]);
    g_array_unref(scene.points);
    g_free(recipe);
}

static void test_random_scenes(void)
{
    static const int SHAPES[][2] = {{48, 48}, {16, 16}, {126, 62}, {400, 3}, {5, 200}, {90, 1}};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int done = 0; done < case_count(150);) {
        const int *shape = SHAPES[g_rand_int_range(random, 0, G_N_ELEMENTS(SHAPES))];
        TnFrame frame = {.width = shape[0], .height = shape[1]};
        g_autofree char *cells = random_cells(random);
        const char *frequency = pick_word(random, "0.1 1 2 3 4.5 7 16 48 130");
        const char *pan = pick_word(random, "0 0 0.3 -1000.77");
        g_autofree char *recipe =
            g_strdup_printf("%s frequency=%s pan-x=%s pan-y=%s", cells, frequency, pan, pan);
        TnSettings *settings = settings_of(recipe);
        const TnRounding rounding = tn_rounding(&settings->layers[0].noise, &frame);
        const double *counts = rounding.counts;
        if (counts[0] * counts[1] * (settings->layers[0].noise.dimensions == 3 ? counts[2] : 1) >
            10000)
            continue;
        check_scene(g_steal_pointer(&recipe), frame, random);
        done++;
    }
}

/* A search of only 3 by 3 cells fails on one pixel in 10^4, so this looks at every pixel. */
static void test_every_pixel(void)
{
    static const int SIDES[] = {24, 60, 96, 192};
    for (size_t s = 0; s < G_N_ELEMENTS(SIDES); s++) {
        TnFrame frame = {.width = SIDES[s], .height = SIDES[s]};
        g_autofree char *recipe = g_strdup_printf("frequency=24 range=raw seed=%zu", s);
        Scene scene = make_scene(recipe, frame);
        g_autoptr(Picture) first = draw_frame(frame, "%s", recipe);
        g_autoptr(Picture) second = draw_frame(frame, "%s combine=f2", recipe);
        for (int y = 0; y < frame.height; y++)
            for (int x = 0; x < frame.width; x++) {
                g_autoptr(GArray) near = neighbors_of(&scene, x, y);
                g_assert_cmpfloat_with_epsilon(value_at(first, x, y, 0, 0),
                                               g_array_index(near, Neighbor, 0).distance,
                                               TOLERANCE);
                g_assert_cmpfloat_with_epsilon(value_at(second, x, y, 0, 0),
                                               g_array_index(near, Neighbor, 1).distance,
                                               TOLERANCE);
            }
        g_array_unref(scene.points);
    }
}

/* With any metric and weights, `edge` has no jumps, and so is zero where the cell changes. */
static void test_edge_is_continuous(void)
{
    static const char *const RECIPES[] = {
        "size-variation=1",
        "metric=squared size-variation=0.5",
        "metric=manhattan size-variation=1",
        "metric=chebyshev points=poisson",
        "metric=minkowski minkowski-p=1.5 dimensions=3",
    };
    enum { SIDE = 300, CELLS = 5 };
    double step = 1.5 * CELLS / SIDE;
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++) {
        const char *format = "%s frequency=5 range=raw combine=%s";
        g_autoptr(Picture) edge = draw(SIDE, SIDE, format, RECIPES[i], "edge");
        g_autoptr(Picture) cell = draw(SIDE, SIDE, format, RECIPES[i], "cell");
        g_assert_cmpfloat(mean_of(edge), >, 0.05);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                double here = value_at(edge, x, y, 0, 0);
                g_assert_cmpfloat_with_epsilon(here, value_at(edge, x + 1, y, 0, 0), step);
                g_assert_cmpfloat_with_epsilon(here, value_at(edge, x, y + 1, 0, 0), step);
                if (value_at(cell, x, y, 0, 0) != value_at(cell, x + 1, y, 0, 0))
                    g_assert_cmpfloat(here, <, step);
            }
    }
}

static void test_smoothness_zero_is_f1(void)
{
    g_autoptr(Picture) smooth = draw(64, 64, "range=raw combine=smooth smoothness=0");
    g_autoptr(Picture) plain = draw(64, 64, "range=raw");
    g_assert_cmpfloat(largest_difference(smooth, plain), <, 1e-7);
}

static void test_point_counts(void)
{
    TnFrame frame = {.width = 200, .height = 100};
    g_autoptr(GArray) grid = points_of("frequency=40.4", frame);
    g_assert_cmpuint(grid->len, ==, 800);
    g_autoptr(GArray) hex = points_of("frequency=40 points=hex jitter=0 pan-x=0.00625", frame);
    g_assert_cmpuint(hex->len, ==, 960); /* 20 / 0.866 rows, rounded to an even count */
    g_autoptr(GArray) poisson = points_of("frequency=200 points=poisson points-per-cell=3", frame);
    g_assert_cmpfloat_with_epsilon(poisson->len, 60000, 4 * sqrt(60000));
    for (int seed = 0; seed < 50; seed++) {
        g_autofree char *lone =
            g_strdup_printf("frequency=1 points=poisson points-per-cell=0.5 seed=%d", seed);
        g_autoptr(GArray) points = points_of(lone, frame);
        g_assert_cmpuint(points->len, >, 0);
    }
}

static void test_weights_span_half_to_two(void)
{
    g_autoptr(GArray) points =
        points_of("frequency=64 size-variation=1", (TnFrame){.width = 8, .height = 8});
    double least = INFINITY, greatest = 0;
    for (guint i = 0; i < points->len; i++) {
        least = fmin(least, g_array_index(points, TnPoint, i).weight);
        greatest = fmax(greatest, g_array_index(points, TnPoint, i).weight);
    }
    g_assert_cmpfloat_with_epsilon(least, 0.5, 0.005);
    g_assert_cmpfloat_with_epsilon(greatest, 2, 0.01);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/distances/random-scenes", test_random_scenes);
    g_test_add_func("/distances/every-pixel", test_every_pixel);
    g_test_add_func("/distances/edge-is-continuous", test_edge_is_continuous);
    g_test_add_func("/distances/smoothness-zero-is-f1", test_smoothness_zero_is_f1);
    g_test_add_func("/distances/point-counts", test_point_counts);
    g_test_add_func("/distances/weights-span-half-to-two", test_weights_span_half_to_two);
    return g_test_run();
}
