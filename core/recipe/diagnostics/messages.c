#include "core/recipe/diagnostics/messages.h"

#include "core/recipe/resolve/fill.h"

#include <glib/gi18n-lib.h>

static int names_controls;

void tn_messages_name_controls(bool controls)
{
    g_atomic_int_set(&names_controls, controls);
}

bool tn_mentions_controls(void)
{
    return g_atomic_int_get(&names_controls);
}

char *tn_typed_key(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    return tn_full_key(recipe, recipe->layered ? TN_WHOLE_RECIPE : section, setting);
}

char *tn_mention_key(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    static const char *const channels[TN_MAX_CHANNELS] = {N_("Red"), N_("Green"), N_("Blue"),
                                                          N_("Alpha")};
    if (!tn_mentions_controls())
        return tn_typed_key(recipe, section, setting);

    GString *label = g_string_new(_(setting->label));
    g_string_replace(label, "_", "", 0);
    if (!recipe->layered && section != TN_WHOLE_RECIPE)
        g_string_append_printf(label, " (%s)", _(channels[section]));
    return g_string_free(label, FALSE);
}

static char *write_value(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    const TnReader reader = tn_section_reader(recipe, section);

    if (tn_setting_is_compound(setting))
        return tn_compound_write(setting->kind, tn_compound_in_force(recipe, section, setting),
                                 &reader);

    const double number = tn_number_in_force(recipe, section, setting);
    if (tn_mentions_controls() && setting->kind == TN_KIND_CHOICE)
        return g_strdup(_(setting->choices[(int)number].label));
    return tn_number_write(setting, number);
}

char *tn_mention_pair(const TnRecipe *recipe, int layer, const char *key)
{
    const TnSetting *setting = tn_setting_find(key);
    const int section = tn_section_for(recipe, layer, setting);
    const bool own = tn_slot(recipe, section, setting)->is_set;
    g_autofree char *name = tn_mention_key(recipe, own ? section : TN_WHOLE_RECIPE, setting);
    g_autofree char *value = write_value(recipe, section, setting);

    if (!tn_mentions_controls())
        return g_strconcat(name, "=", value, NULL);
    if (setting->kind == TN_KIND_BOOLEAN)
        return g_steal_pointer(&name);
    /* Translators: a control and its value, as in: Range "Raw values" */
    return g_strdup_printf(_("%s \"%s\""), name, value);
}

bool tn_prefix_section(const TnRecipe *recipe, int section, GError **error)
{
    if (recipe->layered && section != TN_WHOLE_RECIPE)
        tn_prefix_layer(error, recipe->sections[section]->name);
    return false;
}
