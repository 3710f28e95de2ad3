#include "core/recipe/model/layers.h"

#include "core/noise/sources/table.h"
#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/resolve/fill.h"
#include "core/recipe/schema/relevance.h"
#include "core/recipe/syntax/kinds.h"
#include "core/recipe/syntax/names.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { GONE = -1 };

/* Each layer's new index, by its old one. */
typedef struct {
    int of[TN_MAX_RECIPE_LAYERS];
} Places;

int tn_recipe_layer_count(const TnRecipe *recipe)
{
    return recipe->layered ? recipe->count : 0;
}

const char *tn_recipe_layer_name(const TnRecipe *recipe, int layer)
{
    return tn_section_layer_name(recipe, layer);
}

int tn_recipe_find_layer(const TnRecipe *recipe, const char *name)
{
    return recipe->layered ? tn_section_find(recipe, name) : -1;
}

bool tn_layer_is_input(const TnLayer *layer)
{
    return layer->source.kind == TN_SIGNAL_NONE && (tn_noise_uses(&layer->noise) & TN_USES_INPUT);
}

static double get(const TnRecipe *recipe, const char *key)
{
    return tn_recipe_get(recipe, TN_WHOLE_RECIPE, tn_setting_find(key));
}

bool tn_recipe_make_layered(TnRecipe *recipe, GError **error)
{
    if (recipe->layered)
        return true;

    const TnOutput output = (TnOutput)get(recipe, "output");
    const bool needs_plain = tn_map_kind(output)->needs & (TN_NEEDS_FOUR_NOISES | TN_NEEDS_CURL);
    if (needs_plain || get(recipe, "range") == TN_RANGE_RAW) {
        g_autofree char *pair =
            tn_mention_pair(recipe, TN_WHOLE_RECIPE, needs_plain ? "output" : "range");
        return tn_refuse(error, _("%s is for a recipe with no layers."), pair);
    }

    /* The default output becomes the color. That looks like the height, until a key says more. */
    bool looks_alike = true;
    TN_EACH_SETTING(setting)
    if (setting->home == TN_HOME_LAYER && tn_recipe_is_set(recipe, TN_WHOLE_RECIPE, setting))
        looks_alike = false;
    if (!looks_alike)
        tn_recipe_set(recipe, TN_WHOLE_RECIPE, tn_setting_find("output"), output, NULL);
    tn_start_layers(recipe, true);
    return true;
}

/* The signals that a section's setting holds, and their count. */
static int get_signals(const TnSection *section, const TnSetting *setting,
                       TnSignal signals[TN_MAX_MASK_SIGNALS])
{
    const TnSlot *slot = &section->slots[setting - tn_settings_table(NULL)];
    const int count = slot->is_set ? tn_compound_signal_count(setting->kind) : 0;

    if (count > 0)
        memcpy(signals, slot->compound, count * sizeof *signals);
    return count;
}

static void redirect_signals(TnSection *section, const Places *places)
{
    TN_EACH_SETTING(setting)
    {
        TnSignal signals[TN_MAX_MASK_SIGNALS];
        const int count = get_signals(section, setting, signals);
        for (int i = 0; i < count; i++)
            if (tn_signal_names_layer(signals[i]))
                signals[i].layer = places->of[signals[i].layer];
        if (count > 0)
            tn_slot_set_compound(&section->slots[setting - tn_settings_table(NULL)], setting->kind,
                                 signals);
    }
}

static bool check_signals(const TnRecipe *recipe, int reader, const Places *places, GError **error)
{
    TN_EACH_SETTING(setting)
    {
        TnSignal signals[TN_MAX_MASK_SIGNALS];
        for (int i = get_signals(recipe->sections[reader], setting, signals); i-- > 0;) {
            const int place = places->of[signals[i].layer];
            if (!tn_signal_names_layer(signals[i]) ||
                (place != GONE && place <= places->of[reader]))
                continue;
            g_autofree char *key = tn_mention_key(recipe, reader, setting);
            return tn_refuse(
                error,
                place == GONE ? _("\"%s\" is still read by the layer \"%s\". First change this "
                                  "setting there: %s.")
                              : _("\"%s\" must stay beneath the layer \"%s\", which reads it in "
                                  "this setting: %s."),
                recipe->sections[signals[i].layer]->name, recipe->sections[reader]->name, key);
        }
    }
    return true;
}

static bool rearrange(TnRecipe *recipe, const Places *places, GError **error)
{
    TnSection *before[TN_MAX_RECIPE_LAYERS];
    const int count = recipe->count;

    for (int i = 0; i < count; i++)
        if (places->of[i] != GONE && !check_signals(recipe, i, places, error))
            return false;

    memcpy(before, recipe->sections, sizeof before);
    for (int i = 0; i < count; i++) {
        if (places->of[i] == GONE) {
            tn_section_free(before[i]);
            recipe->count--;
        } else {
            redirect_signals(before[i], places);
            recipe->sections[places->of[i]] = before[i];
        }
    }
    return true;
}

static Places places_after_move(int layer, int to)
{
    Places places;

    for (int i = 0; i < TN_MAX_RECIPE_LAYERS; i++)
        places.of[i] = i == layer ? to : i - (i > layer && i <= to) + (i < layer && i >= to);
    return places;
}

bool tn_recipe_move_layer(TnRecipe *recipe, int layer, int to, GError **error)
{
    if (to < 0 || to >= tn_recipe_layer_count(recipe))
        return tn_refuse(error, _("The layer cannot move any further."));

    const Places places = places_after_move(layer, to);
    return rearrange(recipe, &places, error);
}

bool tn_recipe_delete_layer(TnRecipe *recipe, int layer, GError **error)
{
    if (tn_recipe_layer_count(recipe) < 2)
        return tn_refuse(error, _("A recipe needs at least one layer."));

    Places places = places_after_move(layer, recipe->count - 1);
    places.of[layer] = GONE;
    return rearrange(recipe, &places, error);
}

/* Renames a layer, and sets those of its keys whose defaults the name would change. */
static void rename_keeping(TnRecipe *recipe, int layer, const char *name, bool keeps_pattern)
{
    g_autoptr(TnRecipe) before = tn_recipe_copy(recipe);

    const TnSetting *picture = tn_setting_find("picture");
    if (keeps_pattern && !tn_recipe_is_set(recipe, layer, picture) &&
        tn_recipe_get(recipe, layer, tn_setting_find("type")) == TN_TYPE_INPUT) {
        tn_recipe_set_text(recipe, layer, picture, recipe->sections[layer]->name, NULL);
        tn_recipe_set_text(before, layer, picture, recipe->sections[layer]->name, NULL);
    }
    g_strlcpy(recipe->sections[layer]->name, name, sizeof recipe->sections[layer]->name);
    TN_EACH_SETTING(setting)
    {
        g_autofree char *was = tn_recipe_get_text(before, layer, setting);
        g_autofree char *is = tn_recipe_get_text(recipe, layer, setting);
        const bool is_stale = setting->base_default && g_str_equal(was, "none");
        if ((strcmp(was, is) != 0 || is_stale) && (keeps_pattern || setting->kind != TN_KIND_SEED))
            tn_recipe_set_text(recipe, layer, setting, was, NULL);
    }
}

static char *read_typed_name(const char *text, GError **error)
{
    g_autofree char *joined = g_strdelimit(g_strstrip(g_strdup(text)), " ", '-');
    return tn_layer_name_read(joined, error);
}

bool tn_recipe_rename_layer(TnRecipe *recipe, int layer, const char *name, GError **error)
{
    g_autofree char *clean = read_typed_name(name, error);

    if (!clean || !tn_recipe_make_layered(recipe, error))
        return false;
    layer = MAX(layer, 0);

    const int namesake = tn_section_find(recipe, clean);
    if (namesake >= 0 && namesake != layer)
        return tn_refuse(error, _("There is already a layer named \"%s\"."), clean);
    rename_keeping(recipe, layer, clean, true);
    return true;
}

/* "moss" and "moss-2" both lead to "moss-3", if that is the first that is free. */
static char *free_name(const TnRecipe *recipe, const char *wanted)
{
    g_autofree char *stem = g_strdup(wanted);
    char *name = g_strdup(wanted);
    char *hyphen = strrchr(stem, '-');

    if (hyphen && hyphen[1 + strspn(hyphen + 1, G_CSET_DIGITS)] == '\0')
        *hyphen = '\0';
    for (int number = 2; tn_section_find(recipe, name) >= 0; number++) {
        g_free(name);
        name = g_strdup_printf("%.*s-%d", TN_MAX_LAYER_NAME - (int)strlen("-24"), stem, number);
    }
    return name;
}

/* Takes the section, and returns its index. */
static int put_on_top(TnRecipe *recipe, TnSection *section, bool keeps_pattern)
{
    g_autofree char *name = free_name(recipe, section->name);

    recipe->sections[recipe->count++] = section;
    rename_keeping(recipe, recipe->count - 1, name, keeps_pattern);
    return recipe->count - 1;
}

static bool make_room(TnRecipe *recipe, int more, const char *name, GError **error)
{
    return tn_check_room(recipe, more, name, error) && tn_recipe_make_layered(recipe, error);
}

int tn_recipe_add_layer(TnRecipe *recipe, const char *name, GError **error)
{
    g_autofree char *clean = read_typed_name(name, error);

    if (!clean || !make_room(recipe, 1, clean, error))
        return -1;
    g_autofree char *unique = free_name(recipe, clean);
    recipe->sections[recipe->count] = tn_section_new(unique);
    return recipe->count++;
}

int tn_recipe_add_layers_of(TnRecipe *recipe, const TnRecipe *other, GError **error)
{
    g_autoptr(TnRecipe) added = tn_recipe_copy(other);
    Places places;

    if (!tn_recipe_make_layered(added, error) ||
        !make_room(recipe, added->count, added->sections[added->count - 1]->name, error))
        return -1;
    for (int i = 0; i < TN_MAX_RECIPE_LAYERS; i++)
        places.of[i] = recipe->count + i;
    for (int i = 0; i < added->count; i++) {
        TnSection *section = tn_section_copy(added->sections[i]);
        redirect_signals(section, &places);
        put_on_top(recipe, section, false);
    }
    return recipe->count - 1;
}

int tn_recipe_duplicate_layer(TnRecipe *recipe, int layer, GError **error)
{
    if (!make_room(recipe, 1, tn_recipe_layer_name(recipe, layer), error))
        return -1;
    layer = MAX(layer, 0);

    /* The copy reads itself where the original does. */
    Places places = places_after_move(0, 0);
    TnSection *copy = tn_section_copy(recipe->sections[layer]);
    places.of[layer] = recipe->count;
    redirect_signals(copy, &places);
    tn_recipe_move_layer(recipe, put_on_top(recipe, copy, true), layer + 1, NULL);
    return layer + 1;
}

static void free_choice(void *data)
{
    TnSignalChoice *choice = data;
    g_free(choice->text);
    g_free(choice->label);
    g_free(choice);
}

static void add_choice(GPtrArray *choices, const TnSetting *setting, const TnReader *reader,
                       TnSignal signal)
{
    TnSignalChoice *choice = g_new(TnSignalChoice, 1);
    const bool is_cells = setting->kind == TN_KIND_CELLS;

    choice->signal = signal;
    choice->text = tn_compound_write(is_cells ? TN_KIND_CELLS : TN_KIND_SIGNAL, &signal, reader);
    choice->label = is_cells ? g_strdup(choice->text) : tn_signal_label(signal, reader);
    g_ptr_array_add(choices, choice);
}

GPtrArray *tn_recipe_signal_choices(const TnRecipe *recipe, int layer, const TnSetting *setting)
{
    GPtrArray *choices = g_ptr_array_new_with_free_func(free_choice);
    const TnReader reader = tn_section_reader(recipe, tn_section_for(recipe, layer, setting));
    const bool is_cells = setting->kind == TN_KIND_CELLS;
    g_autoptr(TnSettings) settings = g_new(TnSettings, 1);

    tn_fill_settings(recipe, (TnDestination){0}, settings);
    for (TnSignalKind kind = TN_SIGNAL_HEIGHT; kind <= TN_SIGNAL_SLOPE; kind++)
        if (!is_cells && reader.reader > 0)
            add_choice(choices, setting, &reader, (TnSignal){.kind = kind});
    for (int i = reader.reader - !setting->reads_itself; i >= 0; i--) {
        const bool has_cells = tn_layer_offers_cells(&settings->layers[i]);
        for (TnSignalKind kind = TN_SIGNAL_VALUE; kind <= TN_SIGNAL_V; kind++)
            if ((has_cells || kind == TN_SIGNAL_VALUE) && (!is_cells || kind == TN_SIGNAL_ID))
                add_choice(choices, setting, &reader, (TnSignal){.kind = kind, .layer = i});
    }
    return choices;
}
