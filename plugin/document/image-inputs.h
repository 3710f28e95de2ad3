/* An image's channels, layers and paths as a recipe's pictures. Each is read where it lies in the
 * tile. A stamp is read by its own bounds, and a group's visible layers are its variants. */
#ifndef TN_IMAGE_INPUTS_H
#define TN_IMAGE_INPUTS_H

#include "core/inputs/inputs.h"
#include "plugin/document/item-pixels.h"
#include "plugin/request/input-choices.h"

typedef struct {
    TnImage image;             /* may be TN_NONE */
    GeglRectangle tile;        /* where it lies on the canvas; all of that if this is empty */
    TnOrientation orientation; /* of the tile */
    TnInputSharing sharing;
} TnImageInputs;

GeglRectangle tn_input_tile(const TnImageInputs *inputs);

/* `inputs` must outlive the source. */
TnInputSource tn_image_input_source(TnImageInputs *inputs);

/* New inputs of that source, which keep what the dialog has made of the pictures. */
TnInputs *tn_image_inputs_load(TnImageInputs *inputs);

/* What that source gives, for a picture that it has checked. */
bool tn_read_picture(const TnImageInputs *inputs, const char *picture, bool as_stamp,
                     const TnPixelSink *sink, GError **error);

#endif
