/* A libFuzzer target; scripts/fuzz builds and runs it. Any bytes must give either a readable
 * message, or a recipe that saves faithfully and renders finite pixels. */
#include "tests/recipe/picture.h"

#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_round_trip(const TnRecipe *recipe)
{
    g_autofree char *text = tn_recipe_to_text(recipe, "\n");
    g_autoptr(TnRecipe) again = tn_recipe_parse(text, -1, NULL);
    g_assert_nonnull(again);
    g_autofree char *text_again = tn_recipe_to_text(again, "\n");
    g_assert_cmpstr(text, ==, text_again);

    TnSettings before, after;
    const bool sound = tn_recipe_resolve(recipe, (TnDestination){0}, &before, NULL);
    g_assert_true(tn_recipe_resolve(again, (TnDestination){0}, &after, NULL) == sound);
    g_assert_cmpmem(&before, sizeof before, &after, sizeof after);
}

static void check_pixels(const TnRecipe *recipe, size_t choice)
{
    static const TnFrame frames[] = {
        {.width = 12, .height = 9, .draft = true},
        {.width = 1, .height = 17, .draft = true},
        {.width = 67, .height = 2, .draft = true},
        {.width = 5, .height = 4, .depth = 3, .draft = true},
    };
    g_autoptr(GArray) picture = render_picture(recipe, &frames[choice % G_N_ELEMENTS(frames)]);

    for (guint i = 0; picture && i < picture->len; i++)
        g_assert_true(isfinite(g_array_index(picture, float, i)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TnRecipe) recipe = tn_recipe_parse((const char *)data, (gssize)size, &error);

    if (recipe) {
        check_round_trip(recipe);
        check_pixels(recipe, size);
    } else {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
    }
    return 0;
}

/* Flipping bytes seldom leaves a sound recipe, so most mutations add a pair from the table. */

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

static double pick_value(const TnSetting *setting, GRand *random)
{
    const double any = g_rand_double_range(random, setting->min, setting->max);

    if (setting->kind != TN_KIND_NUMBER)
        return round(any);
    const double values[] = {
        any,
        setting->min,
        setting->max,
        nextafter(setting->min, INFINITY),
        setting->min + 1e-30,
        nextafter(setting->max, 0),
        g_rand_double_range(random, setting->slider_min, setting->slider_max),
    };
    return values[g_rand_int_range(random, 0, G_N_ELEMENTS(values))];
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_parse((const char *)data, (gssize)size, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int count = 0;
    const TnSetting *table = tn_settings_table(&count);

    if (!recipe || g_rand_int_range(random, 0, 3) == 0)
        return LLVMFuzzerMutate(data, size, max_size);

    for (int changes = g_rand_int_range(random, 1, 5); changes > 0; changes--) {
        const TnSetting *setting = &table[g_rand_int_range(random, 0, count)];
        const bool overrides = g_rand_int_range(random, 0, 7) == 0;
        const int channel =
            overrides ? g_rand_int_range(random, 0, TN_MAX_CHANNELS) : TN_WHOLE_RECIPE;
        tn_recipe_set(recipe, channel, setting, pick_value(setting, random), NULL);
    }
    g_autofree char *text = tn_recipe_to_text(recipe, " ");
    size = MIN(strlen(text), max_size);
    memcpy(data, text, size);
    return size;
}
