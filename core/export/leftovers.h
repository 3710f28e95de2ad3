/* Finds the files that an earlier export left under a material's name, and that the new set lacks.
 *
 * Each picture of a set carries a mark, where its format names the program that wrote it. An editor
 * that saves the picture drops the mark. Once a new set replaces an old one, the other files
 * with the old mark are stale, and go. No other file is ever removed. */
#ifndef TN_LEFTOVERS_H
#define TN_LEFTOVERS_H

#include "core/export/texture-set.h"

/* The mark for a set whose pictures are listed: "Tilenoise 1.2.0 set 0123456789ab". */
char *tn_set_mark(const TnTextureSet *set);

/* Arrays of paths. */
typedef struct {
    GPtrArray *stale, *others;
} TnLeftovers;

TnLeftovers tn_leftovers_find(const TnTextureSet *set, const char *const *inputs);
void tn_leftovers_clear(TnLeftovers *leftovers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnLeftovers, tn_leftovers_clear)

#endif
