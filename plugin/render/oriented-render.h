/* Renders a plan's picture flipped or turned. */
#ifndef TN_ORIENTED_RENDER_H
#define TN_ORIENTED_RENDER_H

#include "core/parallel/parallel-render.h"
#include "plugin/pixels/orientation.h"

typedef struct {
    TnPlan *plan; /* of the upright picture; owned */
    TnOrientation orientation;
} TnOrientedPlan;

/* As tn_parallel_plan(), for the frame of the oriented picture. The plan is NULL after an error. */
TnOrientedPlan tn_oriented_plan_new(const TnSettings *settings, TnFrame frame,
                                    TnPlanOptions options, TnOrientation orientation,
                                    const TnJob *job, GError **error);
void tn_oriented_plan_clear(TnOrientedPlan *oriented);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnOrientedPlan, tn_oriented_plan_clear)

/* A TnBoxReader, whose data is a TnOrientedPlan. */
bool tn_oriented_render(const TnBox *box, const TnPixels *pixels, void *oriented, GError **error);

/* The fastest source of its pixels. `oriented` must outlive it. */
TnOrigin tn_oriented_origin(TnOrientedPlan *oriented);

#endif
