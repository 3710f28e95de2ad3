/* Groups in a recipe: their text, their limits, and editing them as the dialog does. */
#include "core/recipe/diagnostics/warnings.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/presets/presets.h"
#include "tests/recipe/support.h"

#include <glib/gstdio.h>

#define NESTED "[low] [g] mask=low [g/a] [g/h] [g/h/b] [g/c] mask=a*h/b [top] mask=g/h/b*g:mask"

static void put_preset(const char *name, const char *text)
{
    g_autofree char *folder = tn_presets_folder();
    g_autofree char *path = g_strdup_printf("%s/%s.tilenoise", folder, name);

    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void test_a_saved_group_needs_no_preset(void)
{
    put_preset("mine", "dial:d=0.5 seed=3 relief=0.01 scale=d(1,3) antialias=2 [x] [y] mask=x");
    g_autoptr(TnRecipe) recipe =
        parse("[a] [g] MATERIAL=Mine g.dial:d=1 g/y.opacity=0.5 [g/z] [b] mask=g/x");
    const char *saved = "[a] [g] g.dial:d=1 material-scale=d(1,3) material-relief=0.01 "
                        "material-seed=3 [g/x] [g/y] mask=x opacity=0.5 [g/z] [b] mask=g/x";

    assert_holds(recipe, saved);
    put_preset("mine", "broken");
    g_autoptr(TnRecipe) again = parse(saved);
    assert_holds(again, saved);
    g_autoptr(TnRecipe) plain = tn_recipe_lay_over(recipe, "b.mask=none", NULL);
    g_autoptr(TnRecipe) ungrouped = tn_recipe_lay_over(plain, "g.material=none", NULL);
    assert_holds(ungrouped, "[a] [g] [b]");
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"[a]\n[g] material=old-brik", "Line 2: Layer \"g\": *\"old-brik\"*\"old-brick\"*"},
        {"preset=selfish", "*The preset \"selfish\" holds itself."},
        {"[g] material=ping", "*The preset \"ping\" holds itself."},
        {"[g] material=deep", "Layer \"g\": \"g\" goes too deep: *4 deep."},
        {"[a] [a/b] [a/b/c] [a/b/c/d] [a/b/c/d/e]\n[a/b/c/d/e/f]", "Line 2: *goes too deep*"},
        {"[g] material=wide\n[h] material=wide", "Line 2: *no room*256 at most."},
        {"[a] [g] [g/b] mask=a", "Layer \"g/b\": mask reads \"a\", which lies outside its group*"},
        {"[a] [g/b]", "There is no layer \"g\". The layers are: a."},
        {"[g] [g/a] g/b.gain=1", "There is no layer \"g/b\". The layers are: g/a."},
        {"preset=old-brick material=snow", "material needs a layer of its own*"},
        {"[g] material=cloud-shape", "Layer \"g\": This preset makes four noises,*"},
        {"[a] mask=self:mask", "Layer \"a\": mask cannot read its own layer's mask*"},
        {"[a]\n[b] drip=0.1 drip-by=b", "Line 2: Layer \"b\": drip-by cannot read its own layer*"},
        {"[a]\nblur=0.3",
         "Line 2: Layer \"a\": blur cannot be \"0.3\". Allowed: numbers from 0 to 0.25."},
    };
    g_autoptr(GString) wide = g_string_new(NULL);

    for (int i = 0; i < 200; i++)
        g_string_append_printf(wide, "[n%d]", i);
    put_preset("wide", wide->str);
    put_preset("deep", "[a] [a/b] [a/b/c] [a/b/c/d] [a/b/c/d/e]");
    put_preset("selfish", "[a] material=selfish");
    put_preset("ping", "[a] material=pong");
    put_preset("pong", "[a] material=ping");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GError *error = NULL;
        g_assert_null(tn_recipe_parse(cases[i][0], -1, &error));
        assert_says(&error, cases[i][1]);
    }
}

static void test_refusals_that_take_two_settings(void)
{
    const TnDestination any = {0};
    g_autoptr(GString) filters = g_string_new(NULL);

    assert_refused("[g] [g/a]\n[b] mask=g:id", any,
                   "Line 2: Layer \"b\": mask reads the cells of the group \"g\"*as in g/a.");
    assert_refused("[a] [g] source=a [g/b]", any, "Layer \"g\": A group cannot have source=a*");
    assert_refused("[a] mask-high=0.2\n\nmask-low=0.5", any,
                   "Line 3: Layer \"a\": mask-low=0.5 must be less than mask-high=0.2.");
    assert_refused("projection=sphere dial:d=0 blur=d(0,0.1)", any, "*works on a flat picture*");
    assert_refused("projection=polar [g] scroll-y=1 [g/a]", any, "*scroll-y=1 works on a flat*");
    assert_refused("projection=sphere blur=0.1", any, "blur=0.1 works on a flat picture*");
    for (int i = 0; i <= 32; i++)
        g_string_append_printf(filters, "[n%d] grow=0.01 blur=0.01\n", i);
    assert_refused(filters->str, any,
                   "Line 33: Layer \"n32\": grow=0.01 is one filter too many*64 at most.");
}

static void test_editing(void)
{
    g_autoptr(TnRecipe) recipe = parse(NESTED);
    const int group = tn_recipe_find_layer(recipe, "g"), id = tn_recipe_layer_id(recipe, group);
    GError *error = NULL;

    assert_holds(recipe, NESTED);
    g_assert_cmpint(tn_recipe_inner_count(recipe, group), ==, 4);
    g_assert_cmpint(tn_recipe_layer_beside(recipe, 0, true), ==, group);
    g_assert_cmpint(tn_recipe_layer_beside(recipe, group, false), ==, 0);
    g_assert_cmpint(tn_recipe_layer_beside(recipe, group - 1, true), ==, -1);
    g_assert_false(tn_recipe_move_layer(recipe, group, 0, &error));
    assert_says(&error, "\"low\" must stay beneath the layer \"g\"*");
    g_assert_false(tn_recipe_move_layer(recipe, 1, 0, NULL));
    g_assert_false(tn_recipe_delete_layer(recipe, tn_recipe_find_layer(recipe, "g/h/b"), &error));
    assert_says(&error, "A group needs at least one layer.");

    g_assert_true(tn_recipe_move_layer(recipe, 1, tn_recipe_find_layer(recipe, "g/h"), NULL));
    g_assert_true(tn_recipe_rename_layer(recipe, group, "wall", NULL));
    tn_recipe_unset(recipe, group, TN_SETTING(VARIATION));
    tn_recipe_unset(recipe, group, TN_SETTING(MASK));
    g_assert_true(tn_recipe_move_layer(recipe, group, 0, NULL));
    g_assert_cmpint(tn_recipe_layer_id(recipe, 4), ==, id);
    assert_holds(recipe, "[wall] [wall/h] [wall/h/b] [wall/a] [wall/c] mask=a*h/b [low] [top] "
                         "mask=wall/h/b*wall:mask");

    const int copy = tn_recipe_duplicate_layer(recipe, 4, NULL);
    g_assert_cmpint(copy, ==, 9);
    g_assert_true(tn_recipe_set_text(recipe, 11, TN_SETTING(MASK), "wall-2/c", NULL));
    tn_recipe_unset(recipe, copy, TN_SETTING(VARIATION));
    g_assert_true(tn_recipe_delete_layer(recipe, 4, NULL));
    assert_holds(recipe, "[wall-2] [wall-2/h] [wall-2/h/b] [wall-2/a] [wall-2/c] mask=a*h/b [low] "
                         "[top] mask=wall-2/c");
}

static void test_a_pack_follows_its_layers(void)
{
    g_autoptr(TnRecipe) recipe = parse("pack=a:mask,-b,0 [a] [b]");
    GError *error = NULL;

    g_assert_true(tn_recipe_move_layer(recipe, 1, 0, NULL));
    assert_holds(recipe, "pack=a:mask,-b,0 [b] [a]");
    g_assert_false(tn_recipe_delete_layer(recipe, 0, &error));
    assert_says(&error, "\"b\" is still read by this setting: pack*");
}

static void test_a_mistyped_header_is_pointed_out(void)
{
    g_autoptr(TnRecipe) recipe =
        parse("preset=old-cobbles [mos] opacity=0 [helper] [new] mask=helper glow=1");
    g_auto(GStrv) warnings =
        tn_recipe_warnings(recipe, (TnDestination){0}, &(TnFrame){.width = 4, .height = 4});

    g_assert_cmpuint(g_strv_length(warnings), ==, 1);
    g_assert_cmpstr(
        warnings[0], ==,
        "The new layer \"mos\" changes no map, and nothing reads it. Did you mean \"moss\"?");
}

static void test_every_preset_is_a_group_or_is_refused(void)
{
    g_autoptr(GPtrArray) presets = tn_presets_list();

    for (guint i = 0; i < presets->len; i++) {
        g_autofree char *text =
            g_strdup_printf("[g] material=%s", ((TnPreset *)presets->pdata[i])->name);
        g_autoptr(GError) error = NULL;
        g_autoptr(TnRecipe) recipe = tn_recipe_parse(text, -1, &error);
        if (!recipe && !strstr(error->message, "This preset makes"))
            g_error("%s: %s", text, error->message);
    }
}

int main(int argc, char **argv)
{
    use_scratch_config_folder();
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/groups/every-preset", test_every_preset_is_a_group_or_is_refused);
    g_test_add_func("/groups/saved", test_a_saved_group_needs_no_preset);
    g_test_add_func("/groups/refusals", test_refusals);
    g_test_add_func("/groups/refusals-of-two-settings", test_refusals_that_take_two_settings);
    g_test_add_func("/groups/editing", test_editing);
    g_test_add_func("/groups/pack", test_a_pack_follows_its_layers);
    g_test_add_func("/groups/mistyped-header", test_a_mistyped_header_is_pointed_out);
    return g_test_run();
}
