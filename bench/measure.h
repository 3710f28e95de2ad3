/* Timing, by the CPU time of the calling thread. Other programs can only slow a run down, so a time
 * is the best of several. */
#ifndef TN_BENCH_MEASURE_H
#define TN_BENCH_MEASURE_H

#include "core/surface/plan.h"

/* Runs `work` at least once, and until `budget` seconds are spent. */
double best_seconds(void (*work)(void *data), void *data, double budget);

double sample_count(const TnFrame *frame);

/* Each is from settings to samples, with the plan. */

/* Floats, into a small buffer that is used again and again, as when a file is written. */
double stream_seconds(const TnSettings *settings, const TnFrame *frame, double budget);

/* Every map of a material, whole and in memory: the height at 16 bits, and the others at 8. */
double material_seconds(const char *recipe, const TnFrame *frame, double budget);

double plan_seconds(const TnSettings *settings, const TnFrame *frame, double budget);

/* Prints what settings, shapes and random recipes cost. The slowest recipes go to stderr. */
void run_sweep(TnSimd simd, int recipes);

#endif
