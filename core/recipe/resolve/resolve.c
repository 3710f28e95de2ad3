/* Resolves a recipe: fills in its settings, and makes the checks that take more than one setting,
 * or the destination. */
#include "core/noise/source.h"
#include "core/recipe/diagnostics/messages.h"
#include "core/recipe/model/layers.h"
#include "core/recipe/resolve/fill.h"
#include "core/recipe/schema/relevance.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Fewer stops than this cannot make the saved text too long. */
enum { HARMLESS_STOPS = 16 * TN_MAX_STOPS };

typedef struct {
    const TnRecipe *recipe;
    TnDestination destination;
    const TnSettings *settings;
    const TnMap *map;
    int section; /* of the layer that is being checked */
    GError **error;
} Check;

static char *describe(const Check *check, const TnSetting *setting)
{
    return tn_describe_pair(check->recipe, check->section, setting);
}

/* The recipe's own output may be another. */
static char *describe_map(const Check *check)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(check->recipe);

    tn_slot_set_number(tn_slot_edit(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT)),
                       check->map->output);
    return tn_describe_pair(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT));
}

static TnProvenance origin_of(const Check *check, const TnSetting *setting)
{
    return tn_slot(check->recipe, tn_section_in_force(check->recipe, check->section, setting),
                   setting)
        ->origin;
}

/* Puts the layer before the error, and the line of whichever setting came later. Returns false. */
static bool prefix_place(const Check *check, const TnSetting *one, const TnSetting *other)
{
    const TnProvenance first = origin_of(check, one), second = origin_of(check, other);

    tn_prefix_section(check->recipe, check->section, check->error);
    return tn_prefix_origin(check->recipe, tn_origin_is_later(first, second) ? first : second,
                            check->error);
}

static bool check_output(const Check *check)
{
    const unsigned needs = tn_map_needs(check->map);
    g_autofree char *output = describe_map(check);

    if (!check->recipe->is_plain && (needs & (TN_NEEDS_FOUR_NOISES | TN_NEEDS_CURL)))
        return tn_refuse(check->error, _("%s is for a recipe with no layers."), output);
    if ((needs & TN_NEEDS_CURL) && check->settings->layers[0].noise.type != TN_TYPE_CURL) {
        g_autoptr(TnRecipe) curl = tn_recipe_copy(check->recipe);
        tn_recipe_set(curl, TN_WHOLE_RECIPE, TN_SETTING(TYPE), TN_TYPE_CURL, NULL);
        g_autofree char *wanted = tn_describe_pair(curl, TN_WHOLE_RECIPE, TN_SETTING(TYPE));
        g_autofree char *type = describe(check, TN_SETTING(TYPE));
        /* Translators: as in "output=vector needs type=curl, not type=perlin." */
        return tn_refuse(check->error, _("%s needs %s, not %s."), output, wanted, type);
    }
    if ((needs & TN_NEEDS_CELLS) && tn_settings_cell_layer(check->settings) < 0)
        return tn_refuse(check->error, _("%s needs a layer that has cells and a height."), output);
    if (check->destination.gray && tn_map_channels(check->map) > 1)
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

static bool check_range(const Check *check, const TnLayer *layer)
{
    if (layer->noise.range != TN_RANGE_RAW)
        return true;

    g_autofree char *range = describe(check, TN_SETTING(RANGE));
    if (!check->recipe->is_plain)
        tn_refuse(check->error, _("%s is for a recipe with no layers."), range);
    else if (check->destination.whole && tn_layer_has_noise(layer) && !is_bounded(check->map))
        tn_refuse(check->error,
                  _("%s needs floating point. Choose 32 bits, or the range fit or full."), range);
    else
        return true;
    return tn_prefix_section(check->recipe, check->section, check->error);
}

static bool check_cells(const Check *check, const TnSetting *setting, TnSignal signal)
{
    const TnLayer *read = &check->settings->layers[signal.layer];

    if (!tn_signal_is_of_cells(signal) || tn_layer_has_cells(read))
        return true;

    g_autofree char *name = tn_describe_key(check->recipe, check->section, setting);
    g_autofree char *cause = tn_describe_pair(
        check->recipe, signal.layer,
        read->source.kind == TN_SIGNAL_NONE ? TN_SETTING(TYPE) : TN_SETTING(SOURCE));
    if (tn_layer_is_group(read))
        tn_refuse(check->error,
                  _("%s reads the cells of the group \"%s\". Name a layer inside it, as in %s."),
                  name, read->name, check->settings->layers[signal.layer - read->inner_count].name);
    else
        tn_refuse(check->error, _("%s reads the cells of \"%s\", which has none with %s."), name,
                  read->name, cause);
    return prefix_place(check, setting, setting);
}

static bool check_map(Check *check)
{
    const TnMap *map = check->map;

    if (!check_output(check))
        return false;
    for (int i = 0; map->output == TN_OUTPUT_PACK && i < map->pack.count; i++)
        if (!check_cells(check, TN_SETTING(PACK), map->pack.channels[i].signal))
            return false;
    for (int i = 0; i < check->settings->layer_count; i++) {
        check->section = tn_section_of_layer(check->recipe, check->settings, i);
        if (!check_range(check, &check->settings->layers[i]))
            return false;
    }
    return true;
}

bool tn_recipe_check_map(const TnRecipe *recipe, const TnSettings *settings,
                         TnDestination destination, const TnMap *map, GError **error)
{
    return check_map(&(Check){recipe, destination, settings, map, TN_WHOLE_RECIPE, error});
}

static bool check_order(const Check *check, TnOrderedPair pair, bool matters, TnLayer *layer)
{
    char *home = pair.low->home == TN_HOME_NOISE ? (char *)&layer->noise : (char *)layer;
    double *low = (double *)(home + pair.low->offset), *high = (double *)(home + pair.high->offset);

    if (*low < *high)
        return true;
    if (matters) {
        g_autofree char *lower = describe(check, pair.low), *higher = describe(check, pair.high);
        tn_refuse_order(check->error, lower, higher);
        return prefix_place(check, pair.low, pair.high);
    }
    /* An idle pair is no mistake, but the core counts on its order. */
    *low = 0;
    *high = 1;
    return true;
}

static const TnSetting *setting_of(const TnLayer *layer, const void *field)
{
    return tn_setting_at((size_t)((const char *)field - (const char *)layer));
}

static bool check_reads(const Check *check, const TnLayer *layer)
{
    TnRead reads[TN_MAX_READS];
    const int count = tn_layer_reads(layer, reads);

    for (int i = 0; i < count; i++)
        if (tn_signal_is_of_cells(*reads[i].signal) &&
            !check_cells(check, setting_of(layer, reads[i].signal), *reads[i].signal))
            return false;
    if (!tn_layer_is_group(layer) || layer->source.kind == TN_SIGNAL_NONE)
        return true;
    g_autofree char *source = describe(check, TN_SETTING(SOURCE));
    tn_refuse(check->error, _("A group cannot have %s: its value is the height of its layers."),
              source);
    return prefix_place(check, TN_SETTING(SOURCE), TN_SETTING(SOURCE));
}

static bool check_picture_colors(const Check *check, const TnLayer *layer)
{
    if (!tn_layer_has_picture_colors(layer) || tn_layer_reads_picture(layer))
        return true;

    g_autofree char *colors = describe(check, TN_SETTING(COLOR_BY));
    tn_refuse(check->error, _("%s needs a layer that shows a picture, or stamps one."), colors);
    return prefix_place(check, TN_SETTING(COLOR_BY), TN_SETTING(TYPE));
}

/* per-cell shows one stamp in a different place in each cell, so it has no one middle. */
static bool check_stamp_signals(const Check *check, const TnLayer *layer)
{
    if (!tn_layer_has_stamp_signals(layer) || layer->per_cell.kind == TN_SIGNAL_NONE)
        return true;

    const TnSetting *setting =
        layer->fill_by.kind != TN_SIGNAL_NONE ? TN_SETTING(FILL_BY) : TN_SETTING(ANGLE_BY);
    g_autofree char *signal = describe(check, setting),
                    *cells = describe(check, TN_SETTING(PER_CELL));
    tn_refuse(check->error, _("%s cannot be used with %s. Remove one, or use a mask."), signal,
              cells);
    return prefix_place(check, setting, TN_SETTING(PER_CELL));
}

static bool check_globe(const Check *check, const TnUse *use)
{
    if (check->settings->projection != TN_PROJECTION_SPHERE || !tn_if_pattern(use) ||
        (!use->noise->still && (use->uses & TN_USES_DEPTH)))
        return true;

    g_autofree char *projection = describe(check, TN_SETTING(PROJECTION));
    g_autofree char *flat =
        describe(check, use->noise->still ? TN_SETTING(STILL) : TN_SETTING(TYPE));
    tn_refuse(check->error, _("%s needs 3D noise, and %s is flat."), projection, flat);
    return tn_prefix_section(check->recipe, check->section, check->error);
}

/* Whether it is other than 0, or a dial could make it so. */
static bool may_be_on(const Check *check, const TnSetting *setting, double value)
{
    return value != 0 ||
           tn_section(check->recipe, check->section)->slots[tn_setting_row(setting)].formula;
}

static bool refuse_projection(const Check *check, const TnSetting *setting)
{
    g_autofree char *pair = describe(check, setting),
                    *projection = describe(check, TN_SETTING(PROJECTION));
    tn_refuse(check->error, _("%s works on a flat picture, and cannot have %s."), pair, projection);
    return prefix_place(check, setting, setting);
}

/* `count` is how many filters the layers beneath have. */
static bool check_filters(const Check *check, const TnLayer *layer, int *count)
{
    for (int i = 0; i < TN_FILTER_COUNT; i++) {
        const TnSetting *setting = setting_of(layer, &layer->filters[i].amount);
        if (!may_be_on(check, setting, layer->filters[i].amount))
            continue;
        if (check->settings->projection == TN_PROJECTION_SPHERE)
            return refuse_projection(check, setting);
        if (++*count <= TN_MAX_RECIPE_FILTERS)
            continue;
        g_autofree char *pair = describe(check, setting);
        tn_refuse(check->error, _("%s is one filter too many: a recipe has %d at most."), pair,
                  TN_MAX_RECIPE_FILTERS);
        return prefix_place(check, setting, setting);
    }
    return true;
}

/* A source or a group is moved as a finished picture, which would slide a middle or a pole. */
static bool check_travel(const Check *check, const TnLayer *layer)
{
    const TnProjection projection = check->settings->projection;
    const struct {
        const TnSetting *setting;
        double value;
        bool turns_a_globe;
    } moves[] = {{TN_SETTING(SHIFT_X), layer->noise.shift_x, true},
                 {TN_SETTING(SCROLL_X), layer->noise.scroll_x, true},
                 {TN_SETTING(SHIFT_Y), layer->noise.shift_y, false},
                 {TN_SETTING(SCROLL_Y), layer->noise.scroll_y, false}};

    for (size_t i = 0; i < G_N_ELEMENTS(moves) && !tn_layer_has_noise(layer); i++)
        if ((projection == TN_PROJECTION_POLAR ||
             (projection == TN_PROJECTION_SPHERE && !moves[i].turns_a_globe)) &&
            may_be_on(check, moves[i].setting, moves[i].value))
            return refuse_projection(check, moves[i].setting);
    return true;
}

static bool check_layers(Check *check, TnSettings *settings)
{
    int filters = 0;

    for (int i = 0; i < settings->layer_count; i++) {
        TnLayer *layer = &settings->layers[i];
        const TnUse use = tn_use_of(settings, i, !check->recipe->is_plain);
        check->section = tn_section_of_layer(check->recipe, settings, i);
        if (!check_order(check, tn_ordered_pair(0), tn_if_leveled(&use), layer) ||
            !check_order(check, tn_ordered_pair(1), tn_if_surface(&use), layer) ||
            (tn_if_surface(&use) && !check_reads(check, layer)) || !check_globe(check, &use) ||
            !check_stamp_signals(check, layer) || !check_filters(check, layer, &filters) ||
            !check_travel(check, layer) || !check_picture_colors(check, layer))
            return false;
    }
    return true;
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

TnSettings *tn_recipe_resolve(const TnRecipe *recipe, TnDestination destination, GError **error)
{
    g_autoptr(TnSettings) settings = tn_fill_settings(recipe, destination);
    Check check = {recipe, destination, settings, &settings->map, TN_WHOLE_RECIPE, error};

    return check_map(&check) && check_length(&check) && check_layers(&check, settings)
               ? g_steal_pointer(&settings)
               : NULL;
}
