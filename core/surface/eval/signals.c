#include "core/surface/eval/signals.h"

#include "core/surface/eval/group-surface.h"
#include "core/surface/eval/layer-noise.h"
#include "core/surface/eval/resample.h"
#include "core/surface/filters/apply.h"
#include "core/surface/filters/curvature.h"
#include "core/surface/filters/normals.h"
#include "core/surface/plan/keys.h"

/* A signal reads only lower layers, which bounds the depth. */
// NOLINTBEGIN(misc-no-recursion)

/* With no filters, this is the finished value. */
static void render_unfiltered(TnEvaluator *evaluator, int index, TnCellMap map, TnPlane *out)
{
    const TnPlan *plan = evaluator->plan;
    const TnLayer *layer = &plan->settings->layers[index];
    const TnToned *toned = &plan->layers[index].toned;
    if (tn_layer_is_group(layer)) {
        plan->blends->copy((TnTerm){tn_group_height(evaluator, index), 0, 1}, &evaluator->window,
                           out);
    } else if (tn_layer_has_noise(layer)) {
        tn_render_layer_noise(evaluator, index, &toned->field, map, out);
    } else if (tn_layer_is_resampled(layer)) {
        TnLazyImage source = tn_image_of_signal(plan, index, layer->source);
        tn_resample_warped(evaluator, index, &source, &out);
    } else {
        plan->blends->copy(tn_read_signal(evaluator, index, layer->source), &evaluator->window,
                           out);
    }
    tn_toned_apply(toned, &evaluator->window, out);
}

void tn_render_filter_input(TnEvaluator *evaluator, int index, int filter, TnPlane *out)
{
    while (filter-- > 0)
        if (evaluator->plan->settings->layers[index].filters[filter].amount != 0) {
            tn_apply_filter(evaluator, index, filter, out);
            return;
        }
    render_unfiltered(evaluator, index, TN_MAP_COMBINE, out);
}

static void render_value(TnEvaluator *evaluator, int index, TnCellMap map, TnPlane *out)
{
    const TnToned *late_tone = evaluator->plan->layers[index].late_tone;
    if (!late_tone) {
        render_unfiltered(evaluator, index, map, out);
        return;
    }
    tn_render_filter_input(evaluator, index, TN_FILTER_COUNT, out);
    tn_toned_apply(late_tone, &evaluator->window, out);
}

static bool is_worth_keeping(const TnEvaluator *evaluator, int index)
{
    const TnPlan *plan = evaluator->plan;
    return plan->cache_is_lent || (plan->samples_are_a_grid &&
                                   evaluator->window.raster[TN_X] == plan->samples.raster[TN_X] &&
                                   plan->height_pass->tasks[index].used);
}

/* Takes the planes from the cache if they are there, and else may leave them in it. */
static const TnPlane *recall(TnEvaluator *evaluator, int index, TnCellMap map, TnPlane *out)
{
    const TnPlan *plan = evaluator->plan;
    const TnPlannedLayer *layer = &plan->layers[index];
    size_t bytes =
        (tn_cell_map_planes(map) - 1) * sizeof *out + evaluator->window.height * sizeof out->at[0];
    bool has_value = map == TN_MAP_COMBINE || map == TN_MAP_COMBINE_AND_ID;
    TnKey key = has_value ? layer->value_key : layer->cells_key;
    bool keep = is_worth_keeping(evaluator, index);
    if (keep) {
        /* Slopes that are pulled leave more of the halo right. */
        bool halo_is_full = evaluator->pass->halo == TN_MAX_HALO;
        key = tn_window_key(TN_KEY_ADD(TN_KEY_ADD(key, map), halo_is_full), &evaluator->window);
        if (tn_cache_read(plan->cache, key, out, bytes))
            return out;
    }
    uint64_t work = evaluator->workspace->work;
    tn_count_work(evaluator, &evaluator->window);
    if (has_value)
        render_value(evaluator, index, map, out);
    else
        tn_render_layer_noise(evaluator, index,
                              map == TN_MAP_COLOR ? &layer->toned.field : &layer->cells, map, out);
    if (keep && tn_workspace_goes_on(evaluator->workspace))
        tn_cache_keep(plan->cache, key, out, bytes, evaluator->workspace->work - work);
    return out;
}

/* What depends on the surface of a group is made in its turn there, which may not have come. */
static void await_turn(TnEvaluator *evaluator, int index, TnSignalKind kind)
{
    const TnLayer *layer = &evaluator->plan->settings->layers[index];
    if (kind == TN_SIGNAL_MASK || evaluator->pass->tasks[index].follows_height ||
        tn_layer_is_group(layer))
        tn_group_compose(evaluator, layer->group);
}

/* The search that finds a stone's borders finds its id too. */
static void read_value_with_id(TnEvaluator *evaluator, int index)
{
    const TnLayer *layer = &evaluator->plan->settings->layers[index];
    const TnNoise *noise = &layer->noise;
    const TnPlane **signals = evaluator->layers[index].signals;
    const unsigned both = TN_BIT(TN_SIGNAL_VALUE) | TN_BIT(TN_SIGNAL_ID);
    if (signals[TN_SIGNAL_VALUE] || signals[TN_SIGNAL_ID] ||
        (evaluator->pass->tasks[index].used & both) != both || !tn_layer_has_noise(layer) ||
        tn_layer_has_filters(layer) || noise->type != TN_TYPE_WORLEY || noise->octaves > 1 ||
        (noise->combine != TN_COMBINE_STONES && noise->combine != TN_COMBINE_EDGE))
        return;
    signals[TN_SIGNAL_VALUE] =
        recall(evaluator, index, TN_MAP_COMBINE_AND_ID, tn_take_planes(evaluator, 2));
    signals[TN_SIGNAL_ID] = &signals[TN_SIGNAL_VALUE][1];
}

const TnPlane *tn_read_value(TnEvaluator *evaluator, int index)
{
    const TnPlane **known = &evaluator->layers[index].signals[TN_SIGNAL_VALUE];
    await_turn(evaluator, index, TN_SIGNAL_VALUE);
    read_value_with_id(evaluator, index);
    if (*known)
        return *known;
    /* Values that last for one turn share a plane, which so stays in the processor's cache. */
    TnSurface *surface = evaluator->surface;
    bool kept = evaluator->pass->tasks[index].kept & TN_BIT(TN_SIGNAL_VALUE) || !surface->height;
    TnPlane *out = kept ? tn_take_planes(evaluator, 1) : &surface->memory.value;
    return *known = recall(evaluator, index, TN_MAP_COMBINE, out);
}

const TnPlane *tn_read_cells(TnEvaluator *evaluator, int index, TnCellMap map)
{
    const TnPlane **signals = evaluator->layers[index].signals;
    TnSignalKind kind = map == TN_MAP_ID       ? TN_SIGNAL_ID
                        : map == TN_MAP_MORTAR ? TN_SIGNAL_MORTAR
                        : map == TN_MAP_EDGE   ? TN_SIGNAL_EDGE
                        : map == TN_MAP_LOCAL  ? TN_SIGNAL_LOCAL
                                               : TN_SIGNAL_U;
    await_turn(evaluator, index, kind);
    if (map == TN_MAP_ID)
        read_value_with_id(evaluator, index);
    if (!signals[kind])
        signals[kind] =
            recall(evaluator, index, map, tn_take_planes(evaluator, tn_cell_map_planes(map)));
    if (map == TN_MAP_PLACE && !signals[TN_SIGNAL_ID])
        signals[TN_SIGNAL_ID] = &signals[kind][2];
    return signals[kind];
}

const TnPlane *tn_read_picture_colors(TnEvaluator *evaluator, int index)
{
    return recall(evaluator, index, TN_MAP_COLOR, tn_take_planes(evaluator, TN_RGBA));
}

static const TnPlane *read_mask(TnEvaluator *evaluator, int index)
{
    await_turn(evaluator, index, TN_SIGNAL_MASK);
    const TnPlane *mask = evaluator->layers[index].signals[TN_SIGNAL_MASK];
    /* It is missing only if memory ran out, and then any plane will do. */
    return mask ? mask : tn_surface_height(evaluator->surface);
}

static const TnPlane *read_plane(TnEvaluator *evaluator, int reader, TnSignal signal)
{
    switch (signal.kind) {
    case TN_SIGNAL_VALUE:
        return tn_read_value(evaluator, signal.layer);
    case TN_SIGNAL_ID:
        return tn_read_cells(evaluator, signal.layer, TN_MAP_ID);
    case TN_SIGNAL_MORTAR:
        return tn_read_cells(evaluator, signal.layer, TN_MAP_MORTAR);
    case TN_SIGNAL_U:
    case TN_SIGNAL_V:
        return tn_read_cells(evaluator, signal.layer, TN_MAP_PLACE) + (signal.kind == TN_SIGNAL_V);
    case TN_SIGNAL_EDGE:
        return tn_read_cells(evaluator, signal.layer, TN_MAP_EDGE);
    case TN_SIGNAL_LOCAL:
        return tn_read_cells(evaluator, signal.layer, TN_MAP_LOCAL);
    case TN_SIGNAL_MASK:
        return read_mask(evaluator, signal.layer);
    case TN_SIGNAL_HEIGHT:
        return tn_surface_clamped_height(evaluator->surface);
    case TN_SIGNAL_SLOPE:
        return tn_read_slope(evaluator, reader);
    default:
        return tn_read_curvature(evaluator, reader, signal.kind);
    }
}

TnTerm tn_read_signal(TnEvaluator *evaluator, int reader, TnSignal signal)
{
    /* v runs upward whatever y-axis says, or a material would change with its engine. */
    bool inverted = signal.inverted != (signal.kind == TN_SIGNAL_V);
    return (TnTerm){read_plane(evaluator, reader, signal), inverted, inverted ? -1 : 1};
}

// NOLINTEND(misc-no-recursion)
