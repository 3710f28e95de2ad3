/* One window of the surface that the layers make, and one thread's memory for working on it. */
#ifndef TN_SURFACE_H
#define TN_SURFACE_H

#include "core/surface/plan/planned.h"

typedef struct TnSurface TnSurface;

typedef struct TnWorkspace {
    const TnPlan *plan;
    const TnCancel *cancel;
    bool failed; /* memory ran out, or it was cancelled: what was made since is void */
    TnScratch *scratch;
    TnSurface *surfaces[2]; /* for the samples, and for the pixels that antialias leaves alone */
} TnWorkspace;

/* What is known of one layer in this window. NULL is not yet rendered. */
typedef struct {
    const TnPlane *value, *id, *mortar, *uv;
    bool regions_found;
    int region_count;
    TnRegion regions[TN_MAX_REGIONS];
} TnLayerPlanes;

enum {
    TN_PLANES_FOR_LAYER = 6,
    TN_MAX_PLANES =
        TN_PLANES_FOR_LAYER * TN_MAX_RECIPE_LAYERS + 2 * TN_MAX_CHANNELS * TN_MAX_OUTPUTS,
};

/* Runs a pass's layers over a window. */
typedef void TnComposer(TnSurface *surface, const TnPass *pass, const TnWindow *window);

struct TnSurface {
    TnWorkspace *workspace;
    const TnPlan *plan;
    const TnPass *pass;
    TnWindow window;
    /* A blur needs the surface on another raster. That is composed in `inner`, by `compose`. */
    TnComposer *compose;
    TnSurface *inner;

    /* NULL while it is as it started. */
    const TnPlane *height;
    bool height_is_bounded;
    TnPlane *color, *roughness, *metallic, *glow;

    TnLayerPlanes layers[TN_MAX_RECIPE_LAYERS];
    /* Of the surface beneath the layer whose turn it is, once they are asked for. */
    const TnPlane *signals[TN_SIGNAL_SLOPE + 1];
    bool globe_found;
    int planes_taken;
    TnBuffer samples, blurred, self;

    struct {
        TnPlane height, clamped, color[3], roughness, metallic, glow;
        TnPlane coverage, value, crests, hollows, slope;
        TnPlane displacement[TN_AXES], globe[TN_AXES], spare[TN_MAX_CHANNELS];
        TnPlane pool[TN_MAX_PLANES];
    } memory; /* only the planes in use are ever touched */
};

/* NULL if memory runs out. */
TnWorkspace *tn_workspace_take(const TnPlan *plan, const TnCancel *cancel);
/* False if the work done with it is void. */
bool tn_workspace_return(TnWorkspace *workspace);
void tn_workspace_free(TnWorkspace *workspace);

/* False once the work has failed or is to stop. */
bool tn_workspace_goes_on(TnWorkspace *workspace);

/* Makes the surface in `slot` if there is none yet. NULL if memory runs out. */
TnSurface *tn_surface_in(TnSurface **slot, TnWorkspace *workspace);

/* Forgets all but its memory. */
void tn_surface_start(TnSurface *surface, const TnPass *pass, const TnWindow *window);

/* Planes that last until the surface starts again. */
TnPlane *tn_surface_take_planes(TnSurface *surface, int count);

/* Its height so far, and the same held between 0 and 1 unless it is raw. */
const TnPlane *tn_surface_height(TnSurface *surface);
const TnPlane *tn_surface_clamped_height(TnSurface *surface);

/* Its color, or one of TN_NEEDS_ROUGHNESS, METALLIC and GLOW. */
TnPlane *tn_surface_color(TnSurface *surface);
TnPlane *tn_surface_property(TnSurface *surface, TnNeeds which);

#endif
