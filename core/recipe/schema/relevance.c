#include "core/recipe/schema/relevance.h"

#include "core/noise/sources/table.h"
#include "core/surface/maps.h"

#include <glib.h>

enum {
    SLOPES = TN_NEEDS_NEIGHBORS | TN_NEEDS_SURROUNDINGS,
    SURFACE = TN_NEEDS_SURFACE | TN_NEEDS_SIGNALS | SLOPES,
};

static void note_signal(TnUse *use, TnSignal signal)
{
    const bool is_ours = &use->settings->layers[signal.layer] == use->layer;

    use->cells |= is_ours && tn_signal_is_of_cells(signal);
    use->mortar |= is_ours && signal.kind == TN_SIGNAL_MORTAR;
    use->relief |= signal.kind >= TN_SIGNAL_CRESTS;
}

static void note_reads(TnUse *use, const TnLayer *reader)
{
    TnRead reads[TN_MAX_READS];

    for (int i = tn_layer_reads(reader, reads); i-- > 0;)
        note_signal(use, *reads[i].signal);
}

static void note_output(TnUse *use, TnOutput output, bool shows_our_cells)
{
    const TnMapKind *map = tn_map_kind(output);

    use->directed |= map->is_directed;
    if (shows_our_cells && (map->needs & TN_NEEDS_CELLS)) {
        use->cells = true;
        use->mortar |= output == TN_OUTPUT_MORTAR;
        use->palette |= map->is_color;
    }
}

static unsigned uses_of_cells(const TnUse *use)
{
    const TnNoise cells = tn_noise_of_cells(use->noise);
    const unsigned uses = tn_noise_uses(&cells) & ~(TN_USES_OFFSET | TN_USES_RANGE);

    /* Another source's cells may well follow its heights, as where the highest stamp wins. */
    if (cells.type != TN_TYPE_WORLEY)
        return uses;
    return (uses & ~(TN_USES_OCTAVES | TN_USES_STONES)) |
           (use->mortar ? TN_USES_GAP | TN_USES_ROUNDNESS : 0);
}

TnUse tn_use_of(const TnSettings *settings, int layer, bool all_maps)
{
    const TnMap *map = &settings->map;
    const bool shows_our_cells = layer == tn_settings_cell_layer(settings);
    TnUse use = {settings, &settings->layers[layer], &settings->layers[layer].noise,
                 .needs = tn_map_needs(map)};

    note_output(&use, map->output, shows_our_cells);
    for (int i = 0; map->output == TN_OUTPUT_PACK && i < map->pack.count; i++)
        if (tn_packed_channel_is_map(&map->pack.channels[i]))
            note_output(&use, map->pack.channels[i].output, shows_our_cells);
        else
            note_signal(&use, map->pack.channels[i].signal);
    if (all_maps && !(use.needs & TN_NEEDS_FOUR_NOISES)) {
        use.needs |= SURFACE;
        note_output(&use, TN_OUTPUT_NORMAL, false);
        note_output(&use, TN_OUTPUT_MORTAR,
                    shows_our_cells && (use.cells || tn_layer_has_cells(use.layer)));
    }
    for (int i = 0; (use.needs & SURFACE) && i < settings->layer_count; i++)
        note_reads(&use, &settings->layers[i]);

    use.value = use.needs & ~TN_NEEDS_CELLS;
    use.noise_seen = use.value && tn_layer_has_noise(use.layer);
    use.uses =
        (use.noise_seen ? tn_noise_uses(use.noise) : 0) | (use.cells ? uses_of_cells(&use) : 0);
    use.relief |= (use.needs & SLOPES) != 0;
    use.slopes_only = !all_maps && map->output != TN_OUTPUT_PACK && (use.needs & SLOPES);
    return use;
}

bool tn_if_sourced(const TnUse *use)
{
    return use->noise_seen || use->cells;
}

bool tn_if_pattern(const TnUse *use)
{
    return use->uses != 0;
}

bool tn_if_octaves(const TnUse *use)
{
    return use->noise->octaves > 1;
}

/* A plain sum loses a constant when it is stretched to its extremes, or when its slopes alone are
 * shown. */
bool tn_if_shiftable(const TnUse *use)
{
    const TnRange range = use->noise->range;
    const bool level_is_lost =
        range == TN_RANGE_FULL || (range == TN_RANGE_RAW && use->slopes_only);
    return tn_source(use->noise->type)->offset_shapes || !level_is_lost;
}

bool tn_if_in_volume(const TnUse *use)
{
    return (use->uses & TN_USES_DEPTH) &&
           (use->noise->dimensions == 3 || use->settings->projection == TN_PROJECTION_SPHERE);
}

bool tn_if_volume(const TnUse *use)
{
    return tn_if_in_volume(use) && !use->noise->still;
}

bool tn_if_animated(const TnUse *use)
{
    const bool scrolls = tn_if_travels(use) && (use->noise->scroll_x || use->noise->scroll_y);

    return tn_if_volume(use) || scrolls || (tn_if_toned(use) && use->noise->band_cycles != 0);
}

bool tn_if_warped(const TnUse *use)
{
    return use->noise->warp > 0;
}

bool tn_if_combined(const TnUse *use)
{
    return use->noise_seen && (tn_noise_uses(use->noise) & TN_USES_DISTANCES);
}

bool tn_if_custom(const TnUse *use)
{
    return tn_if_combined(use) && use->noise->combine == TN_COMBINE_CUSTOM;
}

bool tn_if_smooth(const TnUse *use)
{
    return tn_if_combined(use) && use->noise->combine == TN_COMBINE_SMOOTH;
}

bool tn_if_minkowski(const TnUse *use)
{
    return use->noise->metric == TN_METRIC_MINKOWSKI;
}

bool tn_if_poisson(const TnUse *use)
{
    return use->noise->points == TN_POINTS_POISSON;
}

bool tn_if_lattice(const TnUse *use)
{
    return !tn_if_poisson(use);
}

bool tn_if_ranged(const TnUse *use)
{
    return use->noise_seen;
}

/* The value runs from 0 to 1. */
bool tn_if_bounded(const TnUse *use)
{
    return use->value && !(tn_if_ranged(use) && use->noise->range == TN_RANGE_RAW);
}

bool tn_if_toned(const TnUse *use)
{
    return tn_if_bounded(use) && use->needs != TN_NEEDS_CURL;
}

/* Levels leave white as it is. */
bool tn_if_leveled(const TnUse *use)
{
    return tn_if_toned(use) && !(use->noise_seen && use->noise->type == TN_TYPE_NONE);
}

bool tn_if_surface(const TnUse *use)
{
    return use->needs & SURFACE;
}

bool tn_if_masked(const TnUse *use)
{
    return tn_if_surface(use) && use->layer->mask[0].kind != TN_SIGNAL_NONE;
}

bool tn_if_reaching(const TnUse *use)
{
    TnRead reads[TN_MAX_READS];

    for (int i = tn_layer_reads(use->layer, reads); i-- > 0;)
        if (reads[i].signal->kind == TN_SIGNAL_CRESTS || reads[i].signal->kind == TN_SIGNAL_HOLLOWS)
            return tn_if_surface(use);
    return false;
}

bool tn_if_raised(const TnUse *use)
{
    return tn_if_surface(use) && use->layer->height.set;
}

bool tn_if_competing(const TnUse *use)
{
    return tn_if_surface(use) && tn_layer_competes(use->layer);
}

bool tn_if_channel_shown(const TnUse *use)
{
    /* Whether it sets the alpha decides how a picture's edges are colored. */
    const bool shapes_color =
        use->part == TN_SURFACE_ALPHA && tn_layer_has_picture_colors(use->layer);

    return use->needs & (TN_NEEDS_CHANNEL(use->part) | (shapes_color ? TN_NEEDS_COLOR : 0));
}

bool tn_if_channel_written(const TnUse *use)
{
    return tn_if_channel_shown(use) &&
           (use->layer->channels[use->part].span.set || tn_if_group(use));
}

bool tn_if_colored(const TnUse *use)
{
    return ((use->needs & TN_NEEDS_COLOR) && !tn_layer_has_picture_colors(use->layer)) ||
           use->palette;
}

static bool is_painted(const TnUse *use)
{
    return (use->needs & TN_NEEDS_COLOR) && (tn_layer_sets(use->layer) & TN_NEEDS_COLOR);
}

bool tn_if_paintable(const TnUse *use)
{
    return is_painted(use) || ((use->needs & TN_NEEDS_COLOR) && (use->uses & TN_USES_INPUT));
}

bool tn_if_whole_picture(const TnUse *use)
{
    return use->noise->type == TN_TYPE_INPUT;
}

bool tn_if_repeatable(const TnUse *use)
{
    return tn_if_whole_picture(use) && !use->noise->in_cell;
}

bool tn_if_coloring(const TnUse *use)
{
    return is_painted(use) || ((use->needs & TN_NEEDS_COLOR) && tn_if_group(use));
}

bool tn_if_tintable(const TnUse *use)
{
    return tn_if_coloring(use) || use->palette;
}

/* The lowest layer has nothing beneath it to be moved by. */
static bool has_layers_beneath(const TnUse *use)
{
    return use->layer != use->settings->layers && tn_if_surface(use);
}

bool tn_if_movable(const TnUse *use)
{
    return has_layers_beneath(use) && tn_if_pattern(use);
}

bool tn_if_warpable(const TnUse *use)
{
    return has_layers_beneath(use) && (tn_if_pattern(use) || !tn_layer_has_noise(use->layer));
}

bool tn_if_pushed(const TnUse *use)
{
    return (tn_if_pattern(use) || tn_if_warpable(use)) &&
           use->layer->warp_by.kind != TN_SIGNAL_NONE;
}

bool tn_if_travels(const TnUse *use)
{
    return (use->uses & TN_USES_SPACE) || (use->value && !tn_layer_has_noise(use->layer));
}

bool tn_if_fits_cells(const TnUse *use)
{
    return tn_if_movable(use) && tn_source(use->noise->type)->fits_in_cells;
}

bool tn_if_in_cell(const TnUse *use)
{
    return tn_if_pattern(use) && use->noise->in_cell;
}

bool tn_if_scattered(const TnUse *use)
{
    return tn_if_pattern(use) && use->noise->type == TN_TYPE_SCATTER;
}

bool tn_if_group(const TnUse *use)
{
    return tn_layer_is_group(use->layer);
}

bool tn_if_group_in_volume(const TnUse *use)
{
    return tn_if_group(use) &&
           (use->noise->dimensions == 3 || use->settings->projection == TN_PROJECTION_SPHERE);
}

bool tn_if_seeded(const TnUse *use)
{
    return (use->uses & TN_USES_SEED) || tn_if_group(use);
}

bool tn_if_filter_on(const TnUse *use)
{
    return tn_if_toned(use) && use->layer->filters[use->part].amount != 0;
}

bool tn_if_packed(const TnUse *use)
{
    return use->settings->map.output == TN_OUTPUT_PACK;
}

bool tn_if_directed(const TnUse *use)
{
    return use->directed;
}

bool tn_if_relief(const TnUse *use)
{
    return use->relief;
}

bool tn_if_scalable(const TnUse *use)
{
    const bool shifted = tn_if_travels(use) && (use->noise->shift_x || use->noise->shift_y);

    return (use->uses & (TN_USES_FREQUENCY | TN_USES_STAMPS | TN_USES_RAMP)) || shifted ||
           use->relief ||
           ((use->uses & TN_USES_INPUT) && tn_if_repeatable(use) && use->noise->picture_repeat > 0);
}

bool tn_if_averaged(const TnUse *use)
{
    return use->value || tn_map_kind(use->settings->map.output)->mean != TN_MEAN_NONE ||
           tn_if_packed(use);
}
