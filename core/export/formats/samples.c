/* The sRGB curves of IEC 61966-2-1. A portable power is slow, so they are read from tables. */
#include "core/export/formats/samples.h"

#include "core/noise/portable-math.h"

enum { STEPS = 4096 };

typedef struct {
    double decoded[STEPS + 1];
    double encoded[STEPS + 1]; /* by the square root of the light, where the curve is gentle */
} Tables;

static double decode(double value)
{
    return tn_pow((value + 0.055) / 1.055, 2.4);
}

static double encode(double light)
{
    return 1.055 * tn_pow(light, 1 / 2.4) - 0.055;
}

static void *fill_tables(void *data)
{
    Tables *tables = data;
    /* The first steps lie on the straight toe, which needs no table. */
    for (int i = 1; i <= STEPS; i++) {
        double x = (double)i / STEPS;
        tables->decoded[i] = decode(x);
        tables->encoded[i] = encode(x * x);
    }
    return tables;
}

static const Tables *get_tables(void)
{
    static Tables tables;
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, fill_tables, &tables);
}

static double look_up(const double *table, double x)
{
    int i = MIN((int)(x * STEPS), STEPS - 1);
    return table[i] + (table[i + 1] - table[i]) * (x * STEPS - i);
}

static inline double to_linear(const Tables *tables, double value)
{
    if (!isfinite(value) || value <= 0.04045)
        return value / 12.92;
    return value > 1 ? decode(value) : look_up(tables->decoded, value);
}

double tn_srgb_to_linear(double value)
{
    return to_linear(get_tables(), value);
}

double tn_linear_to_srgb(double value)
{
    if (!isfinite(value) || value <= 0.0031308)
        return value * 12.92;
    return value > 1 ? encode(value) : look_up(get_tables()->encoded, sqrt(value));
}

void tn_pixels_to_linear(void *pixels, size_t count, int channels, int bits)
{
    const Tables *tables = get_tables();
    for (size_t i = 0; i < count * channels; i += channels) {
        for (int c = 0; c < 3; c++)
            tn_sample_store(pixels, i + c, bits,
                            to_linear(tables, tn_sample_load(pixels, i + c, bits)));
    }
}
