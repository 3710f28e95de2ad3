/* The pictures of the user's presets, read from their files at a size that suits thumbnails. */
#ifndef TN_PRESET_INPUTS_H
#define TN_PRESET_INPUTS_H

#include "core/inputs/inputs.h"

TnInputs *tn_preset_inputs_new(void);

#endif
