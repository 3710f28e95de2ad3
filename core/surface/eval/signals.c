#include "core/surface/eval/signals.h"

#include "core/surface/eval/globe.h"
#include "core/surface/filters/curvature.h"
#include "core/surface/plan/keys.h"

#include <math.h>

/* A signal reads only lower layers, which bounds the depth. */
// NOLINTBEGIN(misc-no-recursion)

/* Rendering each cell's own box, unwarped, beats warping the window while their areas add up to
 * fewer windows than this. */
static const double MAX_OVERDRAW = 3;

/* What is asked of a layer's noise: TN_MAP_COMBINE stands for its value. */
typedef struct {
    const TnField *field;
    TnCellMap map;
} Subject;

static int plane_count(TnCellMap map)
{
    return map == TN_MAP_PLACE ? 3 : map == TN_MAP_COMBINE_AND_ID ? 2 : 1;
}

static void render_block(TnSurface *surface, Subject subject, const TnBlock *block, TnPlane *out)
{
    TnScratch *scratch = surface->workspace->scratch;
    if (subject.map == TN_MAP_COMBINE)
        tn_field_render(subject.field, block, scratch, out);
    else
        tn_field_render_cells(subject.field, block, subject.map, scratch, out);
}

static bool regions_are_few(TnSurface *surface, const TnLayer *layer, const TnPlane *ids)
{
    TnLayerPlanes *cells = &surface->layers[layer->per_cell.layer];
    if (!cells->regions_found)
        cells->region_count =
            surface->plan->blends->find_regions(ids, &surface->window, cells->regions);
    cells->regions_found = true;
    int area = 0;
    for (const TnRegion *at = cells->regions; at < cells->regions + cells->region_count; at++)
        area += (at->right - at->left) * (at->bottom - at->top);
    /* A noise with a warp of its own gains only the warp's share. */
    double most = layer->noise.warp > 0 ? 1.25 : MAX_OVERDRAW;
    return area > 0 && area <= most * surface->window.width * surface->window.height;
}

/* per-cell is one shift within a cell, so neighbors there still share their work. */
static void render_regions(TnSurface *surface, Subject subject, const TnLayerPlanes *cells,
                           const TnPlane *ids, TnPlane *out)
{
    for (const TnRegion *at = cells->regions; at < cells->regions + cells->region_count; at++) {
        TnWindow window = surface->window;
        window.x += at->left;
        window.y += at->top;
        window.width = at->right - at->left;
        window.height = at->bottom - at->top;
        TnBlock block = tn_field_place(subject.field, &window);
        float many = at->id * TN_SHIFT_Y_FACTOR;
        block.shifted = true;
        block.shift[TN_X] = at->id;
        block.shift[TN_Y] = many - floorf(many);
        bool alone = cells->region_count == 1;
        render_block(surface, subject, &block, alone ? out : surface->memory.spare);
        for (int i = 0; !alone && i < plane_count(subject.map); i++)
            surface->plan->blends->take_region(at, ids, &surface->memory.spare[i], &out[i]);
    }
}

static void render_noise(TnSurface *surface, int index, Subject subject, TnPlane *out)
{
    const TnPlan *plan = surface->plan;
    const TnLayer *layer = &plan->settings.layers[index];
    bool flat = plan->settings.projection == TN_PROJECTION_FLAT;
    bool warped = layer->warp_by.kind != TN_SIGNAL_NONE && (layer->warp_x || layer->warp_y);
    const TnPlane *ids = layer->per_cell.kind == TN_SIGNAL_NONE
                             ? NULL
                             : tn_read_cells(surface, layer->per_cell.layer, TN_MAP_ID);
    TnTerm warp[2] = {0};
    if (warped) {
        TnTerm by = tn_read_signal(surface, index, layer->warp_by);
        double tiles[2] = {layer->warp_x,
                           layer->warp_y / (flat ? tn_frame_aspect(&plan->frame) : 1)};
        for (int a = TN_X; a <= TN_Y; a++)
            warp[a] = (TnTerm){by.plane, (float)((by.from - 0.5) * tiles[a]),
                               (float)(by.rise * tiles[a])};
    }

    if (!tn_workspace_goes_on(surface->workspace)) {
        for (int i = 0; i < plane_count(subject.map); i++)
            tn_plane_fill(&out[i], &surface->window, 0);
    } else if (ids && !warped && flat && regions_are_few(surface, layer, ids)) {
        render_regions(surface, subject, &surface->layers[layer->per_cell.layer], ids, out);
    } else {
        if (ids || warped)
            plan->blends->displace(warp, ids, &surface->window, surface->memory.displacement);
        TnBlock block = tn_surface_place(surface, subject.field, ids || warped);
        render_block(surface, subject, &block, out);
    }
}

static void render_value(TnSurface *surface, int index, TnCellMap map, TnPlane *out)
{
    const TnLayer *layer = &surface->plan->settings.layers[index];
    const TnToned *toned = &surface->plan->layers[index].toned;
    if (layer->source.kind == TN_SIGNAL_NONE)
        render_noise(surface, index, (Subject){&toned->field, map}, out);
    else
        surface->plan->blends->copy(tn_read_signal(surface, index, layer->source), &surface->window,
                                    out);
    tn_toned_apply(toned, &surface->window, out);
}

static bool is_worth_keeping(const TnSurface *surface, int index)
{
    const TnPlan *plan = surface->plan;
    return plan->cache_is_lent ||
           (plan->samples_are_a_grid &&
            surface->window.raster[TN_X] == plan->samples.raster[TN_X] &&
            plan->height_passes[plan->settings.layer_count].tasks[index].used);
}

/* Takes the planes from the cache if they are there, and else may leave them in it. */
static const TnPlane *recall(TnSurface *surface, int index, TnCellMap map, TnPlane *out)
{
    const TnPlan *plan = surface->plan;
    const TnPlannedLayer *layer = &plan->layers[index];
    size_t bytes =
        (plane_count(map) - 1) * sizeof *out + surface->window.height * sizeof out->at[0];
    bool has_value = map == TN_MAP_COMBINE || map == TN_MAP_COMBINE_AND_ID;
    TnKey key = has_value ? layer->value_key : layer->cells_key;
    bool keep = is_worth_keeping(surface, index);
    if (keep) {
        key = tn_window_key(TN_KEY_ADD(key, map), &surface->window);
        if (tn_cache_read(plan->cache, key, out, bytes))
            return out;
    }
    if (has_value)
        render_value(surface, index, map, out);
    else
        render_noise(surface, index, (Subject){&layer->cells, map}, out);
    if (keep && tn_workspace_goes_on(surface->workspace))
        tn_cache_keep(plan->cache, key, out, bytes);
    return out;
}

/* The search that finds a stone's borders finds its id too. */
static void read_value_with_id(TnSurface *surface, int index)
{
    const TnLayer *layer = &surface->plan->settings.layers[index];
    const TnNoise *noise = &layer->noise;
    TnLayerPlanes *planes = &surface->layers[index];
    const unsigned both = TN_BIT(TN_SIGNAL_VALUE) | TN_BIT(TN_SIGNAL_ID);
    if (planes->value || planes->id || (surface->pass->tasks[index].used & both) != both ||
        layer->source.kind != TN_SIGNAL_NONE || noise->type != TN_TYPE_WORLEY ||
        noise->octaves > 1 ||
        (noise->combine != TN_COMBINE_STONES && noise->combine != TN_COMBINE_EDGE))
        return;
    planes->value =
        recall(surface, index, TN_MAP_COMBINE_AND_ID, tn_surface_take_planes(surface, 2));
    planes->id = &planes->value[1];
}

const TnPlane *tn_read_value(TnSurface *surface, int index)
{
    TnLayerPlanes *planes = &surface->layers[index];
    read_value_with_id(surface, index);
    if (planes->value)
        return planes->value;
    /* Values that last for one turn share a plane, which so stays in the cache. */
    bool kept = surface->pass->tasks[index].kept & TN_BIT(TN_SIGNAL_VALUE) || !surface->height;
    TnPlane *out = kept ? tn_surface_take_planes(surface, 1) : &surface->memory.value;
    return planes->value = recall(surface, index, TN_MAP_COMBINE, out);
}

const TnPlane *tn_read_cells(TnSurface *surface, int index, TnCellMap map)
{
    TnLayerPlanes *planes = &surface->layers[index];
    const TnPlane **known = map == TN_MAP_ID       ? &planes->id
                            : map == TN_MAP_MORTAR ? &planes->mortar
                                                   : &planes->uv;
    if (map == TN_MAP_ID)
        read_value_with_id(surface, index);
    if (!*known)
        *known = recall(surface, index, map, tn_surface_take_planes(surface, plane_count(map)));
    if (map == TN_MAP_PLACE && !planes->id)
        planes->id = &planes->uv[2];
    return *known;
}

static const TnPlane *read_plane(TnSurface *surface, int reader, TnSignal signal)
{
    switch (signal.kind) {
    case TN_SIGNAL_VALUE:
        return tn_read_value(surface, signal.layer);
    case TN_SIGNAL_ID:
        return tn_read_cells(surface, signal.layer, TN_MAP_ID);
    case TN_SIGNAL_MORTAR:
        return tn_read_cells(surface, signal.layer, TN_MAP_MORTAR);
    case TN_SIGNAL_U:
    case TN_SIGNAL_V:
        return tn_read_cells(surface, signal.layer, TN_MAP_PLACE) + (signal.kind == TN_SIGNAL_V);
    default:
        return tn_surface_signal(surface, reader, signal.kind);
    }
}

TnTerm tn_read_signal(TnSurface *surface, int reader, TnSignal signal)
{
    /* v runs upward whatever y-axis says, or a material would change with its engine. */
    bool inverted = signal.inverted != (signal.kind == TN_SIGNAL_V);
    return (TnTerm){read_plane(surface, reader, signal), inverted, inverted ? -1 : 1};
}

// NOLINTEND(misc-no-recursion)
