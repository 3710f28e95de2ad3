/* Lists the signals that a layer's key may hold, for the dialog. */
#include "core/recipe/model/layers.h"
#include "core/recipe/resolve/fill.h"
#include "core/recipe/syntax/kinds.h"
#include "core/surface/plan/dependencies.h"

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
    const int section = tn_section_for(recipe, layer, setting);
    const TnReader reader = tn_section_reader(recipe, section);
    const int group = tn_recipe_layer_group(recipe, section);
    const int first = group == TN_WHOLE_RECIPE ? 0 : group - tn_recipe_inner_count(recipe, group);
    const bool is_cells = setting->kind == TN_KIND_CELLS;

    for (TnSignalKind kind = TN_SIGNAL_HEIGHT; kind < TN_SIGNAL_KINDS; kind++)
        if (!is_cells && section - tn_recipe_inner_count(recipe, section) > first)
            add_choice(choices, setting, &reader, (TnSignal){.kind = kind});
    for (int i = section - !setting->reads_itself; i >= first; i--) {
        TnLayer read = {0};
        tn_fill_layer(recipe, i, &read);
        for (TnSignal signal = {TN_SIGNAL_VALUE, i, false}; tn_signal_names_layer(signal);
             signal.kind++) {
            bool exists = !tn_signal_is_of_cells(signal) || tn_layer_has_cells(&read);
            if (signal.kind == TN_SIGNAL_MASK)
                exists =
                    i != section && (read.mask->kind != TN_SIGNAL_NONE || tn_layer_competes(&read));
            if (signal.kind == TN_SIGNAL_COLOR)
                exists = i == section && setting == TN_SETTING(COLOR_BY) &&
                         tn_layer_reads_picture(&read);
            if (exists && (is_cells ? signal.kind == TN_SIGNAL_ID : signal.kind != TN_SIGNAL_LOCAL))
                add_choice(choices, setting, &reader, signal);
        }
    }
    return choices;
}
