/* Turns gray values into the colors of a gradient. */
#ifndef TN_GRADIENT_H
#define TN_GRADIENT_H

#include "core/noise/block.h"

enum { TN_RAMP_SLOTS = 1024 };

/* From `start` up to the next segment, the color is `color` + `slope` * (value - `start`). */
typedef struct {
    float start;
    float color[3], slope[3];
} TnSegment;

typedef struct {
    TnSegment segments[TN_MAX_STOPS + 2];
    uint16_t first_in_slot[TN_RAMP_SLOTS + 1]; /* spares a search through the stops */
} TnRamp;

void tn_ramp_init(TnRamp *ramp, const TnGradient *gradient);

/* Reads the first plane, and writes red, green and blue. */
void tn_ramp_apply(const TnRamp *ramp, const TnWindow *window, TnPlane planes[3]);

#endif
