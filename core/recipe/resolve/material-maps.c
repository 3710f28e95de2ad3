#include "core/recipe/resolve/material-maps.h"

#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/resolve/fill.h"
#include "core/recipe/schema/relevance.h"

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
    tn_recipe_set(map->recipe, TN_WHOLE_RECIPE, tn_setting_find("output"), output, NULL);
    g_ptr_array_add(maps, map);
}

static bool has_cells(const TnSettings *settings)
{
    const int layer = tn_settings_cell_layer(settings);

    return layer >= 0 && (tn_layer_offers_cells(&settings->layers[layer]) ||
                          (tn_map_needs(&settings->map) & TN_NEEDS_CELLS));
}

GPtrArray *tn_material_maps(const TnRecipe *recipe, GError **error)
{
    g_autoptr(TnSettings) settings = g_new(TnSettings, 1);

    if (!tn_recipe_resolve(recipe, (TnDestination){0}, settings, error))
        return NULL;
    if (tn_has_four_noises(settings)) {
        g_autofree char *output = tn_mention_pair(recipe, TN_WHOLE_RECIPE, "output");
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
    if (spans & TN_NEEDS_ROUGHNESS)
        add_map(maps, _("Roughness"), "roughness", recipe, TN_OUTPUT_ROUGHNESS);
    if (spans & TN_NEEDS_METALLIC)
        add_map(maps, _("Metallic"), "metallic", recipe, TN_OUTPUT_METALLIC);
    if (spans & TN_NEEDS_GLOW)
        add_map(maps, _("Emission"), "emission", recipe, TN_OUTPUT_EMISSION);
    return maps;
}

bool tn_material_resolve(const GPtrArray *maps, TnDestination destination, TnSettings *settings,
                         TnPlanOptions *options, GError **error)
{
    /* Only the map differs from one to the next, once they have all passed. */
    options->map_count = (int)maps->len;
    for (guint i = maps->len; i-- > 0;) {
        const TnMaterialMap *map = maps->pdata[i];
        if (!tn_recipe_resolve(map->recipe, destination, settings, error))
            return false;
        options->maps[i] = map->map;
    }
    return true;
}
