/* Pulls an image onto a coarse grid. Each of its samples gets the mean, the least and the greatest
 * of the finer ones within it, so that a filter misses no thin line. */
#ifndef TN_REDUCE_H
#define TN_REDUCE_H

#include "core/surface/eval/pull.h"

typedef struct {
    int factor[2]; /* fine samples to a coarse one, along x and y; powers of two */
} TnReducedGrid;

/* TN_REDUCTIONS, or 1 if nothing is reduced. */
int tn_reduced_planes(const TnReducedGrid *grid);

/* `region` is on the coarse grid. `to` gets those planes one after another. With `caches_fine`, the
 * image's own samples stay in the cache too. False if the work has failed. */
bool tn_pull_reduced(TnEvaluator *evaluator, const TnLazyImage *image, const TnReducedGrid *grid,
                     bool caches_fine, const TnWindow *region, float *to);

#endif
