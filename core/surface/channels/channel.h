/* A surface channel: a number from 0 to 1 that the surface has at each point, beside its height and
 * color. Each declares the layer key that sets it, and the map that shows it. */
#ifndef TN_CHANNEL_H
#define TN_CHANNEL_H

#include "core/surface/maps.h"
#include "core/surface/parameter.h"

typedef struct {
    TnParameter span;
    TnParameter blend; /* a choice of TnSpanBlend; optional */
    float start;       /* where no layer has set it */
    TnMapKind map;
} TnSurfaceChannel;

/* `channel` is TN_SURFACE_ROUGHNESS, or another under TN_SURFACE_CHANNEL_COUNT. */
const TnSurfaceChannel *tn_surface_channel(int channel);
TnOutput tn_surface_channel_output(int channel);

/* For a TnShader: fills `out` with the composed channel, and returns it. */
const struct TnPlane *tn_shade_channel(struct TnEvaluator *evaluator, int channel,
                                       struct TnPlane *out);

#endif
