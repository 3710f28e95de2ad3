/* Small questions about an image's layers, and new ones for it. */
#ifndef TN_IMAGE_LAYERS_H
#define TN_IMAGE_LAYERS_H

#include "plugin/host/gimp-calls.h"

/* Every layer and group of the image, top first, with a group before its children. */
TnItems *tn_all_layers(TnImage image);

bool tn_items_contain(const TnItems *items, TnItem item);

/* The layer's mask if it has one that is in use, or else TN_NONE. */
TnItem tn_applied_mask(TnItem layer);

/* Whether the layer is normal and opaque, with no mask in use. */
bool tn_is_plain_layer(TnItem layer);

bool tn_is_material_group(TnItem item);

/* Transparent, and not in the image yet. */
TnItem tn_layer_new(TnImage image, const char *name, const GeglRectangle *bounds);

void tn_insert_above(TnItem layer, TnItem beneath);

GeglRectangle tn_canvas_bounds(TnImage image);

#endif
