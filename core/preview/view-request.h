/* A request to preview a recipe: which recipe, and which view of it from the Show list. */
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
    TN_SHOW_MASK,        /* one layer's mask */
    TN_SHOW_TINTED_MASK, /* that mask, as a tint on the lit material */
    TN_SHOW_DENSITY,
    TN_SHOW_CHANNEL,                                 /* plus the number of one of four noises */
    TN_SHOW_MAP = TN_SHOW_CHANNEL + TN_MAX_CHANNELS, /* plus a TnOutput */
} TnShow;

/* It owns none of its pointers. */
typedef struct {
    const TnRecipe *recipe;
    TnDestination destination;
    TnInputs *inputs; /* may be NULL, if no layer reads an input */
    int show;         /* a TnShow */
    int layer;        /* for the three that show a layer or its mask */
    /* The recipe's for that destination, if they are at hand; else NULL. */
    const TnSettings *settings;
} TnViewRequest;

#endif
