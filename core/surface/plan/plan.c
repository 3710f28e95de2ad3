/* Makes a plan, and frees it. render.c and measure.c do the rest of plan.h. */
#include "core/surface/eval/globe.h"
#include "core/surface/filters/curvature.h"
#include "core/surface/filters/height-grid.h"
#include "core/surface/maps/occlusion.h"
#include "core/surface/plan/keys.h"

#include <stdlib.h>

/* Occlusion's grids are read a few rows of blocks at a time. Those of crests and hollows are kept
 * whole, since one may be made from another. */
enum { CACHE_BYTES = 16 << 20 };

/* With shared edges, the first pixel's middle lies on the tile's border, and so does the last's. */
static TnWindow raster_for(const TnPlan *plan, int samples)
{
    TnWindow window = {0};
    bool shared = plan->settings.edges == TN_EDGES_SHARED;
    for (int a = TN_X; a <= TN_Y; a++) {
        int pixels = a == TN_X ? plan->frame.width : plan->frame.height;
        window.raster[a] = samples * (shared && pixels > 1 ? pixels - 1 : pixels);
        window.inset[a] = shared ? -0.5 * samples : 0;
    }
    return window;
}

static void plan_passes(TnPlan *plan, const TnPlanOptions *options)
{
    const TnSettings *settings = &plan->settings;
    plan->map_count = options->map_count > 0 ? options->map_count : 1;
    for (int i = 0; i < plan->map_count; i++) {
        plan->maps[i] = options->map_count > 0 ? options->maps[i] : settings->map;
        plan->needs |= tn_map_needs(&plan->maps[i]);
    }
    tn_pass_init(&plan->pass, settings, settings->layer_count, plan->needs);
    tn_pass_init(&plan->cells_pass, settings, settings->layer_count, plan->needs & TN_NEEDS_CELLS);
    for (int count = 0; count <= settings->layer_count; count++)
        tn_pass_init(&plan->height_passes[count], settings, count, TN_NEEDS_HEIGHT);
}

static bool plan_cache(TnPlan *plan, TnCache *lent)
{
    size_t bytes = 0;
    for (int i = 0; i < plan->settings.layer_count; i++)
        bytes += tn_grid_bytes(&plan->layers[i].beneath);
    plan->cache_is_lent = lent != NULL;
    if (!lent && bytes == 0 && !(plan->needs & TN_NEEDS_SURROUNDINGS))
        return true;
    plan->cache = lent ? lent : tn_cache_new(CACHE_BYTES + bytes);
    return plan->cache != NULL;
}

static bool work_alone(const TnBox *box, TnWork work, void *work_data, const void *data)
{
    (void)data;
    return work(box, work_data);
}

static bool plan_value(TnPlan *plan, int index, TnParallelFor parallel)
{
    TnToned *toned = &plan->layers[index].toned;
    TnFrame frame = tn_field_frame(plan);
    TnNoise noise = tn_field_noise(plan, index);
    if (plan->settings.layers[index].source.kind != TN_SIGNAL_NONE) {
        noise.type = TN_TYPE_NONE;
        noise.range = TN_RANGE_FIT;
    }
    bool vector = plan->needs & TN_NEEDS_CURL;
    TnKey key = TN_KEY_ADD(tn_noise_key(&noise, &frame), vector);
    if (plan->cache_is_lent && tn_cache_read(plan->cache, key, toned, sizeof *toned))
        return true;
    if (!parallel.share)
        parallel.share = work_alone;
    if (!tn_toned_init(toned, &noise, &frame, vector, &parallel))
        return false;
    if (plan->cache_is_lent)
        tn_cache_keep(plan->cache, key, toned, sizeof *toned);
    return true;
}

static bool plan_layers(TnPlan *plan, TnParallelFor parallel)
{
    TnFrame frame = tn_field_frame(plan);
    for (int i = 0; i < plan->settings.layer_count; i++) {
        unsigned used = plan->pass.tasks[i].used;
        TnNoise noise = tn_field_noise(plan, i);
        if (plan->needs & (TN_NEEDS_COLOR | TN_NEEDS_CELLS))
            tn_ramp_init(&plan->layers[i].ramp, &plan->settings.layers[i].gradient);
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
    noise.tile = plan->settings.layers->noise.tile;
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
    plan->settings = *settings;
    plan->frame = *frame;
    TnSimd simd = tn_simd_resolve(frame->simd);
    plan->kernels = TN_KERNELS(tn_plane_kernels, simd);
    plan->blends = TN_KERNELS(tn_blends, simd);
    plan->pixels = raster_for(plan, 1);
    plan->samples = raster_for(plan, settings->antialias);
    plan_passes(plan, options);
    if (plan->needs & TN_NEEDS_SURROUNDINGS)
        tn_plan_surroundings(plan);
    tn_plan_hollows(plan);
    plan_overlay(plan, options->overlay);
    tn_plan_set_keys(plan, NULL);

    plan->idle = calloc(1, sizeof *plan->idle);
    if (plan->idle && plan_cache(plan, options->cache) && plan_layers(plan, options->parallel))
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
    free(plan->idle);
    free(plan);
}

const TnFrame *tn_plan_frame(const TnPlan *plan)
{
    return &plan->frame;
}

const TnSettings *tn_plan_settings(const TnPlan *plan)
{
    return &plan->settings;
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
    return (TN_BLOCK_SIDE - 2 * plan->pass.halo) / plan->settings.antialias;
}
