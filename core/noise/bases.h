/* The noises that an octave of a sum can be: one for each TnBasis. */
#ifndef TN_BASES_H
#define TN_BASES_H

#include "core/noise/fractal.h"

const TnBasisKind *tn_basis_kind(TnBasis basis);

#endif
