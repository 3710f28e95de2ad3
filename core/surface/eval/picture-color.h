/* The vector loop that readies a picture's own colors for blending. */
#ifndef TN_PICTURE_COLOR_H
#define TN_PICTURE_COLOR_H

#include "core/surface/eval/blends.h"

typedef struct {
    /* From the layer's premultiplied RGBA to tinted sRGB, and then the share to which each sample
     * shows. With `pure_edges` that leaves out the picture's alpha, and what is transparent gets
     * the picture's mean color, so that no later filter mixes another into its edges. */
    void (*prepare)(const TnLayer *layer, const TnPlane rgba[TN_RGBA], TnCoverage coverage,
                    bool pure_edges, const TnWindow *window, TnPlane out[TN_RGBA]);
} TnPictureColorLoops;

TN_DECLARE_KERNELS(TnPictureColorLoops, tn_picture_color_loops);

#endif
