/* Histogram equalization, as a spline through the quantiles of the range samples. */
#include "core/noise/equalize.h"

#include "core/noise/block.h"

#include <stdlib.h>

/* More knots would follow the chance of the samples, and show as terraces in a normal map. */
enum { QUANTILES = 32 };

/* Values this close are one. A share of the samples this large that are one, is a plateau. */
static const float SAME = 1e-5f;
static const double PLATEAU = 0.005;

static int compare(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static double share_under(const float *sorted, int count, double value)
{
    int low = 0, high = count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return (double)low / count;
}

/* A plateau cannot be spread. At either end it stays black or white, and the curve then steps over
 * its share. Elsewhere it takes the middle of its share. */
void tn_even_spline(TnSpline *spline, float *values, int count, double black, double white)
{
    tn_spline_init(spline, NULL, 0);
    if (white <= black)
        return;
    for (int i = 0; i < count; i++)
        values[i] = tn_clamp_unit((float)((values[i] - black) / (white - black)));
    qsort(values, (size_t)count, sizeof *values, compare);
    double min = values[0], max = values[count - 1];
    if (max - min < 100 * SAME)
        return;

    TnKnot knots[TN_MAX_SEGMENTS] = {{0, 0}};
    int used = 1;
    double floor_share = share_under(values, count, min + SAME);
    if (floor_share > PLATEAU) {
        knots[0].x = min + SAME;
        knots[used++] = (TnKnot){min + 10 * SAME, floor_share};
    }
    /* Each tail gets a knot of its own, an eighth of a quantile from its end. */
    for (int i = 0; i <= QUANTILES; i++) {
        int eighths = i == 0 ? 1 : i == QUANTILES ? 8 * i - 1 : 8 * i;
        double x = values[count * eighths / (8 * QUANTILES)];
        double y =
            (share_under(values, count, x - SAME) + share_under(values, count, x + SAME)) / 2;
        if (x > knots[used - 1].x + 2 * SAME && x < max - 12 * SAME)
            knots[used++] = (TnKnot){x, y};
    }
    double under_top = share_under(values, count, max - SAME);
    bool topped = 1 - under_top > PLATEAU;
    if (topped)
        knots[used++] = (TnKnot){max - 10 * SAME, under_top};
    knots[used++] = (TnKnot){topped ? max - SAME : 1, 1};
    tn_spline_init(spline, knots, used);
}
