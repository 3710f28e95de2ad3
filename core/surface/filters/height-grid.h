/* Blurred heights from a grid. Its blocks are composed when they are first asked for, and kept in
 * the plan's cache, so blurs that are built on blurs do each block's work once. */
#ifndef TN_GRID_H
#define TN_GRID_H

#include "core/surface/eval/evaluator.h"

/* Samples of a grid, row after row. */
typedef struct {
    int first[2], count[2];
    int period[2]; /* after which they repeat, if the window spans more than the tile; or 0 */
    ptrdiff_t stride;
    const float *values;
} TnBlurred;

/* Sets all but the counts, taps and weights. Unless it wraps, it has `spare` samples past each
 * side. */
void tn_grid_lay(TnPlan *plan, TnHeightGrid *grid, int layer_count, const int spare[2]);

/* Where a sample of the window falls among the grid's. Past its reach, its rim stands in. */
double tn_grid_position(const TnHeightGrid *grid, const TnWindow *window, int axis, int sample);

/* The blurred samples from `before` short of the surface's window to `after` past it. They last
 * until the next call. False if the work has failed. */
bool tn_grid_blur(TnSurface *surface, const TnHeightGrid *grid, int before, int after,
                  TnBlurred *blurred);

/* Where the grid's sample lies among the blurred ones. */
static inline int tn_blurred_index(const TnBlurred *blurred, int axis, int sample)
{
    int index = sample - blurred->first[axis];
    return blurred->period[axis] ? index % blurred->period[axis] : index;
}

/* What the cache must hold for none of the grid to be composed twice. */
size_t tn_grid_bytes(const TnHeightGrid *grid);

#endif
