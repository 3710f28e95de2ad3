#include "core/surface/eval/layer-noise.h"

#include "core/surface/eval/globe.h"
#include "core/surface/eval/signals.h"
#include "core/surface/eval/stamp-signals.h"

#include <math.h>

/* Rendering each cell's own box, unwarped, beats warping the window while their areas add up to
 * fewer windows than this. */
static const double MAX_OVERDRAW = 3;

static void render_block(TnEvaluator *evaluator, const TnField *field, TnCellMap map,
                         const TnBlock *block, TnPlane *out)
{
    TnScratch *scratch = evaluator->workspace->scratch;
    if (map == TN_MAP_COMBINE)
        tn_field_render(field, block, scratch, out);
    else
        tn_field_render_cells(field, block, map, scratch, out);
}

static bool regions_are_few(TnEvaluator *evaluator, const TnLayer *layer, const TnPlane *ids)
{
    TnLayerPlanes *cells = &evaluator->layers[layer->per_cell.layer];
    if (!cells->regions_found)
        cells->region_count =
            evaluator->plan->blends->find_regions(ids, &evaluator->window, cells->regions);
    cells->regions_found = true;
    int area = 0;
    for (const TnRegion *at = cells->regions; at < cells->regions + cells->region_count; at++)
        area += (at->right - at->left) * (at->bottom - at->top);
    /* A noise with a warp of its own gains only the warp's share. */
    double most = layer->noise.warp > 0 ? 1.25 : MAX_OVERDRAW;
    return area > 0 && area <= most * evaluator->window.width * evaluator->window.height;
}

/* per-cell is one shift within a cell, so neighbors there still share their work. */
static void render_regions(TnEvaluator *evaluator, const TnField *field, TnCellMap map,
                           const TnLayerPlanes *cells, const TnPlane *ids, TnPlane *out)
{
    for (const TnRegion *at = cells->regions; at < cells->regions + cells->region_count; at++) {
        TnWindow window = evaluator->window;
        window.x += at->left;
        window.y += at->top;
        window.width = at->right - at->left;
        window.height = at->bottom - at->top;
        TnBlock block = tn_field_place(field, &window);
        float many = at->id * TN_SHIFT_Y_FACTOR;
        block.shifted = true;
        block.shift[TN_X] = at->id;
        block.shift[TN_Y] = many - floorf(many);
        bool alone = cells->region_count == 1;
        render_block(evaluator, field, map, &block, alone ? out : evaluator->memory.spare);
        for (int i = 0; !alone && i < tn_cell_map_planes(map); i++)
            evaluator->plan->blends->take_region(at, ids, &evaluator->memory.spare[i], &out[i]);
    }
}

void tn_read_warp(TnEvaluator *evaluator, int index, TnTerm warp[2])
{
    const TnPlan *plan = evaluator->plan;
    const TnLayer *layer = &plan->settings->layers[index];
    TnTerm by = tn_read_signal(evaluator, index, layer->warp_by);
    bool flat = plan->settings->projection == TN_PROJECTION_FLAT;
    double tiles[2] = {layer->warp_x, layer->warp_y / (flat ? tn_frame_aspect(&plan->frame) : 1)};
    for (int a = TN_X; a <= TN_Y; a++)
        warp[a] =
            (TnTerm){by.plane, (float)((by.from - 0.5) * tiles[a]), (float)(by.rise * tiles[a])};
}

void tn_render_layer_noise(TnEvaluator *evaluator, int index, const TnField *field, TnCellMap map,
                           TnPlane *out)
{
    const TnPlan *plan = evaluator->plan;
    const TnLayer *layer = &plan->settings->layers[index];
    bool flat = plan->settings->projection == TN_PROJECTION_FLAT;
    bool warped = tn_layer_is_warped(layer);
    const TnPlane *host =
        field->noise.in_cell ? tn_read_cells(evaluator, layer->in_cell.layer, TN_MAP_LOCAL) : NULL;
    const TnPlane *ids = layer->per_cell.kind == TN_SIGNAL_NONE || host
                             ? NULL
                             : tn_read_cells(evaluator, layer->per_cell.layer, TN_MAP_ID);
    TnTerm warp[2] = {0};
    if (warped)
        tn_read_warp(evaluator, index, warp);

    if (!tn_workspace_goes_on(evaluator->workspace)) {
        for (int i = 0; i < tn_cell_map_planes(map); i++)
            tn_plane_fill(&out[i], &evaluator->window, 0);
    } else if (ids && !warped && flat && regions_are_few(evaluator, layer, ids)) {
        render_regions(evaluator, field, map, &evaluator->layers[layer->per_cell.layer], ids, out);
    } else {
        if (ids || warped)
            plan->blends->displace(warp, ids, &evaluator->window, evaluator->memory.displacement);
        TnBlock block = tn_place_window(evaluator, field, ids || warped);
        block.host_cells = host;
        if (tn_layer_has_stamp_signals(layer))
            tn_render_with_stamp_signals(evaluator, index, field, block, map, out);
        else
            render_block(evaluator, field, map, &block, out);
    }
}
