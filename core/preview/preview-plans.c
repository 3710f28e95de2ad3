/* Makes the render plans of a preview request, and manages their cache. */
#include "core/preview/preview-plans.h"

#include <glib/gi18n-lib.h>

struct TnPreviewCache {
    TnCache *cache;
    TnInputs *inputs; /* kept alive, because the cache keys contain their addresses */
};

TnPreviewCache *tn_preview_cache_for(const TnResolvedView *view, TnPreviewCache **kept,
                                     size_t max_bytes)
{
    if (*kept && view->inputs && view->inputs != (*kept)->inputs)
        g_clear_pointer(kept, tn_preview_cache_unref);
    if (!*kept) {
        *kept = g_atomic_rc_box_new(TnPreviewCache);
        **kept = (TnPreviewCache){tn_cache_new(max_bytes),
                                  view->inputs ? tn_inputs_ref(view->inputs) : NULL};
    }
    return g_atomic_rc_box_acquire(*kept);
}

static void clear_cache(gpointer data)
{
    TnPreviewCache *cache = data;
    g_clear_pointer(&cache->cache, tn_cache_free);
    g_clear_pointer(&cache->inputs, tn_inputs_unref);
}

void tn_preview_cache_unref(TnPreviewCache *cache)
{
    g_atomic_rc_box_release_full(cache, clear_cache);
}

int tn_render_request_quadrants(const TnRenderRequest *request, TnQuadrant quadrants[4])
{
    const TnBox *all = &request->box;
    int left = MIN(all->width, request->frame.width - all->x);
    int top = MIN(all->height, request->frame.height - all->y);
    int count = 0;
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++) {
            TnBox box = {column ? 0 : all->x, row ? 0 : all->y, column ? all->width - left : left,
                         row ? all->height - top : top, all->slice};
            if (box.width > 0 && box.height > 0)
                quadrants[count++] = (TnQuadrant){box, column * left, row * top};
        }
    }
    return count;
}

static TnPlan *plan_draft(const TnRenderRequest *request, const TnSettings *settings,
                          const TnPlanOptions *options, GError **error)
{
    g_autoptr(TnPlan) plan = tn_plan_new(settings, &request->frame, options);
    bool planned = plan != NULL;
    if (planned && tn_plan_needs_extent(plan)) {
        TnExtent extent = tn_extent_empty();
        TnQuadrant quadrants[4];
        for (int i = tn_render_request_quadrants(request, quadrants) - 1; planned && i >= 0; i--)
            planned = tn_measure(plan, &quadrants[i].box, &extent, NULL);
        tn_plan_set_extent(plan, &extent);
    }
    if (planned)
        return g_steal_pointer(&plan);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                        _("There is not enough memory for the preview."));
    return NULL;
}

TnPreviewPlans *tn_preview_plans_new(const TnRenderRequest *request, TnPreviewCache *cache,
                                     const TnJob *job, GError **error)
{
    const TnResolvedView *view = request->view;
    g_autoptr(TnPreviewPlans) plans = g_atomic_rc_box_new0(TnPreviewPlans);
    plans->request = tn_render_request_copy(request);
    plans->cache = cache ? g_atomic_rc_box_acquire(cache) : NULL;
    for (int pass = 0; pass < view->pass_count; pass++) {
        if (g_cancellable_set_error_if_cancelled(job->cancellable, error))
            return NULL;
        const TnSettings *settings = view->settings;
        TnPlanOptions options = view->passes[pass];
        options.cache = cache ? cache->cache : NULL;
        plans->passes[pass] = request->frame.draft ? plan_draft(request, settings, &options, error)
                                                   : tn_parallel_plan(settings, &request->frame,
                                                                      &options, job, error);
        if (!plans->passes[pass])
            return NULL;
    }
    return g_steal_pointer(&plans);
}

TnPreviewPlans *tn_preview_plans_ref(TnPreviewPlans *plans)
{
    return g_atomic_rc_box_acquire(plans);
}

static void clear_plans(gpointer data)
{
    TnPreviewPlans *plans = data;
    for (int pass = 0; pass < TN_MAX_PASSES; pass++)
        g_clear_pointer(&plans->passes[pass], tn_plan_free);
    g_clear_pointer(&plans->cache, tn_preview_cache_unref);
    tn_render_request_clear(&plans->request);
}

void tn_preview_plans_unref(TnPreviewPlans *plans)
{
    g_atomic_rc_box_release_full(plans, clear_plans);
}
