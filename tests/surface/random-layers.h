/* Seeded random layered recipes, which use every key and signal. They name no output. */
#ifndef TN_RANDOM_LAYERS_H
#define TN_RANDOM_LAYERS_H

#include "tests/noise/testing.h"

typedef enum {
    ANY_LAYERS,
    /* Nothing that is measured in pixels: no fine octaves, softened edges, slope or range=full. */
    SIZELESS_LAYERS,
    /* Filters too, and sources and groups that are warped. */
    FILTERED_LAYERS,
} LayerKinds;

char *random_layers(GRand *random, LayerKinds kinds);

#endif
