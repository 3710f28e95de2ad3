/* Makes a photograph tile. */
#ifndef TN_INPUTS_SEAMLESS_H
#define TN_INPUTS_SEAMLESS_H

#include "core/inputs/picture.h"

/* Both of these take RGBA, and change it in place. */

/* Takes out the slow changes of brightness and hue that uneven light makes. */
void tn_even_lighting(TnPicture *picture);

/* Overlaps the left and right ends (axis 0) or the top and bottom (1), and cuts where they match.
 * That leaves from 75% to 90% of the picture: near `share`, if nothing speaks against it. Join the
 * left and right first. */
void tn_join_ends(TnPicture *picture, int axis, double share);

#endif
