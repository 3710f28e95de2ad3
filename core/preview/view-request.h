/* What can be shown of a recipe. */
#ifndef TN_VIEW_REQUEST_H
#define TN_VIEW_REQUEST_H

#include "core/inputs/inputs.h"
#include "core/recipe/recipe.h"

typedef enum {
    TN_SHOW_RESULT,
    TN_SHOW_DEFAULT, /* lit if it has layers and is not gray, and else its result */
    TN_SHOW_LIT,
    TN_SHOW_SPHERE,
    TN_SHOW_PLANE,
    TN_SHOW_CLOUD,
    TN_SHOW_LAYER,       /* one layer's value */
    TN_SHOW_MASK,        /* where it acts */
    TN_SHOW_TINTED_MASK, /* that, over the lit material */
    TN_SHOW_DENSITY,
    TN_SHOW_CHANNEL,                                 /* plus the number of one of four noises */
    TN_SHOW_MAP = TN_SHOW_CHANNEL + TN_MAX_CHANNELS, /* plus a TnOutput */
} TnShow;

/* All of it is borrowed. */
typedef struct {
    const TnRecipe *recipe;
    TnDestination destination;
    TnInputs *inputs; /* may be NULL, if no layer reads a painting */
    int show;         /* a TnShow */
    int layer;        /* for the three that show a layer or its mask */
} TnViewRequest;

#endif
