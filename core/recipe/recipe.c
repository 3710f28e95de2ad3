/* Holds what was set, and writes it out. */
#include "core/recipe/internal.h"

#include <glib/gi18n-lib.h>

typedef struct {
    bool is_set;
    bool from_preset;
    double value;
} Slot;

struct TnRecipe {
    Slot slots[1 + TN_MAX_CHANNELS][TN_MAX_SETTINGS]; /* the whole recipe, then each channel */
    TnGradient gradient;                              /* if its slot is set */
};

#define SLOT(recipe, channel, setting)                                                             \
    ((recipe)->slots[(channel)-TN_WHOLE_RECIPE][(setting)-tn_settings_table(NULL)])

GQuark tn_recipe_error_quark(void)
{
    return g_quark_from_string("tn-recipe-error");
}

bool tn_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(TN_RECIPE_ERROR, TN_RECIPE_ERROR_INVALID, format, arguments));
    va_end(arguments);
    return false;
}

const char *tn_channel_name(int channel)
{
    static const char *const names[TN_MAX_CHANNELS] = {"red", "green", "blue", "alpha"};
    return names[channel];
}

char *tn_full_key(int channel, const TnSetting *setting)
{
    if (channel == TN_WHOLE_RECIPE)
        return g_strdup(setting->key);
    return g_strconcat(tn_channel_name(channel), ".", setting->key, NULL);
}

TnRecipe *tn_recipe_new(void)
{
    return g_new0(TnRecipe, 1);
}

TnRecipe *tn_recipe_copy(const TnRecipe *recipe)
{
    return g_memdup2(recipe, sizeof *recipe);
}

void tn_recipe_free(TnRecipe *recipe)
{
    g_free(recipe);
}

bool tn_recipe_is_set(const TnRecipe *recipe, int channel, const TnSetting *setting)
{
    return SLOT(recipe, channel, setting).is_set;
}

bool tn_recipe_is_from_preset(const TnRecipe *recipe, int channel, const TnSetting *setting)
{
    return SLOT(recipe, channel, setting).from_preset;
}

void tn_recipe_unset(TnRecipe *recipe, int channel, const TnSetting *setting)
{
    SLOT(recipe, channel, setting) = (Slot){0};
}

double tn_recipe_own_value(const TnRecipe *recipe, int channel, const TnSetting *setting)
{
    return SLOT(recipe, channel, setting).value;
}

const TnGradient *tn_recipe_gradient(const TnRecipe *recipe)
{
    static const TnGradient black_to_white = {2, {{0, {0, 0, 0}}, {1, {255, 255, 255}}}};
    const bool is_set = tn_recipe_is_set(recipe, TN_WHOLE_RECIPE, tn_setting_find("gradient"));
    return is_set ? &recipe->gradient : &black_to_white;
}

void tn_recipe_set_gradient(TnRecipe *recipe, const TnGradient *gradient)
{
    recipe->gradient = *gradient;
    SLOT(recipe, TN_WHOLE_RECIPE, tn_setting_find("gradient")) = (Slot){.is_set = true};
}

static bool check_channel(int channel, const TnSetting *setting, GError **error)
{
    return channel == TN_WHOLE_RECIPE || setting->per_channel ||
           tn_refuse(error, _("%s is the same for all channels. Leave out \"%s.\"."), setting->key,
                     tn_channel_name(channel));
}

bool tn_recipe_set(TnRecipe *recipe, int channel, const TnSetting *setting, double value,
                   GError **error)
{
    g_autofree char *key = tn_full_key(channel, setting);

    if (!check_channel(channel, setting, error) || !tn_value_check(setting, key, value, error))
        return false;
    SLOT(recipe, channel, setting) =
        (Slot){.is_set = true, .value = value + 0.0 /* -0 becomes 0 */};
    return true;
}

bool tn_recipe_set_text(TnRecipe *recipe, int channel, const TnSetting *setting, const char *value,
                        GError **error)
{
    if (setting->kind == TN_KIND_GRADIENT) {
        TnGradient gradient;
        if (!check_channel(channel, setting, error) || !tn_gradient_parse(value, &gradient, error))
            return false;
        tn_recipe_set_gradient(recipe, &gradient);
        return true;
    }

    g_autofree char *key = tn_full_key(channel, setting);
    double number = 0;
    return tn_value_parse(setting, key, value, &number, error) &&
           tn_recipe_set(recipe, channel, setting, number, error);
}

char *tn_recipe_get_text(const TnRecipe *recipe, int channel, const TnSetting *setting)
{
    if (setting->kind == TN_KIND_GRADIENT)
        return tn_gradient_to_text(tn_recipe_gradient(recipe));
    return tn_value_to_text(setting, tn_recipe_get(recipe, channel, setting));
}

char *tn_setting_describe_default(const TnSetting *setting)
{
    const TnRecipe empty = {0};

    if (setting->derive)
        return g_strdup(setting->derived_text);
    return tn_recipe_get_text(&empty, TN_WHOLE_RECIPE, setting);
}

void tn_recipe_overlay(TnRecipe *recipe, const TnRecipe *top)
{
    for (size_t scope = 0; scope < G_N_ELEMENTS(top->slots); scope++) {
        for (size_t row = 0; row < TN_MAX_SETTINGS; row++) {
            recipe->slots[scope][row].from_preset = true;
            if (top->slots[scope][row].is_set)
                recipe->slots[scope][row] = top->slots[scope][row];
        }
    }
    if (tn_recipe_gradient(top) == &top->gradient)
        recipe->gradient = top->gradient;
}

char *tn_recipe_to_text(const TnRecipe *recipe, const char *separator)
{
    int count = 0;
    const TnSetting *table = tn_settings_table(&count);
    GString *text = g_string_new(NULL);

    g_string_printf(text, "version=%d", TN_RECIPE_VERSION);
    for (int channel = TN_WHOLE_RECIPE; channel < TN_MAX_CHANNELS; channel++) {
        for (const TnSetting *setting = table; setting < table + count; setting++) {
            if (!tn_recipe_is_set(recipe, channel, setting))
                continue;
            g_autofree char *key = tn_full_key(channel, setting);
            g_autofree char *value = tn_recipe_get_text(recipe, channel, setting);
            g_string_append_printf(text, "%s%s=%s", separator, key, value);
        }
    }
    return g_string_free(text, FALSE);
}
