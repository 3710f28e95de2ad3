/* What a request renders to: a map, a material's textures or a volume. Any thread may render one.
 */
#ifndef TN_RENDER_RESULT_H
#define TN_RENDER_RESULT_H

#include "core/preview/preview-plans.h"
#include "core/preview/scene/framebuffer.h"
#include "core/preview/scene/textures.h"
#include "core/preview/scene/voxel-grid.h"

/* Exactly one pointer is set, according to the view's kind. */
typedef struct {
    bool draft;
    TnFramebuffer *map;
    TnTextures *material;
    TnDensityVolume *volume;
} TnRenderResult;

TnRenderResult *tn_render_result_ref(TnRenderResult *result);
void tn_render_result_unref(TnRenderResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnRenderResult, tn_render_result_unref)

TnRenderResult *tn_render_result_new(const TnRenderRequest *request, const TnPreviewPlans *plans,
                                     const TnJob *job, GError **error);

/* Plans and renders tn_render_request_draft(). NULL if cancelled or out of memory. */
TnRenderResult *tn_render_result_new_draft(const TnRenderRequest *request, int side,
                                           TnPreviewCache *cache, const TnJob *job);

#endif
