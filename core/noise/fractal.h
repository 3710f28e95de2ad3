/* A fractal: octaves of one basis, shaped, weighted and added. */
#ifndef TN_FRACTAL_H
#define TN_FRACTAL_H

#include "core/noise/cells.h"
#include "core/noise/kernels/planes.h"

/* What every octave of one noise shares. */
typedef struct {
    TnSimd simd; /* resolved */
    TnSpace space;
    TnCells cells;
} TnBasisNoise;

/* `copy` tells apart the sums of one field that have the same basis. */
typedef TnLattice TnLatticeMaker(const TnBasisNoise *basis, double frequency, int octave, int copy);

typedef struct {
    TnLatticeMaker *lattice;
    void (*add)(const TnBasisNoise *basis, const TnLattice *lattice, const TnFold *fold,
                const TnBlock *block, TnScratch *scratch, TnPlane *sum);
    /* These bring it to about -1 to 1. With a center of zero, it averages zero. */
    float center, amplitude;
    bool searches; /* for feature points */
} TnBasisKind;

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
    const TnBasisKind *kind;
    TnFold fold;
    int count;
    TnOctave octaves[TN_MAX_OCTAVES];
    double scale, bias;
    double total_gain; /* the sum of the weights before they were scaled */
} TnFractal;

typedef struct {
    const TnBasisKind *kind;
    double ratio; /* of each octave's weight to the one before */
    int copy;
} TnSeries;

/* A plain sum, which a source may then shape. Octaves fade by the frame's width. */
void tn_fractal_prepare(TnFractal *fractal, const TnBasisNoise *basis, const TnNoise *noise,
                        const TnFrame *frame, TnSeries series);

/* Learns what the octaves fade to, once the sum is shaped. False if memory runs out, or
 * `parallel` gives up. */
bool tn_fractal_measure(TnFractal *fractal, const TnBasisNoise *basis, bool draft,
                        const TnParallelFor *parallel);

void tn_fractal_render(const TnFractal *fractal, const TnBasisNoise *basis, const TnBlock *block,
                       TnScratch *scratch, TnPlane *out);

#endif
