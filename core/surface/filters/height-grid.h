/* The blurred heights that occlusion, crests and hollows compare a height with. They lie on a grid
 * that is fixed to the tile, so they are the same at every size. */
#ifndef TN_HEIGHT_GRID_H
#define TN_HEIGHT_GRID_H

#include "core/surface/eval/tiled-image.h"

/* Samples of a grid, row after row. */
typedef struct {
    int first[2], count[2];
    int period[2]; /* after which they repeat, if the window spans more than the tile; or 0 */
    ptrdiff_t stride;
    const float *values;
} TnBlurred;

/* Sets all but the counts, taps and weights. Unless it wraps, it has `spare` samples past each
 * side. */
void tn_grid_lay(TnPlan *plan, TnHeightGrid *grid, int layer, const int spare[2]);

/* Where a sample of the window falls among the grid's. Clamps to the edge. */
double tn_grid_position(const TnHeightGrid *grid, const TnWindow *window, int axis, int sample);

/* Reads a region of the heights whose means are the grid's samples. False if the work has failed.
 */
bool tn_grid_read_heights(TnEvaluator *evaluator, const TnHeightGrid *grid, const TnWindow *region,
                          TnSamples to);

/* Reads a region of the grid's samples before the blur. `to` needs room for `supersampling` times
 * as many each way. False if the work has failed. */
bool tn_grid_read(TnEvaluator *evaluator, const TnHeightGrid *grid, const TnWindow *region,
                  float *to);

/* The blurred samples from `before` short of the evaluator's window to `after` past it. They last
 * until the next call. False if the work has failed. */
bool tn_grid_blur(TnEvaluator *evaluator, const TnHeightGrid *grid, int before, int after,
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
