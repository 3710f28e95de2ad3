#include "core/surface/eval/evaluator.h"

#include <stdlib.h>
#include <string.h>

static const float START_COLOR = 0.5f;

TnWorkspace *tn_workspace_take(const TnPlan *plan, const TnCancel *cancel)
{
    TnWorkspace *workspace = NULL;
    for (int i = 0; !workspace && i < TN_IDLE_WORKSPACES; i++)
        if (atomic_load(&plan->idle->slots[i]))
            workspace = atomic_exchange(&plan->idle->slots[i], NULL);
    if (!workspace) {
        workspace = calloc(1, sizeof *workspace);
        if (!workspace || !(workspace->scratch = tn_scratch_new())) {
            free(workspace);
            return NULL;
        }
    }
    workspace->plan = plan;
    workspace->cancel = cancel;
    return workspace;
}

bool tn_workspace_return(TnWorkspace *workspace)
{
    bool sound = !workspace->failed && !workspace->scratch->out_of_memory;
    TnIdleWorkspaces *idle = workspace->plan->idle;
    for (int i = 0; sound && i < TN_IDLE_WORKSPACES; i++) {
        TnWorkspace *empty = NULL;
        if (atomic_compare_exchange_strong(&idle->slots[i], &empty, workspace))
            return true;
    }
    tn_workspace_free(workspace);
    return sound;
}

void tn_workspace_free(TnWorkspace *workspace)
{
    if (!workspace)
        return;
    for (int i = 0; i < 2; i++)
        for (TnSurface *surface = workspace->surfaces[i], *inner; surface; surface = inner) {
            TnBuffer self = surface->self;
            inner = surface->inner;
            tn_buffer_free(&surface->samples);
            tn_buffer_free(&surface->blurred);
            tn_buffer_free(&self);
        }
    tn_scratch_free(workspace->scratch);
    free(workspace);
}

bool tn_workspace_goes_on(TnWorkspace *workspace)
{
    const TnCancel *cancel = workspace->cancel;
    if (workspace->scratch->out_of_memory || (cancel && !cancel->is_wanted(cancel->data)))
        workspace->failed = true;
    return !workspace->failed;
}

TnSurface *tn_surface_in(TnSurface **slot, TnWorkspace *workspace)
{
    TnBuffer self = {0};
    if (!*slot && tn_scratch_reserve(workspace->scratch, &self, sizeof **slot)) {
        *slot = memset(self.data, 0, offsetof(TnSurface, memory));
        (*slot)->self = self;
        (*slot)->workspace = workspace;
        (*slot)->plan = workspace->plan;
    } else {
        tn_buffer_free(&self);
    }
    return *slot;
}

void tn_surface_start(TnSurface *surface, const TnPass *pass, const TnWindow *window)
{
    surface->pass = pass;
    surface->window = *window;
    surface->height = NULL;
    surface->height_is_bounded = true;
    surface->color = surface->roughness = surface->metallic = surface->glow = NULL;
    memset(surface->layers, 0, pass->layer_count * sizeof *surface->layers);
    memset(surface->signals, 0, sizeof surface->signals);
    surface->globe_found = false;
    surface->planes_taken = 0;
}

TnPlane *tn_surface_take_planes(TnSurface *surface, int count)
{
    surface->planes_taken += count;
    return &surface->memory.pool[surface->planes_taken - count];
}

static TnPlane *filled(const TnSurface *surface, TnPlane *plane, float value)
{
    surface->plan->blends->copy((TnTerm){.from = value}, &surface->window, plane);
    return plane;
}

const TnPlane *tn_surface_height(TnSurface *surface)
{
    if (!surface->height)
        surface->height = filled(surface, &surface->memory.height, 0);
    return surface->height;
}

const TnPlane *tn_surface_clamped_height(TnSurface *surface)
{
    const TnPlane *height = tn_surface_height(surface);
    if (surface->height_is_bounded || tn_plan_is_raw(surface->plan))
        return height;
    if (!surface->signals[TN_SIGNAL_HEIGHT])
        surface->plan->blends->copy_clamped((TnTerm){height, 0, 1}, &surface->window,
                                            &surface->memory.clamped);
    return surface->signals[TN_SIGNAL_HEIGHT] = &surface->memory.clamped;
}

TnPlane *tn_surface_color(TnSurface *surface)
{
    for (int c = 0; !surface->color && c < 3; c++)
        filled(surface, &surface->memory.color[c], START_COLOR);
    return surface->color = surface->memory.color;
}

TnPlane *tn_surface_property(TnSurface *surface, TnNeeds which)
{
    if (which == TN_NEEDS_ROUGHNESS && !surface->roughness)
        surface->roughness = filled(surface, &surface->memory.roughness, TN_START_ROUGHNESS);
    if (which == TN_NEEDS_METALLIC && !surface->metallic)
        surface->metallic = filled(surface, &surface->memory.metallic, 0);
    if (which == TN_NEEDS_GLOW && !surface->glow)
        surface->glow = filled(surface, &surface->memory.glow, 0);
    return which == TN_NEEDS_ROUGHNESS  ? surface->roughness
           : which == TN_NEEDS_METALLIC ? surface->metallic
                                        : surface->glow;
}
