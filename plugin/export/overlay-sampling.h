/* Reads a map's overlay for the exported picture. */
#ifndef TN_OVERLAY_SAMPLING_H
#define TN_OVERLAY_SAMPLING_H

#include "plugin/export/map-overlay.h"
#include "plugin/pixels/float-buffer.h"

/* The height's overlay as the core takes it, so that normals and occlusion follow. */
typedef struct {
    TnInput keep, paint;
} TnHeightPaint;

/* `orientation` is that of the map. */
TnHeightPaint tn_height_paint_new(const TnMapOverlay *overlay, TnOrientation orientation);
void tn_height_paint_clear(TnHeightPaint *paint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnHeightPaint, tn_height_paint_clear)

/* Scales any other overlay to the exported size, box by box. */
typedef struct {
    const TnMapOverlay *overlay;
    int size[2];
    bool wraps;
    TnFloatBuffer cover, paint;
} TnOverlaySampler;

TnOverlaySampler tn_overlay_sampler_open(const TnMapOverlay *overlay, int width, int height,
                                         bool wraps);
void tn_overlay_sampler_close(TnOverlaySampler *sampler);

typedef struct {
    float cover[3], paint[3];
} TnOverlayPixel;

/* The box's pixels, row by row, for g_free(). NULL if the overlay does not reach it. */
TnOverlayPixel *tn_overlay_sample(const TnOverlaySampler *sampler, const TnBox *box);

#endif
