#include "core/surface/eval/compose.h"

#include "core/surface/eval/group-surface.h"
#include "core/surface/eval/picture-color.h"
#include "core/surface/eval/signals.h"
#include "core/surface/filters/height-grid.h"

#include <math.h>
#include <string.h>

static TnTerm read_span(TnEvaluator *evaluator, int index, TnSpan span)
{
    return (TnTerm){tn_span_varies(span) ? tn_read_value(evaluator, index) : NULL, (float)span.from,
                    (float)(span.to - span.from)};
}

static bool is_rendered(const TnEvaluator *evaluator, TnSignal signal)
{
    return signal.kind == TN_SIGNAL_HEIGHT ||
           (tn_signal_names_layer(signal) && evaluator->layers[signal.layer].signals[signal.kind]);
}

/* False if the layer acts nowhere in the window. The signals are read one by one, the layer's own
 * last, with 1 for the rest: once even that gives nothing, the rest need no rendering. */
static bool find_coverage(TnEvaluator *evaluator, int index, TnCoverage *coverage)
{
    const TnLayer *layer = &evaluator->plan->settings->layers[index];
    TnPlane *plane = &evaluator->surface->memory.coverage;
    TnMask mask = {.low = (float)layer->mask_low,
                   .high = (float)layer->mask_high,
                   .opacity = (float)layer->opacity};
    while (mask.count < TN_MAX_MASK_SIGNALS && layer->mask[mask.count].kind != TN_SIGNAL_NONE)
        mask.factors[mask.count++] = (TnTerm){.from = 1};
    *coverage = (TnCoverage){mask.count > 0 ? plane : NULL, mask.opacity};
    if (mask.count == 0)
        return true;

    const TnBlends *blends = evaluator->plan->blends;
    enum { RENDERED, OF_OTHERS, OWN };
    bool narrowed = false;
    for (int round = RENDERED; round <= OWN; round++)
        for (int i = 0; i < mask.count; i++) {
            TnSignal signal = layer->mask[i];
            bool own = tn_signal_names_layer(signal) && signal.layer == index;
            if (mask.factors[i].plane || (is_rendered(evaluator, signal) ? RENDERED
                                          : own                          ? OWN
                                                                         : OF_OTHERS) > round)
                continue;
            if (round > RENDERED && narrowed && !blends->mask(&mask, &evaluator->window, plane))
                return false;
            mask.factors[i] = tn_read_signal(evaluator, index, signal);
            narrowed = true;
        }
    return blends->mask(&mask, &evaluator->window, plane);
}

/* True if the layer cannot rise over the surface anywhere in the window, or sink under it. */
static bool is_buried(TnSurface *surface, const TnLayer *layer)
{
    const float rounding = 1e-6f;
    float min = INFINITY, max = -INFINITY;
    surface->plan->kernels->min_max(tn_surface_height(surface), surface->window, &min, &max);
    if (layer->height_blend == TN_HEIGHT_MAX)
        return fmax(layer->height.from, layer->height.to) + rounding < min;
    return fmin(layer->height.from, layer->height.to) - rounding > max;
}

/* The layer's signal `:mask`. */
static void keep_coverage(TnEvaluator *evaluator, int index)
{
    const TnLayer *layer = &evaluator->plan->settings->layers[index];
    const TnBlends *blends = evaluator->plan->blends;
    TnPlane *out = tn_take_planes(evaluator, 1);
    TnCoverage coverage;
    evaluator->layers[index].signals[TN_SIGNAL_MASK] = out;
    if (!find_coverage(evaluator, index, &coverage)) {
        tn_plane_fill(out, &evaluator->window, 0);
    } else if (tn_layer_competes(layer)) {
        TnTerm own = read_span(evaluator, index, layer->height);
        blends->height(layer->height_blend, own, (float)layer->softness, coverage,
                       &evaluator->window, tn_surface_height(evaluator->surface),
                       evaluator->memory.spare, out);
    } else {
        blends->copy((TnTerm){coverage.plane, coverage.plane ? 0 : coverage.everywhere, 1},
                     &evaluator->window, out);
    }
}

static void change_height(TnEvaluator *evaluator, int index, TnCoverage *coverage)
{
    const TnLayer *layer = &evaluator->plan->settings->layers[index];
    TnSurface *surface = evaluator->surface;
    TnTerm term = read_span(evaluator, index, layer->height);
    /* A plain recipe's height is its value as it stands. */
    if (!surface->height && !coverage->plane && coverage->everywhere == 1 && term.from == 0 &&
        term.rise == 1 && layer->height_blend <= TN_HEIGHT_REPLACE) {
        surface->height = term.plane;
        return;
    }
    surface->plan->blends->height(layer->height_blend, term, (float)layer->softness, *coverage,
                                  surface->window, tn_surface_height(surface),
                                  &surface->memory.height, &surface->memory.coverage);
    surface->height = &surface->memory.height;
    surface->height_is_bounded = false;
    if (tn_layer_competes(layer))
        coverage->plane = &surface->memory.coverage;
}

/* `inner` is a group's own surface, or NULL. */
static void change_channel(TnEvaluator *evaluator, int index, int channel, const TnSurface *inner,
                           TnCoverage coverage)
{
    const TnChannelSettings *own = &evaluator->plan->settings->layers[index].channels[channel];
    TnSurface *surface = evaluator->surface;
    if (!own->span.set && (!inner || (!inner->channels[channel] && !surface->channels[channel] &&
                                      own->blend == TN_SPAN_NORMAL)))
        return;
    TnTerm term = own->span.set ? read_span(evaluator, index, own->span)
                                : tn_surface_read_channel(inner, channel);
    surface->plan->blends->mix(own->blend, term, coverage, surface->window,
                               tn_surface_channel_plane(surface, channel));
}

/* The lowest color has nothing beneath it to mix with. If its layer sets the alpha too, its edges
 * fade by that alone, and keep their color. */
static bool has_pure_edges(const TnSettings *settings, int index)
{
    const TnLayer *layer = &settings->layers[index];
    bool is_pure = layer->channels[TN_SURFACE_ALPHA].span.set;
    for (int i = tn_first_in_group(settings, layer->group); is_pure && i < index; i++)
        is_pure = !(tn_layer_writes(&settings->layers[i]) & TN_NEEDS_COLOR);
    return is_pure;
}

static void paint_picture(TnEvaluator *evaluator, int index, const TnPlane *picture,
                          TnCoverage coverage)
{
    const TnPlan *plan = evaluator->plan;
    const TnLayer *layer = &plan->settings->layers[index];
    TnSurface *surface = evaluator->surface;
    TnPlane *own = evaluator->memory.spare;
    TN_KERNELS(tn_picture_color_loops, tn_simd_resolve(plan->frame.simd))
        ->prepare(layer, picture, coverage, has_pure_edges(plan->settings, index), surface->window,
                  own);
    plan->blends->color_planes(layer->color_blend, own, (TnCoverage){&own[TN_ALPHA], 1},
                               surface->window, tn_surface_color(surface));
}

/* The height changes last of all that reads it, so whatever depends on it is read first. */
static void apply_layer(TnEvaluator *evaluator, int index)
{
    const TnPlan *plan = evaluator->plan;
    const TnLayer *layer = &plan->settings->layers[index];
    const TnTask *task = &evaluator->pass->tasks[index];
    TnSurface *surface = evaluator->surface;
    TnCoverage coverage;
    if ((tn_layer_competes(layer) && is_buried(surface, layer)) ||
        !find_coverage(evaluator, index, &coverage))
        return;
    if (task->follows_height && task->used & TN_BIT(TN_SIGNAL_VALUE))
        tn_read_value(evaluator, index);
    TnSurface *inner =
        task->changes & ~tn_layer_sets(layer) ? tn_group_surface(evaluator, index) : NULL;
    TnTerm color_by = {0};
    const TnPlane *picture = NULL;
    if (task->changes & TN_NEEDS_COLOR && tn_layer_has_picture_colors(layer))
        picture = tn_read_picture_colors(evaluator, index);
    else if (task->changes & TN_NEEDS_COLOR && layer->gradient.count > 1)
        color_by = tn_read_signal(evaluator, index, layer->color_by);
    if (color_by.plane == &surface->memory.height) {
        plan->blends->copy(color_by, surface->window, &surface->memory.clamped);
        color_by = (TnTerm){&surface->memory.clamped, 0, 1};
    }

    if (task->changes & TN_NEEDS_HEIGHT)
        change_height(evaluator, index, &coverage);
    if (picture)
        paint_picture(evaluator, index, picture, coverage);
    else if (task->changes & TN_NEEDS_COLOR && layer->gradient.count > 0)
        plan->blends->color(layer->color_blend, &plan->layers[index].lookup, color_by, coverage,
                            surface->window, tn_surface_color(surface));
    else if (task->changes & TN_NEEDS_COLOR && inner)
        plan->blends->color_planes(layer->color_blend, tn_surface_color(inner), coverage,
                                   surface->window, tn_surface_color(surface));
    for (int c = 0; c < TN_SURFACE_CHANNEL_COUNT; c++)
        if (task->changes & TN_NEEDS_CHANNEL(c))
            change_channel(evaluator, index, c, inner, coverage);
}

static void take_turn(TnEvaluator *evaluator, int index)
{
    const TnTask *task = &evaluator->pass->tasks[index];
    TnLayerPlanes *planes = &evaluator->layers[index];
    if (task->inner_needs)
        planes->surface = tn_take_surface(evaluator);
    /* Later, the surface beneath this layer is gone. */
    for (int kind = TN_SIGNAL_VALUE; task->follows_height && kind < TN_SIGNAL_MASK; kind++)
        if (task->kept & TN_BIT(kind))
            tn_read_signal(evaluator, index, (TnSignal){.kind = kind, .layer = index});
    if (task->kept & TN_BIT(TN_SIGNAL_MASK))
        keep_coverage(evaluator, index);
    if (task->changes)
        apply_layer(evaluator, index);
    tn_return_surface(evaluator, planes->surface);
    planes->surface = NULL;
    memset(evaluator->surface->signals, 0, sizeof evaluator->surface->signals);
}

static void take_turns(TnEvaluator *evaluator, int group, int first, int stop)
{
    for (int i = first; i < stop; i++)
        if (evaluator->plan->settings->layers[i].group == group)
            take_turn(evaluator, i);
}

void tn_compose_layers(TnEvaluator *evaluator, int group, int stop)
{
    take_turns(evaluator, group, tn_first_in_group(evaluator->plan->settings, group), stop);
}

static void resume(TnEvaluator *evaluator, const TnPass *pass)
{
    TnSurface *surface = evaluator->surface;
    tn_plane_fill(&surface->memory.height, surface->window, 0);
    tn_grid_read_heights(evaluator, &evaluator->plan->layers[pass->resume_at].beneath,
                         surface->window,
                         (TnSamples){(float *)&surface->memory.height, TN_BLOCK_SIDE, 0});
    surface->height = &surface->memory.height;
    surface->height_is_bounded = false;
    take_turns(evaluator, pass->group, pass->resume_at, pass->stop);
}

static void apply_overlay(TnEvaluator *evaluator)
{
    TnSurface *surface = evaluator->surface;
    const TnWindow *window = surface->window;
    const TnPlane *height = tn_surface_clamped_height(surface);
    TnPlane *planes = evaluator->memory.spare, *out = &surface->memory.height;
    for (int i = 0; i < 2; i++) {
        const TnField *field = &surface->plan->overlay[i];
        TnBlock block = tn_field_place(field, window);
        tn_field_render(field, &block, evaluator->workspace->scratch, &planes[i]);
    }
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < TN_BLOCK_SIDE; x++)
            out->at[y][x] = height->at[y][x] * planes[0].at[y][x] + planes[1].at[y][x];
    surface->height = out;
    surface->height_is_bounded = false;
    surface->signals[TN_SIGNAL_HEIGHT] = NULL;
}

void tn_compose(TnEvaluator *evaluator, const TnPass *pass, const TnWindow *window)
{
    tn_evaluator_start(evaluator, pass, window);
    tn_compose_layers(evaluator, pass->group, pass->resume_at > 0 ? pass->resume_at : pass->stop);
    if (pass->resume_at > 0)
        resume(evaluator, pass);
    if (evaluator->plan->has_overlay && pass->stop == evaluator->plan->settings->layer_count)
        apply_overlay(evaluator);
}
