#include "core/surface/eval/evaluator.h"

#include <stdlib.h>
#include <string.h>

enum { PLANES_IN_CHUNK = 16 };

typedef struct TnPlaneChunk {
    TnPlane planes[PLANES_IN_CHUNK];
    struct TnPlaneChunk *next;
    TnBuffer self;
} TnPlaneChunk;

/* Takes the buffer by value, since it lies in the memory that it frees. */
static void free_holder(TnBuffer self)
{
    tn_buffer_free(&self);
}

static void free_evaluator(TnEvaluator *evaluator)
{
    for (TnPlaneChunk *chunk = evaluator->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        free_holder(chunk->self);
    }
    for (TnSurface *surface = evaluator->idle_surfaces, *next; surface; surface = next) {
        next = surface->next_idle;
        free_holder(surface->self);
    }
    tn_buffer_free(&evaluator->samples);
    tn_buffer_free(&evaluator->blurred);
    tn_buffer_free(&evaluator->filter_memory);
    free_holder(evaluator->self);
}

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
        for (TnEvaluator *evaluator = workspace->evaluators[i], *inner; evaluator;
             evaluator = inner) {
            inner = evaluator->inner;
            free_evaluator(evaluator);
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

float *tn_workspace_floats(TnWorkspace *workspace, size_t count)
{
    float *floats = calloc(count + TN_WIDEST_VECTOR, sizeof *floats);
    workspace->failed |= !floats;
    return floats;
}

TnEvaluator *tn_evaluator_in(TnEvaluator **slot, TnWorkspace *workspace)
{
    TnBuffer self = {0};
    size_t size = sizeof **slot + workspace->plan->settings->layer_count * sizeof(TnLayerPlanes);
    if (!*slot && tn_scratch_reserve(workspace->scratch, &self, size)) {
        *slot = memset(self.data, 0, offsetof(TnEvaluator, memory));
        (*slot)->self = self;
        (*slot)->workspace = workspace;
        (*slot)->plan = workspace->plan;
    } else {
        tn_buffer_free(&self);
    }
    return *slot;
}

void tn_evaluator_start(TnEvaluator *evaluator, const TnPass *pass, const TnWindow *window)
{
    const TnSettings *settings = evaluator->plan->settings;
    int first = tn_first_in_group(settings, pass->group);
    int end = pass->stop + (pass->stop < settings->layer_count);
    memset(&evaluator->layers[first], 0, (end - first) * sizeof *evaluator->layers);
    evaluator->pass = pass;
    evaluator->window = *window;
    evaluator->surface = &evaluator->memory.surface;
    tn_surface_start(evaluator->surface, evaluator->plan, &evaluator->window);
    evaluator->is_projected = false;
    evaluator->chunk = NULL;
}

TnPlane *tn_take_planes(TnEvaluator *evaluator, int count)
{
    if (!evaluator->chunk || evaluator->planes_taken + count > PLANES_IN_CHUNK) {
        TnPlaneChunk **next = evaluator->chunk ? &evaluator->chunk->next : &evaluator->chunks;
        if (!*next) {
            TnBuffer self = {0};
            if (!tn_scratch_reserve(evaluator->workspace->scratch, &self, sizeof **next))
                return evaluator->memory.spare;
            *next = self.data;
            (*next)->next = NULL;
            (*next)->self = self;
        }
        evaluator->chunk = *next;
        evaluator->planes_taken = 0;
    }
    evaluator->planes_taken += count;
    return &evaluator->chunk->planes[evaluator->planes_taken - count];
}

TnSurface *tn_take_surface(TnEvaluator *evaluator)
{
    TnSurface *surface = evaluator->idle_surfaces;
    if (surface) {
        evaluator->idle_surfaces = surface->next_idle;
    } else {
        TnBuffer self = {0};
        if (!tn_scratch_reserve(evaluator->workspace->scratch, &self, sizeof *surface))
            return NULL;
        surface = self.data;
        surface->self = self;
    }
    tn_surface_start(surface, evaluator->plan, &evaluator->window);
    return surface;
}

void tn_return_surface(TnEvaluator *evaluator, TnSurface *surface)
{
    if (!surface)
        return;
    surface->next_idle = evaluator->idle_surfaces;
    evaluator->idle_surfaces = surface;
}
