/* A filter changes a layer's value by looking at its neighbors. It declares its settings, how far
 * it looks and how fine a grid it needs; apply.c brings it that region and spreads its result over
 * the picture. A filter that looks far gets a coarse grid, so its cost does not grow with its
 * reach.
 *
 * A sample's result must not depend on where its tile lies. list.h says how to add a filter. */
#ifndef TN_FILTER_H
#define TN_FILTER_H

#include "core/noise/source.h"
#include "core/surface/eval/blends.h"
#include "core/surface/filters/loops.h"
#include "core/surface/parameter.h"

/* No amount is larger, in widths. */
#define TN_MAX_FILTER_AMOUNT 0.25

/* Along x and y, in widths. */
typedef struct {
    double halo[2];    /* how far it looks */
    double spacing[2]; /* the grid's samples lie this far apart at most, or are the picture's own */
} TnFilterExtent;

/* What the picture's samples within one of a coarse grid's are reduced to. */
typedef enum { TN_REDUCE_MEAN, TN_REDUCE_MIN, TN_REDUCE_MAX, TN_REDUCTIONS } TnReduction;

/* Each halo has this many samples more than the filter asked for. */
enum { TN_SPARE_HALO = 4 };

/* One tile of the grid. */
typedef struct {
    const TnFilterSettings *settings;
    const TnBlends *blends;
    const TnFilterLoops *loops;
    int width, height;
    int halo[2];       /* in samples, on each side */
    double spacing[2]; /* from one sample to the next, in widths */
    bool is_coarse;    /* if not, the three reductions are the same */

    /* These point to the tile's top left sample, and have the halo all round. */
    const float *input[TN_REDUCTIONS];
    const float *by; /* the means of the filter's signal, or NULL */
    ptrdiff_t stride;
    /* Each has as many rows as an input with its halo, of `stride` + TN_WIDEST_VECTOR. They lie
     * side by side, and start with any values. */
    float *scratch[3];
} TnFilterTile;

/* What becomes of a coarse result, so that detail which the filter leaves alone stays sharp. */
typedef enum { TN_KEEP_RESULT, TN_KEEP_MIN_WITH_INPUT, TN_KEEP_MAX_WITH_INPUT } TnKeep;

typedef struct {
    TnParameter amount; /* a length, which is 0 by default */
    TnParameter ratio;  /* optional; 1 by default */
    TnParameter by;     /* an optional signal */
    TnFilterExtent (*extent)(const TnFilterSettings *settings);
    /* Fills `out`: width times height samples, row after row. It has a vector to spare. */
    void (*run)(const TnFilterTile *tile, float *out);
    /* Optional: how results become values, once they are spread over samples `spacing` apart. They
     * are then held between 0 and 1. */
    TnTerm (*finish)(const TnFilterSettings *settings, double spacing);
    TnKeep keep;
} TnFilter;

/* `filter` is under TN_FILTER_COUNT. */
const TnFilter *tn_filter(int filter);

#endif
