/* A fractal: octaves of Perlin or Worley noise, shaped, weighted and added. */
#ifndef TN_SUM_H
#define TN_SUM_H

#include "core/noise/kernels/kernels.h"

/* What every octave of one noise shares. */
typedef struct {
    const TnKernels *kernels;
    TnSpace space;
    TnCells cells;
} TnBasisNoise;

typedef struct {
    TnLattice lattice;
    double weight;
    double visibility; /* falls from 1 to 0 as the cells shrink from two pixels to one */
    double mean;       /* of its shaped signal: what it fades to */
    double spread;     /* and its standard deviation */
} TnOctave;

/* The weights are scaled so that the greatest is 1, which keeps wild settings within a float.
 * The formula's value is `scale` times the sum, plus `bias`. */
typedef struct {
    bool worley;
    TnFold fold;
    int count;
    TnOctave octaves[TN_MAX_OCTAVES];
    double scale, bias;
    double total_gain; /* the sum of the weights before they were scaled */
} TnSum;

/* `stream` is TN_STREAM_CELLS or one of Perlin's. Octaves fade by the frame's width. False if
 * memory runs out. */
bool tn_sum_init(TnSum *sum, const TnBasisNoise *basis, const TnNoise *noise, const TnFrame *frame,
                 int stream);

void tn_sum_render(const TnSum *sum, const TnBasisNoise *basis, const TnBlock *block,
                   TnScratch *scratch, TnPlane *out);

/* The slope of a plain Perlin sum along an axis, for each tile of length. */
void tn_sum_render_slope(const TnSum *sum, const TnBasisNoise *basis, const TnBlock *block,
                         int axis, TnScratch *scratch, TnPlane *out);

#endif
