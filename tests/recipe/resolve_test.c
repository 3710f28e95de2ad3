/* What is in force: derived defaults, packs, destinations and materials. */
#include "core/recipe/model/layers.h"
#include "core/recipe/resolve/material-maps.h"
#include "tests/recipe/support.h"

static void test_pack(void)
{
    const TnSettings *plain = resolve("output=rgba frequency=3 seed=9");
    for (int c = 0; c < 4; c++) {
        g_assert_cmpfloat(plain->layers[c].noise.frequency, ==, 3 << c);
        g_assert_cmpfloat(plain->layers[c].noise.frequency_z, ==, 3 << c);
        g_assert_cmpuint(plain->layers[c].noise.seed, ==, tn_channel_seed(9, c));
    }

    const TnSettings *mixed =
        resolve("output=rgba frequency=4096 green.frequency=5 blue.seed=7 blue.type=ridged");
    g_assert_cmpfloat(mixed->layers[1].noise.frequency, ==, 5);
    g_assert_cmpfloat(mixed->layers[1].noise.frequency_z, ==, 5);
    g_assert_cmpuint(mixed->layers[2].noise.seed, ==, 7);
    g_assert_cmpfloat(mixed->layers[2].noise.gain, ==, 2);
    g_assert_cmpint(mixed->layers[2].noise.octaves, ==, 5);
    g_assert_cmpint(mixed->layers[3].noise.octaves, ==, 1);
    g_assert_cmpfloat(mixed->layers[3].noise.frequency, ==, 32768);

    g_autoptr(TnRecipe) deep = parse("output=rgba frequency-z=2 alpha.frequency-z=3");
    g_assert_cmpfloat(tn_recipe_get(deep, TN_NOISE_OF_CHANNEL(2), TN_SETTING(FREQUENCY_Z)), ==, 8);
    g_assert_cmpfloat(tn_recipe_get(deep, TN_NOISE_OF_CHANNEL(3), TN_SETTING(FREQUENCY_Z)), ==, 3);
    g_assert_cmpfloat(tn_recipe_get(deep, TN_NOISE_OF_CHANNEL(3), TN_SETTING(OUTPUT)), ==,
                      TN_OUTPUT_RGBA);
}

static void test_destinations(void)
{
    const TnDestination gray = {.gray = true}, whole = {.whole = true}, stack = {.stack = true};

    g_assert_cmpint(resolve_for("type=curl", gray)->map.output, ==, TN_OUTPUT_HEIGHT);
    g_assert_cmpint(resolve_for("output=density", gray)->map.output, ==, TN_OUTPUT_DENSITY);
    assert_refused("type=curl output=vector", gray, "output=vector needs an RGB layer*");
    assert_refused("output=rgba", gray, "output=rgba needs an RGB layer*");

    assert_refused("range=raw", whole, "range=raw needs floating point*");
    assert_refused("output=rgba blue.range=raw", whole, "blue.range=raw needs*");
    g_assert_false(resolve_for("blue.range=raw", whole)->layers[0].noise.range == TN_RANGE_RAW);
    g_assert_cmpint(resolve_for("range=raw output=mortar", whole)->map.output, ==,
                    TN_OUTPUT_MORTAR);

    g_assert_cmpint(resolve_for("range=raw output=normal", whole)->map.output, ==,
                    TN_OUTPUT_NORMAL);
    assert_refused("range=raw output=pack pack=normal,height", whole, "range=raw needs*");

    g_assert_cmpint(resolve("[a]")->map.output, ==, TN_OUTPUT_COLOR);
    g_assert_cmpint(resolve_for("[a]", gray)->map.output, ==, TN_OUTPUT_HEIGHT);
    g_autoptr(TnRecipe) colored = parse("output=cell-color"), normal = parse("output=normal");
    g_assert_true(tn_recipe_fall_back_on_height(colored));
    assert_holds(colored, "output=gray");
    g_assert_false(tn_recipe_fall_back_on_height(normal));

    g_assert_cmpint(resolve_for("dimensions=2", stack)->layers[0].noise.dimensions, ==, 3);
    g_assert_cmpint(resolve_for("output=rgba", stack)->layers[3].noise.dimensions, ==, 3);
}

static void test_conflicts(void)
{
    const TnDestination any = {0};

    assert_refused("output=vector", any, "output=vector needs type=curl, not type=worley.");
    assert_refused("black=0.5 white=0.5", any, "black=0.5 must be less than white=0.5.");
    assert_refused("output=rgba white=0.5 green.black=0.6", any,
                   "green.black=0.6 must be less than white=0.5.");

    assert_refused("[a] [b] range=raw", any,
                   "Layer \"b\": range=raw is for a recipe with no layers.");
    assert_refused("[a] output=density", any, "output=density is for a recipe with no layers.");
    assert_refused("[a] type=curl output=vector", any, "output=vector is for a recipe with no*");
    assert_refused("[a] mask-low=1", any, "Layer \"a\": mask-low=1 must be less than mask-high=1.");
    assert_refused(
        "[a] type=perlin [b] per-cell=a", any,
        "Layer \"b\": per-cell reads the cells of \"a\", which has none with type=perlin.");
    assert_refused("[a] type=ramp [b] type=shape in-cell=a", any,
                   "*\"b\": in-cell reads the cells of \"a\", which has none with type=ramp.");
    assert_refused("[a] [b] type=scatter per-cell=a angle-by=a", any,
                   "*angle-by=a cannot be used with per-cell=a*");
    assert_refused("[a] type=perlin [b] mask=a:edge", any, "*mask reads the cells of \"a\"*");
    assert_refused("[a] [b] source=a mask=self:id", any, "*\"b\", which has none with source=a.");
    assert_refused("[a] [b] output=mortar", any, "output=mortar needs a layer that has cells*");
    assert_refused("[a] still=on projection=sphere", any,
                   "Layer \"a\": projection=sphere needs 3D noise, and still=true is flat.");

    const TnNoise idle = resolve("range=raw black=0.8 white=0.2")->layers[0].noise;
    g_assert_cmpfloat(idle.black, <, idle.white);
}

static void test_messages_name_controls(void)
{
    g_autoptr(TnRecipe) recipe = parse("[a]");
    GError *error = NULL;

    g_autoptr(TnRecipe) raw = parse("output=rgba blue.range=raw");
    tn_recipe_name_controls(raw, true);
    g_assert_null(tn_recipe_resolve(raw, (TnDestination){.whole = true}, &error));
    assert_says(&error, "Range (Blue) \"Raw values\" needs floating point*");
    tn_recipe_name_controls(recipe, true);
    g_assert_false(tn_recipe_set_text(recipe, 0, TN_SETTING(MASK_LOW), "2", &error));
    assert_says(&error, "Layer \"a\": Mask low cannot be \"2\"*");
    g_assert_null(tn_recipe_lay_over(recipe, "a.mask-low=2", &error));
    assert_says(&error, "Layer \"a\": mask-low cannot be \"2\"*");
}

static void test_what_is_saved_can_be_read(void)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_new();
    TnGradient gradient = {.count = TN_MAX_STOPS};
    g_autoptr(TnSettings) settings = NULL;
    GError *error = NULL;

    for (int i = 0; i < TN_MAX_STOPS; i++)
        gradient.stops[i].position = i / 255.0;
    g_autofree char *longest = NULL;
    for (; (settings = tn_recipe_resolve(recipe, (TnDestination){0}, &error));
         tn_settings_unref(settings)) {
        g_free(longest);
        longest = tn_recipe_to_text(recipe, "\n");
        for (int i = 0; i < 8; i++)
            g_assert_true(tn_recipe_set_compound(recipe, tn_recipe_add_layer(recipe, "a", NULL),
                                                 TN_SETTING(GRADIENT), &gradient, NULL));
    }
    assert_says(&error, "*too long to save*");
    tn_recipe_free(parse(longest));
}

static void test_variation(void)
{
    const TnSettings *settings = resolve("seed=5 [base] [a] [b] variation=4294967295");

    g_assert_cmpuint(settings->layers[0].noise.seed, ==, 5);
    /* FNV-1a's published value for "a". */
    g_assert_cmpuint(settings->layers[1].noise.seed, ==, 5 + 0xe40c292cU);
    g_assert_cmpuint(settings->layers[2].noise.seed, ==, 4);

    const TnSettings *varied = resolve("output=rgba seed=5 variation=2 red.seed=1");
    const TnSettings *seeded = resolve("output=rgba seed=7 red.seed=1");
    g_assert_true(tn_settings_equal(varied, seeded));
}

static void test_scale(void)
{
    const TnSettings *scaled =
        resolve("scale=2 scale-z=0.25 relief=0.5 [a] frequency=3 [b] "
                "frequency=4000 frequency-z=6 warp-x=0.5 warp-y=-1 reach=0.02");
    TnSettings *written =
        resolve("relief=0.25 [a] frequency=6 frequency-z=1.5 warp-frequency=8 reach=0.003 [b] "
                "frequency=4096 frequency-z=3 warp-frequency=8 warp-x=0.25 warp-y=-0.5 reach=0.01");

    /* A noise keeps the scale too, for those of its sizes that are not counted in cells. */
    written->layers[0].noise.scale = written->layers[1].noise.scale = 2;
    g_assert_true(tn_settings_equal(scaled, written));
    g_assert_cmpfloat(resolve("frequency=0.1 scale=0.5")->layers[0].noise.frequency, ==, 0.1);
    /* Reach shrinks with the relief, or a smaller pattern would gather more dirt. */
    g_assert_cmpfloat(resolve("reach=0.004 scale=8")->layers[0].reach, ==, 0.0005);
}

static void test_idle_keys(void)
{
    static const char *const cases[][2] = {
        {"type=perlin jitter=0.5 gain=1", "jitter"},
        {"gain=1 z=0.5", "z gain"},
        {"z=0.5 band-cycles=1", ""},
        {"red.jitter=0.5", "red.jitter"},
        {"output=rgba jitter=0.5 red.type=perlin red.jitter=0", "red.jitter"},
        {"output=rgba red.seed=1 green.seed=2 blue.seed=3 alpha.seed=4 seed=5", "seed"},
        {"preset=cobblestone type=perlin output=gray tilt=0.1", "tilt"},
        {"output=normal [a] gradient=0:#000 softness=1 enabled=no [b] reach=0.01 mask=slope",
         "a.softness b.reach"},
        {"[a] gap=0.2 [b] mask=a:mortar gap=0.1", "b.gap"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TnRecipe) recipe = parse(cases[i][0]);
        g_auto(GStrv) keys = tn_recipe_idle_keys(recipe, (TnDestination){0});
        g_autofree char *joined = g_strjoinv(" ", keys);
        g_assert_cmpstr(joined, ==, cases[i][1]);
    }
}

static void assert_maps(const char *text, const char *const *expected)
{
    g_autoptr(TnRecipe) recipe = parse(text);
    g_autoptr(GPtrArray) maps = tn_material_maps(recipe, NULL);

    g_assert_cmpuint(2 * maps->len, ==, g_strv_length((char **)expected));
    for (guint i = 0; i < maps->len; i++) {
        const TnMaterialMap *map = maps->pdata[i];
        g_assert_cmpstr(map->name, ==, expected[2 * i]);
        assert_holds(map->recipe, expected[2 * i + 1]);
    }
}

static void assert_one_pass(const char *text, const char *keys)
{
    g_autoptr(TnRecipe) recipe = parse(text);
    g_autoptr(GPtrArray) maps = tn_material_maps(recipe, NULL);
    g_autoptr(GString) listed = g_string_new(NULL);
    TnPlanOptions options = {0};
    g_autoptr(TnSettings) all = tn_material_resolve(maps, (TnDestination){0}, &options, NULL);

    for (int i = 0; i < options.map_count; i++) {
        const TnMaterialMap *map = maps->pdata[i];
        g_string_append_printf(listed, "%s ", map->key);
        g_autoptr(TnSettings) one = tn_recipe_resolve(map->recipe, (TnDestination){0}, NULL);
        all->map.output = options.maps[i].output;
        g_assert_true(tn_settings_equal(all, one));
    }
    g_assert_cmpstr(g_strchomp(listed->str), ==, keys);
}

static void test_material(void)
{
    assert_one_pass("[a] roughness=1 [b] metallic=1 enabled=no",
                    "color height normal occlusion roughness");
    assert_one_pass("[a] type=perlin [b] height=0..1 glow=1 metallic=0 roughness=0",
                    "color height normal occlusion mortar cell-id roughness metallic emission");

    /* clang-format off */
    assert_maps("type=perlin output=normal", (const char *const[]){
        "Color", "type=perlin output=gradient",
        "Height", "type=perlin output=gray",
        "Normal", "type=perlin output=normal",
        "Occlusion", "type=perlin output=occlusion", NULL});
    assert_maps("output=cell-color gradient=0:#ff0000", (const char *const[]){
        "Color", "output=cell-color gradient=0:#ff0000",
        "Height", "output=gray gradient=0:#ff0000",
        "Normal", "output=normal gradient=0:#ff0000",
        "Occlusion", "output=occlusion gradient=0:#ff0000",
        "Mortar", "output=mortar gradient=0:#ff0000",
        "Cell IDs", "output=cell-id gradient=0:#ff0000", NULL});
    /* clang-format on */

    g_autoptr(TnRecipe) pack = parse("output=density");
    GError *error = NULL;
    g_assert_null(tn_material_maps(pack, &error));
    assert_says(&error, "*output=density has four*");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/resolve/pack", test_pack);
    g_test_add_func("/resolve/destinations", test_destinations);
    g_test_add_func("/resolve/conflicts", test_conflicts);
    g_test_add_func("/resolve/messages-name-controls", test_messages_name_controls);
    g_test_add_func("/resolve/what-is-saved-can-be-read", test_what_is_saved_can_be_read);
    g_test_add_func("/resolve/variation", test_variation);
    g_test_add_func("/resolve/scale", test_scale);
    g_test_add_func("/resolve/idle-keys", test_idle_keys);
    g_test_add_func("/resolve/material", test_material);
    return g_test_run();
}
