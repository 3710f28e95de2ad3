/* Which settings have an effect, given the layers that take them. */
#include "core/recipe/resolve/fill.h"
#include "core/recipe/schema/relevance.h"

/* How each layer of the settings is used. */
typedef struct {
    const TnRecipe *recipe;
    const TnSettings *settings;
    bool stack;
    TnUse uses[TN_MAX_RECIPE_LAYERS];
} Uses;

static Uses *uses_new(const TnRecipe *recipe, const TnSettings *settings, TnDestination destination,
                      bool as_material)
{
    Uses *uses = g_new(Uses, 1);

    uses->recipe = recipe;
    uses->settings = settings;
    uses->stack = destination.stack;
    for (int i = 0; i < settings->layer_count; i++)
        uses->uses[i] = tn_use_of(settings, i, as_material || !recipe->is_plain);
    return uses;
}

static bool acts(const Uses *uses, int section, const TnSetting *setting)
{
    if (uses->stack && setting == TN_SETTING(DIMENSIONS))
        return false;
    for (int i = 0; i < uses->settings->layer_count; i++) {
        const int heir = tn_section_of_layer(uses->recipe, uses->settings, i);
        TnUse use = uses->uses[i];
        use.part = setting->part;
        if ((heir == section || tn_section_in_force(uses->recipe, heir, setting) == section) &&
            (!setting->uses || (setting->uses & use.uses)) &&
            (!setting->applies || setting->applies(&use)))
            return true;
    }
    return false;
}

void tn_recipe_which_apply(const TnRecipe *recipe, const TnSettings *settings,
                           TnDestination destination, int layer, bool as_material,
                           bool applies[TN_MAX_SETTINGS])
{
    g_autoptr(TnSettings) unchecked = settings ? NULL : tn_fill_settings(recipe, destination);
    g_autofree Uses *uses =
        uses_new(recipe, settings ? settings : unchecked, destination, as_material);

    TN_EACH_SETTING (setting)
        *applies++ = (!tn_section_is_channel(layer) || setting->per_channel) &&
                     acts(uses, tn_section_for(recipe, layer, setting), setting);
}

bool tn_recipe_applies(const TnRecipe *recipe, TnDestination destination, int layer,
                       const TnSetting *setting)
{
    bool applies[TN_MAX_SETTINGS] = {0};

    tn_recipe_which_apply(recipe, NULL, destination, layer, false, applies);
    return applies[tn_setting_row(setting)];
}

char **tn_recipe_idle_keys(const TnRecipe *recipe, TnDestination destination)
{
    GPtrArray *keys = g_ptr_array_new();
    g_autoptr(TnSettings) settings = tn_fill_settings(recipe, destination);
    g_autofree Uses *uses = uses_new(recipe, settings, destination, false);

    TN_EACH_SECTION (section, recipe)
        TN_EACH_SETTING (setting) {
            const TnSlot *slot = tn_slot(recipe, section, setting);
            if (slot->is_set && !slot->from_preset && !acts(uses, section, setting))
                g_ptr_array_add(keys, tn_full_key(recipe, section, setting));
        }
    g_ptr_array_add(keys, NULL);
    return (char **)g_ptr_array_free(keys, FALSE);
}
