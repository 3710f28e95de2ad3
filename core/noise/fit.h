/* range=fit and range=even: the values that become black and white, learned from samples of the
 * noise. */
#ifndef TN_FIT_H
#define TN_FIT_H

#include "core/noise/spline.h"

/* In the formula's own values. */
typedef struct {
    double low, high;
} TnInterval;

typedef struct {
    TnInterval interval; /* for a vector, `high` is the size of the largest part */
    TnSpline evening;    /* for range=even: what follows once the interval is 0 to 1 */
} TnFit;

/* False if memory runs out, or `parallel` gives up. */
bool tn_fit(const TnNoise *noise, const TnFrame *frame, bool vector, const TnParallelFor *parallel,
            TnFit *fit);

#endif
