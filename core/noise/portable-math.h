/* Powers made from + - * / alone. libm's differ between systems in their last bits, and nothing
 * that reaches a pixel may. */
#ifndef TN_PORTABLE_MATH_H
#define TN_PORTABLE_MATH_H

double tn_exp2(double exponent);

/* `base` is positive. */
double tn_pow(double base, double exponent);

#endif
