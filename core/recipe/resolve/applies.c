/* Which settings have an effect, given the layers that take them. */
#include "core/recipe/resolve/fill.h"
#include "core/recipe/schema/relevance.h"

/* Whether what a section says of the setting reaches the section `heir`. */
static bool reaches(const TnRecipe *recipe, int section, int heir, const TnSetting *setting)
{
    return heir == section ||
           (section == TN_WHOLE_RECIPE && !tn_slot(recipe, heir, setting)->is_set);
}

void tn_recipe_which_apply(const TnRecipe *recipe, TnDestination destination, int layer,
                           bool as_material, bool applies[TN_MAX_SETTINGS])
{
    g_autoptr(TnSettings) settings = g_new(TnSettings, 1);
    TnUse uses[TN_MAX_RECIPE_LAYERS];
    const TnSetting *dimensions = tn_setting_find("dimensions");

    tn_fill_settings(recipe, destination, settings);
    for (int i = 0; i < settings->layer_count; i++)
        uses[i] = tn_use_of(settings, i, as_material || recipe->layered);

    TN_EACH_SETTING(setting)
    {
        const int section = tn_section_for(recipe, layer, setting);
        const bool has_place = recipe->layered || layer == section;
        bool acts = false;

        for (int i = 0; has_place && !acts && i < settings->layer_count; i++)
            acts = reaches(recipe, section, tn_section_of_layer(recipe, settings, i), setting) &&
                   (!setting->uses || (setting->uses & uses[i].uses)) &&
                   (!setting->applies || setting->applies(&uses[i]));
        *applies++ = acts && !(destination.stack && setting == dimensions);
    }
}

bool tn_recipe_applies(const TnRecipe *recipe, TnDestination destination, int layer,
                       const TnSetting *setting)
{
    bool applies[TN_MAX_SETTINGS] = {0};

    tn_recipe_which_apply(recipe, destination, layer, false, applies);
    return applies[setting - tn_settings_table(NULL)];
}

char **tn_recipe_idle_keys(const TnRecipe *recipe, TnDestination destination)
{
    GPtrArray *keys = g_ptr_array_new();

    for (int section = TN_WHOLE_RECIPE; section < recipe->count; section++) {
        bool applies[TN_MAX_SETTINGS] = {0};
        tn_recipe_which_apply(recipe, destination, section, false, applies);
        TN_EACH_SETTING(setting)
        {
            const TnSlot *slot = tn_slot(recipe, section, setting);
            if (slot->is_set && !slot->from_preset && !applies[setting - tn_settings_table(NULL)])
                g_ptr_array_add(keys, tn_full_key(recipe, section, setting));
        }
    }
    g_ptr_array_add(keys, NULL);
    return (char **)g_ptr_array_free(keys, FALSE);
}
