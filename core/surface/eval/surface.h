/* One window of the surface that layers build: its height, its color and its other channels. The
 * whole picture has one, and so has each group. */
#ifndef TN_SURFACE_H
#define TN_SURFACE_H

#include "core/surface/plan/planned.h"

typedef struct TnSurface {
    const TnPlan *plan;
    const TnWindow *window;
    struct TnSurface *next_idle;
    TnBuffer self;

    /* NULL while it is as it started. */
    const TnPlane *height;
    bool height_is_bounded;
    TnPlane *color, *channels[TN_SURFACE_CHANNEL_COUNT];
    /* Its signals for the layer whose turn it is, once they are asked for. */
    const TnPlane *signals[TN_SIGNAL_KINDS];

    struct {
        TnPlane height, clamped, color[3], channels[TN_SURFACE_CHANNEL_COUNT];
        TnPlane coverage, value, crests, hollows, slope; /* these last for one turn */
    } memory;
} TnSurface;

void tn_surface_start(TnSurface *surface, const TnPlan *plan, const TnWindow *window);

/* Its height so far, and the same held between 0 and 1 unless it is raw. */
const TnPlane *tn_surface_height(TnSurface *surface);
const TnPlane *tn_surface_clamped_height(TnSurface *surface);

/* These give planes that may be changed. */
TnPlane *tn_surface_color(TnSurface *surface);
TnPlane *tn_surface_channel_plane(TnSurface *surface, int channel);

/* This fills no plane for a channel that no layer has touched. */
TnTerm tn_surface_read_channel(const TnSurface *surface, int channel);

#endif
