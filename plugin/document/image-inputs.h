/* An image's channels and layers, as a recipe's input layers read them. */
#ifndef TN_IMAGE_INPUTS_H
#define TN_IMAGE_INPUTS_H

#include "core/inputs/inputs.h"
#include "plugin/host/gimp-calls.h"

/* `image` must outlive them. */
TnInputSource tn_paintings_of(TnImage *image);

/* Hides the channels that the dialog made, whose tint would be taken for the result's color. */
void tn_hide_tints(TnImage image);

/* Every layer and group of the image, top first, with a group before its children. */
TnItems *tn_all_layers(TnImage image);

#endif
