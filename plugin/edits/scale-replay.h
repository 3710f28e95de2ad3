/* Compares a drawable that has been scaled with its reference, which GIMP scales in the same way.
 * The interpolation is not known, so it is the one that leaves the fewest differences. */
#ifndef TN_SCALE_REPLAY_H
#define TN_SCALE_REPLAY_H

#include "plugin/edits/compare.h"

/* What has been learned from the drawables so far. It starts all zero. */
typedef struct {
    int interpolation;
    int searches;
} TnScaleReplay;

/* The reference is a layer of a scratch image, and has the size that was rendered. */
TnDifference tn_compare_scaled(TnScaleReplay *replay, const TnComparison *comparison);

#endif
