/* A view request, resolved into the settings and maps to render. It is immutable and
 * reference-counted, so any thread may use it. */
#ifndef TN_RESOLVED_VIEW_H
#define TN_RESOLVED_VIEW_H

#include "core/preview/scene/scene.h"
#include "core/preview/view-request.h"
#include "core/surface/plan.h"

typedef enum {
    TN_VIEW_MAP,      /* shown as it is */
    TN_VIEW_MATERIAL, /* to be lit */
    TN_VIEW_SOLID,    /* a material that is to be lit on a solid */
    TN_VIEW_VOLUME,
} TnViewKind;

enum { TN_ALL_CHANNELS = -1 };

/* A pass is one plan. The second gives the mask that tints a material. */
enum { TN_PASS_MAIN, TN_PASS_TINT, TN_MAX_PASSES };

typedef struct {
    TnViewKind kind;
    int channel;      /* the one of four noises that is shown alone, or TN_ALL_CHANNELS */
    TnInputs *inputs; /* NULL if no layer reads one */
    TnSettings *settings;
    int pass_count;
    /* A material's maps are its packs, its height, and its opacity if it has holes. */
    TnPlanOptions passes[TN_MAX_PASSES];
} TnResolvedView;

/* On the main thread. */
TnResolvedView *tn_resolved_view_new(const TnViewRequest *view_request, GError **error);
TnResolvedView *tn_resolved_view_ref(TnResolvedView *view);
void tn_resolved_view_unref(TnResolvedView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnResolvedView, tn_resolved_view_unref)

bool tn_resolved_view_equal(const TnResolvedView *a, const TnResolvedView *b);

/* A new resolved view that is quick enough for a first draft, however slow this one is: one octave
 * and one sample, no Minkowski powers, weights or occlusion. `saving` gets about how many times
 * quicker that is. */
TnResolvedView *tn_resolved_view_simplify(const TnResolvedView *view, int *saving);

TnSceneShape tn_show_shape(int show);

#endif
