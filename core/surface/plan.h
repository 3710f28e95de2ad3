/* The core's interface: settings become a plan, and a plan renders any box of any set of maps.
 *
 * A pixel's bits depend on the settings and the frame alone: not on the box, the other maps, the
 * instruction set or the system. Any number of threads may render from one plan. */
#ifndef TN_PLAN_H
#define TN_PLAN_H

#include "core/noise/noise.h"
#include "core/surface/cache.h"
#include "core/surface/maps.h"

enum { TN_MAX_MAPS = 8 + TN_SURFACE_CHANNEL_COUNT };

/* What an artist has painted over the finished height, which becomes height * keep + paint. Both
 * pictures are stretched over the tile. Normals and occlusion follow, and the layers' masks do not.
 */
typedef struct {
    const TnInput *keep, *paint;
} TnHeightOverlay;

/* All zero is fine. */
typedef struct {
    /* The maps that one pass gives. With none, it is the settings' own. Four noises and curl
     * vectors cannot share a pass with the maps of a surface. */
    int map_count;
    TnMap maps[TN_MAX_MAPS];
    TnParallelFor parallel;
    /* Kept by the caller from plan to plan, so that a change redoes only the layers that it
     * reaches. It must outlive the plan, and be renewed when an input's pixels change. */
    TnCache *cache;
    TnHeightOverlay overlay; /* borrowed; not together with `cache` */
} TnPlanOptions;

typedef struct TnPlan TnPlan;

/* Keeps a reference to the settings, and borrows the pixels of inputs. `options` may be NULL. NULL
 * if memory runs out, or `parallel` gives up. */
TnPlan *tn_plan_new(const TnSettings *settings, const TnFrame *frame, const TnPlanOptions *options);
void tn_plan_free(TnPlan *plan);

const TnFrame *tn_plan_frame(const TnPlan *plan);
const TnSettings *tn_plan_settings(const TnPlan *plan);
int tn_plan_map_count(const TnPlan *plan);
const TnMap *tn_plan_map(const TnPlan *plan, int index);

/* Boxes whose sides are multiples of this render fastest. It is TN_BLOCK_SIDE at most. */
int tn_plan_block_side(const TnPlan *plan);

/* Asked often, on the thread that renders, whether the work is still wanted. */
typedef struct {
    bool (*is_wanted)(void *data);
    void *data;
} TnCancel;

/* `pixels` has an entry for each of the plan's maps. `cancel` may be NULL. False if memory runs
 * out, or it is cancelled. Scratch memory does not grow with the box. */
bool tn_render(const TnPlan *plan, const TnBox *box, const TnPixels *pixels,
               const TnCancel *cancel);

/* range=full needs a first pass: measure every box of the frame, merge, and set the extent.
 * That is the only change a plan ever sees, and it comes before any rendering. */
typedef struct {
    float least[TN_MAX_RECIPE_LAYERS], greatest[TN_MAX_RECIPE_LAYERS];
} TnExtent;

bool tn_plan_needs_extent(const TnPlan *plan);
TnExtent tn_extent_empty(void);
void tn_extent_merge(TnExtent *extent, const TnExtent *other);
/* Widens `extent` to hold the box's values. False as for tn_render(). */
bool tn_measure(const TnPlan *plan, const TnBox *box, TnExtent *extent, const TnCancel *cancel);
void tn_plan_set_extent(TnPlan *plan, const TnExtent *extent);

#endif
