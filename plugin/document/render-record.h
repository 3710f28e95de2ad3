/* What is kept with a rendered drawable, beside its recipe, so that the render can be repeated to
 * the bit and compared with what the drawable has become. Releases 1.0 and 1.1 kept none. */
#ifndef TN_RENDER_RECORD_H
#define TN_RENDER_RECORD_H

#include "core/inputs/inputs.h"
#include "plugin/pixels/orientation.h"
#include "plugin/pixels/storage.h"

/* How a recipe's picture was laid into a drawable. */
typedef struct {
    int width, height; /* of the drawable */
    TnOrientation orientation;
    GimpPrecision number_type; /* see tn_image_number_type() */
    TnTransfer stored;         /* of the drawable */
    TnTransfer data; /* the one in which maps that are no colors have their true numbers */
} TnPlacement;

typedef struct {
    TnPlacement placement;
    bool is_color;
    guint32 tattoo; /* these two tell the drawable from its duplicates */
    char *name;
    GArray *hashes; /* see tile-hashes.h; NULL if there is no record */
} TnRenderRecord;

/* That of an upright render into the drawable as it is now. */
TnPlacement tn_placement_of(TnItem drawable);

void tn_render_record_attach(TnItem drawable, const TnPlacement *placement, bool is_color,
                             const GArray *hashes);
void tn_render_record_detach(TnItem drawable);

/* All zero if there is none, or it is damaged. */
TnRenderRecord tn_render_record_of(TnItem drawable);
void tn_render_record_clear(TnRenderRecord *record);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnRenderRecord, tn_render_record_clear)

/* The inputs as a render read them, from tn_inputs_save(), kept with the owner of the recipe: an
 * item, or with TN_NONE the image. */
void tn_attach_inputs(TnImage image, TnItem owner, GBytes *saved);
TnInputs *tn_attached_inputs(TnImage image, TnItem owner);

#endif
