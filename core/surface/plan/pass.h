/* A pass: the least that must be rendered for some goal. A layer that the goal does not depend on
 * is never fitted or rendered. */
#ifndef TN_PASS_H
#define TN_PASS_H

#include "core/surface/plan/dependencies.h"

#define TN_BIT(kind) (1U << (kind))

enum {
    TN_CELL_SIGNALS = TN_BIT(TN_SIGNAL_MASK) - TN_BIT(TN_SIGNAL_ID),
    TN_BLURRED_SIGNALS = TN_BIT(TN_SIGNAL_CRESTS) | TN_BIT(TN_SIGNAL_HOLLOWS),
};

/* A wider halo would leave too little of a window. */
enum { TN_MAX_HALO = 3 };

/* What a pass wants of one layer. */
typedef struct {
    unsigned changes;     /* the TnNeeds of the surface that it must work on */
    unsigned inner_needs; /* of a group: the TnNeeds that its own surface must have */
    unsigned used;        /* a TN_BIT for each TnSignalKind of its own that anything reads */
    unsigned kept;        /* those of them that are read after its turn */
    unsigned looks_at;    /* a TN_BIT for each signal of the surface beneath it that it reads */
    bool follows_height;  /* its value or its cells depend on the surface beneath it */
    bool pulls_slope;     /* the window has no halo left for the slope that it reads */
} TnTask;

/* A pass composes the layers of `group` that come before the index `stop`. */
typedef struct {
    int group, stop;
    unsigned needs; /* TnNeeds of the surface that they make */
    /* If not 0, the height beneath this layer is taken from its grid. Only the height is wanted. */
    int resume_at;
    /* Whether what the value of the layer `stop` is made from is wanted too. */
    bool with_inputs;
    /* The maps whose signals are wanted too. */
    int map_count;
    const TnMap *maps;
} TnPassGoal;

typedef struct {
    int group, stop, resume_at;
    /* This many samples at each edge of a window come out wrong, for want of neighbors. */
    int halo;
    TnTask tasks[]; /* up to and including `stop` */
} TnPass;

/* NULL if memory runs out. Free it with free(). */
TnPass *tn_pass_new(const TnSettings *settings, TnPassGoal goal);

/* The lowest index among the layers that a group holds. */
static inline int tn_first_in_group(const TnSettings *settings, int group)
{
    return group == TN_NO_GROUP ? 0 : group - settings->layers[group].inner_count;
}

#endif
