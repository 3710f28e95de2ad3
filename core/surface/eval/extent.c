/* The first pass of range=full. A layer's range is found before warp-by and per-cell. */
#include "core/surface/eval/globe.h"
#include "core/surface/eval/pixels.h"
#include "core/surface/plan/keys.h"

#include <math.h>

static bool is_measured(const TnPlan *plan, int index)
{
    return plan->pass->tasks[index].used & TN_BIT(TN_SIGNAL_VALUE) &&
           plan->layers[index].toned.field.noise.range == TN_RANGE_FULL;
}

bool tn_plan_needs_extent(const TnPlan *plan)
{
    for (int i = 0; i < plan->settings->layer_count; i++)
        if (is_measured(plan, i))
            return true;
    return false;
}

TnExtent tn_extent_empty(void)
{
    TnExtent extent;
    for (int i = 0; i < TN_MAX_RECIPE_LAYERS; i++) {
        extent.least[i] = INFINITY;
        extent.greatest[i] = -INFINITY;
    }
    return extent;
}

void tn_extent_merge(TnExtent *extent, const TnExtent *other)
{
    for (int i = 0; i < TN_MAX_RECIPE_LAYERS; i++) {
        extent->least[i] = fminf(extent->least[i], other->least[i]);
        extent->greatest[i] = fmaxf(extent->greatest[i], other->greatest[i]);
    }
}

static void measure_layer(TnEvaluator *evaluator, int index, TnExtent *extent)
{
    const TnToned *toned = &evaluator->plan->layers[index].toned;
    TnPlane *planes = evaluator->memory.spare;
    TnBlock block = tn_place_window(evaluator, &toned->field, false);
    if (toned->vector)
        tn_field_render_curl(&toned->field, &block, evaluator->workspace->scratch, planes);
    else
        tn_field_render(&toned->field, &block, evaluator->workspace->scratch, planes);
    for (int part = 0; part < (toned->vector ? TN_AXES : 1); part++)
        evaluator->plan->kernels->min_max(&planes[part], &evaluator->window, &extent->least[index],
                                          &extent->greatest[index]);
}

bool tn_measure(const TnPlan *plan, const TnBox *box, TnExtent *extent, const TnCancel *cancel)
{
    TnWorkspace *workspace = tn_workspace_take(plan, cancel);
    if (!workspace)
        return false;
    TnEvaluator *evaluator = tn_evaluator_in(workspace->evaluators, workspace);
    TnWindow whole = tn_window_for(plan, box, plan->settings->antialias, 0);
    for (int y = 0; evaluator && y < whole.height; y += TN_BLOCK_SIDE)
        for (int x = 0; x < whole.width; x += TN_BLOCK_SIDE) {
            TnWindow window = whole;
            window.x += x;
            window.y += y;
            window.width = tn_block_extent(whole.width - x);
            window.height = tn_block_extent(whole.height - y);
            tn_evaluator_start(evaluator, plan->pass, &window);
            for (int i = 0; i < plan->settings->layer_count; i++)
                if (is_measured(plan, i) && tn_workspace_goes_on(workspace))
                    measure_layer(evaluator, i, extent);
        }
    return tn_workspace_return(workspace);
}

void tn_plan_set_extent(TnPlan *plan, const TnExtent *extent)
{
    for (int i = 0; i < plan->settings->layer_count; i++)
        if (is_measured(plan, i))
            tn_toned_set_extent(&plan->layers[i].toned, extent->least[i], extent->greatest[i]);
    tn_plan_set_keys(plan, extent);
}
