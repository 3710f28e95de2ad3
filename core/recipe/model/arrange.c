#include "core/recipe/model/arrange.h"

#include "core/recipe/diagnostics/messages.h"

#include <glib/gi18n-lib.h>
#include <string.h>

TnPlaces tn_places_shifted(int first, int shift)
{
    TnPlaces places;

    for (int i = 0; i < TN_MAX_RECIPE_LAYERS; i++)
        places.of[i] = i >= first ? i + shift : i;
    return places;
}

bool tn_check_room(const TnRecipe *recipe, int more, const char *name, GError **error)
{
    return recipe->count + more <= TN_MAX_RECIPE_LAYERS ||
           tn_refuse(error, _("There is no room for the layer \"%s\": a recipe has %d at most."),
                     name, TN_MAX_RECIPE_LAYERS);
}

/* Copies the slot's value, and lists the signals in the copy that name a layer. */
static int find_signals(const TnSlot *slot, TnKind kind, TnCompound *value,
                        TnSignal *signals[TN_MAX_SIGNALS])
{
    if (!slot->compound || !tn_kind_has_signals(kind))
        return 0;
    memcpy(value, slot->compound, tn_compound_size(kind));
    return tn_compound_signals(kind, value, signals);
}

/* False if no signal moves. */
static bool renumber(const TnSlot *slot, TnKind kind, const TnPlaces *places, TnCompound *value)
{
    TnSignal *signals[TN_MAX_SIGNALS];
    bool moved = false;

    for (int i = find_signals(slot, kind, value, signals); i-- > 0;) {
        moved |= places->of[signals[i]->layer] != signals[i]->layer;
        signals[i]->layer = places->of[signals[i]->layer];
    }
    return moved;
}

static void renumber_section(TnRecipe *recipe, int section, const TnPlaces *places)
{
    const TnSlot *slots = tn_section(recipe, section)->slots;
    TnCompound value;
    int count = 0;
    const TnSetting *table = tn_settings_table(&count);

    for (int row = 0; row < count; row++)
        if (renumber(&slots[row], table[row].kind, places, &value)) {
            TnSection *own = tn_section_edit(recipe, section);
            tn_slot_set_compound(&own->slots[row], table[row].kind, &value);
            slots = own->slots;
        }
}

TnSection *tn_section_copy_to(const TnSection *section, const TnPlaces *places)
{
    TnSection *copy = tn_section_copy(section);
    TnCompound value;

    TN_EACH_SETTING (setting) {
        TnSlot *slot = &copy->slots[tn_setting_row(setting)];
        if (renumber(slot, setting->kind, places, &value))
            tn_slot_set_compound(slot, setting->kind, &value);
    }
    return copy;
}

void tn_insert_layers(TnRecipe *recipe, int index, TnSection *const *sections, int count)
{
    const TnPlaces places = tn_places_shifted(index, count);

    renumber_section(recipe, TN_WHOLE_RECIPE, &places);
    for (int i = recipe->count - 1; i >= index; i--) {
        renumber_section(recipe, i, &places);
        recipe->layers[i + count] = recipe->layers[i];
    }
    for (int i = 0; i < count; i++) {
        recipe->layers[index + i] = sections[i];
        sections[i]->id = ++recipe->last_id;
    }
    recipe->count += count;
}

static bool refuse_reader(const TnRecipe *recipe, int reader, const TnSetting *setting, int read,
                          bool is_gone, GError **error)
{
    g_autofree char *key = tn_describe_key(recipe, reader, setting);
    const char *name = recipe->layers[read]->name;

    if (reader == TN_WHOLE_RECIPE)
        return tn_refuse(error, _("\"%s\" is still read by this setting: %s. First change that."),
                         name, key);
    return tn_refuse(
        error,
        is_gone
            ? _("\"%s\" is still read by the layer \"%s\". First change this setting there: %s.")
            : _("\"%s\" must stay beneath the layer \"%s\", which reads it in this setting: %s."),
        name, recipe->layers[reader]->name, key);
}

static bool check_signals(const TnRecipe *recipe, int reader, const TnPlaces *places,
                          GError **error)
{
    TN_EACH_SETTING (setting) {
        TnCompound value;
        TnSignal *signals[TN_MAX_SIGNALS];
        for (int i = find_signals(tn_slot(recipe, reader, setting), setting->kind, &value, signals);
             i-- > 0;) {
            const int place = places->of[signals[i]->layer];
            if (place == TN_GONE || (reader != TN_WHOLE_RECIPE && place > places->of[reader]))
                return refuse_reader(recipe, reader, setting, signals[i]->layer, place == TN_GONE,
                                     error);
        }
    }
    return true;
}

bool tn_rearrange(TnRecipe *recipe, const TnPlaces *places, GError **error)
{
    TnSection *before[TN_MAX_RECIPE_LAYERS];
    const int count = recipe->count;

    for (int i = TN_WHOLE_RECIPE; i < count; i++)
        if ((i == TN_WHOLE_RECIPE || places->of[i] != TN_GONE) &&
            !check_signals(recipe, i, places, error))
            return false;
    for (int i = TN_WHOLE_RECIPE; i < count; i++)
        if (i == TN_WHOLE_RECIPE || places->of[i] != TN_GONE)
            renumber_section(recipe, i, places);

    memcpy(before, recipe->layers, sizeof before);
    for (int i = 0; i < count; i++) {
        if (places->of[i] == TN_GONE) {
            tn_section_unref(before[i]);
            recipe->count--;
        } else {
            recipe->layers[places->of[i]] = before[i];
        }
    }
    return true;
}

bool tn_remove_layers(TnRecipe *recipe, int first, int end, GError **error)
{
    TnPlaces places = tn_places_shifted(end, first - end);

    for (int i = first; i < end; i++)
        places.of[i] = TN_GONE;
    return first == end || tn_rearrange(recipe, &places, error);
}

void tn_start_layers(TnRecipe *recipe, bool with_base)
{
    for (int i = 0; i < TN_MAX_CHANNELS; i++) {
        TnSection *old = recipe->channels[i];
        recipe->channels[i] = tn_section_new(old->name);
        tn_section_unref(old);
    }
    recipe->is_plain = false;
    if (!with_base)
        tn_section_unref(recipe->layers[--recipe->count]);
}
