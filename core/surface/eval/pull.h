/* Pulls what a layer reads for any region of any raster, and so lets a filter see past its window.
 * The evaluator's `inner` does the work, and may pull in its turn. */
#ifndef TN_PULL_H
#define TN_PULL_H

#include "core/surface/eval/tiled-image.h"

enum { TN_MAX_IMAGE_PLANES = 4 + TN_SURFACE_CHANNEL_COUNT };

typedef enum { TN_IMAGE_SURFACE, TN_IMAGE_SIGNAL, TN_IMAGE_FILTER_INPUT } TnLazyImageKind;

/* Something that can be pulled. */
typedef struct {
    TnLazyImageKind kind;
    const TnPass *pass;
    int halo; /* of the windows that it is rendered in; no less than the pass's */
    TnKey key;
    int planes;
    unsigned needs; /* of a surface: its planes are height, color and channels, if they are here */
    bool clamped;   /* of a surface: its height is */
    TnSignal signal;
    int filter;
    bool follows_filter; /* its input is another filter's result, so nothing need be composed */
} TnLazyImage;

/* The height beneath a layer that reads crests, hollows or slope. The count of layers stands for
 * the finished height. */
TnLazyImage tn_image_of_height(const TnPlan *plan, int index, bool clamped);
/* The surface of a group that is warped. */
TnLazyImage tn_image_of_group(const TnPlan *plan, int group, bool height_only);
/* These two are for a layer that has an `inputs_pass`. The signal is one that its value reads. */
TnLazyImage tn_image_of_signal(const TnPlan *plan, int reader, TnSignal signal);
TnLazyImage tn_image_of_filter_input(const TnPlan *plan, int index, int filter);

/* Renders a region of any size, with no cache. */
void tn_image_render(TnEvaluator *evaluator, const TnLazyImage *image, const TnWindow *region,
                     TnSamples to);

/* The image in tiles of one window each. It must outlive the result. */
TnTiledImage tn_image_tiles(const TnPlan *plan, const TnLazyImage *image);

/* Reads a region of any size from those tiles. False if the work has failed. */
bool tn_pull(TnEvaluator *evaluator, const TnLazyImage *image, const TnWindow *region,
             TnSamples to);

#endif
