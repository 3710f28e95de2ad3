/* An evaluator works out layers for one window of samples. A workspace holds one thread's. */
#ifndef TN_EVALUATOR_H
#define TN_EVALUATOR_H

#include "core/surface/eval/surface.h"

typedef struct TnEvaluator TnEvaluator;

typedef struct TnWorkspace {
    const TnPlan *plan;
    const TnCancel *cancel;
    bool failed;   /* memory ran out, or it was cancelled: what was made since is void */
    uint64_t work; /* samples worked on so far, which tells the cache what a result has cost */
    TnScratch *scratch;
    TnEvaluator
        *evaluators[2]; /* for the samples, and for the pixels that antialias leaves alone */
} TnWorkspace;

/* What is known of one layer in this window. NULL is not yet rendered. */
typedef struct {
    const TnPlane *signals[TN_SIGNAL_MASK + 1]; /* by TnSignalKind; v lies after u, and runs down */
    bool regions_found;
    int region_count;
    TnRegion regions[TN_MAX_REGIONS];

    /* Of a group. */
    bool composed;      /* its layers have had their turns, or are having them */
    bool filled;        /* `height` is known, and so is `surface` if it has one */
    TnPlane *height;    /* clamped */
    TnSurface *surface; /* only during its own turn */
} TnLayerPlanes;

struct TnEvaluator {
    TnWorkspace *workspace;
    const TnPlan *plan;
    const TnPass *pass;
    TnWindow window;
    TnSurface *surface; /* the one that is being composed: the pass's own, or a group's */
    TnEvaluator *inner; /* works out what a layer pulls from outside the window */

    TnSurface *idle_surfaces;
    struct TnPlaneChunk *chunks, *chunk; /* all of them, and the one that planes are taken from */
    int planes_taken;                    /* of that one */
    /* Whether memory.projected holds the window's places on the globe, or its polar ones. */
    bool is_projected;
    double globe_turns; /* by which that globe is turned */
    TnBuffer samples, blurred, filter_memory, self;

    /* Only the planes in use are ever touched. Reading a signal may change the first three. */
    struct {
        TnPlane displacement[TN_AXES], projected[TN_AXES], spare[TN_LOCAL_PLANES];
        TnSurface surface;
    } memory;
    TnLayerPlanes layers[];
};

/* NULL if memory runs out. */
TnWorkspace *tn_workspace_take(const TnPlan *plan, const TnCancel *cancel);
/* False if the work done with it is void. */
bool tn_workspace_return(TnWorkspace *workspace);
void tn_workspace_free(TnWorkspace *workspace);

/* False once the work has failed or is to stop. */
bool tn_workspace_goes_on(TnWorkspace *workspace);

/* Zeroed floats and a vector more, to be freed with free(). If memory runs out, it gives NULL and
 * fails the work. */
float *tn_workspace_floats(TnWorkspace *workspace, size_t count);

/* Makes the evaluator in `slot` if there is none yet. NULL if memory runs out. */
TnEvaluator *tn_evaluator_in(TnEvaluator **slot, TnWorkspace *workspace);

static inline void tn_count_work(const TnEvaluator *evaluator, const TnWindow *window)
{
    evaluator->workspace->work += (uint64_t)window->width * window->height;
}

/* Forgets all but its memory. */
void tn_evaluator_start(TnEvaluator *evaluator, const TnPass *pass, const TnWindow *window);

/* Up to TN_LOCAL_PLANES planes that last until the evaluator starts again. If memory runs out, the
 * work fails, and they are planes that are in use. */
TnPlane *tn_take_planes(TnEvaluator *evaluator, int count);

/* An untouched surface for a group, or NULL if memory runs out. */
TnSurface *tn_take_surface(TnEvaluator *evaluator);
/* Takes NULL too. */
void tn_return_surface(TnEvaluator *evaluator, TnSurface *surface);

#endif
