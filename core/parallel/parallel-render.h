/* Runs the core on all processors, with progress and cancelling. */
#ifndef TN_PARALLEL_RENDER_H
#define TN_PARALLEL_RENDER_H

#include "core/parallel/stream.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnPlan, tn_plan_free)

/* A plan that is ready to render: for range=full, this measures the whole frame. `options` may be
 * NULL, and its `parallel` is replaced by the job's threads. A quick fit reports no progress. */
TnPlan *tn_parallel_plan(const TnSettings *settings, const TnFrame *frame,
                         const TnPlanOptions *options, const TnJob *job, GError **error);

/* Renders a box into memory. `pixels` has an entry for each of the plan's maps. */
bool tn_parallel_render(const TnPlan *plan, const TnBox *box, const TnPixels *pixels,
                        const TnJob *job, GError **error);

/* Renders `region` in `slices` slices from region->slice on, with an entry of `samples` for each
 * of the plan's maps. The sink gets it in order, on the caller's thread, in chunks of a few
 * megabytes, while the next chunks render. Chunks are cut at multiples of 128 pixels from the
 * frame's corner, which is GIMP's tile grid. */
bool tn_parallel_stream(const TnPlan *plan, const TnBox *region, int slices,
                        const TnSample *samples, TnSink sink, void *sink_data, const TnJob *job,
                        GError **error);

/* Calls `work` on the job's threads, with boxes that cover `box` once. They are cut at multiples
 * of TN_BLOCK_SIDE from its corner. False if a call was, or the job was cancelled. */
bool tn_parallel_for(const TnBox *box, TnWork work, void *work_data, const TnJob *job);

#endif
