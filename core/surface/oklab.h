/* Oklab, where a change of hue keeps the lightness that the eye sees. The matrices are from "A
 * perceptual color space for image processing", Björn Ottosson, 2020. */
#ifndef TN_OKLAB_H
#define TN_OKLAB_H

#include <stdbool.h>

/* From linear sRGB to the cones' responses, and from their cube roots to L, a and b. */
static const double TN_RGB_TO_CONES[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                             {0.2119034982, 0.6806995451, 0.1073969566},
                                             {0.0883024619, 0.2817188376, 0.6299787005}};
static const double TN_CONES_TO_LAB[3][3] = {{0.2104542553, 0.7936177850, -0.0040720468},
                                             {1.9779984951, -2.4285922050, 0.4505937099},
                                             {0.0259040371, 0.7827717662, -0.8086757660}};

/* And back. */
static const double TN_LAB_TO_CONES[3][3] = {{1, 0.3963377774, 0.2158037573},
                                             {1, -0.1055613458, -0.0638541728},
                                             {1, -0.0894841775, -1.2914855480}};
static const double TN_CONES_TO_RGB[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                             {-1.2684380046, 2.6097574011, -0.3413193965},
                                             {-0.0041960863, -0.7034186147, 1.7076147010}};

/* What a tint does to a color: it becomes matrix * color + offset. All zero changes nothing. */
typedef struct {
    bool set;
    double matrix[3][3], offset[3];
} TnOklabMap;

#endif
