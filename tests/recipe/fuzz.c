/* A libFuzzer target; scripts/fuzz builds and runs it. Any bytes must give either a readable
 * message, or a recipe that saves faithfully and renders finite pixels. */
#include "core/recipe/model/dials.h"
#include "core/recipe/model/layers.h"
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

    g_autoptr(TnSettings) before = tn_recipe_resolve(recipe, (TnDestination){0}, NULL);
    g_autoptr(TnSettings) after = tn_recipe_resolve(again, (TnDestination){0}, NULL);
    g_assert_true(before && after ? tn_settings_equal(before, after) : before == after);
    g_strfreev(tn_recipe_idle_keys(recipe, (TnDestination){0}));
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

/* Flipping bytes seldom leaves a sound recipe, so most mutations set a key or change the layers. */

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

static double pick_value(const TnSetting *setting, GRand *random)
{
    const double any = g_rand_double_range(random, setting->min, setting->max);

    if (setting->kind != TN_KIND_NUMBER && setting->kind != TN_KIND_SPAN)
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

static int pick(GRand *random, int count)
{
    return g_rand_int_range(random, 0, MAX(count, 1));
}

static void append_number(GString *text, const char *before, double value)
{
    g_autofree char *number = tn_number_to_text(value);
    g_string_append_printf(text, "%s%s", before, number);
}

static void append_signal(GString *text, const GPtrArray *choices, GRand *random)
{
    if (choices->len > 0) {
        const TnSignalChoice *choice = choices->pdata[pick(random, (int)choices->len)];
        g_string_append_printf(text, "%s%s%s", text->len > 0 ? "*" : "",
                               pick(random, 4) == 0 ? "-" : "", choice->text);
    }
}

static void append_item(GString *text, const TnSetting *setting, int index, int count,
                        GRand *random)
{
    const TnSetting *opacity = TN_SETTING(OPACITY), *output = TN_SETTING(OUTPUT);

    if (setting->kind == TN_KIND_PACK) {
        g_string_append_printf(text, "%s%s", index > 0 ? "," : "",
                               output->choices[(int)pick_value(output, random)].name);
        return;
    }
    append_number(text, index > 0 ? "," : "", (index + pick_value(opacity, random)) / count);
    if (setting->kind == TN_KIND_CURVE)
        append_number(text, ":", pick_value(opacity, random));
    else
        g_string_append_printf(text, ":#%03x", pick(random, 0x1000));
}

static void set_compound(TnRecipe *recipe, int layer, const TnSetting *setting, GRand *random)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const int count = 1 + pick(random, 4);

    if (setting->kind == TN_KIND_SPAN) {
        append_number(text, "", pick_value(setting, random));
        append_number(text, "..", pick_value(setting, random));
    } else if (setting->kind >= TN_KIND_SIGNAL && setting->kind <= TN_KIND_CELLS) {
        g_autoptr(GPtrArray) choices = tn_recipe_signal_choices(recipe, layer, setting);
        for (int i = setting->kind == TN_KIND_MASK ? count : 1; i > 0; i--)
            append_signal(text, choices, random);
    } else {
        for (int i = 0; i < count; i++)
            append_item(text, setting, i, count, random);
    }
    tn_recipe_set_text(recipe, layer, setting, pick(random, 8) == 0 ? "none" : text->str, NULL);
}

static void follow_a_dial(TnRecipe *recipe, int layer, const TnSetting *setting, GRand *random)
{
    const bool is_color = setting->kind == TN_KIND_TINT;
    g_autofree char *name = g_strdup_printf("%s%d", is_color ? "color" : "dial", pick(random, 3));
    g_autofree char *value = is_color ? g_strdup_printf("#%03x", pick(random, 0x1000))
                                      : tn_number_to_text(pick_value(TN_SETTING(OPACITY), random));
    g_autoptr(GString) formula = g_string_new(is_color ? "#876.." : NULL);

    g_string_append(formula, name);
    for (int i = 0, count = is_color ? 0 : 2 + pick(random, 3); i < count; i++)
        append_number(formula, i == 0 ? "(" : ",", pick_value(setting, random));
    g_string_append(formula, is_color ? "" : ")");
    tn_recipe_follow_dial(recipe, layer, setting, name, value, formula->str, NULL);
}

static void change_a_setting(TnRecipe *recipe, GRand *random)
{
    int count = 0;
    const TnSetting *table = tn_settings_table(&count);
    const TnSetting *setting = &table[pick(random, count)];
    const int layers = tn_recipe_n_layers(recipe);
    int layer = pick(random, layers);

    if (tn_recipe_is_plain(recipe))
        layer = pick(random, 7) == 0 ? TN_NOISE_OF_CHANNEL(pick(random, TN_MAX_CHANNELS))
                                     : TN_WHOLE_RECIPE;
    if (setting->kind == TN_KIND_TINT || (setting->max > setting->min && pick(random, 8) == 0))
        follow_a_dial(recipe, layer, setting, random);
    else if (tn_setting_is_compound(setting))
        set_compound(recipe, layer, setting, random);
    else
        tn_recipe_set(recipe, layer, setting, pick_value(setting, random), NULL);
}

static void change_the_layers(TnRecipe *recipe, GRand *random)
{
    const int layers = tn_recipe_n_layers(recipe), layer = pick(random, layers);

    g_autoptr(TnRecipe) before = tn_recipe_copy(recipe);

    switch (pick(random, 8)) {
    case 0:
        tn_recipe_add_layer(recipe, "new", NULL);
        break;
    case 1:
        tn_recipe_duplicate_layer(recipe, layer, NULL);
        break;
    case 2:
        tn_recipe_rename_layer(recipe, layer, pick(random, 2) ? "base" : "other", NULL);
        break;
    case 3:
        tn_recipe_move_layer(recipe, layer, pick(random, layers), NULL);
        break;
    case 4:
        tn_recipe_add_material(recipe, "group", before, NULL);
        break;
    case 5:
        tn_recipe_add_layers_of(recipe, before, NULL);
        break;
    case 6:
        tn_recipe_set_dial(recipe, pick(random, 2) ? layer : TN_WHOLE_RECIPE, "dial0",
                           pick(random, 2) ? "none" : "dial1(1,0)", NULL);
        break;
    default:
        tn_recipe_delete_layer(recipe, layer, NULL);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_parse((const char *)data, (gssize)size, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);

    if (!recipe || pick(random, 3) == 0)
        return LLVMFuzzerMutate(data, size, max_size);

    for (int changes = 1 + pick(random, 6); changes > 0; changes--)
        (pick(random, 12) == 0 ? change_the_layers : change_a_setting)(recipe, random);
    check_round_trip(recipe);
    g_autofree char *text = tn_recipe_to_text(recipe, " ");
    size = MIN(strlen(text), max_size);
    memcpy(data, text, size);
    return size;
}
