#include "core/recipe/resolve/tint.h"

#include "core/noise/portable-math.h"

#include <math.h>
#include <string.h>

typedef struct {
    double lightness, a, b;
} Oklab;

/* Nearer to gray, a hue is too uncertain to turn by, so scaling fades into adding. */
static const double FULL_CHROMA = 0.03, MIN_LIGHTNESS = 0.01;

static void multiply(const double matrix[3][3], const double from[3], double to[3])
{
    for (int row = 0; row < 3; row++)
        to[row] = matrix[row][0] * from[0] + matrix[row][1] * from[1] + matrix[row][2] * from[2];
}

/* The matrices are from "A perceptual color space for image processing", Björn Ottosson, 2020. */
static Oklab to_oklab(const uint8_t rgb[3])
{
    static const double to_cones[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                          {0.2119034982, 0.6806995451, 0.1073969566},
                                          {0.0883024619, 0.2817188376, 0.6299787005}};
    static const double to_lab[3][3] = {{0.2104542553, 0.7936177850, -0.0040720468},
                                        {1.9779984951, -2.4285922050, 0.4505937099},
                                        {0.0259040371, 0.7827717662, -0.8086757660}};
    double linear[3], cones[3], lab[3];

    for (int c = 0; c < 3; c++) {
        const double value = rgb[c] / 255.0;
        linear[c] = value <= 0.04045 ? value / 12.92 : tn_pow((value + 0.055) / 1.055, 2.4);
    }
    multiply(to_cones, linear, cones);
    for (int c = 0; c < 3; c++)
        cones[c] = cones[c] > 0 ? tn_pow(cones[c], 1.0 / 3) : 0;
    multiply(to_lab, cones, lab);
    return (Oklab){lab[0], lab[1], lab[2]};
}

/* What sRGB cannot show is clipped. */
static void from_oklab(Oklab color, uint8_t rgb[3])
{
    static const double to_cones[3][3] = {{1, 0.3963377774, 0.2158037573},
                                          {1, -0.1055613458, -0.0638541728},
                                          {1, -0.0894841775, -1.2914855480}};
    static const double to_linear[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                           {-1.2684380046, 2.6097574011, -0.3413193965},
                                           {-0.0041960863, -0.7034186147, 1.7076147010}};
    double cones[3], linear[3];

    multiply(to_cones, (double[]){color.lightness, color.a, color.b}, cones);
    for (int c = 0; c < 3; c++)
        cones[c] *= cones[c] * cones[c];
    multiply(to_linear, cones, linear);
    for (int c = 0; c < 3; c++) {
        const double value = CLAMP(linear[c], 0, 1);
        const double encoded =
            value <= 0.0031308 ? 12.92 * value : 1.055 * tn_pow(value, 1 / 2.4) - 0.055;
        rgb[c] = (uint8_t)floor(255 * encoded + 0.5);
    }
}

static Oklab tinted(Oklab color, Oklab from, Oklab to)
{
    const double squared_chroma = from.a * from.a + from.b * from.b;
    Oklab moved = {color.lightness + to.lightness - from.lightness, color.a + to.a - from.a,
                   color.b + to.b - from.b};

    if (from.lightness > MIN_LIGHTNESS)
        moved.lightness = color.lightness * to.lightness / from.lightness;
    if (squared_chroma > 0) {
        /* As complex numbers, color * to / from turns the hue and scales the chroma. */
        const double real = (to.a * from.a + to.b * from.b) / squared_chroma;
        const double imaginary = (to.b * from.a - to.a * from.b) / squared_chroma;
        const double ratio = fmin(squared_chroma / (FULL_CHROMA * FULL_CHROMA), 1);
        moved.a += ratio * ratio * (color.a * real - color.b * imaginary - moved.a);
        moved.b += ratio * ratio * (color.a * imaginary + color.b * real - moved.b);
    }
    return moved;
}

void tn_tint_gradient(const TnTint *tint, TnGradient *gradient)
{
    if (!tint->set || memcmp(tint->from, tint->to, sizeof tint->from) == 0)
        return;

    const Oklab from = to_oklab(tint->from), to = to_oklab(tint->to);
    for (TnStop *stop = gradient->stops; stop < gradient->stops + gradient->count; stop++)
        from_oklab(tinted(to_oklab(stop->rgb), from, to), stop->rgb);
}
