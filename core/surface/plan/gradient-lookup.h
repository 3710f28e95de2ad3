/* Turns gray values into the colors of a gradient. */
#ifndef TN_GRADIENT_LOOKUP_H
#define TN_GRADIENT_LOOKUP_H

#include "core/noise/block.h"
#include "core/surface/settings.h"

enum { TN_LOOKUP_SLOTS = 1024, TN_FEW_SEGMENTS = 8, TN_WIDEST_VECTOR = 16 };

/* From `start` up to the next segment, the color is `color` + `slope` * (value - `start`). */
typedef struct {
    float start;
    float color[3], slope[3];
} TnSegment;

typedef struct {
    TnSegment segments[TN_MAX_STOPS + 2];
    uint16_t first_in_slot[TN_LOOKUP_SLOTS + 1]; /* spares a search through the stops */
    /* The same in columns that a vector can index, if there are TN_FEW_SEGMENTS at most. */
    int count;
    float starts[TN_WIDEST_VECTOR], colors[3][TN_WIDEST_VECTOR], slopes[3][TN_WIDEST_VECTOR];
} TnGradientLookup;

/* A gradient with no stops runs from black to white. */
void tn_gradient_lookup_init(TnGradientLookup *lookup, const TnGradient *gradient);

#endif
