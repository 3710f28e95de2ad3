/* Scatter against brute force: every stamp and every wrapped copy of it, at every pixel, in doubles
 * and with sharp outlines. Near an outline, where the picture is softened, that gives bounds. */
#include "tests/noise/testing.h"

#include <math.h>

typedef struct {
    double x, y, id;
    double cosine, sine, length, width; /* the last two are halves */
    double top, depth;
} Stamp;

/* The k-th number that docs/noise.md draws from an id. */
static double number_of(double id, int k)
{
    uint32_t bits = (uint32_t)(id * 0x1p24);
    for (int i = 0; i < k; i++)
        bits *= 0x93d765ddu;
    return (bits & 0xffffff) * 0x1p-24;
}

static Stamp stamp_at(const TnNoise *noise, const TnPoint *point)
{
    double degrees = noise->angle + noise->stamp_angle +
                     360 * noise->angle_variation * (number_of(point->id, 2) - 0.5);
    double spread = (noise->stamp >= TN_STAMP_STROKE ? 0.9 : 0.75) * noise->height_variation,
           top = 1 - spread * number_of(point->id, 3);
    if (noise->stamp == TN_STAMP_DOME || noise->stamp == TN_STAMP_CONE)
        top *= point->weight / exp2(noise->size_variation);
    return (Stamp){point->x,
                   point->y,
                   point->id,
                   cos(degrees * G_PI / 180),
                   sin(degrees * G_PI / 180),
                   point->weight * noise->stamp_length / 2,
                   point->weight * noise->stamp_size / 2,
                   top,
                   noise->stamp >= TN_STAMP_STROKE ? 1 - spread : top};
}

/* From 0 to 1, or negative outside the outline. */
static double profile_of(TnStamp shape, const Stamp *stamp, double along, double across)
{
    double p = along / stamp->length, q = across / stamp->width;
    if (shape == TN_STAMP_STROKE)
        p = fmax(fabs(along) - (stamp->length - stamp->width), 0) / stamp->width;
    double room = shape == TN_STAMP_LEAF ? 1 - p * p : 1,
           reach = shape == TN_STAMP_LEAF ? fabs(q) : hypot(p, q);
    if (reach >= room)
        return -1;
    return shape == TN_STAMP_DISC   ? 1
           : shape == TN_STAMP_CONE ? 1 - reach
                                    : sqrt(room * room - reach * reach);
}

typedef struct {
    double sure, runner_up; /* the two highest stamps that hold the whole pixel */
    double doubtful;        /* the most that those near their outlines could reach */
    double id, u, v;
} Pile;

static void add_to_pile(Pile *pile, const TnNoise *noise, const Stamp *stamp, double dx, double dy,
                        double pixel)
{
    double along = dx * stamp->cosine - dy * stamp->sine;
    double across = dx * stamp->sine + dy * stamp->cosine;
    if (fabs(along) > stamp->length + pixel / 2 || fabs(across) > stamp->width + pixel / 2)
        return;
    double profile = profile_of(noise->stamp, stamp, along, across);
    if (profile_of(noise->stamp, stamp, fabs(along) + pixel, fabs(across) + pixel) < 0) {
        double nearer = profile_of(noise->stamp, stamp, fmax(fabs(along) - pixel, 0),
                                   fmax(fabs(across) - pixel, 0));
        if (nearer >= 0)
            pile->doubtful = fmax(pile->doubtful, stamp->top);
        return;
    }
    double height = (stamp->top - stamp->depth * (1 - profile)) *
                    (1 - 0.4 * noise->tilt * (1 - along / stamp->length));
    pile->runner_up = fmax(pile->runner_up, fmin(height, pile->sure));
    if (height > pile->sure)
        *pile = (Pile){height,
                       pile->runner_up,
                       pile->doubtful,
                       stamp->id,
                       0.5 + 0.5 * along / stamp->length,
                       0.5 + 0.5 * across / stamp->width};
}

/* `tile` is its sides in cells. */
static Pile pile_at(const TnNoise *noise, const GArray *stamps, const double tile[2], double x,
                    double y, double pixel)
{
    Pile pile = {0};
    for (guint i = 0; i < stamps->len; i++) {
        const Stamp *stamp = &g_array_index(stamps, Stamp, i);
        double reach = stamp->length + stamp->width + pixel;
        double dx = x - stamp->x, dy = y - stamp->y;
        for (int row = (int)ceil((dy - reach) / tile[1]); row * tile[1] < dy + reach; row++)
            for (int column = (int)ceil((dx - reach) / tile[0]); column * tile[0] < dx + reach;
                 column++)
                add_to_pile(&pile, noise, stamp, dx - column * tile[0], dy - row * tile[1], pixel);
    }
    return pile;
}

static void check_recipe(int width, int height, const char *pairs)
{
    g_autofree char *recipe = g_strconcat("type=scatter y-axis=down ", pairs, NULL);
    const TnNoise noise = settings_of(recipe)->layers->noise;
    g_autoptr(GArray) points = points_of(recipe, (TnFrame){.width = width, .height = height});
    g_autoptr(GArray) stamps = g_array_new(FALSE, FALSE, sizeof(Stamp));
    for (const TnPoint *point = (TnPoint *)points->data;
         point < (TnPoint *)points->data + points->len; point++)
        if (number_of(point->id, 1) < noise.fill)
            g_array_append_vals(stamps, (Stamp[]){stamp_at(&noise, point)}, 1);
    g_autoptr(Picture) heights = draw(width, height, "%s", recipe);
    g_autoptr(Picture) bare = draw(width, height, "%s output=mortar", recipe);
    g_autoptr(Picture) places = draw(width, height, "%s output=cell-uv", recipe);

    const double pixel = noise.frequency / width, tile[2] = {noise.frequency, pixel * height};
    int exact = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            Pile pile = pile_at(&noise, stamps, tile, (x + 0.5) * pixel, (y + 0.5) * pixel,
                                fmin(pixel, 0.5));
            double value = value_at(heights, x, y, 0, 0);
            if (value < pile.sure - 2e-4 || value > fmax(pile.sure, pile.doubtful) + 2e-4)
                g_error("%s, pixel %d,%d: %g, but brute force gives %g", recipe, x, y, value,
                        pile.sure);
            if (pile.sure > 0 || pile.doubtful == 0)
                g_assert_cmpfloat(value_at(bare, x, y, 0, 0), ==, pile.sure == 0);
            if (pile.sure < fmax(pile.doubtful, pile.runner_up) + 1e-3)
                continue;
            g_assert_cmpfloat_with_epsilon(value_at(places, x, y, 0, 0), pile.u, 1e-4);
            g_assert_cmpfloat_with_epsilon(value_at(places, x, y, 0, 1), pile.v, 1e-4);
            g_assert_cmpfloat(value_at(places, x, y, 0, 2), ==, pile.id);
            exact++;
        }
    if (exact < width * height / 50)
        g_error("%s has only %d pixels that can be checked exactly", recipe, exact);
}

static void test_shapes(void)
{
    check_recipe(160, 160, "frequency=4");
    check_recipe(200, 100, "frequency=6 stamp=cone size-variation=1 points=relaxed tilt=0.5");
    check_recipe(120, 120,
                 "frequency=3 stamp=disc stamp-size=1.5 height-variation=1 points=poisson");
    check_recipe(160, 160,
                 "frequency=4 stamp=leaf stamp-angle=30 angle-variation=0.3 fill=0.7 "
                 "height-variation=0.6 points=brick");
    check_recipe(150, 150, "frequency=5 angle=36.869898 stamp-length=2 stamp-angle=-70");
}

static void test_long_strokes(void)
{
    const char *strokes = "stamp=stroke angle-variation=1 height-variation=1 size-variation=1";
    g_autofree char *many =
        g_strconcat(strokes, " frequency=9 stamp-length=8 stamp-size=0.3 fill=0.3", NULL);
    g_autofree char *wrapped =
        g_strconcat(strokes, " frequency=1 stamp-length=5 stamp-size=0.1", NULL);
    check_recipe(270, 150, many);
    check_recipe(130, 130, wrapped);
}

/* Each sample then visits the cells around it. */
static void test_cells_under_a_pixel(void)
{
    check_recipe(24, 24, "frequency=72 stamp-size=4 fill=0.1 height-variation=1");
}

static void test_thin_strokes_keep_their_ink(void)
{
    const char *recipe =
        "type=scatter stamp=stroke stamp-size=0.02 fill=0.1 stamp-angle=25 output=mortar";
    g_autoptr(Picture) small = draw(64, 64, "%s", recipe);
    g_autoptr(Picture) large = draw(1024, 1024, "%s", recipe);
    g_assert_cmpfloat_with_epsilon((1 - mean_of(small)) / (1 - mean_of(large)), 1, 0.05);
}

static void test_crosswise_stamps_alternate(void)
{
    const char *format =
        "type=scatter stamp=leaf stamp-size=0.3 stamp-length=1 jitter=0 frequency=%d %s";
    g_autoptr(Picture) plate = draw(64, 64, format, 3, "stamp-angle=45 stamp-alternate=true");
    g_autoptr(Picture) rising = draw(64, 64, format, 4, "stamp-angle=45");
    g_autoptr(Picture) falling = draw(64, 64, format, 4, "stamp-angle=-45");
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            g_assert_cmpfloat_with_epsilon(
                value_at(plate, x, y, 0, 0),
                value_at((x / 16 + y / 16) % 2 ? falling : rising, x, y, 0, 0), 1e-4);
}

static void test_highest_octave_wins(void)
{
    g_autoptr(Picture) coarse = draw(96, 96, "type=scatter stamp=disc frequency=3");
    g_autoptr(Picture) both =
        draw(96, 96, "type=scatter stamp=disc frequency=3 octaves=2 gain=0.4");
    int lower = 0;
    for (size_t i = 0; i < both->count; i++) {
        g_assert_true(both->values[i] == coarse->values[i] ||
                      (both->values[i] > coarse->values[i] && both->values[i] <= 0.4f));
        lower += both->values[i] == 0.4f;
    }
    g_assert_cmpint(lower, >, 1000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scatter/shapes", test_shapes);
    g_test_add_func("/scatter/long-strokes", test_long_strokes);
    g_test_add_func("/scatter/cells-under-a-pixel", test_cells_under_a_pixel);
    g_test_add_func("/scatter/thin-strokes-keep-their-ink", test_thin_strokes_keep_their_ink);
    g_test_add_func("/scatter/crosswise-stamps-alternate", test_crosswise_stamps_alternate);
    g_test_add_func("/scatter/highest-octave-wins", test_highest_octave_wins);
    return g_test_run();
}
