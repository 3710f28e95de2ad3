#include "plugin/pixels/orientation.h"

#include "core/export/channel-pack.h"

#include <string.h>

enum { RED, GREEN, BLUE };

TnOrientation tn_orientation_then(TnOrientation first, TnOrientation second)
{
    bool has_one_flip = !(first & TN_FLIP_X) != !(first & TN_FLIP_Y);
    if (second & TN_TRANSPOSE && has_one_flip)
        first ^= TN_FLIP_X | TN_FLIP_Y;
    return first ^ second;
}

void tn_orient_size(TnOrientation orientation, int *width, int *height)
{
    if (orientation & TN_TRANSPOSE) {
        int old_width = *width;
        *width = *height;
        *height = old_width;
    }
}

GeglRectangle tn_upright_box(TnOrientation orientation, int width, int height,
                             const GeglRectangle *box)
{
    GeglRectangle upright = *box;
    if (orientation & TN_FLIP_X)
        upright.x = width - box->x - box->width;
    if (orientation & TN_FLIP_Y)
        upright.y = height - box->y - box->height;
    tn_orient_size(orientation, &upright.x, &upright.y);
    tn_orient_size(orientation, &upright.width, &upright.height);
    return upright;
}

TnUprightRow tn_upright_row(TnOrientation orientation, int width, int height, int x, int y)
{
    GeglRectangle first = tn_upright_box(orientation, width, height, GEGL_RECTANGLE(x, y, 1, 1));
    TnUprightRow row = {first.x, first.y, orientation & TN_FLIP_X ? -1 : 1, 0};
    tn_orient_size(orientation, &row.step_x, &row.step_y);
    return row;
}

void tn_orient_pixels(TnOrientation orientation, const void *upright, size_t pixel_bytes, void *to,
                      size_t stride, int width, int height)
{
    ptrdiff_t upright_width = orientation & TN_TRANSPOSE ? height : width;
    for (int y = 0; y < height; y++) {
        TnUprightRow row = tn_upright_row(orientation, width, height, 0, y);
        ptrdiff_t index = row.y * upright_width + row.x;
        for (int x = 0; x < width; x++, index += row.step_y * upright_width + row.step_x)
            memcpy((guint8 *)to + y * stride + x * pixel_bytes,
                   (const guint8 *)upright + index * pixel_bytes, pixel_bytes);
    }
}

/* Raw vectors are not centered on a half, so a pack cannot negate them. */
static bool is_direction(TnOutput output, const TnSettings *settings)
{
    return output == TN_OUTPUT_NORMAL ||
           (output == TN_OUTPUT_VECTOR && settings->layers->noise.range != TN_RANGE_RAW);
}

TnMap tn_orient_map(TnOrientation orientation, const TnMap *map, const TnSettings *settings)
{
    TnMap oriented = {.output = TN_OUTPUT_PACK, .pack = tn_map_as_pack(map)};
    bool has_directions = false;
    for (int i = 0; i < oriented.pack.count; i++) {
        TnPackedChannel *channel = &oriented.pack.channels[i];
        if (channel->blank || !is_direction(channel->output, settings) || channel->channel == BLUE)
            continue;
        has_directions = true;
        channel->inverted ^= (orientation & (channel->channel == RED ? TN_FLIP_X : TN_FLIP_Y)) != 0;
        if (orientation & TN_TRANSPOSE) {
            channel->channel = channel->channel == RED ? GREEN : RED;
            /* Swapping x and y also negates them if green points up, as rows run down. */
            channel->inverted ^= settings->y_axis == TN_Y_UP;
        }
    }
    return has_directions && orientation != TN_UPRIGHT ? oriented : *map;
}
