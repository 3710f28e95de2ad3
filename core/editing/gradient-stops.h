/* Makes and changes the stops of a gradient. */
#ifndef TN_GRADIENT_STOPS_H
#define TN_GRADIENT_STOPS_H

#include "core/surface/settings.h"

/* `rgba` holds `count` (at least 2) evenly spaced samples from 0 to 1. Alpha is dropped. The stops
 * stay within about one 8-bit level of the samples, unless that would take too many. */
TnGradient tn_stops_from_samples(const double *rgba, int count);

/* The new stop has the color that was there, or gray if it is the first. Returns its index, or -1
 * if there is no room. */
int tn_stops_add(TnGradient *gradient, double position);

/* A stop may pass others. Returns its new index. */
int tn_stops_move(TnGradient *gradient, int index, double position);

/* False for the only one. */
bool tn_stops_remove(TnGradient *gradient, int index);

void tn_stops_reverse(TnGradient *gradient);

#endif
