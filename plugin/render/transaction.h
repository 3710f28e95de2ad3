/* A render into some of an image's drawables, as one undo step.
 *
 * GIMP cancels a plug-in by killing it. So a transaction is painted out of sight, into shadows and
 * into drawables that are not in the image yet, and is only then committed. */
#ifndef TN_TRANSACTION_H
#define TN_TRANSACTION_H

#include "plugin/document/image-inputs.h"
#include "plugin/edits/audit.h"

/* Where a recipe is rendered, and how. */
typedef struct {
    TnImage image;
    TnImage input_image;   /* whose channels and layers are the inputs, or TN_NONE */
    TnImageInputs *inputs; /* the caller's, which the transaction points at its tile */
    TnDestination destination;
    int depth;        /* 0 for a single picture */
    bool complete;    /* pays no heed to the selection or to inactive components */
    bool hides_tints; /* see tn_hide_tints() */
} TnRenderOptions;

typedef struct TnTransaction TnTransaction;

TnTransaction *tn_transaction_new(const TnRenderOptions *options);

/* Deletes the new drawables, unless it was committed. */
void tn_transaction_free(TnTransaction *transaction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnTransaction, tn_transaction_free)

/* Whether the artist has painted on data. That paint keeps its meaning after a change of
 * precision. */
typedef bool (*TnHasPaintOnData)(const TnAudit *audit, const void *data);

/* Makes it an update, which runs the audit, and keeps the turn and the edits that it finds. The
 * audit and the data are borrowed. */
void tn_transaction_keep_edits(TnTransaction *transaction, TnAudit *audit,
                               TnHasPaintOnData has_paint, const void *data);

typedef enum {
    TN_TARGET_OLD,   /* the user's */
    TN_TARGET_NEW,   /* not in the image yet */
    TN_TARGET_BLANK, /* of an image that is being made */
} TnTargetAge;

/* The recipe is copied, to stay on the drawable. Those of one transaction differ in output alone,
 * or are slices. */
void tn_transaction_add(TnTransaction *transaction, TnItem drawable, TnTargetAge age, int slice,
                        const TnRecipe *recipe);

/* `stack` is the recipe of all the slices, or NULL for a single picture. */
bool tn_transaction_paint(TnTransaction *transaction, const TnRecipe *stack, GError **error);

/* Between these two the caller inserts the new drawables, and does all else that is to be undone
 * with them. `owner` has the recipe: a group, the one drawable, or TN_NONE for the image. `notes`
 * are told to the user, after what became of their work; they may be NULL. */
void tn_transaction_begin_commit(TnTransaction *transaction);
bool tn_transaction_end_commit(TnTransaction *transaction, TnItem owner, const char *notes,
                               GError **error);

#endif
