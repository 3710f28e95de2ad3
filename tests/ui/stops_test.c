/* Gradient stops that are fitted to samples. */
#include "core/editing/gradient-stops.h"

#include <glib.h>
#include <math.h>

enum { SAMPLES = 1001 };

static TnGradient stops_of(double (*red)(double place))
{
    double rgba[SAMPLES][4] = {{0}};
    for (int i = 0; i < SAMPLES; i++)
        rgba[i][0] = red(i / (SAMPLES - 1.0));
    return tn_stops_from_samples(rgba[0], SAMPLES);
}

static double comb(double place)
{
    return fmod(round(place * 1000), 2);
}

static void test_stops_follow_the_samples(void)
{
    g_assert_cmpint(stops_of(fabs).count, ==, 2);
    g_assert_cmpint(stops_of(comb).count, ==, TN_MAX_STOPS);

    TnGradient step = stops_of(round);
    g_assert_cmpint(step.count, ==, 4);
    g_assert_cmpfloat(step.stops[1].position, ==, 0.499);
    g_assert_cmpfloat(step.stops[2].position, ==, 0.5);

    TnGradient curve = stops_of(sqrt);
    g_assert_cmpint(curve.count, <, 32);
    for (int i = 2; i < curve.count; i++) {
        const TnStop *from = &curve.stops[i - 1];
        const TnStop *to = &curve.stops[i];
        g_assert_cmpfloat_with_epsilon((from->rgb[0] + to->rgb[0]) / 2.0,
                                       255 * sqrt((from->position + to->position) / 2), 1.25);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stops/follow-the-samples", test_stops_follow_the_samples);
    return g_test_run();
}
