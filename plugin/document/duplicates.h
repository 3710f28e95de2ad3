/* Tells rendered layers from the user's duplicates of them, which carry the same parasites. */
#ifndef TN_DUPLICATES_H
#define TN_DUPLICATES_H

#include "plugin/host/gimp-calls.h"

/* A layer whose parasites say that it is one map of a material, or one slice of a stack. */
typedef struct {
    TnItem layer;
    int place; /* the map's role, or the slice's number */
} TnClaim;

/* Leaves at most one of the TnClaims for each place, in their order. `duplicates` gets the rest. */
void tn_separate_duplicates(GArray *claims, TnItems *duplicates);

/* Makes a duplicate the user's own for good: it loses its recipe, and is never rendered into. */
void tn_disown_duplicate(TnItem layer);
bool tn_is_disowned_duplicate(TnItem layer);

#endif
