#include "tests/noise/testing.h"

#include "tests/support/kept-settings.h"

#include <math.h>
#include <string.h>

static const TnInput *usual_painting(void)
{
    enum { WIDTH = 45, HEIGHT = 38 };
    static uint16_t values[WIDTH * HEIGHT];
    static const TnInput painting = {WIDTH, HEIGHT, values, NULL};
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
        values[i] = (uint16_t)(i * i * 0x9e3779b9u >> 16);
    return &painting;
}

TnSettings *settings_of(const char *recipe)
{
    TnSettings *settings = kept_settings(recipe, (TnDestination){0});
    for (int i = 0; i < settings->layer_count; i++)
        if (settings->layers[i].noise.type == TN_TYPE_INPUT)
            settings->layers[i].noise.input = usual_painting();
    return settings;
}

TnNoise noise_of(const char *recipe)
{
    return settings_of(recipe)->layers[0].noise;
}

static TnPlan *measured_plan(const TnSettings *settings, TnFrame frame)
{
    TnPlan *plan = tn_plan_new(settings, &frame, NULL);
    TnExtent extent = tn_extent_empty();
    for (int slice = 0; slice < MAX(frame.depth, 1); slice++)
        g_assert_true(
            tn_measure(plan, &(TnBox){0, 0, frame.width, frame.height, slice}, &extent, NULL));
    tn_plan_set_extent(plan, &extent);
    return plan;
}

TnPlan *plan_of(const char *recipe, TnFrame frame)
{
    TnSettings *settings = settings_of(recipe);
    return measured_plan(settings, frame);
}

Picture *draw_settings(const TnSettings *settings, TnFrame frame)
{
    TnPlan *plan = measured_plan(settings, frame);
    int channels = tn_map_channels(&tn_plan_settings(plan)->map), slices = MAX(frame.depth, 1);
    size_t row = (size_t)frame.width * channels, area = row * frame.height;
    Picture *picture = g_malloc(sizeof(Picture) + area * slices * sizeof(float));
    *picture = (Picture){frame.width, frame.height, slices, channels, area * slices};
    for (int slice = 0; slice < slices; slice++) {
        TnPixels pixels = {picture->values + area * slice, row * sizeof(float), TN_SAMPLE_FLOAT};
        g_assert_true(
            tn_render(plan, &(TnBox){0, 0, frame.width, frame.height, slice}, &pixels, NULL));
    }
    tn_plan_free(plan);
    return picture;
}

Picture *draw_frame(TnFrame frame, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *recipe = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    TnSettings *settings = settings_of(recipe);
    Picture *picture = draw_settings(settings, frame);
    for (size_t i = 0; i < picture->count; i++)
        if (!isfinite(picture->values[i]))
            g_error("%s at %dx%d gives %g", recipe, frame.width, frame.height, picture->values[i]);
    return picture;
}

static size_t wrap(int index, int count)
{
    return (index % count + count) % count;
}

float value_at(const Picture *picture, int x, int y, int slice, int channel)
{
    size_t row = wrap(slice, picture->slices) * picture->height + wrap(y, picture->height);
    return picture
        ->values[(row * picture->width + wrap(x, picture->width)) * picture->channels + channel];
}

double largest_difference(const Picture *a, const Picture *b)
{
    g_assert_cmpuint(a->count, ==, b->count);
    double largest = 0;
    for (size_t i = 0; i < a->count; i++)
        largest = fmax(largest, fabs((double)a->values[i] - b->values[i]));
    return largest;
}

double mean_of(const Picture *picture)
{
    double total = 0;
    for (size_t i = 0; i < picture->count; i++)
        total += picture->values[i];
    return total / (double)picture->count;
}

static bool append_point(const TnPoint *point, void *points)
{
    g_array_append_vals(points, point, 1);
    return true;
}

GArray *points_of(const char *recipe, TnFrame frame)
{
    TnSettings *settings = settings_of(recipe);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(TnPoint));
    g_assert_true(tn_visit_points(&settings->layers[0].noise, &frame, append_point, points));
    return points;
}

const char *pick_word(GRand *random, const char *words)
{
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    return g_intern_string(list[g_rand_int_range(random, 0, (int)g_strv_length(list))]);
}

/* Adds the setting once in `odds` times. */
static void maybe(GString *recipe, GRand *random, int odds, const char *key, const char *values)
{
    if (g_rand_int_range(random, 0, odds) == 0)
        g_string_append_printf(recipe, " %s=%s", key, pick_word(random, values));
}

char *random_cells(GRand *random)
{
    GString *recipe = g_string_new(NULL);
    g_string_printf(recipe, "seed=%u", g_rand_int(random));
    maybe(recipe, random, 2, "metric", "squared manhattan chebyshev minkowski");
    if (strstr(recipe->str, "minkowski"))
        maybe(recipe, random, 1, "minkowski-p", "0.5 0.8 1.5 3 8");
    maybe(recipe, random, 1, "points", "grid grid poisson poisson hex brick relaxed");
    if (strstr(recipe->str, "poisson"))
        maybe(recipe, random, 1, "points-per-cell", "0.5 2 8");
    else
        maybe(recipe, random, 3, "jitter", "0 0.3 0.8");
    maybe(recipe, random, 3, "size-variation", "0.2 1");
    maybe(recipe, random, 4, "stretch", "0.03125 0.5 3 32");
    if (g_rand_int_range(random, 0, 3) == 0) {
        g_string_append(recipe, " dimensions=3");
        maybe(recipe, random, 1, "z", "0 0.37 -12.5");
        maybe(recipe, random, 1, "frequency-z", "0.3 2 5");
        maybe(recipe, random, 3, "skew", "-1 0.7 16");
    }
    return g_string_free(recipe, FALSE);
}

static void add_pattern(GString *recipe, GRand *random)
{
    const char *type = pick_word(random, "tiles tiles scatter scatter scatter weave waves "
                                         "isotropic eroded input shape ramp");
    g_string_append_printf(recipe, " type=%s", type);
    maybe(recipe, random, 1, "bond", "stack running random herringbone basket ashlar");
    maybe(recipe, random, 1, "weave", "plain twill satin knit");
    maybe(recipe, random, 1, "profile", "sine triangle saw square");
    maybe(recipe, random, 1, "stamp", "dome disc cone stroke leaf rock box polygon star ring");
    maybe(recipe, random, 2, "stamp-sides", "3 32");
    maybe(recipe, random, 2, "stamp-inner", "0.05 0.98");
    maybe(recipe, random, 3, "stamp-bend", "-1 0.001 0.5");
    maybe(recipe, random, 2, "outline-variation", "0.5 1");
    maybe(recipe, random, 1, "ramp", "linear radial angular");
    maybe(recipe, random, 2, "length-variation", "0.3 1");
    maybe(recipe, random, 2, "stamp-size", "0.01 0.4 4");
    maybe(recipe, random, 2, "stamp-length", "0.01 2 8");
    maybe(recipe, random, 2, "stamp-angle", "-180 33 90");
    maybe(recipe, random, 4, "stamp-alternate", "true");
    maybe(recipe, random, 2, "angle-variation", "0.1 1");
    maybe(recipe, random, 3, "fill", "0.1 0.7");
    maybe(recipe, random, 2, "erosion", "0 1");
    maybe(recipe, random, 2, "gap", "0 0.3 1");
    maybe(recipe, random, 3, "angle", "-135 17 45 90");
}

char *random_noise(GRand *random)
{
    g_autofree char *cells = random_cells(random);
    GString *recipe = g_string_new(cells);
    bool pattern = g_rand_int_range(random, 0, 5) < 2;
    if (pattern)
        add_pattern(recipe, random);
    else
        maybe(recipe, random, 2, "type", "perlin billow ridged perlin-worley curl");
    maybe(recipe, random, 2, "basis", "worley worley isotropic");
    maybe(recipe, random, 1, "combine",
          "f1 f2 f3 f4 f2-f1 f1+f2 f1*f2 f1/f2 custom smooth edge cell stones stones");
    if (strstr(recipe->str, "custom"))
        g_string_append(recipe, " c1=-1 c3=2");
    if (pattern || strstr(recipe->str, "stones")) {
        maybe(recipe, random, 2, "roundness", "0 1");
        maybe(recipe, random, 3, "bevel", "0 1");
        maybe(recipe, random, 2, "tilt", "0.5 1");
        maybe(recipe, random, 2, "height-variation", "0.5 1");
    }
    maybe(recipe, random, 1, "frequency", "0.1 1 2 3.4 5 8 8 13 50 4096");
    maybe(recipe, random, 1, "octaves", "1 1 1 2 2 3 3 5 16");
    maybe(recipe, random, 2, "lacunarity", "0.5 1.67 5");
    maybe(recipe, random, 4, "gain", "0 0.8 4");
    maybe(recipe, random, 4, "warp", "0.2 1 4");
    if (strstr(recipe->str, "warp"))
        maybe(recipe, random, 2, "warp-frequency", "1 2.5 256");
    return g_string_free(recipe, FALSE);
}

char *random_recipe(GRand *random)
{
    g_autofree char *noise = random_noise(random);
    GString *recipe = g_string_new(noise);
    maybe(recipe, random, 2, "output",
          "gray gradient rgba density normal occlusion cell-color cell-uv mortar cell-id");
    maybe(recipe, random, 2, "gradient", "0.1:#102040,0.5:#3fa0c0,0.5:#ff0000,1:#ffffff");
    maybe(recipe, random, 3, "range", "full raw even");
    maybe(recipe, random, 5, "curve", "0:0,0.4:0.1,1:1 0.2:1,0.5:0,0.6:0.9");
    maybe(recipe, random, 5, "offset", "-0.3 0.7");
    maybe(recipe, random, 5, "black", "0.2");
    maybe(recipe, random, 5, "gamma", "0.4 2.2");
    maybe(recipe, random, 6, "bands", "2 5");
    maybe(recipe, random, 6, "band-cycles", "-1 2");
    maybe(recipe, random, 4, "invert", "true");
    maybe(recipe, random, 4, "y-axis", "down");
    return g_string_free(recipe, FALSE);
}

int case_count(int usual)
{
    return g_test_thorough() ? 20 * usual : usual;
}
