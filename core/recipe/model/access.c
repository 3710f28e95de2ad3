/* Gets and sets one setting at a time. */
#include "core/recipe/model/access.h"

#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/resolve/fill.h"

#include <glib/gi18n-lib.h>

static TnSlot *slot_for(const TnRecipe *recipe, int layer, const TnSetting *setting)
{
    return tn_slot(recipe, tn_section_for(recipe, layer, setting), setting);
}

bool tn_recipe_is_set(const TnRecipe *recipe, int layer, const TnSetting *setting)
{
    return slot_for(recipe, layer, setting)->is_set;
}

void tn_recipe_unset(TnRecipe *recipe, int layer, const TnSetting *setting)
{
    tn_slot_clear(slot_for(recipe, layer, setting));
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
    if (setting->offset == offsetof(TnLayer, color_by) && setting->home == TN_HOME_LAYER &&
        tn_compound_is_none(setting->kind, value))
        return g_strdup("self");
    return write_compound(recipe, layer, setting, value);
}

/* Whether `layer` is a place for this setting. */
static bool check_owner(const TnRecipe *recipe, int layer, const TnSetting *setting, GError **error)
{
    if (!recipe->layered && layer != TN_WHOLE_RECIPE && !setting->per_channel)
        return tn_refuse(error, _("%s is the same for all channels. Leave out \"%s.\"."),
                         setting->key, recipe->sections[layer]->name);
    if (recipe->layered && layer == TN_WHOLE_RECIPE && setting->scope == TN_SCOPE_LAYER &&
        tn_section_find(recipe, TN_BASE_LAYER) < 0)
        return tn_refuse(error,
                         _("%s belongs to a layer, and this recipe has none named \"base\". Say "
                           "which one, as in %s.%s."),
                         setting->key, recipe->sections[0]->name, setting->key);
    return true;
}

static void put_compound(TnRecipe *recipe, int section, const TnSetting *setting, const void *value)
{
    TnSlot *slot = tn_slot(recipe, section, setting);
    const bool is_channel = !recipe->layered && section != TN_WHOLE_RECIPE;
    const bool is_base = g_str_equal(tn_section_layer_name(recipe, section), TN_BASE_LAYER);

    /* None need only be remembered where something else could take its place. */
    if (!tn_compound_is_none(setting->kind, value) || is_channel ||
        (is_base && setting->base_default))
        tn_slot_set_compound(slot, setting->kind, value);
    else
        tn_slot_clear(slot);
}

static bool put_text(TnRecipe *recipe, int section, const TnReading *reading, const char *text)
{
    const TnSetting *setting = reading->setting;
    TnSlot *slot = tn_slot(recipe, section, setting);
    double number = 0;

    if (tn_setting_is_compound(setting)) {
        TnCompound value;
        if (!tn_compound_read(reading, text, &value))
            return false;
        put_compound(recipe, section, setting, &value);
    } else if (tn_same_word(text, "none") && setting != tn_setting_find("type")) {
        tn_slot_clear(slot);
    } else if (tn_number_read(reading, text, &number)) {
        tn_slot_set_number(slot, number);
    } else {
        return false;
    }
    return true;
}

typedef char *Naming(const TnRecipe *recipe, int section, const TnSetting *setting);

static bool set_text(TnRecipe *recipe, int layer, const TnSetting *setting, const char *text,
                     Naming *naming, GError **error)
{
    const int section = tn_section_for(recipe, layer, setting);
    const TnReader reader = tn_section_reader(recipe, section);
    g_autofree char *key = naming(recipe, section, setting);

    return check_owner(recipe, layer, setting, error) &&
           (put_text(recipe, section, &(TnReading){setting, key, &reader, error}, text) ||
            tn_prefix_section(recipe, section, error));
}

bool tn_recipe_set_text(TnRecipe *recipe, int layer, const TnSetting *setting, const char *value,
                        GError **error)
{
    return set_text(recipe, layer, setting, value, tn_mention_key, error);
}

bool tn_recipe_set_typed(TnRecipe *recipe, int layer, const TnSetting *setting, const char *value,
                         GError **error)
{
    return set_text(recipe, layer, setting, value, tn_typed_key, error);
}

bool tn_recipe_set(TnRecipe *recipe, int layer, const TnSetting *setting, double value,
                   GError **error)
{
    const int section = tn_section_for(recipe, layer, setting);
    g_autofree char *key = tn_mention_key(recipe, section, setting);

    if (!check_owner(recipe, layer, setting, error))
        return false;
    if (!tn_number_check(&(TnReading){setting, key, NULL, error}, value))
        return tn_prefix_section(recipe, section, error);
    tn_slot_set_number(tn_slot(recipe, section, setting), value);
    return true;
}

bool tn_recipe_set_compound(TnRecipe *recipe, int layer, const TnSetting *setting,
                            const void *value, GError **error)
{
    g_autofree char *text = write_compound(recipe, layer, setting, value);
    return tn_recipe_set_text(recipe, layer, setting, text, error);
}

void tn_recipe_set_gradient(TnRecipe *recipe, const TnGradient *gradient)
{
    tn_recipe_set_compound(recipe, TN_WHOLE_RECIPE, tn_setting_find("gradient"), gradient, NULL);
}

bool tn_recipe_fall_back_on_height(TnRecipe *recipe)
{
    const TnSetting *output = tn_setting_find("output");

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
