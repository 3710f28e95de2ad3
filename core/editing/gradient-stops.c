/* Adds, moves and removes a gradient's stops, and fits stops to sampled colors. */
#include "core/editing/gradient-stops.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static const double TOLERANCE = 0.75 / 255;

static double stray(const double *rgba, int from, int to, int at)
{
    double along = (double)(at - from) / (to - from);
    double largest = 0;
    for (int c = 0; c < 3; c++) {
        double line = rgba[4 * from + c] + (rgba[4 * to + c] - rgba[4 * from + c]) * along;
        largest = MAX(largest, fabs(rgba[4 * at + c] - line));
    }
    return largest;
}

/* The sample that lies farthest from the lines between the kept ones, or -1 if all are near. */
static int find_worst(const double *rgba, int count, const bool *kept)
{
    int worst = -1;
    double largest = TOLERANCE;
    for (int from = 0, to = 1; to < count; to++) {
        if (!kept[to])
            continue;
        for (int at = from + 1; at < to; at++) {
            double distance = stray(rgba, from, to, at);
            if (distance > largest) {
                largest = distance;
                worst = at;
            }
        }
        from = to;
    }
    return worst;
}

/* Douglas and Peucker's simplification, worst first, so that it can stop at any number. */
TnGradient tn_stops_from_samples(const double *rgba, int count)
{
    bool *kept = g_new0(bool, count);
    kept[0] = kept[count - 1] = true;
    for (int stops = 2; stops < TN_MAX_STOPS; stops++) {
        int worst = find_worst(rgba, count, kept);
        if (worst < 0)
            break;
        kept[worst] = true;
    }

    TnGradient gradient = {0};
    for (int i = 0; i < count; i++) {
        if (!kept[i])
            continue;
        TnStop *stop = &gradient.stops[gradient.count++];
        stop->position = (double)i / (count - 1);
        for (int c = 0; c < 3; c++)
            stop->rgb[c] = (uint8_t)lround(255 * CLAMP(rgba[4 * i + c], 0, 1));
    }
    g_free(kept);
    return gradient;
}

static TnStop stop_at(const TnGradient *gradient, int next, double position)
{
    if (!gradient->count)
        return (TnStop){position, {128, 128, 128}};
    const TnStop *left = &gradient->stops[MAX(next - 1, 0)];
    const TnStop *right = &gradient->stops[MIN(next, gradient->count - 1)];
    double along =
        left == right ? 0 : (position - left->position) / (right->position - left->position);
    TnStop stop = {.position = position};
    for (int c = 0; c < 3; c++)
        stop.rgb[c] = (uint8_t)lround(left->rgb[c] + (right->rgb[c] - left->rgb[c]) * along);
    return stop;
}

int tn_stops_add(TnGradient *gradient, double position)
{
    if (gradient->count == TN_MAX_STOPS)
        return -1;
    int index = 0;
    while (index < gradient->count && gradient->stops[index].position <= position)
        index++;
    TnStop stop = stop_at(gradient, index, position);
    memmove(&gradient->stops[index + 1], &gradient->stops[index],
            (gradient->count++ - index) * sizeof stop);
    gradient->stops[index] = stop;
    return index;
}

int tn_stops_move(TnGradient *gradient, int index, double position)
{
    TnStop *stops = gradient->stops;
    TnStop moved = stops[index];
    moved.position = position;
    for (; index > 0 && stops[index - 1].position > position; index--)
        stops[index] = stops[index - 1];
    for (; index + 1 < gradient->count && stops[index + 1].position < position; index++)
        stops[index] = stops[index + 1];
    stops[index] = moved;
    return index;
}

bool tn_stops_remove(TnGradient *gradient, int index)
{
    if (gradient->count < 2)
        return false;
    memmove(&gradient->stops[index], &gradient->stops[index + 1],
            (--gradient->count - index) * sizeof(TnStop));
    return true;
}

void tn_stops_reverse(TnGradient *gradient)
{
    TnGradient old = *gradient;
    for (int i = 0; i < old.count; i++) {
        gradient->stops[i] = old.stops[old.count - 1 - i];
        /* A bare difference would be written with seventeen digits. */
        gradient->stops[i].position = round(1e9 * (1 - gradient->stops[i].position)) / 1e9;
    }
}
