/* Normal and occlusion maps, shaded from the float heights around each pixel. Heights beyond the
 * tile's border are rendered like any others, so the maps wrap, or meet the picture next door. */
#ifndef TN_RELIEF_H
#define TN_RELIEF_H

#include "core/noise/plan.h"

enum { TN_PATCH_SIDE = 4 * TN_BLOCK_SIDE, TN_OCCLUSION_SCALES = 3 };

/* Values for a window of any size, row after row. */
typedef struct {
    TnWindow window;
    float *values;
} TnHeights;

typedef struct {
    const TnPlan *plan;
    TnHeights fine;
    TnHeights surroundings[TN_OCCLUSION_SCALES]; /* blurred, on coarser rasters */
    float steepness[TN_OCCLUSION_SCALES];        /* the slope that a height of 1 makes at each */
} TnRelief;

/* Renders the heights for a patch, into scratch->heights. False if memory runs out. */
bool tn_relief_prepare(TnRelief *relief, const TnPlan *plan, const TnWindow *patch,
                       TnScratch *scratch);

/* The plan's output, for a block within the patch. */
void tn_relief_shade(const TnRelief *relief, const TnWindow *window, TnPlane *out);

#endif
