/* New images with a layer for each slice. The bottom layer is slice 0. */
#ifndef TN_STACK_H
#define TN_STACK_H

#include "core/recipe/recipe.h"
#include "plugin/host.h"

typedef struct {
    int width, height, depth;
    int bits;
    int frame_rate; /* names the layers as an animation's frames; 0 for a volume */
} TnStack;

/* Returns the image, or TN_NONE. It is gray if the output has one channel. */
gint32 tn_render_stack(const TnStack *stack, const TnRecipe *recipe, GError **error);

/* The stack that an atlas holds, if the columns and rows divide it. */
bool tn_measure_atlas(gint32 atlas, int columns, int rows, TnStack *stack, GError **error);

/* Returns an image with the atlas's precision and profile, or TN_NONE. */
gint32 tn_split_atlas(gint32 atlas, int columns, int rows, GError **error);

#endif
