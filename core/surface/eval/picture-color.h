/* The vector loop that readies a picture's own colors for blending. */
#ifndef TN_PICTURE_COLOR_H
#define TN_PICTURE_COLOR_H

#include "core/surface/eval/blends.h"

typedef struct {
    /* From premultiplied RGBA to tinted sRGB, and then the share to which each sample shows. With
     * `pure_edges`, that is all or nothing. */
    void (*prepare)(const TnPlane rgba[TN_RGBA], const TnOklabMap *tint, TnCoverage coverage,
                    bool pure_edges, const TnWindow *window, TnPlane out[TN_RGBA]);
} TnPictureColorLoops;

TN_DECLARE_KERNELS(TnPictureColorLoops, tn_picture_color_loops);

#endif
