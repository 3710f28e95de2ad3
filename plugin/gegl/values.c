#include "plugin/gegl/values.h"

#include "core/recipe/model/layers.h"
#include "core/recipe/presets/presets.h"
#include "plugin/gegl/enums.h"

#include <float.h>
#include <string.h>

void tn_values_init(TnValues *values)
{
    for (int id = 1; id < TN_PROPERTY_END; id++)
        if (tn_property(id))
            g_param_value_set_default(tn_property(id), &values->of[id]);
}

void tn_values_clear(TnValues *values)
{
    for (int id = 1; id < TN_PROPERTY_END; id++)
        g_value_unset(&values->of[id]);
}

/* The shortest decimal that is the same as a float. An XCF keeps only the float, and so a reopened
 * filter has the very number that it had, and 0.3 is still a recipe's 0.3. */
static double as_saved(double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        g_autofree char *format = g_strdup_printf("%%.%dg", digits);
        g_ascii_formatd(text, sizeof text, format, (float)number);
        if ((float)g_ascii_strtod(text, NULL) == (float)number)
            break;
    }
    return g_ascii_strtod(text, NULL);
}

bool tn_values_set(TnValues *values, int id, const GValue *value)
{
    g_auto(GValue) before = values->of[id];
    GValue *now = &values->of[id];
    *now = (GValue)G_VALUE_INIT;
    g_value_copy(value, g_value_init(now, G_VALUE_TYPE(&before)));
    if (G_VALUE_HOLDS_DOUBLE(now))
        g_value_set_double(now, as_saved(g_value_get_double(now)));
    if (G_VALUE_HOLDS_STRING(now) && !g_value_get_string(now))
        g_value_set_static_string(now, "");

    bool moved = g_param_values_cmp(tn_property(id), &before, now) != 0;
    values->moved[id] |= moved;
    return moved;
}

static bool is_default(const TnValues *values, int id)
{
    return !tn_property(id) || g_param_value_defaults(tn_property(id), &values->of[id]);
}

static bool has_recipe(const TnValues *values)
{
    return !is_default(values, TN_PROPERTY_PRESET) ||
           !is_default(values, TN_PROPERTY_PRESET_TEXT) || !is_default(values, TN_PROPERTY_RECIPE);
}

static TnRecipe *read_preset_and_text(const TnValues *values, GError **error)
{
    const char *text = g_value_get_string(&values->of[TN_PROPERTY_RECIPE]);
    int number = g_value_get_enum(&values->of[TN_PROPERTY_PRESET]);
    const char *kept = g_value_get_string(&values->of[TN_PROPERTY_PRESET_TEXT]);
    /* GIMP leaves the preset at none if an XCF names one that is gone. */
    bool is_kept = *kept && (number == TN_NO_PRESET || tn_enum_preset_is_users(number));
    if (number == TN_NO_PRESET && !is_kept)
        return tn_recipe_parse(text, -1, error);
    g_autoptr(TnRecipe) preset =
        is_kept ? tn_recipe_parse(kept, -1, error) : tn_preset_load(tn_enum_preset(number), error);
    return preset ? tn_recipe_lay_over(preset, text, error) : NULL;
}

static bool apply_setting(const TnValues *values, int row, TnRecipe *recipe, GError **error)
{
    const TnSetting *setting = &tn_settings_table(NULL)[row];
    const GValue *value = &values->of[tn_setting_property(row)];
    if (is_default(values, tn_setting_property(row)) &&
        (is_default(values, tn_follow_property(row)) || tn_property_has_automatic(setting)))
        return true;
    if (G_VALUE_HOLDS_STRING(value))
        return tn_recipe_set_text(recipe, TN_WHOLE_RECIPE, setting, g_value_get_string(value),
                                  error);
    double number = G_VALUE_HOLDS_DOUBLE(value)    ? g_value_get_double(value)
                    : G_VALUE_HOLDS_UINT(value)    ? (double)g_value_get_uint(value)
                    : G_VALUE_HOLDS_ENUM(value)    ? g_value_get_enum(value)
                    : G_VALUE_HOLDS_BOOLEAN(value) ? g_value_get_boolean(value)
                                                   : g_value_get_int(value);
    return tn_recipe_set(recipe, TN_WHOLE_RECIPE, setting, number, error);
}

static TnRecipe *recipe_without(const TnValues *values, int left_out, GError **error)
{
    g_autoptr(TnRecipe) recipe = read_preset_and_text(values, error);
    int count = 0;
    tn_settings_table(&count);
    for (int row = 0; recipe && row < count; row++)
        if (row != left_out && !apply_setting(values, row, recipe, error))
            return NULL;
    return g_steal_pointer(&recipe);
}

TnRecipe *tn_values_to_recipe(const TnValues *values, GError **error)
{
    return recipe_without(values, -1, error);
}

/* So that the picture stays as it is when the control appears. */
static void start_from_recipe(const TnValues *values, int row, GObject *owner)
{
    g_autoptr(TnRecipe) recipe = recipe_without(values, row, NULL);
    if (!recipe)
        recipe = tn_recipe_new();
    const TnSetting *setting = &tn_settings_table(NULL)[row];
    const char *name = tn_property(tn_setting_property(row))->name;
    double number = tn_recipe_get(recipe, TN_WHOLE_RECIPE, setting);
    if (setting->kind == TN_KIND_NUMBER)
        g_object_set(owner, name, number, NULL);
    else if (setting != TN_SETTING(TYPE) || number != TN_TYPE_INPUT)
        g_object_set(owner, name, (guint)(gint64)number, NULL);
}

static bool take_move(TnValues *values, int id)
{
    bool moved = values->moved[id];
    values->moved[id] = false;
    return moved;
}

static void answer_setting(TnValues *values, int row, GObject *owner)
{
    int value = tn_setting_property(row), follow = tn_follow_property(row);
    bool value_moved = take_move(values, value), follow_moved = take_move(values, follow);
    if (!tn_property(follow))
        return;

    const TnSetting *setting = &tn_settings_table(NULL)[row];
    bool at_default = is_default(values, value), follows = is_default(values, follow);
    if (value_moved) {
        bool has_box = setting->derived_text || has_recipe(values);
        bool silent = at_default && (follows || !has_box || tn_property_has_automatic(setting));
        if (silent != follows) {
            g_object_set(owner, tn_property(follow)->name, silent, NULL);
            take_move(values, follow);
        }
    } else if (follow_moved && follows != at_default) {
        if (follows)
            g_object_set_property(owner, tn_property(value)->name,
                                  g_param_spec_get_default_value(tn_property(value)));
        else
            start_from_recipe(values, row, owner);
        take_move(values, value);
    }
}

static void keep_preset_text(const TnValues *values, GObject *owner)
{
    int number = g_value_get_enum(&values->of[TN_PROPERTY_PRESET]);
    bool is_users = tn_enum_preset_is_users(number);
    bool is_stale = values->moved[TN_PROPERTY_PRESET] && !values->moved[TN_PROPERTY_PRESET_TEXT];
    if (!is_stale && !(is_users && is_default(values, TN_PROPERTY_PRESET_TEXT)))
        return;
    g_autoptr(TnRecipe) preset = is_users ? tn_preset_load(tn_enum_preset(number), NULL) : NULL;
    g_autofree char *text = preset ? tn_recipe_to_text(preset, " ") : NULL;
    g_object_set(owner, "preset-text", text ? text : "", NULL);
}

void tn_values_answer(TnValues *values, GObject *owner)
{
    keep_preset_text(values, owner);
    int count = 0;
    tn_settings_table(&count);
    for (int row = 0; row < count; row++)
        answer_setting(values, row, owner);
}

void tn_values_report(TnValues *values, GObject *owner, const char *problem)
{
    bool recipe_moved = values->moved[TN_PROPERTY_PRESET] || values->moved[TN_PROPERTY_RECIPE];
    bool at_recipe = problem && (recipe_moved || !is_default(values, TN_PROPERTY_RECIPE_REFUSED));
    g_autofree char *text = g_strdup(problem ? problem : "");
    g_object_set(owner, "has-recipe", has_recipe(values), "error", text, "refused", problem != NULL,
                 "recipe-error", at_recipe ? text : "", "recipe-refused", at_recipe, NULL);

    /* While a text is half typed, the controls stay as they were. */
    g_autoptr(TnRecipe) recipe = read_preset_and_text(values, NULL);
    if (recipe)
        g_object_set(owner, "layered", !tn_recipe_is_plain(recipe), "seeded",
                     tn_recipe_get(recipe, TN_WHOLE_RECIPE, TN_SETTING(SEED)) != 0, NULL);
    memset(values->moved, 0, sizeof values->moved);
}
