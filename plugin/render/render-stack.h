/* Images with a layer for each slice. The bottom layer is slice 0. */
#ifndef TN_RENDER_STACK_H
#define TN_RENDER_STACK_H

#include "plugin/render/transaction.h"

typedef struct {
    int width, height, depth;
    int bits;
    int frame_rate; /* names the layers as an animation's frames; 0 for a volume */
} TnStack;

/* Returns the image, or TN_NONE. It is gray if the output has one channel. The order's image is
 * only read. */
TnImage tn_render_stack(const TnOrder *order, const TnStack *stack, const TnRecipe *recipe,
                        GError **error);

/* The stack that these TnSlices make. Refuses slices of several sizes. */
bool tn_measure_slices(const GArray *slices, int depth, TnStack *stack, GError **error);

bool tn_update_stack(const TnOrder *order, const TnRecipe *old, const TnRecipe *recipe,
                     GError **error);

/* The stack that an atlas holds, if the columns and rows divide it. */
bool tn_measure_atlas(TnItem atlas, int columns, int rows, TnStack *stack, GError **error);

/* Returns an image with the atlas's precision and profile, or TN_NONE. */
TnImage tn_split_atlas(TnItem atlas, int columns, int rows, GError **error);

#endif
