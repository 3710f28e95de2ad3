#include "core/recipe/resolve/tint.h"

#include "core/noise/portable-math.h"

#include <math.h>
#include <string.h>

/* Nearer to gray, a hue is too uncertain to turn by, so scaling fades into adding. */
static const double FULL_CHROMA = 0.03, MIN_LIGHTNESS = 0.01;

static void multiply(const double matrix[3][3], const double from[3], double to[3])
{
    for (int row = 0; row < 3; row++)
        to[row] = matrix[row][0] * from[0] + matrix[row][1] * from[1] + matrix[row][2] * from[2];
}

static void to_oklab(const uint8_t rgb[3], double lab[3])
{
    double linear[3], cones[3];

    for (int c = 0; c < 3; c++)
        linear[c] = tn_srgb_decode(rgb[c] / 255.0);
    multiply(TN_RGB_TO_CONES, linear, cones);
    for (int c = 0; c < 3; c++)
        cones[c] = cones[c] > 0 ? tn_pow(cones[c], 1.0 / 3) : 0;
    multiply(TN_CONES_TO_LAB, cones, lab);
}

/* What sRGB cannot show is clipped. */
static void from_oklab(const double lab[3], uint8_t rgb[3])
{
    double cones[3], linear[3];

    multiply(TN_LAB_TO_CONES, lab, cones);
    for (int c = 0; c < 3; c++)
        cones[c] *= cones[c] * cones[c];
    multiply(TN_CONES_TO_RGB, cones, linear);
    for (int c = 0; c < 3; c++)
        rgb[c] = (uint8_t)floor(255 * tn_srgb_encode(CLAMP(linear[c], 0, 1)) + 0.5);
}

static void apply_map(const TnOklabMap *map, const double lab[3], double out[3])
{
    multiply(map->matrix, lab, out);
    for (int c = 0; c < 3; c++)
        out[c] += map->offset[c];
}

static TnOklabMap map_of(const TnTint *tint)
{
    enum { L, A, B };
    TnOklabMap map = {.matrix = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    double from[3], to[3], moved[3];

    map.set = tint->set && memcmp(tint->from, tint->to, sizeof tint->from) != 0;
    if (!map.set)
        return map;
    to_oklab(tint->from, from);
    to_oklab(tint->to, to);
    if (from[L] > MIN_LIGHTNESS)
        map.matrix[L][L] = to[L] / from[L];

    const double squared_chroma = from[A] * from[A] + from[B] * from[B];
    if (squared_chroma > 0) {
        /* As complex numbers, color * to / from turns the hue and scales the chroma. */
        const double real = (to[A] * from[A] + to[B] * from[B]) / squared_chroma;
        const double imaginary = (to[B] * from[A] - to[A] * from[B]) / squared_chroma;
        const double ratio = fmin(squared_chroma / (FULL_CHROMA * FULL_CHROMA), 1);
        map.matrix[A][A] = map.matrix[B][B] = 1 + ratio * ratio * (real - 1);
        map.matrix[B][A] = ratio * ratio * imaginary;
        map.matrix[A][B] = -map.matrix[B][A];
    }
    /* What scaling leaves undone is added. */
    apply_map(&map, from, moved);
    for (int c = 0; c < 3; c++)
        map.offset[c] = to[c] - moved[c];
    return map;
}

void tn_tint_gradient(const TnTint *tint, TnGradient *gradient)
{
    const TnOklabMap map = map_of(tint);

    for (TnStop *stop = gradient->stops; map.set && stop < gradient->stops + gradient->count;
         stop++) {
        double lab[3], moved[3];
        to_oklab(stop->rgb, lab);
        apply_map(&map, lab, moved);
        from_oklab(moved, stop->rgb);
    }
}

void tn_tint_layer(const TnTint *tint, TnLayer *layer)
{
    tn_tint_gradient(tint, &layer->gradient);
    if (!tn_layer_has_picture_colors(layer))
        return;

    const TnOklabMap map = map_of(tint), before = layer->picture_tint;
    if (!before.set) {
        layer->picture_tint = map;
        return;
    }
    apply_map(&map, before.offset, layer->picture_tint.offset);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            double *sum = &layer->picture_tint.matrix[row][column];
            *sum = 0;
            for (int k = 0; k < 3; k++)
                *sum += map.matrix[row][k] * before.matrix[k][column];
        }
}
