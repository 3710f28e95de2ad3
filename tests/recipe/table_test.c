/* What the dialog needs of every row. */
#include "tests/recipe/support.h"

static char mnemonic(const TnSetting *setting)
{
    const char *mark = strchr(setting->label, '_');
    return mark ? g_ascii_toupper(mark[1]) : '\0';
}

/* The main settings and the buttons are in sight together with any one tab. */
static void test_mnemonics(void)
{
    int count = 0;
    const TnSetting *table = tn_settings_table(&count);

    for (const TnSetting *a = table; a < table + count; a++) {
        if (!mnemonic(a))
            continue;
        g_assert_null(strchr("HRCO", mnemonic(a)));
        for (const TnSetting *b = table; b < a; b++)
            if ((b->category == a->category || b->category == TN_CATEGORY_MAIN) &&
                mnemonic(a) == mnemonic(b))
                g_error("%s and %s share a mnemonic", a->key, b->key);
    }
}

static void test_sliders(void)
{
    int count = 0;
    const TnSetting *table = tn_settings_table(&count);
    g_autoptr(TnRecipe) ridged = parse("type=ridged");

    for (const TnSetting *setting = table; setting < table + count; setting++) {
        if (setting->kind != TN_KIND_NUMBER && setting->kind != TN_KIND_WHOLE)
            continue;
        const double default_number = tn_recipe_get(ridged, TN_WHOLE_RECIPE, setting);
        g_assert_true(setting->min <= setting->slider_min && setting->slider_min <= default_number);
        g_assert_true(default_number <= setting->slider_max && setting->slider_max <= setting->max);
        g_assert_true(!setting->logarithmic || setting->min > 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table/mnemonics", test_mnemonics);
    g_test_add_func("/table/sliders", test_sliders);
    return g_test_run();
}
