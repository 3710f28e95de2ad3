/* The plans of a shot, and the cache that carries unchanged layers from one shot to the next. Any
 * thread may hold references to either. */
#ifndef TN_PLANS_H
#define TN_PLANS_H

#include "core/parallel/render.h"
#include "ui/preview/shot.h"

typedef struct TnShotCache TnShotCache;

/* Returns a new reference to `*kept`, which may start as NULL. That is first replaced if it has
 * served other inputs than the subject's. */
TnShotCache *tn_shot_cache_for(const TnSubject *subject, TnShotCache **kept, size_t most_bytes);
void tn_shot_cache_unref(TnShotCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnShotCache, tn_shot_cache_unref)

typedef struct {
    TnShot shot;
    TnShotCache *cache;
    TnPlan *passes[TN_MOST_PASSES];
} TnShotPlans;

/* This can take seconds. A draft is far quicker, since it also takes range=full from its box alone.
 * `cache` may be NULL. */
TnShotPlans *tn_shot_plans_new(const TnShot *shot, TnShotCache *cache, const TnJob *job,
                               GError **error);
TnShotPlans *tn_shot_plans_ref(TnShotPlans *plans);
void tn_shot_plans_unref(TnShotPlans *plans);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnShotPlans, tn_shot_plans_unref)

/* As much of a shot's box as does not cross the frame's edge. */
typedef struct {
    TnBox box;
    int x, y; /* within the shot's box */
} TnQuadrant;

/* Returns their count. */
int tn_shot_quadrants(const TnShot *shot, TnQuadrant quadrants[4]);

#endif
