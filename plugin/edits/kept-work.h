/* Keeps what the artist has done to a drawable that is about to be rendered again.
 *
 * Strokes move to a layer over it, and what was erased becomes its mask. Where a layer would not
 * look the same, or cannot be had, they stay in the drawable. One that was changed all over is kept
 * as a hidden copy. */
#ifndef TN_KEPT_WORK_H
#define TN_KEPT_WORK_H

#include "plugin/edits/pixel-edits.h"
#include "plugin/render/paint-targets.h"

typedef enum { TN_KEEP_FOR_DRAWABLE, TN_KEEP_FOR_MAP, TN_KEEP_FOR_SLICE } TnKeepFor;

/* None of these is in the image yet. Each may be TN_NONE. */
typedef struct {
    TnItem drawable;
    TnKeepFor purpose;
    TnItem strokes, mask, copy;
    bool stays_in_place;
} TnKeptWork;

/* Call it once `painted`, which stands for the drawable, has its new pixels. */
TnKeptWork tn_kept_work_prepare(TnItem drawable, const TnEdits *edits, TnKeepFor purpose,
                                const TnPaintTarget *painted, int channels);

/* Adds it to the image, before the new pixels are merged. */
void tn_kept_work_insert(const TnKeptWork *kept);
void tn_kept_work_discard(const TnKeptWork *kept);

/* Says what became of it all, once it is inserted. */
void tn_kept_work_describe(const TnKeptWork *kept, int count, GString *notes);

/* Copies the edited pixels of `from` into `to`, in the given transfer function. */
void tn_copy_edits(const TnEdits *edits, TnItem from, const TnPaintTarget *to, TnTransfer transfer);

#endif
