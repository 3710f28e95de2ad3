/* Feature points taken one by one, for listing them. */
#ifndef TN_POINTS_H
#define TN_POINTS_H

#include "core/noise/fractal.h"

void tn_basis_init(TnBasisNoise *basis, const TnNoise *noise, const TnFrame *frame);

/* The octave's cell lattice, salted so that a tile holds at least one point. */
TnLattice tn_inhabited_lattice(const TnBasisNoise *basis, double frequency, int octave);

#endif
