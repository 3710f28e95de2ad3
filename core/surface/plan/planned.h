/* The inside of a plan: everything that is worked out once. */
#ifndef TN_PLANNED_H
#define TN_PLANNED_H

#include "core/noise/tone.h"
#include "core/surface/eval/blends.h"
#include "core/surface/plan.h"
#include "core/surface/plan/pass.h"

#include <stdatomic.h>

enum { TN_OCCLUSION_SCALES = 3, TN_MAX_TAPS = 6, TN_IDLE_WORKSPACES = 64 };

/* The heights that some layers make, on a raster that is fixed to the tile, and a blur of them.
 * A wide blur has a coarse raster, so it costs no more than a narrow one. */
typedef struct {
    int layer_count;
    bool clamped;
    int count[2];         /* samples across and down the tile */
    int supersampling;    /* each is the mean of this many heights each way */
    bool wraps;           /* else it goes on past the tile, as far as: */
    int first[2], end[2]; /* the heights that can be asked for */
    int side, halo;       /* of its blocks, and what their windows have more at each edge */
    int taps;             /* on each side of a sample */
    float weights[2][2 * TN_MAX_TAPS + 1];
} TnHeightGrid;

typedef struct {
    TnToned toned; /* if its value is used */
    TnField cells; /* if its cell maps are */
    TnRamp ramp;
    TnHeightGrid beneath; /* if it reads crests or hollows */
    TnKey value_key, cells_key;
} TnPlannedLayer;

/* Memory that threads hand on from box to box, since fresh pages are slow. */
typedef struct {
    _Atomic(struct TnWorkspace *) slots[TN_IDLE_WORKSPACES];
} TnIdleWorkspaces;

struct TnPlan {
    TnSettings settings;
    TnFrame frame;
    int map_count;
    TnMap maps[TN_MAX_MAPS];
    unsigned needs;
    const TnPlaneKernels *kernels;
    const TnBlends *blends;

    TnWindow pixels, samples; /* their rasters and insets; the second is finer for antialias */
    TnPass pass;
    TnPass cells_pass; /* for the maps that antialias leaves alone */
    /* For the height that the lowest n layers make. */
    TnPass height_passes[TN_MAX_RECIPE_LAYERS + 1];
    TnKey height_keys[TN_MAX_RECIPE_LAYERS + 1];

    TnHeightGrid surroundings[TN_OCCLUSION_SCALES];
    float steepness[TN_OCCLUSION_SCALES]; /* the slope that a height of 1 makes at each */

    bool has_overlay;
    TnField overlay[2]; /* what is kept of the height, and what is added */

    TnCache *cache;
    bool cache_is_lent; /* and so worth filling with every layer's planes */
    /* A grid lies on the samples themselves, so each layer's planes serve twice. */
    bool samples_are_a_grid;
    TnIdleWorkspaces *idle;
    TnPlannedLayer layers[];
};

/* Raw heights are the one kind that is not held between 0 and 1. */
static inline bool tn_plan_is_raw(const TnPlan *plan)
{
    return plan->settings.layers->noise.range == TN_RANGE_RAW;
}

#endif
