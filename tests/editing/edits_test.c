/* Links, tints and masks as the dialog makes them. */
#include "core/editing/color-shift.h"
#include "core/editing/dial-links.h"
#include "core/editing/layer-edits.h"
#include "core/recipe/model/layers.h"

#include <math.h>

static TnRecipe *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    TnRecipe *recipe = tn_recipe_parse(text, -1, &error);
    g_assert_no_error(error);
    return recipe;
}

static void check_link(const TnSetting *setting, double position)
{
    g_autofree char *at = tn_number_to_text(position);
    g_autofree char *text =
        g_strdup_printf("dial:old=%s [a] type=perlin [b] gradient=old(0,1):#ff0000", at);
    g_autoptr(TnRecipe) recipe = parse(text);
    g_autoptr(GError) error = NULL;
    const TnControl control = {0, setting, 0};
    const double value = tn_recipe_get(recipe, 0, setting);
    for (const char *const *dial = (const char *[]){"old", "New one", NULL}; *dial; dial++) {
        tn_link_start(recipe, control, *dial, &error);
        g_assert_no_error(error);
        g_assert_cmpfloat_with_epsilon(tn_recipe_get(recipe, 0, setting), value, 1e-9);
    }
    TnLink link;
    g_assert_true(tn_link_get(recipe, control, &link));
    g_assert_cmpstr(link.dial, ==, "new-one");
    g_assert_cmpfloat(link.values[0], <, link.values[link.count - 1]);

    g_assert_true(tn_link_end(recipe, control, NULL));
    g_assert_cmpint(tn_recipe_dial_count(recipe, TN_WHOLE_RECIPE), ==, 1);
    g_assert_cmpfloat_with_epsilon(tn_recipe_get(recipe, 0, setting), value, 1e-9);
}

static void test_a_new_link_keeps_the_value(void)
{
    TN_EACH_SETTING (setting)
        for (int step = 0; step <= 6 && setting->kind <= TN_KIND_SEED; step++)
            check_link(setting, step / 6.0);
}

static void test_a_moved_control_keeps_its_link(void)
{
    g_autoptr(TnRecipe) recipe =
        parse("dial:wear=0.25 dial:paint=#102030 [a] opacity=wear(0,0.4,1) frequency=wear(2,4,8) "
              "height=0..wear(0.2,0.4,0.6) tint=#405060..paint");
    g_assert_true(tn_set_keeping_links(recipe, 0, TN_SETTING(OPACITY), 0.3, NULL));
    g_assert_true(tn_set_keeping_links(recipe, 0, TN_SETTING(FREQUENCY), 6, NULL));
    g_assert_true(tn_set_compound_keeping_links(recipe, 0, TN_SETTING(HEIGHT),
                                                &(TnSpan){true, -0.5, 0.3}, NULL));
    g_assert_true(tn_set_compound_keeping_links(recipe, 0, TN_SETTING(TINT),
                                                &(TnTint){true, {64, 80, 96}, {255, 0, 0}}, NULL));
    g_assert_cmpstr(tn_recipe_formula(recipe, 0, TN_SETTING(OPACITY)), ==, "wear(0.1,0.5,1)");
    g_assert_cmpstr(tn_recipe_formula(recipe, 0, TN_SETTING(FREQUENCY)), ==, "wear(4,8,16)");
    g_assert_cmpstr(tn_recipe_formula(recipe, 0, TN_SETTING(HEIGHT)), ==,
                    "-0.5..wear(0.2,0.4,0.6)");
    g_assert_cmpstr(tn_recipe_formula(recipe, 0, TN_SETTING(TINT)), ==, "#405060..paint");
    g_assert_cmpint(tn_recipe_dial(recipe, TN_WHOLE_RECIPE, 1)->rgb[0], ==, 255);
}

static void test_a_shift_is_read_back_from_its_tint(void)
{
    g_autoptr(TnRecipe) recipe = parse("[rust] gradient=0:#803010 [gray] gradient=0:#808080");
    for (int layer = 0; layer < 2; layer++) {
        TnTint tint = tn_tint_with_shift(recipe, layer, (TnColorShift){0});
        g_assert_cmpmem(tint.from, 3, tint.to, 3);
        for (int hue = -150; hue <= 150; hue += 50) {
            const TnColorShift shift = {{hue, 50, -20}};
            tint = tn_tint_with_shift(recipe, layer, shift);
            for (int part = 0; part < TN_SHIFT_PARTS; part++)
                g_assert_cmpfloat(fabs(tn_shift_of_tint(&tint).of[part] - shift.of[part]), <=, 5);
        }
    }
}

static void test_a_layer_inside_a_group_takes_a_grunge_mask(void)
{
    g_autoptr(TnRecipe) recipe = parse("[wall] material=old-brick [top] type=perlin");
    const int count = tn_recipe_n_layers(recipe);
    int layer = tn_recipe_find_layer(recipe, "wall/mortar");
    for (char **name = (char *[]){"grunge-dust", "grunge-chips", NULL}; *name; name++)
        layer = tn_mask_by_preset(&recipe, layer, &(TnPreset){*name, .built_in = true}, true, NULL);
    g_assert_cmpstr(tn_recipe_layer_name(recipe, layer), ==, "wall/mortar");
    g_assert_cmpstr(tn_recipe_layer_name(recipe, layer - 1), ==, "wall/grunge-chips");
    g_autofree char *mask = tn_recipe_get_text(recipe, layer, TN_SETTING(MASK));
    g_assert_cmpstr(mask, ==, "-grunge-chips");
    g_assert_cmpint(tn_delete_layer(recipe, layer, NULL), >=, 0);
    g_assert_cmpint(tn_recipe_n_layers(recipe), ==, count - 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/links/a-new-link-keeps-the-value", test_a_new_link_keeps_the_value);
    g_test_add_func("/links/a-moved-control-keeps-its-link", test_a_moved_control_keeps_its_link);
    g_test_add_func("/tint/a-shift-is-read-back", test_a_shift_is_read_back_from_its_tint);
    g_test_add_func("/layers/grunge-inside-a-group",
                    test_a_layer_inside_a_group_takes_a_grunge_mask);
    return g_test_run();
}
