#include "ui/preview/plans.h"

#include <glib/gi18n-lib.h>

struct TnShotCache {
    TnCache *cache;
    TnInputs *inputs; /* held, so that no others can take their addresses, which are in its keys */
};

TnShotCache *tn_shot_cache_for(const TnSubject *subject, TnShotCache **kept, size_t most_bytes)
{
    if (*kept && subject->inputs && subject->inputs != (*kept)->inputs)
        g_clear_pointer(kept, tn_shot_cache_unref);
    if (!*kept) {
        *kept = g_atomic_rc_box_new(TnShotCache);
        **kept = (TnShotCache){tn_cache_new(most_bytes),
                               subject->inputs ? tn_inputs_ref(subject->inputs) : NULL};
    }
    return g_atomic_rc_box_acquire(*kept);
}

static void clear_cache(gpointer data)
{
    TnShotCache *cache = data;
    g_clear_pointer(&cache->cache, tn_cache_free);
    g_clear_pointer(&cache->inputs, tn_inputs_unref);
}

void tn_shot_cache_unref(TnShotCache *cache)
{
    g_atomic_rc_box_release_full(cache, clear_cache);
}

int tn_shot_quadrants(const TnShot *shot, TnQuadrant quadrants[4])
{
    const TnBox *all = &shot->box;
    int left = MIN(all->width, shot->frame.width - all->x);
    int top = MIN(all->height, shot->frame.height - all->y);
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

static TnPlan *plan_draft(const TnShot *shot, const TnSettings *settings,
                          const TnPlanOptions *options, GError **error)
{
    g_autoptr(TnPlan) plan = tn_plan_new(settings, &shot->frame, options);
    bool planned = plan != NULL;
    if (planned && tn_plan_needs_extent(plan)) {
        TnExtent extent = tn_extent_empty();
        TnQuadrant quadrants[4];
        for (int i = tn_shot_quadrants(shot, quadrants) - 1; planned && i >= 0; i--)
            planned = tn_measure(plan, &quadrants[i].box, &extent, NULL);
        tn_plan_set_extent(plan, &extent);
    }
    if (planned)
        return g_steal_pointer(&plan);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                        _("There is not enough memory for the preview."));
    return NULL;
}

TnShotPlans *tn_shot_plans_new(const TnShot *shot, TnShotCache *cache, const TnJob *job,
                               GError **error)
{
    const TnSubject *subject = shot->subject;
    g_autoptr(TnShotPlans) plans = g_atomic_rc_box_new0(TnShotPlans);
    plans->shot = tn_shot_copy(shot);
    plans->cache = cache ? g_atomic_rc_box_acquire(cache) : NULL;
    for (int pass = 0; pass < subject->pass_count; pass++) {
        if (g_cancellable_set_error_if_cancelled(job->cancellable, error))
            return NULL;
        const TnSettings *settings = &subject->passes[pass];
        TnPlanOptions options = pass == TN_PASS_MAIN ? subject->options : (TnPlanOptions){0};
        options.cache = cache ? cache->cache : NULL;
        plans->passes[pass] = shot->frame.draft
                                  ? plan_draft(shot, settings, &options, error)
                                  : tn_parallel_plan(settings, &shot->frame, &options, job, error);
        if (!plans->passes[pass])
            return NULL;
    }
    return g_steal_pointer(&plans);
}

TnShotPlans *tn_shot_plans_ref(TnShotPlans *plans)
{
    return g_atomic_rc_box_acquire(plans);
}

static void clear_plans(gpointer data)
{
    TnShotPlans *plans = data;
    for (int pass = 0; pass < TN_MOST_PASSES; pass++)
        g_clear_pointer(&plans->passes[pass], tn_plan_free);
    g_clear_pointer(&plans->cache, tn_shot_cache_unref);
    tn_shot_clear(&plans->shot);
}

void tn_shot_plans_unref(TnShotPlans *plans)
{
    g_atomic_rc_box_release_full(plans, clear_plans);
}
