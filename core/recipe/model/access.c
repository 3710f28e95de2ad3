/* Gets and sets one setting at a time. */
#include "core/recipe/model/access.h"

#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/model/links.h"
#include "core/recipe/resolve/fill.h"

#include <glib/gi18n-lib.h>

bool tn_recipe_is_set(const TnRecipe *recipe, int layer, const TnSetting *setting)
{
    return tn_slot(recipe, tn_section_for(recipe, layer, setting), setting)->is_set;
}

void tn_recipe_unset(TnRecipe *recipe, int layer, const TnSetting *setting)
{
    g_autoptr(TnRecipe) changed = tn_recipe_copy(recipe);
    TnSlot *slot = tn_slot_edit(changed, tn_section_for(recipe, layer, setting), setting);

    tn_slot_clear(slot);
    slot->origin = changed->origin;
    tn_recipe_commit(recipe, changed, NULL);
}

double tn_recipe_get(const TnRecipe *recipe, int layer, const TnSetting *setting)
{
    return tn_number_in_force(recipe, tn_section_for(recipe, layer, setting), setting);
}

const void *tn_recipe_get_compound(const TnRecipe *recipe, int layer, const TnSetting *setting)
{
    return tn_compound_in_force(recipe, tn_section_for(recipe, layer, setting), setting);
}

static char *write_compound(const TnRecipe *recipe, int layer, const TnSetting *setting,
                            const void *value)
{
    const TnReader reader = tn_section_reader(recipe, tn_section_for(recipe, layer, setting));
    return tn_compound_write(setting->kind, value, &reader);
}

char *tn_recipe_get_text(const TnRecipe *recipe, int layer, const TnSetting *setting)
{
    if (!tn_setting_is_compound(setting))
        return tn_number_write(setting, tn_recipe_get(recipe, layer, setting));

    const void *value = tn_recipe_get_compound(recipe, layer, setting);
    if (setting == TN_SETTING(COLOR_BY) && tn_compound_is_none(setting->kind, value))
        return g_strdup("self");
    return write_compound(recipe, layer, setting, value);
}

static bool refuse_no_base(const TnRecipe *recipe, const TnSetting *setting, GError **error)
{
    const char *example = recipe->layers[tn_recipe_main_layer(recipe)]->name;

    return tn_refuse(error,
                     _("%s belongs to a layer, and this recipe has none named \"base\". Say which "
                       "one, as in %s.%s.%s"),
                     setting->key, example, setting->key,
                     setting == TN_SETTING(FREQUENCY)
                         ? _(" To make the whole material finer, use scale, as in scale=2.")
                         : "");
}

/* Whether `layer` is a place for this setting. */
static bool check_owner(const TnRecipe *recipe, int layer, const TnSetting *setting, GError **error)
{
    if (tn_section_is_channel(layer) && !setting->per_channel)
        return tn_refuse(error, _("%s is the same for all channels. Leave out \"%s.\"."),
                         setting->key, tn_section(recipe, layer)->name);
    return layer != TN_WHOLE_RECIPE || setting->scope == TN_SCOPE_PICTURE ||
           tn_section_find(recipe, TN_BASE_LAYER) >= 0 || refuse_no_base(recipe, setting, error);
}

static TnSlot *renewed_slot(TnRecipe *recipe, int section, const TnSetting *setting)
{
    TnSlot *slot = tn_slot_edit(recipe, section, setting);

    tn_slot_clear(slot);
    slot->origin = recipe->origin;
    return slot;
}

static bool put_compound(TnRecipe *recipe, int section, const TnReading *reading, const char *text)
{
    const TnSetting *setting = reading->setting;
    TnCompound value;

    if (!tn_compound_read(reading, text, &value))
        return false;
    TnSlot *slot = renewed_slot(recipe, section, setting);
    /* None need only be remembered where something else could take its place. */
    if (!tn_compound_is_none(setting->kind, &value) || tn_section_is_channel(section) ||
        tn_layer_default(recipe, section, setting))
        tn_slot_set_compound(slot, setting->kind, &value);
    return true;
}

static bool put_plain(TnRecipe *recipe, int section, const TnReading *reading, const char *text)
{
    const TnSetting *setting = reading->setting;
    double number = 0;

    if (tn_setting_is_compound(setting))
        return put_compound(recipe, section, reading, text);
    if (tn_same_word(text, "none") && setting != TN_SETTING(TYPE))
        renewed_slot(recipe, section, setting);
    else if (tn_number_read(reading, text, &number))
        tn_slot_set_number(renewed_slot(recipe, section, setting), number);
    else
        return false;
    return true;
}

static bool is_readable(const char *text, const void *data, GError **error)
{
    TnReading reading = *(const TnReading *)data;
    TnCompound value;
    double number = 0;

    reading.error = error;
    return tn_setting_is_compound(reading.setting) ? tn_compound_read(&reading, text, &value)
                                                   : tn_number_read(&reading, text, &number);
}

static bool put_value(TnRecipe *recipe, int section, const TnReading *reading, const char *text)
{
    const TnSetting *setting = reading->setting;
    const TnDialScope scope = tn_scope_of_setting(recipe, section, setting);

    if (!tn_is_formula(text, setting, &scope))
        return put_plain(recipe, section, reading, text);
    g_autofree char *formula = tn_formula_read(reading, text, &scope);
    if (!formula)
        return false;
    /* Whole numbers are checked only at their own values, where nothing is rounded. */
    const bool is_whole = setting->kind == TN_KIND_WHOLE || setting->kind == TN_KIND_SEED;
    g_autofree char *now = tn_formula_expand(formula, &scope, NULL, is_whole);
    if (!tn_formula_check_everywhere(formula, &scope, is_readable, reading, reading->error) ||
        !put_plain(recipe, section, reading, now))
        return false;
    tn_set_formula(&tn_slot_edit(recipe, section, setting)->formula, formula);
    return true;
}

bool tn_put_text(TnRecipe *recipe, int layer, const TnSetting *setting, const char *text,
                 GError **error)
{
    const int section = tn_section_for(recipe, layer, setting);
    const TnReader reader = tn_section_reader(recipe, section);
    g_autofree char *key = tn_describe_key(recipe, section, setting);

    return check_owner(recipe, layer, setting, error) &&
           (put_value(recipe, section, &(TnReading){setting, key, &reader, error}, text) ||
            tn_prefix_section(recipe, section, error));
}

bool tn_recipe_set_text(TnRecipe *recipe, int layer, const TnSetting *setting, const char *value,
                        GError **error)
{
    g_autoptr(TnRecipe) changed = tn_recipe_copy(recipe);

    return tn_put_text(changed, layer, setting, value, error) &&
           tn_recipe_commit(recipe, changed, error);
}

bool tn_recipe_set(TnRecipe *recipe, int layer, const TnSetting *setting, double value,
                   GError **error)
{
    const int section = tn_section_for(recipe, layer, setting);
    g_autofree char *key = tn_describe_key(recipe, section, setting);

    if (!check_owner(recipe, layer, setting, error))
        return false;
    if (!tn_number_check(&(TnReading){setting, key, NULL, error}, value))
        return tn_prefix_section(recipe, section, error);
    g_autoptr(TnRecipe) changed = tn_recipe_copy(recipe);
    tn_slot_set_number(renewed_slot(changed, section, setting), value);
    return tn_recipe_commit(recipe, changed, error);
}

bool tn_recipe_set_compound(TnRecipe *recipe, int layer, const TnSetting *setting,
                            const void *value, GError **error)
{
    g_autofree char *text = write_compound(recipe, layer, setting, value);
    return tn_recipe_set_text(recipe, layer, setting, text, error);
}

bool tn_recipe_fall_back_on_height(TnRecipe *recipe)
{
    const TnSetting *output = TN_SETTING(OUTPUT);

    return tn_map_kind((TnOutput)tn_recipe_get(recipe, TN_WHOLE_RECIPE, output))->is_color &&
           tn_recipe_set(recipe, TN_WHOLE_RECIPE, output, TN_OUTPUT_HEIGHT, NULL);
}

char *tn_setting_describe_values(const TnSetting *setting)
{
    return tn_value_describe(setting);
}

char *tn_setting_describe_default(const TnSetting *setting)
{
    if (setting->derived_text)
        return g_strdup(setting->derived_text);

    g_autoptr(TnRecipe) empty = tn_recipe_new();
    g_autofree char *text = tn_recipe_get_text(empty, TN_WHOLE_RECIPE, setting);
    return g_strconcat(text, setting->base_default ? " for base, else none" : NULL, NULL);
}
