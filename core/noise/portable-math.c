/* Powers, sines and cosines with the same bits on every system. */
#include "core/noise/portable-math.h"

#include <math.h>

static const double LN_2 = 0.693147180559945309417;
enum { SERIES_TERMS = 18 };

double tn_exp2(double exponent)
{
    double whole = floor(exponent);
    double x = (exponent - whole) * LN_2;
    double sum = 1;
    for (int term = SERIES_TERMS; term > 0; term--)
        sum = 1 + sum * x / term;
    return ldexp(sum, (int)whole);
}

/* ln m = 2 atanh((m - 1) / (m + 1)) */
static double vlog2(double value)
{
    int whole;
    double mantissa = 2 * frexp(value, &whole);
    double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int term = SERIES_TERMS; term >= 0; term--)
        sum = sum * ratio * ratio + 1.0 / (2 * term + 1);
    return whole - 1 + 2 * ratio * sum / LN_2;
}

double tn_pow(double base, double exponent)
{
    return tn_exp2(exponent * vlog2(base));
}

double tn_srgb_decode(double value)
{
    return value <= 0.04045 ? value / 12.92 : tn_pow((value + 0.055) / 1.055, 2.4);
}

double tn_srgb_encode(double light)
{
    return light <= 0.0031308 ? light * 12.92 : 1.055 * tn_pow(light, 1 / 2.4) - 0.055;
}

void tn_cos_sin(double turns, double *cosine, double *sine)
{
    const double quarter_turn = 1.57079632679489661923;
    double quarters = 4 * (turns - floor(turns)), nearest = floor(quarters + 0.5);
    double x = (quarters - nearest) * quarter_turn, even = 1, odd = 1;
    for (int term = SERIES_TERMS; term > 0; term -= 2) {
        even = 1 - even * (x * x / (term * (term - 1)));
        odd = 1 - odd * (x * x / (term * (term + 1)));
    }
    const double round[4] = {even, 0 - odd * x, -even, odd * x};
    *cosine = round[(int)nearest % 4];
    *sine = round[((int)nearest + 3) % 4];
}
