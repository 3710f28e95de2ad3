/* Single samples as numbers from 0 to 1, and sRGB to linear light and back. */
#ifndef TN_SAMPLES_H
#define TN_SAMPLES_H

#include <glib.h>
#include <math.h>

static inline double tn_sample_load(const void *samples, size_t index, int bits)
{
    return bits == 8    ? ((const guint8 *)samples)[index] / (double)G_MAXUINT8
           : bits == 16 ? ((const guint16 *)samples)[index] / (double)G_MAXUINT16
                        : ((const float *)samples)[index];
}

/* Whole samples are clipped. Ties go to the even one, so that means of means do not creep up. */
static inline void tn_sample_store(void *samples, size_t index, int bits, double value)
{
    double clipped = value > 0 ? MIN(value, 1) : 0;
    if (bits == 8)
        ((guint8 *)samples)[index] = (guint8)rint(clipped * G_MAXUINT8);
    else if (bits == 16)
        ((guint16 *)samples)[index] = (guint16)rint(clipped * G_MAXUINT16);
    else
        ((float *)samples)[index] = (float)value;
}

/* As exact as a float, and the same on every system. */
double tn_srgb_to_linear(double value);
double tn_linear_to_srgb(double value);
/* Converts the first three channels of each pixel, in place. */
void tn_pixels_to_linear(void *pixels, size_t count, int channels, int bits);

#endif
