/* Renders settings into drawables, in one pass, piece by piece. It knows nothing of undo or
 * selections. */
#ifndef TN_PAINT_TARGETS_H
#define TN_PAINT_TARGETS_H

#include "core/parallel/render.h"
#include "plugin/host/gimp-calls.h"

/* A drawable that is to show one map of one slice. It has room for the map's channels. */
typedef struct {
    TnItem drawable;
    int map, slice;
    bool shadow; /* write to the shadow, for the caller to merge */
} TnCoat;

typedef struct {
    const TnSettings *settings;
    int map_count; /* 1 or more */
    TnMap maps[TN_MAX_MAPS];
    int depth;          /* 0 for a single picture */
    GeglRectangle area; /* the part to render; all of it if this is empty */
} TnPass;

/* The drawables have one size, which is the tile's, and one precision and profile. Data is stored
 * as it is, and color is converted from sRGB to the image's profile. */
bool tn_paint(const TnPass *pass, const TnCoat *coats, int count, GError **error);

#endif
