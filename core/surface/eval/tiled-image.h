/* An image that is made tile by tile when it is first read, and whose tiles stay in the plan's
 * cache. Any region of it can so be read with bounded memory, and neighbors share the work. */
#ifndef TN_TILED_IMAGE_H
#define TN_TILED_IMAGE_H

#include "core/surface/eval/evaluator.h"

/* Where a region's samples go. */
typedef struct {
    float *data;                    /* the top left sample of the first plane */
    ptrdiff_t stride, plane_stride; /* in samples */
} TnSamples;

/* Tightly packed, for a region of this size. */
static inline TnSamples tn_samples_for(float *data, const TnWindow *region)
{
    return (TnSamples){data, region->width, (ptrdiff_t)region->width * region->height};
}

typedef struct {
    TnKey key;
    int planes;
    int side[2];          /* of a tile */
    int halo[2];          /* what making one reads around it */
    int first[2], end[2]; /* the samples that there are; all zero for no bounds */
    bool is_staggered;    /* its tiles are shifted by half their side */
    bool wraps;           /* the raster repeats, and there are no bounds */
    /* Fills a tile, which starts as zero. It leaves a failure in the workspace. */
    void (*make)(TnEvaluator *evaluator, const void *data, const TnWindow *tile, TnSamples to);
    const void *data;
} TnTiledImage;

/* `region` may have any size. False if the work has failed. */
bool tn_tiled_image_read(TnEvaluator *evaluator, const TnTiledImage *image, const TnWindow *region,
                         TnSamples to);

#endif
