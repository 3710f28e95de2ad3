/* Images with a layer for each slice. The bottom layer is slice 0. */
#ifndef TN_RENDER_STACK_H
#define TN_RENDER_STACK_H

#include "plugin/render/transaction.h"

typedef struct {
    int width, height, depth;
    int bits;
    int frame_rate; /* names the layers as an animation's frames; 0 for a volume */
} TnStack;

/* Returns the image, or TN_NONE. It is gray if the output has one channel. The options' image is
 * only read. */
TnImage tn_render_stack(const TnRenderOptions *options, const TnStack *stack,
                        const TnRecipe *recipe, GError **error);

/* The stack that these TnClaims make. Refuses slices of several sizes. */
bool tn_measure_slices(const GArray *slices, int depth, TnStack *stack, GError **error);

bool tn_update_stack(const TnRenderOptions *options, const TnRecipe *old, const TnRecipe *recipe,
                     GError **error);

/* GIMP keeps the image of a plug-in that is killed. The layers go into it at once, so that they at
 * least go when it is deleted. `layers` gets them, bottom first. */
TnImage tn_stack_image_new(const TnStack *stack, GimpPrecision precision, int components,
                           TnItems *layers);

#endif
