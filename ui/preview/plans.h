/* The plans of a shot, and the memo that carries unchanged layers from one shot to the next. Any
 * thread may hold references to either. */
#ifndef TN_PLANS_H
#define TN_PLANS_H

#include "core/parallel/render.h"
#include "ui/preview/shot.h"

typedef struct TnShotMemo TnShotMemo;

/* Returns a new reference to `*kept`, which may start as NULL. That is first replaced if it has
 * served other inputs than the subject's. */
TnShotMemo *tn_shot_memo_for(const TnSubject *subject, TnShotMemo **kept, size_t most_bytes);
void tn_shot_memo_unref(TnShotMemo *memo);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnShotMemo, tn_shot_memo_unref)

typedef struct {
    TnShot shot;
    TnShotMemo *memo;
    TnPlan *passes[TN_MOST_PASSES];
} TnShotPlans;

/* This can take seconds. A draft is far quicker, since it also takes range=full from its box alone.
 * `memo` may be NULL. */
TnShotPlans *tn_shot_plans_new(const TnShot *shot, TnShotMemo *memo, const TnJob *job,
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
