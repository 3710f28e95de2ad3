/* The render plans of a request, and the cache that keeps unchanged layers between requests. Both
 * are reference-counted, for any thread. */
#ifndef TN_PREVIEW_PLANS_H
#define TN_PREVIEW_PLANS_H

#include "core/parallel/parallel-render.h"
#include "core/preview/render-request.h"

typedef struct TnPreviewCache TnPreviewCache;

/* Returns a new reference to `*kept`, which may start as NULL. That is first replaced if it has
 * served other inputs than the resolved view's. */
TnPreviewCache *tn_preview_cache_for(const TnResolvedView *view, TnPreviewCache **kept,
                                     size_t max_bytes);
void tn_preview_cache_unref(TnPreviewCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnPreviewCache, tn_preview_cache_unref)

typedef struct {
    TnRenderRequest request;
    TnPreviewCache *cache;
    TnPlan *passes[TN_MAX_PASSES];
} TnPreviewPlans;

/* This can take seconds. A draft is far quicker, since it also takes range=full from its box alone.
 * `cache` may be NULL. */
TnPreviewPlans *tn_preview_plans_new(const TnRenderRequest *request, TnPreviewCache *cache,
                                     const TnJob *job, GError **error);
TnPreviewPlans *tn_preview_plans_ref(TnPreviewPlans *plans);
void tn_preview_plans_unref(TnPreviewPlans *plans);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnPreviewPlans, tn_preview_plans_unref)

/* A part of a request's box that does not wrap around the frame's edge. */
typedef struct {
    TnBox box;
    int x, y; /* within the request's box */
} TnQuadrant;

/* Returns their count. */
int tn_render_request_quadrants(const TnRenderRequest *request, TnQuadrant quadrants[4]);

#endif
