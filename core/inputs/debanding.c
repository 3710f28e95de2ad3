/* The height is blurred more and more. Each pixel takes the widest blur that differs from the
 * picture, around it, by no more than rounding would: Morozov's discrepancy principle. So a smooth
 * slope gets all of it, and an edge or real grain gets none. */
#include "core/inputs/debanding.h"

#include <string.h>

enum { TILE = 208, HALO = 24, SIDE = TILE + 2 * HALO, AREA = SIDE * SIDE };

/* Five taps each way, from the middle out. The first leaves a parabola as it is, and so keeps
 * hilltops. */
static const float SMOOTH[3] = {10.0f / 16, 4.0f / 16, -1.0f / 16}, MEAN[3] = {0.2f, 0.2f, 0.2f};

static const struct {
    int spacing;    /* of the taps */
    float variance; /* of the rounding error that this blur and those before it remove, in steps */
} BLURS[] = {{1, 0.6f / 12}, {1, 0.75f / 12}, {2, 1.0f / 12}, {4, 1.0f / 12}};

/* At this many times the variance, a blur is not used at all. */
static const float TOO_MUCH = 1.6f;

typedef struct {
    float given[AREA], blurred[AREA], error[AREA], result[AREA], between[AREA];
} Tile;

/* The ends stay as they are, and rows run into each other, which spoils only the halo. */
static void convolve(const float *restrict from, float *restrict to, const float taps[3], int step)
{
    const float middle = taps[0], near = taps[1], far = taps[2];
    memcpy(to, from, sizeof *to * 2 * step);
    for (int i = 2 * step; i < AREA - 2 * step; i++)
        to[i] = middle * from[i] + near * (from[i - step] + from[i + step]) +
                far * (from[i - 2 * step] + from[i + 2 * step]);
    memcpy(to + AREA - 2 * step, from + AREA - 2 * step, sizeof *to * 2 * step);
}

static void blur(Tile *tile, float *values, const float taps[3], int spacing)
{
    convolve(values, tile->between, taps, spacing);
    convolve(tile->between, values, taps, spacing * SIDE);
}

static void deband_tile(Tile *tile)
{
    memcpy(tile->blurred, tile->given, sizeof tile->given);
    memcpy(tile->result, tile->given, sizeof tile->given);
    for (size_t k = 0; k < G_N_ELEMENTS(BLURS); k++) {
        blur(tile, tile->blurred, SMOOTH, BLURS[k].spacing);
        for (int i = 0; i < AREA; i++)
            tile->error[i] =
                (tile->blurred[i] - tile->given[i]) * (tile->blurred[i] - tile->given[i]);
        for (int spacing = 1; spacing <= MIN(BLURS[k].spacing, 2); spacing++)
            blur(tile, tile->error, MEAN, spacing);
        const float most = TOO_MUCH * BLURS[k].variance,
                    per_excess = 1 / (most - BLURS[k].variance);
        for (int i = 0; i < AREA; i++) {
            const float share = (most - tile->error[i]) * per_excess;
            tile->result[i] += CLAMP(share, 0, 1) * (tile->blurred[i] - tile->result[i]);
        }
    }
}

/* It wraps. If the picture does not tile, its sides are edges like any other. False if it is flat.
 */
static bool read_tile(const TnPicture *picture, const uint16_t *values, int left, int top,
                      Tile *tile)
{
    int columns[SIDE];
    for (int x = 0; x < SIDE; x++)
        columns[x] = (left + x + HALO * (picture->width - 1)) % picture->width;
    const uint16_t first = values[(size_t)top * picture->width + left];
    bool varies = false;
    for (int y = 0; y < SIDE; y++) {
        const uint16_t *row =
            values +
            (size_t)((top + y + HALO * (picture->height - 1)) % picture->height) * picture->width;
        for (int x = 0; x < SIDE; x++) {
            varies |= row[columns[x]] != first;
            tile->given[y * SIDE + x] = (float)row[columns[x]] * (1.0f / TN_8_BIT_STEP);
        }
    }
    return varies;
}

static void write_tile(const Tile *tile, int left, int top, TnPicture *out)
{
    /* Short of half a step, so that each value rounds to the one that it came from. */
    const int limit = TN_8_BIT_STEP / 2 - 1;
    for (int y = 0; y < MIN(TILE, out->height - top); y++) {
        uint16_t *row = out->values + (size_t)(top + y) * out->width + left;
        const float *results = &tile->result[(HALO + y) * SIDE + HALO];
        for (int x = 0; x < MIN(TILE, out->width - left); x++) {
            const int value = (int)(results[x] * TN_8_BIT_STEP + 0.5f);
            if (row[x] > limit && row[x] < G_MAXUINT16 - limit)
                row[x] = CLAMP(value, row[x] - limit, row[x] + limit);
        }
    }
}

bool tn_deband(const TnPicture *picture, int plane, TnPicture *out)
{
    if (!tn_picture_init(out, picture->width, picture->height, 1))
        return false;
    const uint16_t *values = tn_picture_plane(picture, plane);
    memcpy(out->values, values, tn_picture_area(picture) * sizeof *values);
    Tile *tile = g_new(Tile, 1);
    for (int top = 0; top < picture->height; top += TILE)
        for (int left = 0; left < picture->width; left += TILE) {
            if (!read_tile(picture, values, left, top, tile))
                continue;
            deband_tile(tile);
            write_tile(tile, left, top, out);
        }
    g_free(tile);
    return true;
}
