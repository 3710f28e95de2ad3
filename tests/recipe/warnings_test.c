/* Surprises are named, with their cause, and sound recipes are left in peace. */
#include "core/recipe/diagnostics/warnings.h"
#include "core/recipe/presets/presets.h"
#include "tests/recipe/support.h"

static const TnFrame usual = {.width = 512, .height = 512};

static void assert_warns(const TnRecipe *recipe, const TnFrame *frame, const char *pattern)
{
    g_auto(GStrv) warnings =
        tn_recipe_warnings(recipe, (TnDestination){.stack = frame->depth > 0}, frame);
    g_autofree char *all = g_strjoinv("|", warnings);
    g_autofree char *text = tn_recipe_to_text(recipe, " ");

    if (!g_pattern_match_simple(pattern, all))
        g_error("%s: \"%s\" does not match \"%s\"", text, all, pattern);
}

static void test_cases(void)
{
    static const char *const cases[][2] = {
        {"preset=brick-wall dimensions=3",
         "The picture is flat. The slice at z=0 lies in a joint*"},
        {"preset=hex-tiles dimensions=3", "The picture is flat. The slice at z=0 lies in a joint*"},
        {"type=perlin-worley combine=custom c2=-1", "*flat. With combine=custom, the sum*"},
        {"preset=caustics output=normal", "The picture is flat. relief=0 leaves no slopes*"},
        {"preset=rock gradient=0:#123", "*flat. The likely cause is gradient=0:#112233."},
        {"[a] height=0..1", "The picture is flat. No enabled layer has this setting: gradient."},
        {"output=metallic", "*flat. No enabled layer has this setting: metallic."},
        {"[a] opacity=0 gradient=0:#000,1:#fff",
         "*flat. Layer \"a\": The likely cause is opacity=0."},
        {"output=gradient gradient=0:#000 #fff", "Line 1: \"#fff\" is read as a comment*|*flat*"},
        {"# Title\u2028type=perlin\u2028", "Line 1: A comment runs on*U+2028*"},
        {"gradient=0:#000,1:#fff # bed\ngain=1 #bad", ""},
        {"preset=caustics output=occlusion", "The picture is flat. relief=0 leaves no slopes*"},
        {"preset=rock output=occlusion", ""},
        {"type=none", ""},
        {"metallic=1 output=metallic", ""},
        {"range=full frequency=200", ""},
        {"combine=edge white=0.04 frequency=2", ""},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TnRecipe) recipe = parse(cases[i][0]);
        assert_warns(recipe, &usual, cases[i][1]);
    }
}

static void test_the_frame_counts(void)
{
    g_autoptr(TnRecipe) bricks = parse("preset=brick-wall");
    g_autoptr(TnRecipe) grain = parse("type=perlin octaves=1 frequency=1024");

    assert_warns(bricks, &(TnFrame){64, 64, .depth = 64}, "");
    assert_warns(bricks, &(TnFrame){.width = 1, .height = 1}, "");
    assert_warns(grain, &(TnFrame){.width = 8192, .height = 4096}, "");
}

static void test_slanted_tiles_that_do_not_fit(void)
{
    g_autoptr(TnRecipe) parquet = parse("preset=parquet");
    g_autoptr(TnRecipe) larger = parse("preset=parquet scale=0.5");
    g_autoptr(TnRecipe) few = parse("type=tiles bond=basket frequency=1 angle=30");

    assert_warns(parquet, &(TnFrame){.width = 512, .height = 256}, "");
    assert_warns(parquet, &(TnFrame){.width = 1920, .height = 1080}, "");
    assert_warns(larger, &usual,
                 "Layer \"blocks\": *2.83 cells across and not 2.12. No fewer fit.");
    assert_warns(few, &(TnFrame){.width = 512, .height = 40},
                 "To tile, its corners are *° out of square*");
}

static void test_presets_give_none(void)
{
    g_autoptr(GPtrArray) presets = tn_presets_list();

    for (guint i = 0; i < presets->len; i++)
        assert_warns(((TnPreset *)presets->pdata[i])->recipe, &usual, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/warnings/cases", test_cases);
    g_test_add_func("/warnings/the-frame-counts", test_the_frame_counts);
    g_test_add_func("/warnings/slanted-tiles-that-do-not-fit", test_slanted_tiles_that_do_not_fit);
    g_test_add_func("/warnings/presets-give-none", test_presets_give_none);
    return g_test_run();
}
