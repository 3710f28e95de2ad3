#include "core/recipe/resolve/material-maps.h"

#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/resolve/fill.h"
#include "core/surface/channels/channel.h"
#include "core/surface/plan/dependencies.h"

#include <glib/gi18n-lib.h>

static void free_map(void *data)
{
    TnMaterialMap *map = data;
    tn_recipe_free(map->recipe);
    g_free(map);
}

static void add_map(GPtrArray *maps, const char *name, const char *key, const TnRecipe *recipe,
                    TnOutput output)
{
    TnMaterialMap *map = g_new(TnMaterialMap, 1);

    *map = (TnMaterialMap){name, key, {.output = output}, tn_recipe_copy(recipe)};
    tn_slot_set_number(tn_slot_edit(map->recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT)), output);
    g_ptr_array_add(maps, map);
}

static bool has_cells(const TnSettings *settings)
{
    const int layer = tn_settings_cell_layer(settings);

    return layer >= 0 && (tn_layer_has_cells(&settings->layers[layer]) ||
                          (tn_map_needs(&settings->map) & TN_NEEDS_CELLS));
}

GPtrArray *tn_material_maps(const TnRecipe *recipe, GError **error)
{
    g_autoptr(TnSettings) settings = tn_recipe_resolve(recipe, (TnDestination){0}, error);

    return settings ? tn_material_maps_of(recipe, settings, error) : NULL;
}

GPtrArray *tn_material_maps_of(const TnRecipe *recipe, const TnSettings *settings, GError **error)
{
    if (tn_has_four_noises(settings)) {
        g_autofree char *output = tn_describe_pair(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT));
        tn_refuse(error,
                  _("A material is made from one noise, and %s has four. Choose another output."),
                  output);
        return NULL;
    }

    GPtrArray *maps = g_ptr_array_new_with_free_func(free_map);
    const bool by_cell = settings->map.output == TN_OUTPUT_CELL_COLOR;
    const unsigned spans = tn_needs_met(settings);
    add_map(maps, _("Color"), "color", recipe, by_cell ? TN_OUTPUT_CELL_COLOR : TN_OUTPUT_COLOR);
    add_map(maps, _("Height"), "height", recipe, TN_OUTPUT_HEIGHT);
    add_map(maps, C_("map", "Normal"), "normal", recipe, TN_OUTPUT_NORMAL);
    add_map(maps, _("Occlusion"), "occlusion", recipe, TN_OUTPUT_OCCLUSION);
    if (has_cells(settings)) {
        add_map(maps, _("Mortar"), "mortar", recipe, TN_OUTPUT_MORTAR);
        /* One flat gray for each cell: a click selects a stone, and as a mask it varies them. */
        add_map(maps, _("Cell IDs"), "cell-id", recipe, TN_OUTPUT_CELL_ID);
    }
    for (int i = 0; i < TN_SURFACE_CHANNEL_COUNT; i++) {
        const TnMapKind *kind = &tn_surface_channel(i)->map;
        if (spans & TN_NEEDS_CHANNEL(i))
            add_map(maps, _(kind->label), kind->name, recipe, tn_surface_channel_output(i));
    }
    return maps;
}

bool tn_material_check(const GPtrArray *maps, const TnSettings *settings, TnDestination destination,
                       GError **error)
{
    for (guint i = maps->len; i-- > 0;) {
        const TnMaterialMap *map = maps->pdata[i];
        if (!tn_recipe_check_map(map->recipe, settings, destination, &map->map, error))
            return false;
    }
    return true;
}

TnSettings *tn_material_resolve(const GPtrArray *maps, TnDestination destination,
                                TnPlanOptions *options, GError **error)
{
    /* The height's checks cover the surface of every other map. */
    const TnMaterialMap *height = maps->pdata[MIN(1, maps->len - 1)];
    g_autoptr(TnSettings) settings = tn_recipe_resolve(height->recipe, destination, error);

    if (!settings || !tn_material_check(maps, settings, destination, error))
        return NULL;
    options->map_count = (int)maps->len;
    for (guint i = 0; i < maps->len; i++)
        options->maps[i] = ((const TnMaterialMap *)maps->pdata[i])->map;
    settings->map.output = options->maps->output;
    return g_steal_pointer(&settings);
}
