/* An image's channels and layers as a recipe's pictures: as they show on the canvas, where they
 * lie, with a layer's mask, opacity and live filters. One that is hidden is read all the same. */
#ifndef TN_IMAGE_INPUTS_H
#define TN_IMAGE_INPUTS_H

#include "core/inputs/inputs.h"
#include "plugin/host/gimp-calls.h"
#include "plugin/pixels/orientation.h"

typedef struct {
    TnImage image;             /* may be TN_NONE */
    GeglRectangle tile;        /* where it lies on the canvas; all of that if this is empty */
    TnOrientation orientation; /* of the tile */
} TnImageInputs;

/* `inputs` must outlive the source. */
TnInputSource tn_image_input_source(TnImageInputs *inputs);

#endif
