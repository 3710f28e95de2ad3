/* A drawable's pixels with its live filters applied. */
#ifndef TN_COMPOSITE_H
#define TN_COMPOSITE_H

#include "plugin/host/gimp-calls.h"

typedef struct {
    TnItem drawable; /* to read: the drawable itself, or a picture that is in no image's list */
    bool is_copy;
} TnComposite;

/* It has the drawable's size. The drawable's mask, mode, opacity and visibility do not count. */
TnComposite tn_composite_of(TnItem drawable);

/* An array that clears its TnComposites. */
GArray *tn_composites_new(void);

void tn_composite_clear(TnComposite *composite);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnComposite, tn_composite_clear)

#endif
