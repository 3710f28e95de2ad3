/* The checks that take more than one setting, or the destination. */
#include "core/noise/source.h"
#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/resolve/fill.h"
#include "core/recipe/schema/relevance.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Fewer stops than this cannot make the saved text too long. */
enum { HARMLESS_STOPS = 2 * TN_MAX_STOPS };

typedef struct {
    const TnRecipe *recipe;
    TnDestination destination;
    TnSettings *settings;
    int section; /* of the layer that is being checked */
    GError **error;
} Check;

static char *mention(const Check *check, const char *key)
{
    return tn_mention_pair(check->recipe, check->section, key);
}

static bool check_output(const Check *check)
{
    const TnMap *map = &check->settings->map;
    const unsigned needs = tn_map_needs(map);
    g_autofree char *output = mention(check, "output");

    if (check->recipe->layered && (needs & (TN_NEEDS_FOUR_NOISES | TN_NEEDS_CURL)))
        return tn_refuse(check->error, _("%s is for a recipe with no layers."), output);
    if ((needs & TN_NEEDS_CURL) && check->settings->layers[0].noise.type != TN_TYPE_CURL) {
        g_autoptr(TnRecipe) curl = tn_recipe_new();
        tn_recipe_set(curl, TN_WHOLE_RECIPE, tn_setting_find("type"), TN_TYPE_CURL, NULL);
        g_autofree char *wanted = tn_mention_pair(curl, TN_WHOLE_RECIPE, "type");
        g_autofree char *type = mention(check, "type");
        /* Translators: as in "output=vector needs type=curl, not type=perlin." */
        return tn_refuse(check->error, _("%s needs %s, not %s."), output, wanted, type);
    }
    if ((needs & TN_NEEDS_CELLS) && tn_settings_cell_layer(check->settings) < 0)
        return tn_refuse(check->error, _("%s needs a layer that has cells and a height."), output);
    if (check->destination.gray && tn_map_channels(map) > 1)
        return tn_refuse(check->error,
                         _("%s needs an RGB layer. A gray layer, a mask or a channel takes gray, "
                           "density, occlusion or mortar."),
                         output);
    return true;
}

static bool is_bounded(const TnMap *map)
{
    if (map->output != TN_OUTPUT_PACK)
        return tn_map_kind(map->output)->is_bounded;
    for (int i = 0; i < map->pack.count; i++)
        if (!map->pack.channels[i].blank && !tn_map_kind(map->pack.channels[i].output)->is_bounded)
            return false;
    return true;
}

static bool check_range(const Check *check, const TnUse *use)
{
    if (use->noise->range != TN_RANGE_RAW)
        return true;

    g_autofree char *range = mention(check, "range");
    if (check->recipe->layered)
        return tn_refuse(check->error, _("%s is for a recipe with no layers."), range);
    if (check->destination.whole && tn_if_ranged(use) && !is_bounded(&check->settings->map))
        return tn_refuse(check->error,
                         _("%s needs floating point. Choose 32 bits, or the range fit or full."),
                         range);
    return true;
}

static bool check_order(const Check *check, bool matters, const char *low_key, double *low,
                        const char *high_key, double *high)
{
    if (*low < *high)
        return true;
    if (matters) {
        g_autofree char *lower = mention(check, low_key), *higher = mention(check, high_key);
        /* Translators: as in "black=0.8 must be less than white=0.5." */
        return tn_refuse(check->error, _("%s must be less than %s."), lower, higher);
    }
    /* An idle pair is no mistake, but the core counts on its order. */
    *low = 0;
    *high = 1;
    return true;
}

static bool check_cells(const char *key, TnSignal signal, void *data)
{
    const Check *check = data;
    const TnLayer *read = &check->settings->layers[signal.layer];

    if (signal.kind < TN_SIGNAL_ID || signal.kind > TN_SIGNAL_V || tn_layer_offers_cells(read))
        return true;

    g_autofree char *name = tn_mention_key(check->recipe, check->section, tn_setting_find(key));
    g_autofree char *cause =
        tn_mention_pair(check->recipe, check->recipe->layered ? signal.layer : TN_WHOLE_RECIPE,
                        read->source.kind == TN_SIGNAL_NONE ? "type" : "source");
    return tn_refuse(check->error, _("%s reads the cells of \"%s\", which has none with %s."), name,
                     read->name, cause);
}

static bool check_globe(const Check *check, const TnUse *use)
{
    if (check->settings->projection != TN_PROJECTION_SPHERE || !tn_if_pattern(use) ||
        (!use->noise->still && (use->uses & TN_USES_DEPTH)))
        return true;

    g_autofree char *projection = mention(check, "projection");
    g_autofree char *flat = mention(check, use->noise->still ? "still" : "type");
    return tn_refuse(check->error, _("%s needs 3D noise, and %s is flat."), projection, flat);
}

static bool check_layer(Check *check, int index)
{
    TnLayer *layer = &check->settings->layers[index];
    TnNoise *noise = &layer->noise;
    const TnUse use = tn_use_of(check->settings, index, check->recipe->layered);

    return check_range(check, &use) &&
           check_order(check, tn_if_leveled(&use), "black", &noise->black, "white",
                       &noise->white) &&
           check_order(check, tn_if_surface(&use), "mask-low", &layer->mask_low, "mask-high",
                       &layer->mask_high) &&
           (!tn_if_surface(&use) || tn_each_signal(layer, check_cells, check)) &&
           check_globe(check, &use);
}

/* What is rendered is stored as text, which must be readable again. */
static bool check_length(const Check *check)
{
    int stops = 0;

    for (int i = 0; i < check->settings->layer_count; i++)
        stops += check->settings->layers[i].gradient.count +
                 check->settings->layers[i].noise.curve.count;
    if (stops < HARMLESS_STOPS)
        return true;

    g_autofree char *text = tn_recipe_to_text(check->recipe, "\n");
    return strlen(text) <= TN_RECIPE_MAX_BYTES ||
           tn_refuse(check->error,
                     _("The recipe is too long to save: the limit is %d KiB. Use gradients with "
                       "fewer stops."),
                     TN_RECIPE_MAX_BYTES / 1024);
}

bool tn_recipe_resolve(const TnRecipe *recipe, TnDestination destination, TnSettings *settings,
                       GError **error)
{
    Check check = {recipe, destination, settings, TN_WHOLE_RECIPE, error};

    tn_fill_settings(recipe, destination, settings);
    if (!check_output(&check) || !check_length(&check))
        return false;
    for (int i = 0; i < settings->layer_count; i++) {
        check.section = tn_section_of_layer(recipe, settings, i);
        if (!check_layer(&check, i))
            return tn_prefix_section(recipe, check.section, error);
    }
    return true;
}
