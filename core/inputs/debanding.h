/* Takes the terraces out of a height that was saved with 8 bits. */
#ifndef TN_INPUTS_DEBANDING_H
#define TN_INPUTS_DEBANDING_H

#include "core/inputs/picture.h"

/* From one 8-bit value to the next, in 16 bits. */
enum { TN_8_BIT_STEP = 257 };

/* No value moves by half a step, and black and white do not move at all. */
bool tn_deband(const TnPicture *picture, int plane, TnPicture *out);

#endif
