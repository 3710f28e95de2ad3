/* What each version promises for ever: its keys, choices, ranges and defaults, and that a file it
 * saved keeps its meaning. A later release may add to these, but a failure here breaks people's
 * saved work. */
#include "tests/recipe/support.h"

#define assert_number(a, b) g_assert_cmpfloat(a, ==, b)

typedef struct {
    const char *key, *default_number;
    const char *allowed; /* both ends of a range, every choice in the core's order, or examples */
} Promise;

static const Promise version_1[] = {
    {"type", "worley", "worley perlin billow ridged perlin-worley curl none"},
    {"basis", "perlin", "perlin worley"},
    {"frequency", "8", "0.1 4096"},
    {"octaves", "1", "1 16"},
    {"lacunarity", "2", "0.25 8"},
    {"gain", "0.5", "0 4"},
    {"offset", "0", "-2 2"},
    {"exponent", "1", "0 4"},
    {"seed", "0", "0 4294967295"},
    {"invert", "false", "false true"},
    {"tile", "true", "false true"},
    {"pan-x", "0", "-1e6 1e6"},
    {"pan-y", "0", "-1e6 1e6"},
    {"dimensions", "2", "2 3"},
    {"z", "0", "-1e6 1e6"},
    {"frequency-z", "8", "0.1 4096"},
    {"skew", "0", "-16 16"},
    {"combine", "f1", "f1 f2 f3 f4 f2-f1 f1+f2 f1*f2 f1/f2 custom smooth edge cell stones"},
    {"c1", "1", "-4 4"},
    {"c2", "0", "-4 4"},
    {"c3", "0", "-4 4"},
    {"c4", "0", "-4 4"},
    {"smoothness", "0.3", "0 1"},
    {"metric", "euclidean", "euclidean squared manhattan chebyshev minkowski"},
    {"minkowski-p", "3", "0.5 8"},
    {"points", "grid", "grid poisson hex brick relaxed"},
    {"points-per-cell", "2", "0.5 8"},
    {"jitter", "1", "0 1"},
    {"size-variation", "0", "0 1"},
    {"range", "fit", "fit full raw"},
    {"black", "0", "0 1"},
    {"white", "1", "0 1"},
    {"gamma", "1", "0.1 10"},
    {"bands", "1", "1 64"},
    {"band-shift", "0", "0 1"},
    {"band-cycles", "0", "-16 16"},
    {"output", "gray",
     "gray vector gradient rgba density normal occlusion cell-color cell-uv mortar cell-id"},
    {"gradient", "0:#000000,1:#ffffff", ""},
    {"y-axis", "up", "up down"},
    {"warp", "0", "0 4"},
    {"warp-frequency", "4", "1 256"},
    {"stretch", "1", "0.03125 32"},
    {"gap", "0.08", "0 1"},
    {"bevel", "0.2", "0 1"},
    {"roundness", "0.3", "0 1"},
    {"height-variation", "0", "0 1"},
    {"tilt", "0", "0 1"},
    {"relief", "0.05", "0 1"},
};

static const Promise version_2[] = {
    {"type", "worley",
     "worley perlin billow ridged perlin-worley curl none tiles scatter waves weave isotropic "
     "eroded input"},
    {"basis", "perlin", "perlin worley isotropic"},
    {"range", "fit", "fit full raw even"},
    {"output", "gray",
     "height vector color rgba density normal occlusion cell-color cell-uv mortar cell-id "
     "roughness metallic emission pack"},
    {"z", "0", "-1e6 1000001"},
    {"bond", "running", "stack running random herringbone basket"},
    {"length-variation", "0", "0 1"},
    {"stamp", "dome", "dome disc cone stroke leaf"},
    {"stamp-size", "1", "0.01 4"},
    {"stamp-length", "1", "0.01 8"},
    {"stamp-angle", "0", "-180 180"},
    {"angle-variation", "0", "0 1"},
    {"stamp-alternate", "false", "false true"},
    {"fill", "1", "0 1"},
    {"profile", "sine", "sine triangle saw square"},
    {"weave", "plain", "plain twill satin"},
    {"erosion", "0.5", "0 1"},
    {"angle", "0", "-180 180"},
    {"still", "false", "false true"},
    {"curve", "none", "0:0,0.4:0.1,1:1"},
    {"enabled", "true", "false true"},
    {"mask", "none", "self -self:id*self:mortar*self:u*self:v height*crests*hollows*slope"},
    {"mask-low", "0", "0 1"},
    {"mask-high", "1", "0 1"},
    {"opacity", "1", "0 1"},
    {"reach", "0.006", "0.002 0.05"},
    {"height", "0..1", "-1..1"},
    {"height-blend", "add", "add replace multiply max min"},
    {"softness", "0.02", "0.001 1"},
    {"roughness", "none", "0..1"},
    {"metallic", "none", "0..1"},
    {"glow", "none", "0..1"},
    {"source", "none", "height"},
    {"warp-by", "none", "-slope"},
    {"warp-x", "0", "-1 1"},
    {"warp-y", "0", "-1 1"},
    {"per-cell", "none", ""},
    {"variation", "0", "0 4294967295"},
    {"color-by", "self", "self:id"},
    {"color-blend", "normal", "normal multiply screen overlay"},
    {"pack", "occlusion,roughness,metallic", "normal,height 1,-color:g,0"},
    {"scale", "1", "0.0625 16"},
    {"scale-z", "1", "0.0625 16"},
    {"antialias", "1", "1 4"},
    {"edges", "wrap", "wrap shared"},
    {"projection", "flat", "flat sphere"},
    {"dither", "false", "false true"},
};

static const Promise version_3[] = {
    {"type", "worley",
     "worley perlin billow ridged perlin-worley curl none tiles scatter waves weave isotropic "
     "eroded input shape ramp"},
    {"output", "gray",
     "height vector color rgba density normal occlusion cell-color cell-uv mortar cell-id "
     "roughness metallic emission pack opacity"},
    {"bond", "running", "stack running random herringbone basket ashlar"},
    {"stamp", "dome", "dome disc cone stroke leaf rock box polygon star ring picture"},
    {"weave", "plain", "plain twill satin knit"},
    {"stamp-sides", "6", "3 32"},
    {"stamp-inner", "0.5", "0.05 0.98"},
    {"stamp-bend", "0", "-1 1"},
    {"outline-variation", "0", "0 1"},
    {"ramp", "linear", "linear radial angular"},
    {"shift-x", "0", "-1000 1000"},
    {"shift-y", "0", "-1000 1000"},
    {"scroll-x", "0", "-16 16"},
    {"scroll-y", "0", "-16 16"},
    {"projection", "flat", "flat sphere polar"},
    {"in-cell", "none", ""},
    {"anchor", "center", "center corners ends"},
    {"fill-by", "none", "-height"},
    {"angle-by", "none", "slope"},
    {"picture", "none", "wet-spot"},
    {"picture-channel", "gray", "gray alpha red green blue"},
    {"picture-repeat", "0", "0 256"},
    {"seamless", "false", "false true"},
    {"tint", "none", "#935139..#c9a227"},
    {"material-scale", "1", "0.0625 16"},
    {"material-scale-z", "1", "0.0625 16"},
    {"material-relief", "0.05", "0 1"},
    {"material-seed", "0", "0 4294967295"},
    {"roughness-blend", "normal", "normal multiply"},
    {"alpha", "none", "0..1"},
    {"grow", "0", "-0.25 0.25"},
    {"chamfer", "0", "0 0.25"},
    {"slope-blur", "0", "0 0.25"},
    {"slope-blur-by", "none", "height"},
    {"drip", "0", "0 0.25"},
    {"drip-by", "none", "height"},
    {"blur", "0", "0 0.25"},
    {"blur-stretch", "1", "0.03125 32"},
    {"pack", "occlusion,roughness,metallic", "base:mask,-base,opacity"},
};

static bool is_promised(const Promise *promised, size_t count, const char *key)
{
    for (size_t i = 0; i < count; i++)
        if (g_str_equal(promised[i].key, key))
            return true;
    return false;
}

static void test_every_setting_is_promised(void)
{
    TN_EACH_SETTING (setting) {
        const char *key = setting->key;
        if (!is_promised(version_1, G_N_ELEMENTS(version_1), key) &&
            !is_promised(version_2, G_N_ELEMENTS(version_2), key) &&
            !is_promised(version_3, G_N_ELEMENTS(version_3), key))
            g_error("%s is not promised", key);
    }
}

static void check_promises(const Promise *promised, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(TnRecipe) recipe = tn_recipe_new();
        const TnSetting *setting = tn_setting_find(promised[i].key);
        g_assert_nonnull(setting);
        g_autofree char *default_number = tn_recipe_get_text(recipe, TN_WHOLE_RECIPE, setting);
        g_assert_cmpstr(default_number, ==, promised[i].default_number);

        g_auto(GStrv) allowed = g_strsplit(promised[i].allowed, " ", -1);
        for (int k = 0; allowed[k]; k++) {
            g_assert_true(tn_recipe_set_text(recipe, TN_WHOLE_RECIPE, setting, allowed[k], NULL));
            g_autofree char *value = tn_recipe_get_text(recipe, TN_WHOLE_RECIPE, setting);
            if (tn_setting_is_compound(setting))
                g_assert_cmpstr(value, ==, allowed[k]);
            else
                assert_number(tn_recipe_get(recipe, TN_WHOLE_RECIPE, setting),
                              setting->choices || setting->kind == TN_KIND_BOOLEAN
                                  ? k
                                  : g_ascii_strtod(allowed[k], NULL));
        }
    }
}

static void test_settings(void)
{
    check_promises(version_1, G_N_ELEMENTS(version_1));
    check_promises(version_2, G_N_ELEMENTS(version_2));
    check_promises(version_3, G_N_ELEMENTS(version_3));
}

static void test_derived_defaults(void)
{
    static const struct {
        const char *recipe;
        double gain, offset;
        int octaves;
        TnOutput output;
    } cases[] = {
        {"type=worley", 0.5, 0, 1, TN_OUTPUT_HEIGHT},
        {"type=perlin", 0.5, 0, 5, TN_OUTPUT_HEIGHT},
        {"type=billow", 0.5, 0, 5, TN_OUTPUT_HEIGHT},
        {"type=ridged", 2, 1, 5, TN_OUTPUT_HEIGHT},
        {"type=perlin-worley", 0.5, 0, 5, TN_OUTPUT_HEIGHT},
        {"type=curl", 0.5, 0, 5, TN_OUTPUT_VECTOR},
        {"type=tiles", 0.5, 0, 1, TN_OUTPUT_HEIGHT},
        {"type=scatter", 0.5, 0, 1, TN_OUTPUT_HEIGHT},
        {"type=waves", 0.5, 0, 1, TN_OUTPUT_HEIGHT},
        {"type=weave", 0.5, 0, 1, TN_OUTPUT_HEIGHT},
        {"type=isotropic", 0.5, 0, 5, TN_OUTPUT_HEIGHT},
        {"type=eroded", 0.5, 0, 6, TN_OUTPUT_HEIGHT},
        {"type=input", 0.5, 0, 1, TN_OUTPUT_HEIGHT},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const TnSettings *settings = resolve(cases[i].recipe);
        assert_number(settings->layers[0].noise.octaves, cases[i].octaves);
        assert_number(settings->layers[0].noise.gain, cases[i].gain);
        assert_number(settings->layers[0].noise.offset, cases[i].offset);
        assert_number(settings->map.output, cases[i].output);
    }
    assert_number(resolve("type=tiles")->layers[0].noise.roundness, 0);
    assert_number(resolve("stamp=stroke")->layers[0].noise.stamp_size, 0.08);
    assert_number(resolve("stamp=stroke")->layers[0].noise.stamp_length, 3);
    assert_number(resolve("stamp-size=2")->layers[0].noise.stamp_length, 2);
    assert_number(resolve("frequency=13")->layers[0].noise.frequency_z, 13);
}

static void test_saved_file(void)
{
    static const TnNoise expected = {
        .type = TN_TYPE_RIDGED,
        .basis = TN_BASIS_WORLEY,
        .frequency = 12.5,
        .octaves = 3,
        .lacunarity = 1.75,
        .gain = 1.5,
        .offset = 0.875,
        .exponent = 1.25,
        .seed = 4000000000,
        .invert = true,
        .tile = false,
        .pan_x = -10.5,
        .pan_y = 0.00001,
        .dimensions = 3,
        .z = 1.0 / 3,
        .frequency_z = 7,
        .skew = -2,
        .warp = 0.25,
        .warp_frequency = 6,
        .stretch = 0.5,
        .combine = TN_COMBINE_STONES,
        .coefficients = {-1, 2, -3, 4},
        .smoothness = 0.35,
        .metric = TN_METRIC_MINKOWSKI,
        .minkowski_p = 2.25,
        .points = TN_POINTS_RELAXED,
        .points_per_cell = 2.5,
        .jitter = 0.75,
        .size_variation = 0.125,
        .gap = 0.1,
        .bevel = 0.15,
        .roundness = 0.45,
        .height_variation = 0.55,
        .tilt = 0.65,
        .bond = TN_BOND_RUNNING,
        .stamp_size = 1,
        .stamp_length = 1,
        .stamp_sides = 6,
        .stamp_inner = 0.5,
        .scale = 1,
        .fill = 1,
        .erosion = 0.5,
        .range = TN_RANGE_FULL,
        .black = 0.05,
        .white = 0.95,
        .gamma = 2.2,
        .bands = 5,
        .band_shift = 0.4,
        .band_cycles = -3,
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(TnRecipe) recipe = tn_recipe_from_arguments(
        g_test_get_filename(G_TEST_DIST, "data", "version-1.tilenoise", NULL),
        (const char *const[]){NULL}, &error);
    g_autoptr(TnSettings) settings = NULL;

    g_assert_no_error(error);
    g_assert_true((settings = tn_recipe_resolve(recipe, (TnDestination){0}, NULL)));
    assert_number(settings->map.output, TN_OUTPUT_RGBA);
    assert_number(settings->y_axis, TN_Y_DOWN);
    assert_number(settings->relief, 0.02);
    assert_number(settings->layers[0].gradient.count, 3);
    assert_number(settings->layers[0].gradient.stops[1].position, 0.6);
    g_assert_cmpmem(settings->layers[0].gradient.stops[1].rgb, 3, "\x3f\xa0\xc0", 3);
    assert_number(settings->layers[0].noise.type, TN_TYPE_PERLIN_WORLEY);
    assert_number(settings->layers[1].noise.frequency, 9);
    assert_number(settings->layers[2].noise.seed, 1);
    assert_number(settings->layers[3].noise.type, TN_TYPE_NONE);

    tn_recipe_unset(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT));
    tn_settings_unref(settings);
    g_assert_true((settings = tn_recipe_resolve(recipe, (TnDestination){0}, NULL)));
    g_assert_cmpmem(&settings->layers[0].noise, sizeof expected, &expected, sizeof expected);
}

static void test_saved_file_with_layers(void)
{
    static const TnLayer expected = {
        .name = "top-coat",
        .source = {TN_SIGNAL_MORTAR, 1, true},
        .mask = {{TN_SIGNAL_VALUE, 2, false},
                 {TN_SIGNAL_HOLLOWS, 0, true},
                 {TN_SIGNAL_U, 0, false},
                 {TN_SIGNAL_VALUE, 1, false}},
        .mask_low = 0.125,
        .mask_high = 0.75,
        .opacity = 0.9,
        .height = {true, -0.25, 0.5},
        .height_blend = TN_HEIGHT_MIN,
        .softness = 0.3,
        .gradient = {1, {{0.5, {1, 2, 3}}}},
        .color_by = {TN_SIGNAL_SLOPE, 0, false},
        .color_blend = TN_COLOR_SCREEN,
        .channels = {[TN_SURFACE_ROUGHNESS].span = {true, 0.8, 0.2},
                     [TN_SURFACE_METALLIC].span = {true, 1, 1},
                     [TN_SURFACE_GLOW].span = {true, 0, 0.1}},
        /* Its warp-by did nothing to a source in version 2, and is dropped. */
        .filters[TN_FILTER_BLUR].ratio = 1,
        .picture = "top-coat",
        .warp_x = 0.1,
        .warp_y = -0.2,
        .per_cell = {TN_SIGNAL_ID, 1, false},
        .reach = 0.01,
    };
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "data", "version-2.tilenoise", NULL), &text, NULL, NULL));
    TnSettings *settings = resolve(text);
    const TnNoise *boards = &settings->layers[0].noise, *leaves = &settings->layers[1].noise;
    assert_number(boards->seed, 11);
    assert_number(boards->frequency, 6);
    assert_number(boards->frequency_z, 3);
    assert_number(boards->bond, TN_BOND_RANDOM);
    assert_number(boards->length_variation, 0.4);
    assert_number(boards->angle, -30);
    assert_number(boards->curve.knots[1].y, 0.1);
    assert_number(leaves->seed, 11 + 0xa53859c9U);
    assert_number(leaves->stamp_length, 1.5);
    g_assert_true(leaves->still && leaves->stamp_alternate);
    assert_number(settings->layers[2].noise.seed, 18);
    settings->layers[2].noise = expected.noise;
    g_assert_cmpmem(&settings->layers[2], sizeof expected, &expected, sizeof expected);
    assert_number(settings->relief, 0.01);
    assert_number(settings->antialias, 3);
    assert_number(settings->edges, TN_EDGES_SHARED);
    assert_number(settings->map.pack.channels[3].output, TN_OUTPUT_ROUGHNESS);
    g_assert_true(settings->dither && settings->map.pack.channels[3].inverted);

    g_autoptr(TnRecipe) recipe = parse(text);
    g_autofree char *saved = tn_recipe_to_text(recipe, "\n");
    g_autoptr(TnRecipe) again = parse(saved);
    g_autofree char *saved_again = tn_recipe_to_text(again, "\n");
    g_assert_true(tn_settings_equal(resolve(saved), resolve(text)));
    g_assert_cmpstr(saved_again, ==, saved);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/promises/settings", test_settings);
    g_test_add_func("/promises/every-setting", test_every_setting_is_promised);
    g_test_add_func("/promises/saved-file-with-layers", test_saved_file_with_layers);
    g_test_add_func("/promises/derived-defaults", test_derived_defaults);
    g_test_add_func("/promises/saved-file", test_saved_file);
    return g_test_run();
}
