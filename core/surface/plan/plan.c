/* Makes a plan, and frees it. eval/render.c and eval/measure.c do the rest of plan.h. */
#include "core/surface/eval/globe.h"
#include "core/surface/filters/apply.h"
#include "core/surface/filters/curvature.h"
#include "core/surface/filters/height-grid.h"
#include "core/surface/maps/occlusion.h"
#include "core/surface/plan/keys.h"

#include <stdlib.h>

/* The grids of occlusion and of filters are read a few rows of tiles at a time. Those of crests and
 * hollows are kept whole, since one may be made from another. A cache that is no larger than it
 * must be is quicker, since memory that is used again needs no fresh pages. */
enum {
    BASE_CACHE_BYTES = 2 << 20,
    OCCLUSION_CACHE_BYTES = 14 << 20,
    STAMP_CACHE_BYTES = 8 << 20,
    WARP_CACHE_BYTES = 40 << 20,
    MAX_CACHE_BYTES = 192 << 20,
    /* Each filter in a chain reads a ring of tiles more, so a long chain needs whole pictures. */
    MAX_GROWN_CACHE_BYTES = 2000 << 20,
};

/* About how many samples it takes to fit a range. */
enum { FIT_COST = 1 << 14 };

/* With shared edges, the first pixel's middle lies on the tile's border, and so does the last's. */
static TnWindow raster_for(const TnPlan *plan, int samples)
{
    TnWindow window = {0};
    bool shared = plan->settings->edges == TN_EDGES_SHARED;
    for (int a = TN_X; a <= TN_Y; a++) {
        int pixels = a == TN_X ? plan->frame.width : plan->frame.height;
        window.raster[a] = samples * (shared && pixels > 1 ? pixels - 1 : pixels);
        window.inset[a] = shared ? -0.5 * samples : 0;
    }
    return window;
}

static bool add_pass(const TnPlan *plan, TnPass **pass, bool wanted, TnPassGoal goal)
{
    return !wanted || (*pass = tn_pass_new(plan->settings, goal)) != NULL;
}

static bool plan_passes_of_layer(TnPlan *plan, int index)
{
    const TnLayer *layer = &plan->settings->layers[index];
    const TnTask *task = &plan->pass->tasks[index];
    TnPlannedLayer *planned = &plan->layers[index];
    if (index > 0)
        planned->filters_beneath =
            planned[-1].filters_beneath + tn_layer_filters_before(layer - 1, TN_FILTER_COUNT);
    bool resamples = tn_layer_is_resampled(layer);
    bool pulls_inputs =
        task->used & TN_BIT(TN_SIGNAL_VALUE) && (resamples || tn_layer_has_filters(layer));
    pulls_inputs |= task->used && tn_layer_has_stamp_signals(layer);
    bool pulls_group = resamples && task->inner_needs;
    return add_pass(plan, &planned->beneath_pass, task->looks_at & ~TN_BIT(TN_SIGNAL_HEIGHT),
                    (TnPassGoal){layer->group, index, .needs = TN_NEEDS_HEIGHT}) &&
           add_pass(plan, &planned->inputs_pass, pulls_inputs,
                    (TnPassGoal){layer->group, index, .with_inputs = true}) &&
           add_pass(plan, &planned->inner_height_pass, pulls_group,
                    (TnPassGoal){index, index, .needs = TN_NEEDS_HEIGHT}) &&
           add_pass(plan, &planned->inner_pass, pulls_group,
                    (TnPassGoal){index, index, .needs = task->inner_needs});
}

static bool plan_passes(TnPlan *plan, const TnPlanOptions *options)
{
    plan->map_count = options->map_count > 0 ? options->map_count : 1;
    for (int i = 0; i < plan->map_count; i++) {
        plan->maps[i] = options->map_count > 0 ? options->maps[i] : plan->settings->map;
        plan->needs |= tn_map_needs(&plan->maps[i]);
    }
    int count = plan->settings->layer_count;
    TnPassGoal all_maps = {
        .stop = count, .needs = plan->needs, .map_count = plan->map_count, .maps = plan->maps};
    bool planned = add_pass(plan, &plan->pass, true, all_maps) &&
                   add_pass(plan, &plan->cells_pass, true,
                            (TnPassGoal){.stop = count, .needs = plan->needs & TN_NEEDS_CELLS}) &&
                   add_pass(plan, &plan->height_pass, true,
                            (TnPassGoal){.stop = count, .needs = TN_NEEDS_HEIGHT});
    for (int i = 0; planned && i < count; i++)
        planned = plan_passes_of_layer(plan, i);
    return planned;
}

static bool is_same_raster(const TnHeightGrid *one, const TnHeightGrid *other)
{
    return one->count[TN_X] == other->count[TN_X] && one->count[TN_Y] == other->count[TN_Y] &&
           one->supersampling == other->supersampling;
}

/* If each grid composed all the layers beneath it, they would cost the square of their number. */
static bool plan_resumed_passes(TnPlan *plan)
{
    const TnLayer *layers = plan->settings->layers;
    for (int i = 0; i < plan->settings->layer_count; i++) {
        TnPlannedLayer *planned = &plan->layers[i];
        if (planned->beneath.side == 0 || planned->beneath_pass->halo > 0)
            continue;
        int lower = i - 1;
        while (lower > 0 && (layers[lower].group != layers[i].group ||
                             !is_same_raster(&plan->layers[lower].beneath, &planned->beneath)))
            lower--;
        if (!add_pass(plan, &planned->resumed_pass, lower > 0,
                      (TnPassGoal){layers[i].group, i, TN_NEEDS_HEIGHT, .resume_at = lower}))
            return false;
    }
    return true;
}

static bool plan_cache(TnPlan *plan, TnCache *lent)
{
    size_t bytes = BASE_CACHE_BYTES;
    bool has_grids = plan->needs & TN_NEEDS_SURROUNDINGS;
    for (int i = 0; i < plan->settings->layer_count; i++) {
        const TnLayer *layer = &plan->settings->layers[i];
        const TnPlannedLayer *planned = &plan->layers[i];
        bytes += tn_grid_bytes(&planned->beneath);
        has_grids |= planned->beneath_pass != NULL;
        if ((planned->inputs_pass || planned->inner_pass) && !tn_layer_has_noise(layer) &&
            tn_layer_is_warped(layer))
            bytes += WARP_CACHE_BYTES;
        if (planned->inputs_pass && tn_layer_has_stamp_signals(layer))
            bytes += STAMP_CACHE_BYTES;
        for (int k = 0; planned->inputs_pass && k < TN_FILTER_COUNT; k++)
            if (layer->filters[k].amount != 0)
                bytes += tn_filter_cache_bytes(plan, i, k);
    }
    bytes += has_grids ? OCCLUSION_CACHE_BYTES : 0;
    plan->cache_is_lent = lent != NULL;
    plan->cache = lent ? lent : tn_cache_new(bytes < MAX_CACHE_BYTES ? bytes : MAX_CACHE_BYTES);
    if (plan->cache && !lent)
        tn_cache_allow_growth(plan->cache, MAX_GROWN_CACHE_BYTES);
    return plan->cache != NULL;
}

static bool work_alone(const TnBox *box, TnWork work, void *work_data, const void *data)
{
    (void)data;
    return work(box, work_data);
}

static bool plan_tone(TnPlan *plan, TnToned *toned, const TnNoise *noise, TnParallelFor parallel)
{
    TnFrame frame = tn_field_frame(plan);
    bool vector = plan->needs & TN_NEEDS_CURL;
    TnKey key = TN_KEY_ADD(tn_noise_key(noise, &frame), vector);
    if (plan->cache_is_lent && tn_cache_read(plan->cache, key, toned, sizeof *toned))
        return true;
    if (!parallel.share)
        parallel.share = work_alone;
    if (!tn_toned_init(toned, noise, &frame, vector, &parallel))
        return false;
    if (plan->cache_is_lent)
        tn_cache_keep(plan->cache, key, toned, sizeof *toned, FIT_COST);
    return true;
}

static bool plan_value(TnPlan *plan, int index, TnParallelFor parallel)
{
    const TnLayer *layer = &plan->settings->layers[index];
    TnPlannedLayer *planned = &plan->layers[index];
    TnNoise noise = tn_field_noise(plan, index), tone_alone = noise;
    tone_alone.type = TN_TYPE_NONE;
    tone_alone.range = TN_RANGE_FIT;
    if (!tn_layer_has_noise(layer))
        noise = tone_alone;
    if (tn_layer_has_filters(layer) && !(plan->needs & TN_NEEDS_CURL)) {
        noise = tn_noise_without_tone(&noise);
        planned->late_tone = malloc(sizeof *planned->late_tone);
        if (!planned->late_tone || !plan_tone(plan, planned->late_tone, &tone_alone, parallel))
            return false;
    }
    return plan_tone(plan, &planned->toned, &noise, parallel);
}

static bool plan_layers(TnPlan *plan, TnParallelFor parallel)
{
    TnFrame frame = tn_field_frame(plan);
    for (int i = 0; i < plan->settings->layer_count; i++) {
        unsigned used = plan->pass->tasks[i].used;
        TnNoise noise = tn_field_noise(plan, i);
        if (plan->needs & (TN_NEEDS_COLOR | TN_NEEDS_CELLS))
            tn_gradient_lookup_init(&plan->layers[i].lookup, &plan->settings->layers[i].gradient);
        if (used & TN_BIT(TN_SIGNAL_VALUE) && !plan_value(plan, i, parallel))
            return false;
        if (used & TN_CELL_SIGNALS)
            tn_field_init_cells(&plan->layers[i].cells, &noise, &frame);
    }
    return true;
}

static void plan_overlay(TnPlan *plan, TnHeightOverlay overlay)
{
    TnFrame frame = tn_field_frame(plan);
    TnNoise noise = {.type = TN_TYPE_INPUT, .frequency = 1, .warp_frequency = 1, .dimensions = 2};
    noise.tile = plan->settings->layers->noise.tile;
    plan->has_overlay = overlay.keep != NULL;
    for (int i = 0; plan->has_overlay && i < 2; i++) {
        noise.input = i == 0 ? overlay.keep : overlay.paint;
        tn_field_init(&plan->overlay[i], &noise, &frame, NULL);
    }
}

TnPlan *tn_plan_new(const TnSettings *settings, const TnFrame *frame, const TnPlanOptions *options)
{
    static const TnPlanOptions usual = {0};
    options = options ? options : &usual;
    TnPlan *plan = calloc(1, sizeof *plan + settings->layer_count * sizeof *plan->layers);
    if (!plan)
        return NULL;
    plan->settings = tn_settings_ref(settings);
    plan->frame = *frame;
    TnSimd simd = tn_simd_resolve(frame->simd);
    plan->kernels = TN_KERNELS(tn_plane_kernels, simd);
    plan->blends = TN_KERNELS(tn_blends, simd);
    plan->filter_loops = TN_KERNELS(tn_filter_loops, simd);
    plan->pixels = raster_for(plan, 1);
    plan->samples = raster_for(plan, settings->antialias);
    if (!plan_passes(plan, options)) {
        tn_plan_free(plan);
        return NULL;
    }
    if (plan->needs & TN_NEEDS_SURROUNDINGS)
        tn_plan_surroundings(plan);
    tn_plan_curvature(plan);
    plan_overlay(plan, options->overlay);
    tn_plan_set_keys(plan, NULL);

    plan->idle = calloc(1, sizeof *plan->idle);
    if (plan->idle && plan_resumed_passes(plan) && plan_cache(plan, options->cache) &&
        plan_layers(plan, options->parallel))
        return plan;
    tn_plan_free(plan);
    return NULL;
}

void tn_plan_free(TnPlan *plan)
{
    if (!plan)
        return;
    for (int i = 0; plan->idle && i < TN_IDLE_WORKSPACES; i++)
        tn_workspace_free(atomic_load(&plan->idle->slots[i]));
    if (!plan->cache_is_lent)
        tn_cache_free(plan->cache);
    for (int i = 0; i < plan->settings->layer_count; i++) {
        TnPlannedLayer *layer = &plan->layers[i];
        free(layer->late_tone);
        free(layer->beneath_pass);
        free(layer->resumed_pass);
        free(layer->inputs_pass);
        free(layer->inner_height_pass);
        free(layer->inner_pass);
    }
    free(plan->pass);
    free(plan->cells_pass);
    free(plan->height_pass);
    free(plan->idle);
    tn_settings_unref(plan->settings);
    free(plan);
}

const TnFrame *tn_plan_frame(const TnPlan *plan)
{
    return &plan->frame;
}

const TnSettings *tn_plan_settings(const TnPlan *plan)
{
    return plan->settings;
}

int tn_plan_map_count(const TnPlan *plan)
{
    return plan->map_count;
}

const TnMap *tn_plan_map(const TnPlan *plan, int index)
{
    return &plan->maps[index];
}

int tn_plan_block_side(const TnPlan *plan)
{
    return (TN_BLOCK_SIDE - 2 * plan->pass->halo) / plan->settings->antialias;
}
