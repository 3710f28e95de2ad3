/* range=fit: the values that become black and white, learned from a survey of the noise. */
#ifndef TN_FIT_H
#define TN_FIT_H

#include "core/noise/noise.h"

/* In the formula's own values. */
typedef struct {
    double low, high;
} TnInterval;

/* For a `vector`, `high` is the size of the largest part. False if memory runs out. */
bool tn_fit(const TnNoise *noise, const TnFrame *frame, bool vector, const TnHelpers *helpers,
            TnInterval *interval);

#endif
