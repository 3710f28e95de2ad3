/* Recipe text, as programs write it and as people do. */
#include "tests/recipe/support.h"

#include <locale.h>
#include <math.h>

static void test_spellings(void)
{
    static const char *const cases[][2] = {
        {"", ""},
        {"# nothing but a comment", ""},
        {"version=1  type=worley combine=f2-f1   # cracks\nfrequency = 12",
         "type=worley combine=f2-f1 frequency=12"},
        {"TYPE=Perlin_Worley Pan_X =.5 tile= OFF", "type=perlin-worley tile=false pan-x=0.5"},
        {"\xef\xbb\xbfgain=1\r\nseed=2\r\n", "gain=1 seed=2"},
        {"# one\rgain=1\r# two\rseed=2", "gain=1 seed=2"},
        {"gain\u00a0=\u00a01\u202fseed=2\u200b\tz=3\u3000", "gain=1 seed=2 z=3"},
        {"gain=1 # \u201cgr\u00f6\u00dfer\u201d seed=2", "gain=1"},
        {"gain=1 gain=2", "gain=2"},
        {"octaves=+3.0 offset=-0 z=1E3 seed=4294967295",
         "octaves=3 offset=0 seed=4294967295 z=1000"},
        {"seed=010", "seed=10"},
        {"invert=yes tile=0", "invert=true tile=false"},
        {"invert=1 tile=No", "invert=true tile=false"},
        {"combine=F1*F2", "combine=f1*f2"},
        {"Alpha.TYPE=none red.points_per_cell=3", "red.points-per-cell=3 alpha.type=none"},
        {"gradient=0:#102040,0.6:#3FA0C0,1:#fff # sea", "gradient=0:#102040,0.6:#3fa0c0,1:#ffffff"},
        {"gradient = 0: #102040 , .5 :#abc, 1:#ffffff seed=1",
         "seed=1 gradient=0:#102040,0.5:#aabbcc,1:#ffffff"},
        {"gradient=0:#000000, # night\r\n  1:#ffffff # day\nseed=1",
         "seed=1 gradient=0:#000000,1:#ffffff"},
        {"gradient=0.5:#000,0.5:#f00", "gradient=0.5:#000000,0.5:#ff0000"},
        {"output=grey", "output=gray"},
        {"output=Cell-Colour", "output=cell-color"},
        {"output=colour", "output=gradient"},
        {"version=2 output=height base.gain=1", "gain=1 output=gray"},
        {"gain=1 gain=none type=none mask=none", "type=none"},
        /* What equals a default is still a choice, and stays when the type changes. */
        {"output=gray frequency=8 octaves=1", "frequency=8 octaves=1 output=gray"},
        {"gradient=0:#000,1:#fff", "gradient=0:#000000,1:#ffffff"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TnRecipe) recipe = parse(cases[i][0]);
        assert_holds(recipe, cases[i][1]);
    }
}

static void test_spellings_of_version_2(void)
{
    static const char *const cases[][2] = {
        {"[a]", "[a]"},
        {"[ Big_Stones ]gain=1 seed=2", "seed=2 [big-stones] gain=1"},
        {"gain=1 [a] gain=2 [b] [A] tilt=1 B.gain=3", "[base] gain=1 [a] gain=2 tilt=1 [b] gain=3"},
        {"seed=1 [a]", "seed=1 [a]"},
        {"base.gain=1 [a]", "[base] gain=1 [a]"},
        {"[a] [base]", "[a] [base]"},
        {"[a] [b] mask = self * -A:Mortar * b : id *hollows opacity=1",
         "[a] [b] mask=self*-a:mortar*self:id*hollows opacity=1"},
        {"[a] height=-.5 .. 1 glow=0.25..0.25 roughness=1..0",
         "[a] height=-0.5..1 roughness=1..0 glow=0.25"},
        {"[a] colour-by=-Slope Colour_Blend=overlay", "[a] color-by=-slope color-blend=overlay"},
        {"[a] [b] per-cell=A warp-by=a:u source=-height",
         "[a] [b] source=-height warp-by=a:u per-cell=a"},
        {"[a] a.gradient=0:#000, # dark\r\n 1:#fff\r\n[b]", "[a] gradient=0:#000000,1:#ffffff [b]"},
        {"[a] height=1 height=none", "[a]"},
        {"height=none", "height=none"},
        {"gradient=None", "gradient=none"},
        {"red.curve=none curve=0:0, .4 : .1,\n1:1", "curve=0:0,0.4:0.1,1:1 red.curve=none"},
        {"pack=metallic, occlusion,0, -roughness seed=1",
         "seed=1 pack=metallic,occlusion,0,-roughness"},
        {"pack=normal,grey", "pack=normal,height"},
        {"pack=normal:r,-normal:g,1", "pack=normal:r,-normal:g,1"},
        {"output=roughness", "output=roughness"},
        {"range=even", "range=even"},
        {"red.basis=isotropic", "red.basis=isotropic"},
        {"antialias=1", "antialias=1"},
        {"z=1000000.5", "z=1000000.5"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TnRecipe) recipe = parse(cases[i][0]);
        g_autofree char *file = tn_recipe_to_text(recipe, "\n");
        g_autoptr(TnRecipe) again = parse(file);
        assert_holds(recipe, cases[i][1]);
        assert_holds(again, cases[i][1]);
    }
}

static void test_mistakes(void)
{
    static const char *const cases[][2] = {
        {"gain=0,5", "gain cannot be \"0,5\"*0 to 4*with a point*"},
        {"frequency=8x", "frequency cannot be \"8x\"*0.1 to 4096."},
        {"z=nan", "z cannot be \"nan\"*"},
        {"z=inf", "z cannot be \"inf\"*"},
        {"z=1e999", "z cannot be \"1e999\"*"},
        {"seed=0x10", "seed cannot be \"0x10\"*"},
        {"seed=-1", "seed cannot be \"-1\"*0 to 4294967295."},
        {"seed=4294967296", "seed cannot be \"4294967296\"*"},
        {"octaves=2.5", "octaves cannot be \"2.5\"*whole numbers from 1 to 16."},
        {"invert=2", "invert cannot be \"2\"*true, false."},
        {"type=1", "type cannot be \"1\"*worley, perlin, billow*"},
        {"green.gain=9", "green.gain cannot be \"9\"*"},
        {"gain=", "gain cannot be \"\"*"},
        {"gain= # half", "gain cannot be \"\"*"},
        {"gain=\n1", "Line 1: gain cannot be \"\"*"},
        {"gain=1, seed=2", "*\"1,\"*with spaces*"},
        {"gain=1;seed=2", "*with spaces*"},
        {"gain=1#rough", "*space before a comment."},
        {"type=\"perlin\"", "*quotation marks."},
        {"type=\u201cperlin\u201d", "*U+201C*quotation marks."},
        {"preset='fog'", "'fog': Leave out the quotation marks."},
        {"offset=\u22121", "*U+2212*"},
        {"pan\u2013x=1", "*U+2013*"},
        {"gain=1\x1b[0m", "\"1?[0m\"*U+001B*"},
        {"perlin", "\"perlin\" is not of the form key=value*"},
        {"gain: 1", "\"gain:\" is not of the form*"},
        {"=1", "\"=1\" is not of the form*"},
        {"frequncy=8", "*\"frequncy\"*Did you mean \"frequency\"?"},
        {"freq=8", "*Did you mean \"frequency\"?"},
        {"tpye=curl", "*Did you mean \"type\"?"},
        {"gren.gain=1", "*Did you mean \"green.gain\"?"},
        {"kumquat=1", "There is no setting \"kumquat\"."},
        {"red.output=gray", "output is the same for all channels*"},
        {"red.gradient=0:#000", "gradient is the same for all channels*"},
        {"version=0", "version cannot be \"0\"*"},
        {"version=1.5", "version cannot be \"1.5\"*"},
        {"sparkle=1 version=4", "version=4 needs a newer*"},
        {"version=4 version=1", "version=4 needs a newer*"},
        {"size=512x512", "*--size 512x512."},
        {"gradient=0:#aabbccff", "*\"0:#aabbccff\"*no alpha and no color names."},
        {"gradient=0:black", "*\"0:black\"*no alpha and no color names."},
        {"preset=cobblestones", "*Did you mean \"cobblestone\"?"},
        {"preset", "\"preset\" is not of the form*"},
        {"gradient=", "gradient cannot have 0 stops*"},
        {"gradient=#000000,#ffffff", "*stop \"#000000\"*"},
        {"gradient=0:#00000,1:#fff", "*stop \"0:#00000\"*"},
        {"gradient=0:#000,1.5:#fff", "*stop \"1.5:#fff\"*"},
        {"gradient=0:#000,0,5:#888", "*stop \"0\"*"},
        {"gradient=0:#000, seed=1", "*stop \"\"*"},
        {"gradient=1:#000,0:#fff", "*\"0:#fff\" after a later one*"},
        {"# title\n\ngain=1\r\nseed=x\n", "Line 4: seed cannot*"},
        {"gain=1\rseed=x", "Line 2: seed cannot*"},
        {"gradient=0:#000,\n1:#fff\nseed=x", "Line 3: seed cannot*"},
        {"gain=1\n# gr\xf6\xdf"
         "er",
         "Line 2: *not valid UTF-8*"},
        {"[stones]\n[moss]\nmask=stons",
         "Line 3: Layer \"moss\": mask reads \"stons\"*no such layer. Did you mean \"stones\"?"},
        {"[a]\nmask=b\n[b]", "Line 2: Layer \"a\": mask reads \"b\", which lies above it*"},
        {"[a]\n[b]\na.color-by=b:id", "Line 3: Layer \"a\": color-by reads \"b\"*above*"},
        {"[a]\nsource=self", "Line 2: Layer \"a\": source cannot read its own layer*"},
        {"[a] warp-by=-a:u", "Layer \"a\": warp-by cannot read its own layer*"},
        {"[a] per-cell=a", "Layer \"a\": per-cell cannot read its own layer*"},
        {"[a] [b] per-cell=height", "Layer \"b\": per-cell cannot be \"height\"*lower layer*"},
        {"[a] [b] per-cell=-a", "Layer \"b\": per-cell cannot be*"},
        {"[a] [b] source=a*a", "Layer \"b\": source cannot be \"a*a\"*"},
        {"[a] mask=a:ids", "Layer \"a\": mask cannot be \"a:ids\"*"},
        {"[a] mask=height:id", "Layer \"a\": mask cannot be*"},
        {"[a] mask=a*a*a*a*a", "*1 to 4 signals*"},
        {"[a] mask=a* opacity=1", "Layer \"a\": mask cannot be \"a*\"*"},
        {"[a] mask=", "Layer \"a\": mask cannot be \"\"*"},
        {"\n[a] height=0..2", "Line 2: Layer \"a\": height cannot be \"0..2\"*-1 to 1*"},
        {"[a] glow=-0.1", "*glow cannot be*0 to 1*"},
        {"height=0...5", "height cannot be*"},
        {"height=0..", "height cannot be*"},
        {"height=0-1", "height cannot be*0.2..0.8*"},
        {"height=0,5", "height cannot be*with a point*"},
        {"curve=0:0", "curve cannot be*2 to 32 points*"},
        {"curve=0:0,0:1", "curve cannot be*"},
        {"pack=normal,color", "*3 or 4 channels, not 6*"},
        {"pack=height", "*3 or 4 channels, not 1*"},
        {"pack=rgba", "pack cannot be \"rgba\"*"},
        {"[a]\nfrequncy=1", "Line 2: Layer \"a\": There is no setting*\"frequency\"?"},
        {"[a] [b] c.gain=1", "There is no layer \"c\". The layers are: a, b."},
        {"[a] red.gain=1", "There is no layer \"red\"*"},
        {"[a] a.seed=1", "seed is the same for all layers*variation."},
        {"red.gain=1 [a]", "There is no layer \"red\"*"},
        {"preset=cloud-shape [a]", "red.type is for a recipe with no layers."},
        {"[1st]", "A layer cannot be named \"1st\"*"},
        {"[two words]", "A layer cannot be named \"two words\"*"},
        {"[]", "A layer cannot be named \"\"*"},
        {"[a23456789012345678901234567890123]", "*32 at most."},
        {"[Crests]", "*\"Crests\", which is the name of a signal or a channel."},
        {"[alpha]", "*a signal or a channel."},
        {"[moss\ngain=1]", "Line 1: \"[moss\" lacks its closing bracket*"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GError *error = NULL;
        g_assert_null(tn_recipe_parse(cases[i][0], -1, &error));
        g_assert_error(error, TN_RECIPE_ERROR, TN_RECIPE_ERROR_INVALID);
        assert_says(&error, cases[i][1]);
        g_assert_null(tn_recipe_parse(cases[i][0], -1, NULL));
    }
}

static void test_bytes(void)
{
    GError *error = NULL;

    g_assert_null(tn_recipe_parse("\xff\xfez\0=\0001\0", 8, &error));
    assert_says(&error, "*is in UTF-16*");
    g_assert_null(tn_recipe_parse("\xfe\xff\0z\0=\0001", 8, &error));
    assert_says(&error, "*is in UTF-16*");
    g_assert_null(tn_recipe_parse("z=1\n\0seed=2", 11, &error));
    assert_says(&error, "Line 2: *NUL*");

    g_autoptr(TnRecipe) cut = tn_recipe_parse("z=123", 4, NULL);
    assert_holds(cut, "z=12");
}

static void test_limits(void)
{
    GError *error = NULL;
    g_autofree char *spaces = g_strnfill(1024 * 1024 + 1, ' ');
    g_autoptr(TnRecipe) longest = tn_recipe_parse(spaces, 1024 * 1024, NULL);

    assert_holds(longest, "");
    g_assert_null(tn_recipe_parse(spaces, -1, &error));
    assert_says(&error, "*1024 KiB*");

    g_autofree char *long_word = g_strnfill(60000, 'k');
    long_word[30000] = '=';
    g_assert_null(tn_recipe_parse(long_word, -1, &error));
    g_assert_cmpuint(strlen(error->message), <, 200);
    assert_says(&error, "There is no setting*");

    g_autoptr(GString) layers = g_string_new(NULL);
    for (int i = 1; i <= 256; i++)
        g_string_append_printf(layers, "[n%d]\n", i);
    g_assert_cmpint(resolve(layers->str)->layer_count, ==, 256);
    g_string_append(layers, "[n1] [more]");
    g_assert_null(tn_recipe_parse(layers->str, -1, &error));
    assert_says(&error, "Line 257: *\"more\"*256 at most.");

    g_autoptr(GString) stops = g_string_new("gradient=0:#000");
    for (int i = 1; i < 256; i++)
        g_string_append(stops, ",1:#fff");
    g_assert_cmpint(resolve(stops->str)->layers[0].gradient.count, ==, 256);
    g_string_append(stops, ",1:#fff");
    g_assert_null(tn_recipe_parse(stops->str, -1, &error));
    assert_says(&error, "*257 stops*1 to 256.");
}

static void test_numbers_read_back_exactly(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(TnRecipe) recipe = tn_recipe_new();

    for (int i = 0; i < 2000; i++) {
        const double z =
            ldexp(g_rand_double_range(random, -1, 1), g_rand_int_range(random, -80, 20));
        g_assert_true(tn_recipe_set(recipe, TN_WHOLE_RECIPE, TN_SETTING(Z), z, NULL));
        g_autofree char *text = tn_recipe_to_text(recipe, "\n");
        g_assert_cmpfloat(resolve(text)->layers[0].noise.z, ==, z);
    }
    g_autoptr(TnRecipe) plain = parse("gain=0.1 z=0.30000000000000004");
    assert_holds(plain, "gain=0.1 z=0.30000000000000004");
}

static void test_refusing_setter_changes_nothing(void)
{
    g_autoptr(TnRecipe) recipe = parse("gain=1 gradient=0:#123456");
    const TnSetting *gain = TN_SETTING(GAIN), *gradient = TN_SETTING(GRADIENT);
    GError *error = NULL;

    g_assert_false(tn_recipe_set(recipe, TN_WHOLE_RECIPE, gain, NAN, &error));
    assert_says(&error, "gain cannot be*");
    g_assert_false(tn_recipe_set(recipe, TN_WHOLE_RECIPE, TN_SETTING(TYPE), 99, NULL));
    g_assert_false(tn_recipe_set(recipe, TN_WHOLE_RECIPE, gradient, 0, NULL));
    g_assert_false(tn_recipe_set_text(recipe, TN_WHOLE_RECIPE, gain, "4.01", NULL));
    g_assert_false(tn_recipe_set_text(recipe, TN_WHOLE_RECIPE, gradient, "0:#fff,oops", NULL));
    assert_holds(recipe, "gain=1 gradient=0:#123456");

    tn_recipe_unset(recipe, TN_WHOLE_RECIPE, gradient);
    assert_holds(recipe, "gain=1");
    g_autofree char *stops = tn_recipe_get_text(recipe, TN_WHOLE_RECIPE, gradient);
    g_assert_cmpstr(stops, ==, "0:#000000,1:#ffffff");
}

/* meson.build compiles the locale and points LOCPATH at it. */
static void test_decimal_comma_locale(void)
{
    g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE"));
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    test_spellings();
    test_spellings_of_version_2();
    test_mistakes();
    test_numbers_read_back_exactly();
    setlocale(LC_NUMERIC, "C");
}

static void test_plain_pairs(void)
{
    GError *error = NULL;
    g_autoptr(GArray) pairs = tn_pairs_read(" bits = 8 # few\r\nTarget=unreal", "bits=8", NULL);

    g_assert_cmpuint(pairs->len, ==, 2);
    g_assert_cmpstr(g_array_index(pairs, TnPair, 0).value, ==, "8");
    g_assert_cmpstr(g_array_index(pairs, TnPair, 1).key, ==, "Target");
    g_assert_null(tn_pairs_read("mipmaps", "bits=8", &error));
    assert_says(&error, "\"mipmaps\" is not of the form key=value, as in bits=8.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/parse/spellings", test_spellings);
    g_test_add_func("/parse/spellings-of-version-2", test_spellings_of_version_2);
    g_test_add_func("/parse/plain-pairs", test_plain_pairs);
    g_test_add_func("/parse/mistakes", test_mistakes);
    g_test_add_func("/parse/bytes", test_bytes);
    g_test_add_func("/parse/limits", test_limits);
    g_test_add_func("/parse/numbers-read-back-exactly", test_numbers_read_back_exactly);
    g_test_add_func("/parse/refusing-setter", test_refusing_setter_changes_nothing);
    g_test_add_func("/parse/decimal-comma-locale", test_decimal_comma_locale);
    return g_test_run();
}
