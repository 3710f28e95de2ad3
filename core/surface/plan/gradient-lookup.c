#include "core/surface/plan/gradient-lookup.h"

#include <math.h>

/* A stop closer than this to the one before makes a hard step. */
static const double LEAST_WIDTH = 1e-9;

void tn_gradient_lookup_init(TnGradientLookup *lookup, const TnGradient *gradient)
{
    static const TnGradient black_to_white = {2, {{0, {0, 0, 0}}, {1, {255, 255, 255}}}};
    if (gradient->count == 0)
        gradient = &black_to_white;

    /* Flat before the first stop and after the last, then an end that no value reaches. */
    int count = gradient->count;
    for (int i = 0; i <= count; i++) {
        const TnStop *from = &gradient->stops[i > 0 ? i - 1 : 0];
        const TnStop *to = &gradient->stops[i < count ? i : count - 1];
        double width = to->position - from->position;
        TnSegment *segment = &lookup->segments[i];
        segment->start = i > 0 ? (float)from->position : 0;
        for (int c = 0; c < 3; c++) {
            double rise = (to->rgb[c] - from->rgb[c]) / 255.0;
            segment->color[c] = (float)(from->rgb[c] / 255.0);
            segment->slope[c] = width > LEAST_WIDTH ? (float)(rise / width) : 0;
        }
    }
    lookup->segments[count + 1].start = INFINITY;

    lookup->count = count + 1;
    for (int i = 0; i < TN_WIDEST_VECTOR; i++) {
        const TnSegment *segment = &lookup->segments[i < count ? i : count];
        lookup->starts[i] = segment->start;
        for (int c = 0; c < 3; c++) {
            lookup->colors[c][i] = segment->color[c];
            lookup->slopes[c][i] = segment->slope[c];
        }
    }

    int index = 0;
    for (int slot = 0; slot <= TN_LOOKUP_SLOTS; slot++) {
        while (lookup->segments[index + 1].start <= (float)slot / TN_LOOKUP_SLOTS)
            index++;
        lookup->first_in_slot[slot] = (uint16_t)index;
    }
}
