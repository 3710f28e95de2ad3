/* The inside of a plan: everything that is worked out once. */
#ifndef TN_PLANNED_H
#define TN_PLANNED_H

#include "core/noise/tone.h"
#include "core/surface/eval/blends.h"
#include "core/surface/filters/loops.h"
#include "core/surface/plan.h"
#include "core/surface/plan/pass.h"

#include <stdatomic.h>

enum { TN_OCCLUSION_SCALES = 3, TN_MAX_TAPS = 6, TN_IDLE_WORKSPACES = 64 };

/* The heights beneath a layer, on a raster that is fixed to the tile, and a blur of them. A wide
 * blur has a coarse raster, so it costs no more than a narrow one. */
typedef struct {
    int layer; /* the count of layers stands for the finished surface */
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
    /* If its value is used. With filters, this stops after the range, and `late_tone` follows. */
    TnToned toned, *late_tone;
    TnField cells; /* if its cell maps are used */
    TnGradientLookup lookup;
    TnHeightGrid beneath; /* if it reads crests or hollows */
    int filters_beneath;  /* how many the layers before it have */

    /* For what it reads outside the window; each is NULL unless it does. */
    TnPass *beneath_pass;                   /* the height beneath it */
    TnPass *resumed_pass;                   /* the same on its grid, from a lower layer's grid */
    TnPass *inputs_pass;                    /* what its filters or its warp work on */
    TnPass *inner_height_pass, *inner_pass; /* a group's own height, and its whole surface */

    TnKey beneath_key, inner_key, cells_key, value_key, mask_key;
    TnKey unwarped_key;                     /* of its source, or of a group's own height */
    TnKey filter_keys[TN_FILTER_COUNT + 1]; /* of what goes into each, and comes out of the last */
} TnPlannedLayer;

/* Memory that threads hand on from box to box, since fresh pages are slow. */
typedef struct {
    _Atomic(struct TnWorkspace *) slots[TN_IDLE_WORKSPACES];
} TnIdleWorkspaces;

struct TnPlan {
    const TnSettings *settings;
    TnFrame frame;
    int map_count;
    TnMap maps[TN_MAX_MAPS];
    unsigned needs;
    const TnPlaneKernels *kernels;
    const TnBlends *blends;
    const TnFilterLoops *filter_loops;

    TnWindow pixels, samples; /* their rasters and insets; the second is finer for antialias */
    TnPass *pass;
    TnPass *cells_pass;  /* for the maps that antialias leaves alone */
    TnPass *height_pass; /* for the finished height alone */
    TnKey height_key;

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
    return plan->settings->layers->noise.range == TN_RANGE_RAW;
}

static inline bool tn_plan_is_globe(const TnPlan *plan)
{
    return plan->settings->projection == TN_PROJECTION_SPHERE;
}

/* True if the picture repeats past each of its edges. */
static inline bool tn_plan_wraps(const TnPlan *plan)
{
    return plan->settings->layers->noise.tile && plan->settings->projection == TN_PROJECTION_FLAT;
}

/* The picture's height, in widths. From pole to pole is half the equator. */
static inline double tn_plan_aspect(const TnPlan *plan)
{
    return tn_plan_is_globe(plan) ? 0.5 : tn_frame_aspect(&plan->frame);
}

#endif
