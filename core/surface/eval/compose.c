#include "core/surface/eval/compose.h"

#include "core/surface/eval/signals.h"

#include <math.h>
#include <string.h>

static TnTerm read_span(TnSurface *surface, int index, TnSpan span)
{
    return (TnTerm){tn_span_varies(span) ? tn_read_value(surface, index) : NULL, (float)span.from,
                    (float)(span.to - span.from)};
}

static bool is_rendered(const TnSurface *surface, TnSignal signal)
{
    return signal.kind == TN_SIGNAL_HEIGHT ||
           (signal.kind == TN_SIGNAL_VALUE && surface->layers[signal.layer].value);
}

/* False if the layer acts nowhere in the window. The signals are read one by one, the layer's own
 * last, with 1 for the rest: once even that gives nothing, the rest need no rendering. */
static bool find_coverage(TnSurface *surface, int index, TnCoverage *coverage)
{
    const TnLayer *layer = &surface->plan->settings.layers[index];
    TnMask mask = {.low = (float)layer->mask_low,
                   .high = (float)layer->mask_high,
                   .opacity = (float)layer->opacity};
    while (mask.count < TN_MAX_MASK_SIGNALS && layer->mask[mask.count].kind != TN_SIGNAL_NONE)
        mask.factors[mask.count++] = (TnTerm){.from = 1};
    *coverage = (TnCoverage){mask.count > 0 ? &surface->memory.coverage : NULL, mask.opacity};
    if (mask.count == 0)
        return true;

    const TnBlends *blends = surface->plan->blends;
    enum { RENDERED, OF_OTHERS, OWN };
    bool narrowed = false;
    for (int round = RENDERED; round <= OWN; round++)
        for (int i = 0; i < mask.count; i++) {
            TnSignal signal = layer->mask[i];
            bool own = !tn_signal_is_of_surface(signal) && signal.layer == index;
            if (mask.factors[i].plane || (is_rendered(surface, signal) ? RENDERED
                                          : own                        ? OWN
                                                                       : OF_OTHERS) > round)
                continue;
            if (round > RENDERED && narrowed &&
                !blends->mask(&mask, &surface->window, &surface->memory.coverage))
                return false;
            mask.factors[i] = tn_read_signal(surface, index, signal);
            narrowed = true;
        }
    return blends->mask(&mask, &surface->window, &surface->memory.coverage);
}

/* True if the layer cannot rise over the surface anywhere in the window, or sink under it. */
static bool is_buried(TnSurface *surface, const TnLayer *layer)
{
    const float rounding = 1e-6f;
    float least = INFINITY, greatest = -INFINITY;
    surface->plan->kernels->min_max(tn_surface_height(surface), &surface->window, &least,
                                    &greatest);
    if (layer->height_blend == TN_HEIGHT_MAX)
        return fmax(layer->height.from, layer->height.to) + rounding < least;
    return fmin(layer->height.from, layer->height.to) - rounding > greatest;
}

static void change_height(TnSurface *surface, int index, TnCoverage *coverage)
{
    const TnLayer *layer = &surface->plan->settings.layers[index];
    TnTerm term = read_span(surface, index, layer->height);
    /* A plain recipe's height is its value as it stands. */
    if (!surface->height && !coverage->plane && coverage->everywhere == 1 && term.from == 0 &&
        term.rise == 1 && layer->height_blend <= TN_HEIGHT_REPLACE) {
        surface->height = term.plane;
        return;
    }
    surface->plan->blends->height(layer->height_blend, term, (float)layer->softness, *coverage,
                                  &surface->window, tn_surface_height(surface),
                                  &surface->memory.height, &surface->memory.coverage);
    surface->height = &surface->memory.height;
    surface->height_is_bounded = false;
    if (tn_layer_competes(layer))
        coverage->plane = &surface->memory.coverage;
}

static void change_property(TnSurface *surface, int index, TnNeeds which, TnSpan span,
                            TnCoverage coverage)
{
    if (surface->pass->tasks[index].changes & which)
        surface->plan->blends->mix(read_span(surface, index, span), coverage, &surface->window,
                                   tn_surface_property(surface, which));
}

/* The height changes last of all that reads it, so whatever depends on it is read first. */
static void apply_layer(TnSurface *surface, int index)
{
    const TnPlan *plan = surface->plan;
    const TnLayer *layer = &plan->settings.layers[index];
    const TnTask *task = &surface->pass->tasks[index];
    TnCoverage coverage;
    if ((tn_layer_competes(layer) && is_buried(surface, layer)) ||
        !find_coverage(surface, index, &coverage))
        return;
    if (task->follows_height && task->used & TN_BIT(TN_SIGNAL_VALUE))
        tn_read_value(surface, index);
    TnTerm color_by = {0};
    if (task->changes & TN_NEEDS_COLOR && layer->gradient.count > 1)
        color_by = tn_read_signal(surface, index, layer->color_by);
    if (color_by.plane == &surface->memory.height) {
        plan->blends->copy(color_by, &surface->window, &surface->memory.clamped);
        color_by = (TnTerm){&surface->memory.clamped, 0, 1};
    }

    if (task->changes & TN_NEEDS_HEIGHT)
        change_height(surface, index, &coverage);
    if (task->changes & TN_NEEDS_COLOR)
        plan->blends->color(layer->color_blend, &plan->layers[index].ramp, color_by, coverage,
                            &surface->window, tn_surface_color(surface));
    change_property(surface, index, TN_NEEDS_ROUGHNESS, layer->roughness, coverage);
    change_property(surface, index, TN_NEEDS_METALLIC, layer->metallic, coverage);
    change_property(surface, index, TN_NEEDS_GLOW, layer->glow, coverage);
}

static void apply_overlay(TnSurface *surface)
{
    const TnWindow *window = &surface->window;
    const TnPlane *height = tn_surface_clamped_height(surface);
    TnPlane *planes = surface->memory.spare, *out = &surface->memory.height;
    for (int i = 0; i < 2; i++) {
        const TnField *field = &surface->plan->overlay[i];
        TnBlock block = tn_field_place(field, window);
        tn_field_render(field, &block, surface->workspace->scratch, &planes[i]);
    }
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < TN_BLOCK_SIDE; x++)
            out->at[y][x] = height->at[y][x] * planes[0].at[y][x] + planes[1].at[y][x];
    surface->height = out;
    surface->height_is_bounded = false;
    surface->signals[TN_SIGNAL_HEIGHT] = NULL;
}

void tn_compose(TnSurface *surface, const TnPass *pass, const TnWindow *window)
{
    surface->compose = tn_compose;
    tn_surface_start(surface, pass, window);
    for (int i = 0; i < pass->layer_count; i++) {
        const TnTask *task = &pass->tasks[i];
        /* Later, the surface beneath this layer is gone. */
        for (int kind = TN_SIGNAL_VALUE; task->follows_height && kind <= TN_SIGNAL_V; kind++)
            if (task->kept & TN_BIT(kind))
                tn_read_signal(surface, i, (TnSignal){.kind = kind, .layer = i});
        if (task->changes)
            apply_layer(surface, i);
        memset(surface->signals, 0, sizeof surface->signals);
    }
    if (surface->plan->has_overlay && pass->layer_count == surface->plan->settings.layer_count)
        apply_overlay(surface);
}
