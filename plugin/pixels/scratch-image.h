/* Images that the user never sees, in which GIMP composites and scales for the plug-in. */
#ifndef TN_SCRATCH_IMAGE_H
#define TN_SCRATCH_IMAGE_H

#include "plugin/pixels/storage.h"

/* The linear precision of this image's kind of number, as GIMP_PRECISION_U8_LINEAR is for bytes. */
GimpPrecision tn_image_number_type(TnImage image);

/* With no layers. It has the profile of `like`, if it has the same base type. `number_type` is a
 * linear precision, and `transfer` is that of its layers, or TN_TRANSFER_STORED for that of `like`.
 * Free it with gimp_image_delete(). */
TnImage tn_scratch_image_new(TnImage like, GimpImageBaseType base, GimpPrecision number_type,
                             TnTransfer transfer, int width, int height);

/* A hidden, transparent layer at the bottom. */
TnItem tn_scratch_layer_new(TnImage scratch, int width, int height);

/* A copy of another image's layer, on top. The corner of `origin` in that image becomes (0, 0). */
TnItem tn_scratch_layer_copy(TnImage scratch, TnItem layer, const GeglRectangle *origin);

/* Makes a layer visible, opaque, normal and unmasked. */
void tn_scratch_layer_show_plainly(TnItem layer);

/* A hidden layer at the bottom, with what the image shows now. */
TnItem tn_scratch_image_composite(TnImage scratch);

#endif
