/* Fits a monotone cubic spline through knots. */
#include "core/noise/spline.h"

#include <math.h>

static double width_after(const TnKnot *knots, int i)
{
    return fmax(knots[i + 1].x - knots[i].x, 1e-30);
}

static double chord_after(const TnKnot *knots, int i)
{
    return (knots[i + 1].y - knots[i].y) / width_after(knots, i);
}

/* At an end, that of the chord. Elsewhere, a harmonic mean of the two chords', or zero at a peak.
 */
static double slope_at(const TnKnot *knots, int count, int i)
{
    if (i == 0 || i == count - 1)
        return chord_after(knots, i == 0 ? 0 : i - 1);
    double before = chord_after(knots, i - 1), after = chord_after(knots, i);
    if (before * after <= 0)
        return 0;
    double left = width_after(knots, i - 1), right = width_after(knots, i);
    return 3 * (left + right) / ((left + 2 * right) / before + (2 * left + right) / after);
}

/* The cubic that follows knot `i`, in the share of the way to the next. */
static void find_cubic(const TnKnot *knots, int count, int i, double terms[4])
{
    terms[0] = knots[i].y;
    terms[1] = terms[2] = terms[3] = 0;
    if (i == count - 1)
        return;
    double width = width_after(knots, i), rise = knots[i + 1].y - knots[i].y;
    double start = slope_at(knots, count, i) * width, end = slope_at(knots, count, i + 1) * width;
    terms[1] = start;
    terms[2] = 3 * rise - 2 * start - end;
    terms[3] = start + end - 2 * rise;
}

void tn_spline_init(TnSpline *spline, const TnKnot *knots, int count)
{
    *spline = (TnSpline){.count = count};
    for (int i = 0; i < count; i++) {
        double terms[4];
        find_cubic(knots, count, i, terms);
        spline->start[i] = (float)knots[i].x;
        spline->per_width[i] = i < count - 1 ? (float)(1 / width_after(knots, i)) : 0;
        for (int power = 0; power < 4; power++)
            spline->terms[power][i] = (float)terms[power];
    }
}

double tn_curve_at(const TnCurve *curve, double x)
{
    if (curve->count == 0)
        return x;
    int i = 0;
    while (i + 1 < curve->count && x >= curve->knots[i + 1].x)
        i++;
    double terms[4], t = 0;
    find_cubic(curve->knots, curve->count, i, terms);
    if (i + 1 < curve->count)
        t = fmax((x - curve->knots[i].x) / width_after(curve->knots, i), 0);
    return terms[0] + t * (terms[1] + t * (terms[2] + t * terms[3]));
}
