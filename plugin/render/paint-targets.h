/* Renders settings into drawables, in one pass, chunk by chunk. It knows nothing of undo or
 * selections. */
#ifndef TN_PAINT_TARGETS_H
#define TN_PAINT_TARGETS_H

#include "core/parallel/parallel-render.h"
#include "plugin/pixels/orientation.h"
#include "plugin/pixels/storage.h"

/* A drawable that is to show one map of one slice. It has room for the map's channels. */
typedef struct {
    TnItem drawable;
    int map, slice;
    bool shadow;    /* write to the shadow, for the caller to merge */
    GArray *hashes; /* gets those of what is written; may be NULL */
    /* Those of the drawable's own pixels, for a render of all of it into its shadow; or NULL. If
     * `hashes` come out the same, nothing is written and there is nothing to merge. */
    GArray *old_hashes;
    bool finds_old_hashes; /* they are not known yet, and are found as the render goes */
} TnPaintTarget;

typedef struct {
    const TnSettings *settings;
    TnPlanOptions options; /* with one map or more */
    int depth;             /* 0 for a single picture */
    GeglRectangle area;    /* the part to render; all of it if this is empty */
    TnOrientation orientation;
    TnTransfer data_transfer; /* the one in which data is to have its true numbers */
} TnPaintPass;

/* The drawables have one size, which is the tile's, and one precision and profile. Color is
 * converted from sRGB to the image's profile. */
bool tn_paint(const TnPaintPass *pass, const TnPaintTarget *targets, int count, GError **error);

#endif
