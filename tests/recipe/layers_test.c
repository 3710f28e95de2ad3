/* Editing the list of layers, as the dialog does. */
#include "core/recipe/model/layers.h"
#include "core/recipe/presets/presets.h"
#include "tests/recipe/picture.h"
#include "tests/recipe/support.h"

#include <math.h>

#define WALL "[stones] height=0..1 [damp] [moss] mask=-damp*self color-by=stones:id"

static const TnFrame frame = {.width = 24, .height = 16, .draft = true};

/* A gray picture may have become a color with three such channels. */
static void assert_same_look(const TnRecipe *before, const TnRecipe *after)
{
    g_autoptr(GArray) was = render_picture(before, &frame);
    g_autoptr(GArray) is = render_picture(after, &frame);
    const guint spread = is->len / was->len;

    for (guint i = 0; i < is->len; i++)
        g_assert_cmpfloat_with_epsilon(g_array_index(is, float, i),
                                       g_array_index(was, float, i / spread), 1e-6);
}

static void test_making_layered_keeps_the_look(void)
{
    static const char *const plain[] = {"", "type=perlin red.gain=1", "gradient=0:#f00,1:#00f",
                                        "preset=lava", "preset=rock output=normal"};
    GError *error = NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++) {
        g_autoptr(TnRecipe) before = parse(plain[i]), after = tn_recipe_copy(before);
        g_assert_true(tn_recipe_is_plain(after));
        g_assert_cmpint(tn_recipe_add_layer(after, "empty", NULL), ==, 1);
        assert_same_look(before, after);
        g_assert_true(tn_recipe_rename_layer(after, 0, "ground", NULL));
        assert_same_look(before, after);
    }

    g_autoptr(TnRecipe) flow = parse("type=curl"), raw = parse("range=raw");
    g_assert_cmpint(tn_recipe_add_layer(flow, "a", &error), ==, -1);
    assert_says(&error, "output=vector is for a recipe with no layers.");
    assert_holds(flow, "type=curl");
    g_assert_false(tn_recipe_make_layered(raw, &error));
    assert_says(&error, "range=raw is for*");
}

static void test_rename(void)
{
    g_autoptr(TnRecipe) recipe = parse("[a] [b] mask=a");
    GError *error = NULL;

    g_assert_false(tn_recipe_rename_layer(recipe, 0, "B", &error));
    assert_says(&error, "There is already a layer named \"b\".");
    g_assert_false(tn_recipe_rename_layer(recipe, 0, "slope", NULL));
    g_assert_true(tn_recipe_rename_layer(recipe, 0, " Wet Patches", NULL));
    assert_holds(recipe, "[wet-patches] variation=3826002220 [b] mask=wet-patches");
    g_assert_true(tn_recipe_rename_layer(recipe, 0, "base", NULL));
    assert_holds(recipe, "[base] height=none variation=3826002220 gradient=none [b] mask=base");
    g_assert_true(tn_recipe_rename_layer(recipe, 0, "c", NULL));
    assert_holds(recipe, "[c] variation=3826002220 [b] mask=c");
}

static void test_move_and_delete(void)
{
    g_autoptr(TnRecipe) recipe = parse(WALL);
    GError *error = NULL;

    g_assert_false(tn_recipe_move_layer(recipe, 2, 1, &error));
    assert_says(&error, "\"damp\" must stay beneath the layer \"moss\"*: mask.");
    g_assert_false(tn_recipe_move_layer(recipe, 0, 2, &error));
    assert_says(&error, "\"stones\" must stay beneath the layer \"moss\"*: color-by.");
    g_assert_false(tn_recipe_move_layer(recipe, 2, 3, NULL));
    g_assert_false(tn_recipe_delete_layer(recipe, 1, &error));
    assert_says(&error, "\"damp\" is still read by the layer \"moss\"*: mask.");
    assert_holds(recipe, WALL);

    g_assert_true(tn_recipe_move_layer(recipe, 1, 0, NULL));
    assert_holds(recipe, "[damp] [stones] height=0..1 [moss] mask=-damp*self color-by=stones:id");
    g_assert_true(tn_recipe_set_text(recipe, 2, TN_SETTING(MASK), "self", NULL));
    g_assert_true(tn_recipe_delete_layer(recipe, 0, NULL));
    assert_holds(recipe, "[stones] height=0..1 [moss] mask=self color-by=stones:id");
    g_assert_true(tn_recipe_delete_layer(recipe, 1, NULL));
    g_assert_false(tn_recipe_delete_layer(recipe, 0, &error));
    assert_says(&error, "*at least one layer.");
}

static void test_duplicate_and_add(void)
{
    g_autoptr(TnRecipe) recipe = parse("[a] mask=self [b] mask=a");
    g_autoptr(TnRecipe) more = parse("seed=9 [a] [c] mask=a*self*height");
    GError *error = NULL;

    g_assert_cmpint(tn_recipe_duplicate_layer(recipe, 0, NULL), ==, 1);
    g_assert_cmpint(tn_recipe_add_layers_of(recipe, more, NULL), ==, 4);
    assert_holds(recipe, "[a] mask=self [a-2] mask=self variation=3826002220 [b] mask=a "
                         "[a-3] [c] mask=a-3*self*height");

    for (int i = 5; i < 255; i++)
        g_assert_cmpint(tn_recipe_add_layer(recipe, "the-longest-name-that-can-be-had", NULL), ==,
                        i);
    g_assert_cmpint(tn_recipe_add_layers_of(recipe, more, &error), ==, -1);
    assert_says(&error, "*256 at most.");
    g_assert_cmpint(tn_recipe_duplicate_layer(recipe, 254, NULL), ==, 255);
    g_assert_cmpint(tn_recipe_duplicate_layer(recipe, 0, NULL), ==, -1);
    g_autofree char *text = tn_recipe_to_text(recipe, "\n");
    g_assert_cmpint(resolve(text)->layer_count, ==, 256);
}

static bool is_offered(const GPtrArray *choices, const char *text)
{
    for (guint i = 0; i < choices->len; i++)
        if (g_str_equal(((TnSignalChoice *)choices->pdata[i])->text, text))
            return true;
    return false;
}

static void test_exactly_the_valid_signals_are_offered(void)
{
    static const char *const signals[] = {"a",    "a:id",   "a:mortar", "b",      "b:u",  "d",
                                          "self", "self:v", "d:id",     "crests", "slope"};
    g_autoptr(TnRecipe) recipe = parse("[a] [b] type=perlin [c] slope-blur=0.01 drip=0.01 [d]");

    TN_EACH_SETTING (setting) {
        if (setting->kind < TN_KIND_SIGNAL || setting->kind > TN_KIND_CELLS)
            continue;
        g_autoptr(GPtrArray) choices = tn_recipe_signal_choices(recipe, 2, setting);
        for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
            g_autoptr(TnRecipe) trial = tn_recipe_copy(recipe);
            g_autoptr(TnSettings) settings =
                tn_recipe_set_text(trial, 2, setting, signals[i], NULL)
                    ? tn_recipe_resolve(trial, (TnDestination){0}, NULL)
                    : NULL;
            const bool works = settings != NULL;
            g_assert_cmpint(is_offered(choices, signals[i]), ==, works);
        }
    }
}

static void test_ready_layers_go_on_anything(void)
{
    g_autoptr(GPtrArray) ready = tn_ready_layers_list();

    g_assert_cmpuint(ready->len, >=, 8);
    for (guint i = 0; i < ready->len; i++) {
        const TnPreset *layers = ready->pdata[i];
        g_autoptr(TnRecipe) recipe = parse("type=perlin");
        g_assert_cmpstr(layers->problem, ==, NULL);
        g_assert_cmpint(tn_recipe_add_layers_of(recipe, layers->recipe, NULL), >, 0);
        g_assert_cmpint(tn_recipe_add_layers_of(recipe, layers->recipe, NULL), >, 1);
        g_autofree char *text = tn_recipe_to_text(recipe, " ");
        g_assert_nonnull(resolve(text));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layers/making-layered", test_making_layered_keeps_the_look);
    g_test_add_func("/layers/rename", test_rename);
    g_test_add_func("/layers/move-and-delete", test_move_and_delete);
    g_test_add_func("/layers/duplicate-and-add", test_duplicate_and_add);
    g_test_add_func("/layers/signal-choices", test_exactly_the_valid_signals_are_offered);
    g_test_add_func("/layers/ready-layers", test_ready_layers_go_on_anything);
    return g_test_run();
}
