/* Functions made from + - * / alone. libm's differ between systems in their last bits, and nothing
 * that reaches a pixel may. */
#ifndef TN_PORTABLE_MATH_H
#define TN_PORTABLE_MATH_H

double tn_exp2(double exponent);

/* `base` is positive. */
double tn_pow(double base, double exponent);

/* sRGB's curve, from its numbers to linear light and back. */
double tn_srgb_decode(double value);
double tn_srgb_encode(double light);

/* Of an angle in whole turns. Quarter turns are exact. */
void tn_cos_sin(double turns, double *cosine, double *sine);

#endif
