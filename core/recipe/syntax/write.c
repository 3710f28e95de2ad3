/* A recipe as text. */
#include "core/recipe/model/store.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

static bool is_beyond_version_1(const TnSetting *setting, const TnSlot *slot)
{
    if (setting->added)
        return true;
    if (tn_setting_is_compound(setting))
        return tn_compound_is_none(setting->kind, slot->compound);
    return setting->most_in_1_0 > 0 && slot->number > setting->most_in_1_0;
}

static int version_of(const TnRecipe *recipe)
{
    for (int section = TN_WHOLE_RECIPE; section < recipe->count; section++) {
        TN_EACH_SETTING(setting)
        {
            const TnSlot *slot = tn_slot(recipe, section, setting);
            if (slot->is_set && is_beyond_version_1(setting, slot))
                return 2;
        }
    }
    return recipe->layered ? 2 : 1;
}

/* In a file, a layer's pairs fill the lines under its header. */
static void write_section(GString *text, const TnRecipe *recipe, int section, const char *separator)
{
    const bool is_layer = recipe->layered && section != TN_WHOLE_RECIPE;
    const bool fills_lines = is_layer && strcmp(separator, "\n") == 0;
    size_t column = LINE_WIDTH;

    if (is_layer)
        g_string_append_printf(text, "%s[%s]", fills_lines ? "\n\n" : separator,
                               recipe->sections[section]->name);
    TN_EACH_SETTING(setting)
    {
        if (!tn_slot(recipe, section, setting)->is_set)
            continue;
        g_autofree char *key = tn_full_key(recipe, is_layer ? TN_WHOLE_RECIPE : section, setting);
        g_autofree char *value = tn_recipe_get_text(recipe, section, setting);
        const size_t width = strlen(key) + 1 + strlen(value);
        const bool fits = fills_lines && column + 1 + width <= LINE_WIDTH;

        g_string_append_printf(text, "%s%s=%s", fits ? " " : separator, key, value);
        column = fits ? column + 1 + width : width;
    }
}

char *tn_recipe_to_text(const TnRecipe *recipe, const char *separator)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "version=%d", version_of(recipe));
    for (int section = TN_WHOLE_RECIPE; section < recipe->count; section++)
        write_section(text, recipe, section, separator);
    return g_string_free(text, FALSE);
}
