#include "core/recipe/diagnostics/idle-layers.h"

#include "core/recipe/model/store.h"
#include "core/surface/plan/dependencies.h"

#include <glib/gi18n-lib.h>

static void find_read_layers(const TnSettings *settings, bool is_read[TN_MAX_RECIPE_LAYERS])
{
    const TnPack *pack = &settings->map.pack;
    TnRead reads[TN_MAX_READS];

    for (int i = 0; i < pack->count; i++)
        is_read[pack->channels[i].signal.layer] |= tn_signal_names_layer(pack->channels[i].signal);
    for (int reader = 0; reader < settings->layer_count; reader++)
        for (int i = tn_layer_reads(&settings->layers[reader], reads); i-- > 0;)
            is_read[reads[i].signal->layer] |=
                tn_signal_names_layer(*reads[i].signal) && reads[i].signal->layer != reader;
}

static bool is_from_preset(const TnRecipe *recipe, int layer)
{
    TN_EACH_SETTING (setting)
        if (tn_slot(recipe, layer, setting)->from_preset)
            return true;
    return false;
}

void tn_warn_of_idle_layers(const TnRecipe *recipe, const TnSettings *settings, GPtrArray *warnings)
{
    bool is_read[TN_MAX_RECIPE_LAYERS] = {0};
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    find_read_layers(settings, is_read);
    for (int i = 0; i < recipe->count; i++)
        if (is_from_preset(recipe, i))
            g_ptr_array_add(names, recipe->layers[i]->name);
    /* In the dialog, a layer is added on purpose, and does nothing until it is given something. */
    for (int i = 0; names->len > 0 && !recipe->names_controls && i < recipe->count; i++) {
        const TnLayer *layer = &settings->layers[i];
        if (is_read[i] || tn_layer_sets(layer) || tn_layer_is_group(layer) ||
            is_from_preset(recipe, i))
            continue;
        const char *nearest = tn_nearest_word(layer->name, names);
        g_ptr_array_add(
            warnings, nearest ? g_strdup_printf(_("The new layer \"%s\" changes no map, and "
                                                  "nothing reads it. Did you mean \"%s\"?"),
                                                layer->name, nearest)
                              : g_strdup_printf(
                                    _("The new layer \"%s\" changes no map, and nothing reads it."),
                                    layer->name));
    }
}
