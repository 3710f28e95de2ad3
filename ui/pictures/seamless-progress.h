/* The bar that the preview shows while a photograph is made seamless. */
#ifndef TN_SEAMLESS_PROGRESS_H
#define TN_SEAMLESS_PROGRESS_H

/* Draws it at once on a drawing area, which draws itself again afterwards. */
void tn_draw_seamless_progress(void *area, double fraction);

#endif
