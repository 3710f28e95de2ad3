/* What layers look like, where that is more than the pixels that they store. */
#ifndef TN_COMPOSITE_H
#define TN_COMPOSITE_H

#include "plugin/host/gimp-calls.h"

typedef struct {
    TnItem drawable; /* to read: the drawable itself, or a picture that is in no image's list */
    bool is_copy;
} TnLook;

/* The drawable under its live filters and the `above` layers, which may be NULL, with their masks,
 * modes and opacity. Its own mask, mode, opacity and visibility do not count. The look has the
 * drawable's size. */
TnLook tn_look_of(TnItem drawable, const TnItems *above);

/* An array that clears its TnLooks. */
GArray *tn_looks_new(void);

void tn_look_clear(TnLook *look);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnLook, tn_look_clear)

#endif
