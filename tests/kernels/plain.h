/* What each kernel computes, for one sample at a time: in doubles, with libm, and with no work
 * shared or skipped. Only the hashes and the constants of saved pictures are the kernels' own. */
#ifndef TN_PLAIN_H
#define TN_PLAIN_H

#include "core/noise/kernels/perlin/perlin.h"
#include "core/noise/kernels/worley/worley.h"

/* Where the sample in a block's column x and row y is, in cells of the lattice. */
void plain_position(const TnLattice *lattice, const TnBlock *block, int x, int y,
                    double at[TN_AXES]);

uint32_t plain_mix(uint32_t bits);
uint32_t plain_hash(const TnLattice *lattice, int dimensions, const int64_t cell[TN_AXES]);

/* The `step`th number that is drawn from a hash. */
uint32_t plain_draw(uint32_t hash, int step);

/* Just under 1 long. */
void plain_direction(uint32_t bits, double direction[2]);

double plain_perlin(const TnLattice *lattice, int dimensions, const double at[TN_AXES]);

typedef struct {
    double at[TN_AXES]; /* in cells from its own cell's corner */
    double weight, id;
    uint32_t hash;
} PlainPoint;

/* Returns how many. */
int plain_points(const TnCells *cells, const TnLattice *lattice, int dimensions,
                 const int64_t cell[TN_AXES], PlainPoint points[TN_MAX_POINTS_IN_CELL]);

/* NAN where a value has no closed form, where two points tie, or where the answer lies further off
 * than brute force looks. */
typedef struct {
    double combined, mortar, id, within[2];
} PlainCell;

/* `pixel` is in cells. */
PlainCell plain_worley(const TnCells *cells, const TnLattice *lattice, int dimensions,
                       const double at[TN_AXES], double pixel);

/* Returns the new sum. */
double plain_fold(const TnFold *fold, double signal, double *feedback, double sum);

double plain_tone(const TnTone *tone, double value);

#endif
