/* Cuts an atlas into a new stack. */
#ifndef TN_SPLIT_ATLAS_H
#define TN_SPLIT_ATLAS_H

#include "plugin/render/render-stack.h"

/* The stack that an atlas holds, if the columns and rows divide it. */
bool tn_measure_atlas(TnItem atlas, int columns, int rows, TnStack *stack, GError **error);

/* Returns an image with the atlas's precision and profile, or TN_NONE. */
TnImage tn_split_atlas(TnItem atlas, int columns, int rows, GError **error);

#endif
