/* Writes a recipe as text. */
#include "core/recipe/model/layers.h"
#include "core/recipe/model/store.h"
#include "core/recipe/syntax/pairs.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

typedef struct {
    const TnRecipe *recipe;
    GString *text;
    const char *separator;
    bool fills_lines; /* in a file, a layer's pairs fill the lines under its header */
    size_t column;
} Writer;

static void write_pair(Writer *writer, const char *key, const char *value)
{
    const size_t width = strlen(key) + 1 + strlen(value);
    const bool fits = writer->fills_lines && writer->column + 1 + width <= LINE_WIDTH;

    g_string_append_printf(writer->text, "%s%s=%s", fits ? " " : writer->separator, key, value);
    writer->column = fits ? writer->column + 1 + width : width;
}

static void write_dials(Writer *writer, int group)
{
    const TnSection *section = tn_section(writer->recipe, group);

    for (const TnDialSlot *slot = section->dials; slot < section->dials + section->dial_count;
         slot++) {
        g_autofree char *key = g_strconcat(section->name, *section->name ? "." : "", TN_DIAL_PREFIX,
                                           slot->dial.name, NULL);
        g_autofree char *value = tn_dial_to_text(&slot->dial);
        write_pair(writer, key, slot->formula ? slot->formula : value);
    }
}

static void write_slot(Writer *writer, int section, const TnSetting *setting)
{
    const TnSlot *slot = tn_slot(writer->recipe, section, setting);
    if (!slot->is_set)
        return;

    g_autofree char *key = tn_full_key(
        writer->recipe, tn_section_is_channel(section) ? section : TN_WHOLE_RECIPE, setting);
    g_autofree char *value = tn_recipe_get_text(writer->recipe, section, setting);
    write_pair(writer, key, slot->formula ? slot->formula : value);
}

/* The layers from `first` up to `end` lie side by side in one group. Each header comes before those
 * of the layers inside it. Groups are TN_MAX_GROUP_DEPTH deep at most. */
// NOLINTNEXTLINE(misc-no-recursion)
static void write_layers(Writer *writer, int first, int end, int depth)
{
    for (int layer = first; layer < end; layer++) {
        if (tn_recipe_layer_depth(writer->recipe, layer) != depth)
            continue;
        g_string_append_printf(writer->text, "%s[%s]",
                               writer->fills_lines ? "\n\n" : writer->separator,
                               writer->recipe->layers[layer]->name);
        writer->column = LINE_WIDTH;
        write_dials(writer, layer);
        TN_EACH_SETTING (setting)
            write_slot(writer, layer, setting);
        write_layers(writer, layer - tn_recipe_inner_count(writer->recipe, layer), layer,
                     depth + 1);
    }
}

char *tn_recipe_to_text(const TnRecipe *recipe, const char *separator)
{
    Writer writer = {recipe, g_string_new(NULL), .separator = separator};

    g_string_printf(writer.text, "version=%d", TN_RECIPE_VERSION);
    write_dials(&writer, TN_WHOLE_RECIPE);
    TN_EACH_SETTING (setting)
        if (recipe->is_plain || setting->scope == TN_SCOPE_PICTURE)
            write_slot(&writer, tn_section_for(recipe, 0, setting), setting);
    for (int channel = 0; channel < TN_MAX_CHANNELS; channel++)
        TN_EACH_SETTING (setting)
            write_slot(&writer, TN_NOISE_OF_CHANNEL(channel), setting);
    writer.fills_lines = strcmp(separator, "\n") == 0;
    if (!recipe->is_plain)
        write_layers(&writer, 0, recipe->count, 0);
    return g_string_free(writer.text, FALSE);
}
