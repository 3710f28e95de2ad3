/* A picture as it is held: 16-bit planes, premultiplied. Private to this folder. */
#ifndef TN_INPUTS_PICTURE_H
#define TN_INPUTS_PICTURE_H

#include "core/surface/settings.h"

#include <glib.h>

/* One channel, or red, green, blue and alpha, one whole plane after another. */
typedef struct {
    int width, height, plane_count;
    uint16_t *values; /* owned */
} TnPicture;

static inline size_t tn_picture_area(const TnPicture *picture)
{
    return (size_t)picture->width * picture->height;
}

static inline uint16_t *tn_picture_plane(const TnPicture *picture, int plane)
{
    return picture->values + plane * tn_picture_area(picture);
}

/* All zero. Whatever makes a picture gives false, or no values, if memory runs out. */
bool tn_picture_init(TnPicture *picture, int width, int height, int plane_count);
void tn_picture_clear(TnPicture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnPicture, tn_picture_clear)

/* Rec. 709's weights for gray, or 1 for the channel itself. */
void tn_channel_weights(TnPictureChannel channel, double weights[TN_RGBA]);

/* These two take RGBA. The first leaves out the transparent margins, and may be 0 by 0. */
bool tn_picture_trim(const TnPicture *picture, TnPicture *out);
bool tn_picture_to_gray(const TnPicture *picture, TnPicture *out);

/* Fills `out` with the picture at `scale` times its size along x and y, middle upon middle. It
 * reduces by area, and enlarges with a Catmull-Rom spline. Around the picture all is 0. */
void tn_picture_resize(const TnPicture *picture, const double scale[2], TnPicture *out);

#endif
