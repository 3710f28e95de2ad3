/* tilenoise points: the points that the cells grow from, as CSV. */
#include "cli/arguments.h"
#include "cli/cli.h"
#include "cli/console.h"
#include "core/noise/sources/table.h"
#include "core/surface/maps.h"

#include <stdio.h>

static bool print_point(const TnPoint *point, G_GNUC_UNUSED void *data)
{
    return printf("%.9g,%.9g,%.9g,%.9g,%.9g\n", point->x, point->y, point->z, point->weight,
                  point->id) > 0;
}

static const TnLayer *find_layer(const TnSettings *settings, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (int i = 0; i < settings->layer_count; i++) {
        if (g_ascii_strcasecmp(name, settings->layers[i].name) == 0)
            return &settings->layers[i];
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", settings->layers[i].name);
    }
    tn_refuse(error, "--layer cannot be \"%s\". Allowed: %s.", name, names->str);
    return NULL;
}

/* The one that the cell maps show, or else the lowest with cells. Of four noises, it is red. */
static const TnLayer *usual_layer(const TnSettings *settings)
{
    if (tn_map_needs(&settings->map) & TN_NEEDS_FOUR_NOISES)
        return settings->layers;
    int index = tn_settings_cell_layer(settings);
    for (int i = 0; index < 0 && i < settings->layer_count; i++) {
        if (tn_noise_has_cells(&settings->layers[i].noise))
            index = i;
    }
    return &settings->layers[MAX(index, 0)];
}

static void warn(const TnSettings *settings, const TnLayer *layer)
{
    const char *mover = layer->noise.warp > 0                        ? "warp"
                        : layer->warp_by.kind != TN_SIGNAL_NONE      ? "warp-by"
                        : layer->per_cell.kind != TN_SIGNAL_NONE     ? "per-cell"
                        : settings->projection != TN_PROJECTION_FLAT ? "projection"
                                                                     : NULL;

    if (!tn_noise_has_cells(&layer->noise) && !(tn_map_needs(&settings->map) & TN_NEEDS_CELLS))
        tn_cli_say("warning: this type has no cells, so its picture does not show these points.");
    else if (tn_noise_has_cells(&layer->noise) && !(tn_noise_uses(&layer->noise) & TN_USES_LAYOUT))
        tn_cli_say("warning: this type's cells grow from no points, so it does not show these.");
    else if (mover)
        tn_cli_say("warning: %s moves the cells in the picture, but not these points.", mover);
}

bool tn_cli_points(const TnArguments *arguments, GError **error)
{
    TnFrame frame = {0};
    g_autoptr(TnSettings) settings = NULL;
    g_autoptr(TnRecipe) recipe = tn_cli_read_recipe(arguments->words, error);

    if (!recipe || !tn_cli_read_size(arguments->size, &frame, error) ||
        !(settings = tn_recipe_resolve(recipe, (TnDestination){.stack = frame.depth > 0}, error)))
        return false;
    const TnLayer *layer =
        arguments->layer ? find_layer(settings, arguments->layer, error) : usual_layer(settings);
    if (!layer)
        return false;
    warn(settings, layer);

    puts("x,y,z,weight,id");
    const bool complete = tn_visit_points(&layer->noise, &frame, print_point, NULL);
    if (!tn_cli_flush(error))
        return false;
    if (!complete)
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM, "Out of memory.");
    return complete;
}
