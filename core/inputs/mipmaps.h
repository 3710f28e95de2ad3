/* A picture at ever smaller sizes, so that it is quick to draw small, and does not shimmer. */
#ifndef TN_INPUTS_MIPMAPS_H
#define TN_INPUTS_MIPMAPS_H

#include "core/inputs/picture.h"

/* Each of these gives one block of memory, to be freed with g_free(); or NULL if there is none. */

/* The first level borrows the plane. Without `halved`, it is the only one. */
TnInput *tn_input_of_plane(const TnPicture *picture, int plane, bool halved);

/* One for each TnPictureChannel, which share their texels. No variant may be empty. */
TnPictureStamp *tn_picture_stamps_new(const TnPicture *variants, int count);

#endif
