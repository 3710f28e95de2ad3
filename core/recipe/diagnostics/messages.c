#include "core/recipe/diagnostics/messages.h"

#include "core/recipe/resolve/fill.h"

#include <glib/gi18n-lib.h>

void tn_recipe_name_controls(TnRecipe *recipe, bool controls)
{
    recipe->names_controls = controls;
}

char *tn_describe_key(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    static const char *const channels[TN_MAX_CHANNELS] = {N_("Red"), N_("Green"), N_("Blue"),
                                                          N_("Alpha")};
    if (!recipe->names_controls)
        return tn_full_key(recipe, tn_section_is_channel(section) ? section : TN_WHOLE_RECIPE,
                           setting);

    GString *label = g_string_new(_(setting->label));
    g_string_replace(label, "_", "", 0);
    if (tn_section_is_channel(section))
        g_string_append_printf(label, " (%s)", _(channels[section - TN_NOISE_OF_CHANNEL(0)]));
    return g_string_free(label, FALSE);
}

static char *write_value(const TnRecipe *recipe, int section, const TnSetting *setting)
{
    const TnReader reader = tn_section_reader(recipe, section);

    if (tn_setting_is_compound(setting))
        return tn_compound_write(setting->kind, tn_compound_in_force(recipe, section, setting),
                                 &reader);

    const double number = tn_number_in_force(recipe, section, setting);
    if (recipe->names_controls && setting->kind == TN_KIND_CHOICE)
        return g_strdup(_(setting->choices[(int)number].label));
    return tn_number_write(setting, number);
}

char *tn_describe_pair(const TnRecipe *recipe, int layer, const TnSetting *setting)
{
    const int section = tn_section_for(recipe, layer, setting);
    const bool own = tn_slot(recipe, section, setting)->is_set;
    g_autofree char *name = tn_describe_key(recipe, own ? section : TN_WHOLE_RECIPE, setting);
    g_autofree char *value = write_value(recipe, section, setting);

    if (!recipe->names_controls)
        return g_strconcat(name, "=", value, NULL);
    if (setting->kind == TN_KIND_BOOLEAN)
        return g_steal_pointer(&name);
    /* Translators: a control and its value, as in: Range "Raw values" */
    return g_strdup_printf(_("%s \"%s\""), name, value);
}

bool tn_prefix_section(const TnRecipe *recipe, int section, GError **error)
{
    if (!recipe->is_plain && tn_section_is_layer(section))
        tn_prefix_layer(error, recipe->layers[section]->name);
    return false;
}

bool tn_prefix_origin(const TnRecipe *recipe, TnProvenance origin, GError **error)
{
    if (recipe->names_controls || origin.line == 0)
        return false;
    tn_prefix_line(error, origin.line);
    if (origin.file)
        g_prefix_error(error, "%s: ", origin.file);
    return false;
}

bool tn_refuse_order(GError **error, const char *low, const char *high)
{
    /* Translators: as in "black=0.8 must be less than white=0.5." */
    return tn_refuse(error, _("%s must be less than %s."), low, high);
}
