#include "core/recipe/syntax/names.h"

#include "core/recipe/syntax/kinds.h"

#include <glib/gi18n-lib.h>
#include <string.h>

char *tn_layer_name_read(const char *text, GError **error)
{
    g_autofree char *name = g_strdelimit(g_ascii_strdown(text, -1), "_", '-');
    g_autofree char *shown = tn_excerpt(text);
    g_autoptr(TnRecipe) plain = tn_recipe_new();
    const size_t length = strspn(name, G_CSET_a_2_z G_CSET_DIGITS "-");

    if (!g_ascii_isalpha(*name) || name[length] != '\0' || length > TN_MAX_LAYER_NAME)
        tn_refuse(error,
                  _("A layer cannot be named \"%s\". A name is a letter from a to z, then letters, "
                    "digits and hyphens, %d at most."),
                  shown, TN_MAX_LAYER_NAME);
    else if (tn_signal_is_keyword(name) || tn_section_find(plain, name) >= 0)
        tn_refuse(error,
                  _("A layer cannot be named \"%s\", which is the name of a signal or a channel."),
                  shown);
    else
        return g_steal_pointer(&name);
    return NULL;
}

bool tn_check_room(const TnRecipe *recipe, int more, const char *name, GError **error)
{
    return (recipe->layered ? recipe->count : 1) + more <= TN_MAX_RECIPE_LAYERS ||
           tn_refuse(error, _("There is no room for the layer \"%s\": a recipe has %d at most."),
                     name, TN_MAX_RECIPE_LAYERS);
}

void tn_start_layers(TnRecipe *recipe, bool with_base)
{
    while (recipe->count > 0)
        tn_section_free(recipe->sections[--recipe->count]);
    recipe->layered = true;
    if (!with_base)
        return;

    recipe->sections[recipe->count++] = tn_section_new(TN_BASE_LAYER);
    TN_EACH_SETTING(setting)
    {
        if (setting->scope == TN_SCOPE_LAYER) {
            TnSlot *slot = tn_slot(recipe, TN_WHOLE_RECIPE, setting);
            *tn_slot(recipe, 0, setting) = *slot;
            *slot = (TnSlot){0};
        }
    }
}

bool tn_name_read(G_GNUC_UNUSED const TnReading *reading, const char *text, TnCompound *value)
{
    g_autofree char *name = g_strdelimit(g_ascii_strdown(text, -1), "_", '-');
    const size_t length = strspn(name, G_CSET_a_2_z G_CSET_DIGITS "-");

    g_strlcpy(value->name, name, sizeof value->name);
    return length > 0 && length <= TN_MAX_LAYER_NAME && name[length] == '\0';
}

void tn_name_write(GString *text, const void *value, G_GNUC_UNUSED const TnReader *reader)
{
    g_string_append(text, value);
}
