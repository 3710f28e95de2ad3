/* Finds how drawables have been flipped, turned and converted, from samples of them and of their
 * references. They may have been scaled too, and some may have been painted on. */
#ifndef TN_TURN_VOTE_H
#define TN_TURN_VOTE_H

#include "plugin/pixels/orientation.h"
#include "plugin/pixels/storage.h"

/* Start it with `transfer` alone. */
typedef struct {
    TnTransfer transfer; /* in which the references hold their data */
    /* For each turn, with data read in that transfer function and in the other. */
    double distances[TN_ORIENTATIONS][2];
    double chance; /* the distance between samples that have nothing to do with each other */
} TnTurnVote;

/* Returns whether the reference has any pattern. It may be the drawable itself. */
bool tn_turn_vote_add(TnTurnVote *vote, TnItem drawable, TnItem reference, bool is_color);

/* False if no way of turning them brings the drawables nearer to their references than chance. */
bool tn_turn_vote_result(const TnTurnVote *vote, TnOrientation *turn, TnTransfer *transfer);

#endif
