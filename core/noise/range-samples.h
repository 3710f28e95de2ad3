/* Samples spread over the whole tile or volume, from which ranges and means are learned. They
 * depend on no size, slice or pan, so neither does what is learned. */
#ifndef TN_RANGE_SAMPLES_H
#define TN_RANGE_SAMPLES_H

#include "core/noise/block.h"

enum { TN_DRAFT_SAMPLES_SIDE = 16 };

typedef struct {
    const TnSpace *space;
    int side; /* it has this many samples each way: a power of two */
    /* How many searches for feature points a sample takes. Those can be thousands of times as slow
     * as anything else, so the more there are, the finer the work is cut. */
    int searches;
    /* Called on any thread, to fill scratch->channels' first plane. */
    void (*render)(const void *data, const TnBlock *block, TnScratch *scratch);
    const void *data;
} TnRangeSampling;

/* Fills `values`, row after row. False if memory runs out, or `parallel` gives up. */
bool tn_sample_range(const TnRangeSampling *sampling, const TnParallelFor *parallel, float *values);

#endif
