/* How an octave's signal is shaped and added to a fractal sum. */
#ifndef TN_ACCUMULATE_H
#define TN_ACCUMULATE_H

#include "core/noise/kernels/planes.h"
#include "core/noise/kernels/positions.h"

/* `simple` is for a signal that needs no centering or fading, and skips those steps. */
INLINE void fold_vector(TnShape shape, bool first, bool simple, const TnFold *fold, Floats value,
                        TnPlane *feedbacks, TnPlane *sums, int x, int y)
{
    Floats *sum = vector_at(sums, x, y);
    if (shape != TN_SHAPE_PLAIN)
        value = simple ? vabs(value) : vabs(value - fold->center) * fold->amplitude;
    if (shape == TN_SHAPE_RIDGED) {
        Floats *feedback = vector_at(feedbacks, x, y);
        value = (fold->offset - value) * (fold->offset - value);
        if (!simple)
            value = value * fold->visibility + fold->mean * (1 - fold->visibility);
        Floats spread = splat(fold->lost_spread);
        if (!first) {
            value *= *feedback;
            spread *= *feedback;
        }
        /* The clamp would cut the peaks of the faded detail, and does not cut its mean. */
        *feedback = simple || fold->lost_spread == 0
                        ? vmin(value * fold->gain, splat(1))
                        : 0.5f * (clamp((value + spread) * fold->gain, 0, 1) +
                                  clamp((value - spread) * fold->gain, 0, 1));
    }
    value *= simple || shape == TN_SHAPE_RIDGED ? fold->weight : fold->weight * fold->visibility;
    *sum = first ? value : *sum + value;
}

#endif
