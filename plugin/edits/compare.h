/* Compares a drawable with a reference, which holds what was rendered into it. */
#ifndef TN_COMPARE_H
#define TN_COMPARE_H

#include "plugin/edits/pixel-edits.h"
#include "plugin/pixels/orientation.h"
#include "plugin/pixels/storage.h"

typedef struct {
    TnItem drawable, reference;
    TnTransfer transfer, reference_transfer; /* in which each is read */
    TnOrientation turn; /* lays the reference on the drawable; their sizes agree then */
    bool alpha_is_data;
    bool may_be_exact; /* nothing is known to have rounded the pixels again */
    bool converted;    /* they may have been rounded in the other transfer function */
    /* If there are both, only the tiles whose hashes differ are compared. */
    const GArray *hashes, *reference_hashes;
} TnComparison;

typedef struct {
    TnEdits edits; /* the caller clears its `painted` */
    /* From 0 to 1: the share that differs, where detail counts most, since a flat ground matches
     * whatever was done. */
    double mismatch;
} TnDifference;

TnDifference tn_compare(const TnComparison *comparison);

/* The share of the painted pixels whose values lie between those of two references, which stand in
 * for the comparison's own. */
double tn_share_between(const TnComparison *comparison, const TnPixelSet *painted,
                        const TnItem references[2]);

#endif
