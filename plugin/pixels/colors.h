/* Between sRGB, which recipes and files hold, and the numbers that a layer stores for a color. */
#ifndef TN_COLORS_H
#define TN_COLORS_H

#include "plugin/host/gimp-calls.h"

typedef struct {
    const Babl *from, *to;         /* NULL if the numbers are the same */
    GimpColorTransform *transform; /* NULL if babl alone converts them */
} TnColors;

typedef enum { TN_FROM_SRGB, TN_TO_SRGB } TnColorWay;

TnColors tn_colors_for(TnItem layer, TnColorWay way);
void tn_colors_clear(TnColors *colors);

/* Pixels of three floats, if the numbers are not the same. */
void tn_colors_convert(const TnColors *colors, const float *from, float *to, size_t pixels);

#endif
