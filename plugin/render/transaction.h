/* A render into some of an image's drawables, as one undo step.
 *
 * GIMP cancels a plug-in by killing it. So a change is painted out of sight, into shadows and into
 * drawables that are not in the image yet, and is only then committed. */
#ifndef TN_TRANSACTION_H
#define TN_TRANSACTION_H

#include "core/recipe/recipe.h"
#include "plugin/host/gimp-calls.h"

/* What is rendered, and how. */
typedef struct {
    TnImage image;
    TnImage painted_in; /* the image whose channels and layers are the inputs, or TN_NONE */
    TnDestination destination;
    int depth;     /* 0 for a single picture */
    bool complete; /* pays no heed to the selection or to inactive components */
} TnOrder;

typedef struct TnChange TnChange;

TnChange *tn_change_new(const TnOrder *order);

/* Deletes the new drawables, unless the change was committed. */
void tn_change_free(TnChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnChange, tn_change_free)

typedef enum {
    TN_TARGET_OLD,   /* the user's */
    TN_TARGET_NEW,   /* not in the image yet */
    TN_TARGET_BLANK, /* of an image that is being made */
} TnTargetAge;

/* The recipe is copied, to stay on the drawable. Those of one change differ in output alone, or are
 * slices. */
void tn_change_add(TnChange *change, TnItem drawable, TnTargetAge age, int slice,
                   const TnRecipe *recipe);

/* `stack` is the recipe of all the slices, or NULL for a single picture. */
bool tn_change_paint(TnChange *change, const TnRecipe *stack, GError **error);

/* Between these two the caller inserts the new drawables, and does all else that is to be undone
 * with them. */
void tn_change_begin_commit(TnChange *change);
bool tn_change_end_commit(TnChange *change, GError **error);

/* Transparent, and not in the image yet. */
TnItem tn_layer_new(TnImage image, const char *name, int width, int height);

#endif
