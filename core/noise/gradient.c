#include "core/noise/gradient.h"

#include <math.h>

/* A stop closer than this to the one before makes a hard step. */
static const double LEAST_WIDTH = 1e-9;

void tn_ramp_init(TnRamp *ramp, const TnGradient *gradient)
{
    /* Flat before the first stop and after the last, then an end that no value reaches. */
    int count = gradient->count;
    for (int i = 0; i <= count; i++) {
        const TnStop *from = &gradient->stops[i > 0 ? i - 1 : 0];
        const TnStop *to = &gradient->stops[i < count ? i : count - 1];
        double width = to->position - from->position;
        TnSegment *segment = &ramp->segments[i];
        segment->start = i > 0 ? (float)from->position : 0;
        for (int c = 0; c < 3; c++) {
            double rise = (to->rgb[c] - from->rgb[c]) / 255.0;
            segment->color[c] = (float)(from->rgb[c] / 255.0);
            segment->slope[c] = width > LEAST_WIDTH ? (float)(rise / width) : 0;
        }
    }
    ramp->segments[count + 1].start = INFINITY;

    int index = 0;
    for (int slot = 0; slot <= TN_RAMP_SLOTS; slot++) {
        while (ramp->segments[index + 1].start <= (float)slot / TN_RAMP_SLOTS)
            index++;
        ramp->first_in_slot[slot] = (uint16_t)index;
    }
}

void tn_ramp_apply(const TnRamp *ramp, const TnWindow *window, TnPlane planes[3])
{
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x++) {
            float value = tn_clamp_unit(planes->at[y][x]);
            const TnSegment *segment =
                &ramp->segments[ramp->first_in_slot[(int)(value * TN_RAMP_SLOTS)]];
            while (segment[1].start <= value)
                segment++;
            float along = value - segment->start;
            for (int c = 0; c < 3; c++)
                planes[c].at[y][x] = segment->color[c] + segment->slope[c] * along;
        }
    /* Rounding can leave a color a hair outside 0 to 1. */
    for (int c = 0; c < 3; c++)
        for (int y = 0; y < window->height; y++)
            for (int x = 0; x < window->width; x++)
                planes[c].at[y][x] = tn_clamp_unit(planes[c].at[y][x]);
}
