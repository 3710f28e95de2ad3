#include "core/inputs/picture.h"

#include <math.h>
#include <string.h>

bool tn_picture_init(TnPicture *picture, int width, int height, int plane_count)
{
    *picture = (TnPicture){width, height, plane_count, NULL};
    picture->values = g_try_malloc0_n(tn_picture_area(picture) * plane_count + 1, sizeof(uint16_t));
    return picture->values != NULL;
}

void tn_picture_clear(TnPicture *picture)
{
    g_clear_pointer(&picture->values, g_free);
}

void tn_channel_weights(TnPictureChannel channel, double weights[TN_RGBA])
{
    static const double all[][TN_RGBA] = {[TN_PICTURE_GRAY] = {0.2126, 0.7152, 0.0722, 0},
                                          [TN_PICTURE_ALPHA] = {0, 0, 0, 1},
                                          [TN_PICTURE_RED] = {1, 0, 0, 0},
                                          [TN_PICTURE_GREEN] = {0, 1, 0, 0},
                                          [TN_PICTURE_BLUE] = {0, 0, 1, 0}};
    memcpy(weights, all[channel], sizeof all[channel]);
}

bool tn_picture_trim(const TnPicture *picture, TnPicture *out)
{
    int left = picture->width, right = 0, top = picture->height, bottom = 0;
    for (int y = 0; y < picture->height; y++) {
        const uint16_t *alpha = tn_picture_plane(picture, TN_ALPHA) + (size_t)y * picture->width;
        int first = 0, end = picture->width;
        while (first < end && alpha[first] == 0)
            first++;
        while (first < end && alpha[end - 1] == 0)
            end--;
        if (first == end)
            continue;
        left = MIN(left, first);
        right = MAX(right, end);
        top = MIN(top, y);
        bottom = y + 1;
    }
    if (!tn_picture_init(out, MAX(right - left, 0), MAX(bottom - top, 0), TN_RGBA))
        return false;
    for (int c = 0; c < TN_RGBA; c++)
        for (int y = 0; y < out->height; y++)
            memcpy(tn_picture_plane(out, c) + (size_t)y * out->width,
                   tn_picture_plane(picture, c) + (size_t)(top + y) * picture->width + left,
                   out->width * sizeof *out->values);
    return true;
}

bool tn_picture_to_gray(const TnPicture *picture, TnPicture *out)
{
    double weights[TN_RGBA];
    tn_channel_weights(TN_PICTURE_GRAY, weights);
    if (!tn_picture_init(out, picture->width, picture->height, 1))
        return false;
    const size_t area = tn_picture_area(picture);
    const uint16_t *red = picture->values, *green = red + area, *blue = green + area;
    for (size_t i = 0; i < area; i++)
        out->values[i] =
            (uint16_t)(weights[0] * red[i] + weights[1] * green[i] + weights[2] * blue[i] + 0.5);
    return true;
}

/* No level of a mipmap is under half the size of the one that it is made from. */
enum { MAX_TAPS = 4 };

/* The pixels that make one sample. Those outside the picture have no weight. */
typedef struct {
    int index[MAX_TAPS];
    float weight[MAX_TAPS];
} Taps;

static double catmull_rom(double distance)
{
    return distance < 1   ? 1 + distance * distance * (1.5 * distance - 2.5)
           : distance < 2 ? -0.5 * (distance - 1) * (2 - distance) * (2 - distance)
                          : 0;
}

static Taps *list_taps(int from, int to, double scale)
{
    Taps *all = g_new(Taps, to);
    for (int i = 0; i < to; i++) {
        const double center = from / 2.0 + (i + 0.5 - to / 2.0) / scale, half = 0.5 / scale;
        const int first = (int)floor(scale > 1 ? center - 1.5 : center - half);
        for (int k = 0, at = first; k < MAX_TAPS; k++, at++) {
            const double weight =
                scale > 1 ? catmull_rom(fabs(at + 0.5 - center))
                          : fmax(fmin(at + 1, center + half) - fmax(at, center - half), 0) * scale;
            all[i].index[k] = CLAMP(at, 0, from - 1);
            all[i].weight[k] = at >= 0 && at < from ? (float)weight : 0;
        }
    }
    return all;
}

/* `row` is as wide as the picture, and `sums` has one for each of `across`. */
static void resize_row(const TnPicture *picture, int plane, const Taps *down, const Taps *across,
                       int count, float *row, float *sums)
{
    memset(row, 0, picture->width * sizeof *row);
    for (int k = 0; k < MAX_TAPS; k++) {
        const uint16_t *values =
            tn_picture_plane(picture, plane) + (size_t)down->index[k] * picture->width;
        const float weight = down->weight[k];
        for (int x = 0, end = weight != 0 ? picture->width : 0; x < end; x++)
            row[x] += weight * (float)values[x];
    }
    for (int x = 0; x < count; x++) {
        sums[x] = 0;
        for (int k = 0; k < MAX_TAPS; k++)
            sums[x] += across[x].weight[k] * row[across[x].index[k]];
    }
}

// NOLINTBEGIN(*.Malloc): the analyzer misses g_autofree
void tn_picture_resize(const TnPicture *picture, const double scale[2], TnPicture *out)
{
    const int width = out->width, last = out->plane_count - 1;
    g_autofree Taps *across = list_taps(picture->width, width, scale[0]);
    g_autofree Taps *down = list_taps(picture->height, out->height, scale[1]);
    g_autofree float *row = g_new(float, picture->width),
                     *sums = g_new(float, (size_t)width * out->plane_count);
    const float *alphas = sums + (size_t)last * width;
    for (int y = 0; y < out->height; y++)
        for (int c = last; c >= 0; c--) {
            float *own = sums + (size_t)c * width;
            resize_row(picture, c, &down[y], across, width, row, own);
            /* Where the spline overshoots, a color stays the same share of its alpha. */
            uint16_t *values = tn_picture_plane(out, c) + (size_t)y * width;
            for (int x = 0; x < width; x++) {
                const float value =
                    MIN(own[x], alphas[x]) * (G_MAXUINT16 / MAX(alphas[x], G_MAXUINT16));
                values[x] = (uint16_t)(MAX(value, 0) + 0.5f);
            }
        }
}
// NOLINTEND(*.Malloc)
