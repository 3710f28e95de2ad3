/* The last steps from a window of samples to a box of pixels. */
#ifndef TN_PIXELS_H
#define TN_PIXELS_H

#include "core/surface/plan/planned.h"

/* The window for a box, with `samples` each way in a pixel and `halo` more all round. */
TnWindow tn_window_for(const TnPlan *plan, const TnBox *box, int samples, int halo);

/* From the planes of such a window to planes that start at the box's corner. */
void tn_reduce(const TnMapKind *kind, const TnPlane *from, const TnBox *box, int samples, int halo,
               TnPlane *to);

/* Adds noise of just under half a `step` either way, which rounding then turns into grain. With
 * `is_signed`, a half stands for zero, and gets none: it lies just between two steps. */
void tn_dither(const TnPlan *plan, const TnBox *box, float step, bool is_signed, TnPlane *plane);

#endif
