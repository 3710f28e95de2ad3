/* Reads images between their samples, with cubic splines. */
#ifndef TN_RESAMPLE_H
#define TN_RESAMPLE_H

#include "core/surface/eval/pull.h"

enum { TN_SPLINE_BEFORE = 1, TN_SPLINE_AFTER = 2, TN_SPLINE_TAPS = 4 };

/* Four samples in a row, and their weights. */
typedef struct {
    int first;
    float weights[TN_SPLINE_TAPS];
} TnSplineTaps;

/* Catmull-Rom goes through the samples. The B-spline smooths them. */
TnSplineTaps tn_catmull_rom_taps(double position);
TnSplineTaps tn_b_spline_taps(double position);

/* Fills the window from `rows` rows of samples. There are taps for each of its columns and rows.
 * It uses evaluator->blurred. */
void tn_interpolate(TnEvaluator *evaluator, const float *values, ptrdiff_t stride, int rows,
                    const TnSplineTaps *across, const TnSplineTaps *down, TnPlane *out);

/* Reads the image's planes where `offsets` moves each of the window's samples to: two planes, for x
 * and y, in tiles. The results are held between 0 and 1. */
void tn_resample(TnEvaluator *evaluator, const TnLazyImage *image, const TnPlane offsets[2],
                 TnPlane *const *out);

/* The same, as the layer's warp-by moves them. */
void tn_resample_warped(TnEvaluator *evaluator, int index, const TnLazyImage *image,
                        TnPlane *const *out);

#endif
