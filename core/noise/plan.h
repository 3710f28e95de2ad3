/* The inside of a plan: everything that is worked out once. */
#ifndef TN_PLAN_H
#define TN_PLAN_H

#include "core/noise/field.h"
#include "core/noise/gradient.h"

struct TnPlan {
    TnSettings settings;
    TnFrame frame;
    const TnKernels *kernels;
    int field_count; /* one, or a pack's four */
    TnField fields[TN_MAX_CHANNELS];
    TnTone tones[TN_MAX_CHANNELS];
    TnRamp ramp;
};

/* One field's values after range and tone. */
void tn_plan_render_gray(const TnPlan *plan, int index, const TnWindow *window, TnScratch *scratch,
                         TnPlane *out);

#endif
