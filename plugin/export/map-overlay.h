/* The artist's work on one map, in a form that can be laid over the recipe's map at any size:
 *
 *     exported = rendered * (1 - cover) + paint
 *
 * GIMP composites their strokes and layers over the map at 16 bits, so at the image's size this is
 * just what the canvas shows, for every mode and filter. `cover` comes from compositing them over
 * black and over white too. It lets the detail of a larger map show through thin paint. */
#ifndef TN_MAP_OVERLAY_H
#define TN_MAP_OVERLAY_H

#include "plugin/edits/pixel-edits.h"
#include "plugin/render/paint-targets.h"

typedef struct {
    TnItem map;
    const TnEdits *edits;
    const TnItems *above;    /* the visible layers over it, top first */
    const TnItems *left_out; /* layers within those that are no paint */
    TnPaintPass pass;        /* renders this map alone, as the image has it */
    bool is_resampled;       /* the overlay will be used at other than the map's pixels */
} TnMapWork;

/* Its two pictures are 16-bit layers of a scratch image, so that the plug-in need not hold them.
 * Colors are in sRGB. */
typedef struct {
    TnImage scratch;    /* TN_NONE if there is no work on the map */
    int width, height;  /* of the map */
    GeglRectangle area; /* the part of it that the pictures stand for; all else is zero */
    TnItem cover, paint;
} TnMapOverlay;

/* Clear the overlay either way. */
bool tn_map_overlay_init(TnMapOverlay *overlay, const TnMapWork *work, GError **error);
void tn_map_overlay_clear(TnMapOverlay *overlay);

/* Refuses a map that has been erased in part, and returns false. */
bool tn_refuse_transparent_map(TnItem map, GError **error);

#endif
