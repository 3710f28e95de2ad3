/* Dials: what follows them, how they are saved, and what is refused. */
#include "core/recipe/model/dials.h"
#include "core/recipe/model/layers.h"
#include "tests/recipe/support.h"

#define WORN                                                                                       \
    "dial:wear=0.5 [a] height=0..1 [b] mask=a opacity=wear(0,0.8,1) mask-low=wear(0.6,0.39,0.25)"

static void assert_same(const char *one, const char *other)
{
    if (!tn_settings_equal(resolve(one), resolve(other)))
        g_error("\"%s\" is not \"%s\"", one, other);
}

static void test_formulas(void)
{
    static const char *const cases[][2] = {
        {WORN, "[a] height=0..1 [b] mask=a opacity=0.8 mask-low=0.39"},
        {WORN " dial:wear=0.2", "[a] height=0..1 [b] mask=a opacity=0.32 mask-low=0.516"},
        {"gain = Wear_Out(0, 1 , 2) DIAL:wear-out = 1 octaves=2", "gain=2 octaves=2"},
        {"dial:d=0.4 octaves=d(1,9) seed=d(0,4294967295)", "octaves=4 seed=1717986918"},
        {"dial:d=0.25 dial:e=1 [a] height=d(-1,1)..e(0,0.5)", "[a] height=-0.5..0.5"},
        {"dial:d=0.5 curve=0:0,d(0.2,0.4):d(0,1),1:1", "curve=0:0,0.3:0.5,1:1"},
        {"dial:d=1 dial:c = #f80 gradient=0:#000,d(0.1,0.5):c", "gradient=0:#000,0.5:#f80"},
        {"dial:c=#935139 [a] gradient=0:#123456 tint = #935139 .. c", "[a] gradient=0:#123456"},
        {"dial:d=0.5 output=rgba frequency=d(2,4) red.gain=d(0,2)",
         "output=rgba frequency=3 red.gain=1"},
        {"dial:d=0.5 [g] g.dial:e=d(0,0.5) material-scale=e(1,5) [g/a] gain=e(0,4)",
         "[g] material-scale=2 [g/a] gain=1"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_same(cases[i][0], cases[i][1]);
        g_autoptr(TnRecipe) recipe = parse(cases[i][0]);
        g_autofree char *saved = tn_recipe_to_text(recipe, "\n");
        g_assert_nonnull(strstr(saved, "dial:"));
        assert_same(saved, cases[i][1]);
    }
}

/* The values are whole thousandths and the positions hundredths, so whole numbers give the answer.
 */
static void test_any_position_equals_the_numbers_written_out(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (int run = 0; run < 400; run++) {
        const int count = g_rand_int_range(random, 2, 9),
                  position = g_rand_int_range(random, 0, 101);
        g_autoptr(GString) dialed = g_string_new(NULL);
        int values[9] = {0};
        g_string_printf(dialed, "dial:d=%de-2 warp=d", position);
        for (int i = 0; i < count; i++) {
            values[i] = g_rand_int_range(random, 0, 4001);
            g_string_append_printf(dialed, "%c%de-3", i == 0 ? '(' : ',', values[i]);
        }
        const int step = position * (count - 1) / 100, share = position * (count - 1) % 100;
        g_autofree char *written =
            g_strdup_printf("warp=%de-5", values[step] * (100 - share) + values[step + 1] * share);
        assert_same(g_string_append_c(dialed, ')')->str, written);
    }
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {WORN "\ndial:waer=1", "Line 2: Nothing follows the dial \"waer\". Did you mean \"wear\"?"},
        {WORN " dial:size=1", "Nothing follows the dial \"size\". The dials are: wear."},
        {"dial:a=1", "Nothing follows the dial \"a\". A setting follows it as in*"},
        {WORN "\n\ngain=waer(0,1)",
         "Line 3: Layer \"b\": gain follows \"waer\", but*Did you mean \"wear\"?"},
        {"gain=d(0,1)", "*no such dial. Make it with dial:d=0.5."},
        {"dial:c=#fff\ngain=c(0,1)",
         "Line 2: gain needs a number there, and the dial \"c\" is a color."},
        {"dial:c=#fff gain=c", "gain needs a number there*"},
        {"dial:d=0 tint=#fff..d", "tint needs a color, and the dial \"d\" is a number."},
        {WORN "\ndial:wear=#fff", "Line 2: dial:wear cannot be \"#fff\": this dial is a number*"},
        {"dial:d=1.5", "dial:d cannot be \"1.5\". Allowed: a number from 0 to 1, or a color*"},
        {"dial:2nd=1", "A dial cannot be named \"2nd\"*"},
        {"dial:d=0 gain=d", "gain must give the dial \"d\" 2 to 8 numbers*"},
        {"dial:d=0 gain=d(1)", "*2 to 8 numbers*"},
        {"dial:d=0 gain=d(0,0,0,0,0,0,0,0,0)", "*2 to 8 numbers*"},
        {"dial:d=0 gain=d(0,1 seed=2", "*2 to 8 numbers*"},
        {"dial:d=0\ngain=d(0,5,1)",
         "Line 2: With the dial \"d\" at 0.5: gain cannot be \"5\". Allowed*"},
        {"dial:d=0 octaves=d(1,2.5)", "With the dial \"d\" at 1: octaves cannot be \"2.5\"*"},
        {"dial:d=0 invert=d(0,1)", "invert cannot be \"d(0,1)\"*"},
        {"dial:d=0 gradient=d(0,1):#000,0.5:#fff",
         "With the dial \"d\" at 1: gradient has the stop*"},
        {"dial:d=0 black=d(0,0.6,0)\nwhite=d(1,0.9,0.2,1)",
         "Line 2: With the dial \"d\" at 0.5: black=0.6 must be less than white=0.55."},
        {"dial:d=0 dial:e=0 [a] mask-low=d(0,0.6) mask-high=e(1,0.5)",
         "Layer \"a\": With the dial \"d\" at 1: With the dial \"e\" at 1: mask-low=0.6 must*"},
        {"dial:a=0 dial:b=0 dial:c=0 curve=0:a(0,1),0.5:b(0,1),1:c(0,1)",
         "curve can follow 2 number dials at most."},
        {"dial:d=0 [g] [g/a] gain=d(0,1)", "Layer \"g/a\": gain follows \"d\", but there is no "
                                           "such dial. Make it with g.dial:d=0.5."},
        {"[a] material=old-brick dial:wear=0.1", "*Did you mean \"a.dial:wear\"?"},
        {"preset=old-brick wear=0.5", "*Did you mean \"dial:wear\"?"},
        {"tint=red..blue", "tint cannot have \"red\". Allowed: a color as #rrggbb*"},
        {"[a] a.dial:d=0", "The layer \"a\" is no group*"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GError *error = NULL;
        g_assert_null(tn_recipe_parse(cases[i][0], -1, &error));
        assert_says(&error, cases[i][1]);
    }
}

static void assert_laid_over(const char *pairs, const char *wanted)
{
    g_autoptr(TnRecipe) worn = parse(WORN), recipe = tn_recipe_lay_over(worn, pairs, NULL);
    assert_holds(recipe, wanted);
}

static void test_a_plain_value_ends_the_link(void)
{
    assert_laid_over(
        "b.opacity=0.3",
        "dial:wear=0.5 [a] height=0..1 [b] mask=a mask-low=wear(0.6,0.39,0.25) opacity=0.3");
    assert_laid_over("b.opacity=0.3 b.mask-low=0",
                     "[a] height=0..1 [b] mask=a mask-low=0 opacity=0.3");
    assert_laid_over("dial:wear=none", "[a] height=0..1 [b] mask=a mask-low=0.39 opacity=0.8");
    /* That was a sound thing to say of a preset before it had dials. */
    assert_laid_over("b.mask-high=0.5", "dial:wear=0.5 [a] height=0..1 [b] mask=a mask-low=0.39 "
                                        "mask-high=0.5 opacity=wear(0,0.8,1)");
}

static void test_editing(void)
{
    g_autoptr(TnRecipe) recipe = parse(WORN), before = tn_recipe_copy(recipe);
    GError *error = NULL;

    g_assert_true(tn_recipe_set_dial(recipe, TN_WHOLE_RECIPE, "wear", "1", NULL));
    g_assert_cmpfloat(tn_recipe_get(recipe, 1, TN_SETTING(MASK_LOW)), ==, 0.25);
    g_assert_cmpfloat(tn_recipe_get(before, 1, TN_SETTING(MASK_LOW)), ==, 0.39);
    g_assert_true(
        tn_recipe_follow_dial(recipe, 0, TN_SETTING(FREQUENCY), "Size", "0.5", "size(2,8)", NULL));
    g_assert_true(tn_recipe_rename_dial(recipe, TN_WHOLE_RECIPE, "wear", "Old Age", NULL));
    g_assert_false(tn_recipe_rename_dial(recipe, TN_WHOLE_RECIPE, "size", "old-age", &error));
    assert_says(&error, "There is already a dial*");
    g_assert_false(
        tn_recipe_follow_dial(recipe, 0, TN_SETTING(GAIN), "new", "0", "new(0,9)", NULL));
    g_assert_true(tn_recipe_set(recipe, 1, TN_SETTING(MASK_LOW), 0.1, NULL));
    assert_holds(recipe, "dial:old-age=1 dial:size=0.5 [a] frequency=size(2,8) height=0..1 [b] "
                         "mask=a mask-low=0.1 opacity=old-age(0,0.8,1)");
    g_assert_true(tn_recipe_delete_layer(recipe, 1, NULL));
    assert_holds(recipe, "dial:size=0.5 [a] frequency=size(2,8) height=0..1");
}

static void test_added_layers_bring_their_dials(void)
{
    g_autoptr(TnRecipe) recipe = parse("[a]"),
                        moss = parse("dial:moss=0.3 [moss] opacity=moss(0,1)");

    tn_recipe_add_layers_of(recipe, moss, NULL);
    tn_recipe_add_layers_of(recipe, moss, NULL);
    assert_holds(
        recipe,
        "dial:moss=0.3 dial:moss-2=0.3 [a] [moss] opacity=moss(0,1) [moss-2] opacity=moss-2(0,1)");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dials/formulas", test_formulas);
    g_test_add_func("/dials/any-position", test_any_position_equals_the_numbers_written_out);
    g_test_add_func("/dials/refusals", test_refusals);
    g_test_add_func("/dials/plain-value-ends-the-link", test_a_plain_value_ends_the_link);
    g_test_add_func("/dials/editing", test_editing);
    g_test_add_func("/dials/added-layers", test_added_layers_bring_their_dials);
    return g_test_run();
}
