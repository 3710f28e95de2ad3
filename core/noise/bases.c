/* Adds one octave of Perlin, Worley or isotropic noise to a fractal. */
#include "core/noise/bases.h"

#include "core/noise/kernels/perlin/isotropic.h"
#include "core/noise/kernels/perlin/perlin.h"
#include "core/noise/kernels/worley/worley.h"
#include "core/noise/points.h"

static TnLattice perlin_lattice(const TnBasisNoise *basis, double frequency, int octave, int copy)
{
    return tn_perlin_lattice(&basis->space, frequency, TN_STREAM_PERLIN + copy, octave);
}

static void add_perlin(const TnBasisNoise *basis, const TnLattice *lattice, const TnFold *fold,
                       const TnBlock *block, TnScratch *scratch, TnPlane *sum)
{
    TN_KERNELS(tn_perlin_kernels, basis->simd)
        ->add(lattice, block, TN_NO_SLOPE, fold, &scratch->feedback, sum);
}

/* Where an octave is drawn before it is folded. One that is the sum so far needs no folding. */
static TnPlane *signal_plane(const TnFold *fold, TnScratch *scratch, TnPlane *sum)
{
    bool as_it_is = fold->first && fold->shape == TN_SHAPE_PLAIN && fold->weight == 1;
    return as_it_is ? sum : &scratch->signal;
}

static TnLattice worley_lattice(const TnBasisNoise *basis, double frequency, int octave, int copy)
{
    (void)copy;
    return tn_inhabited_lattice(basis, frequency, octave);
}

static void add_worley(const TnBasisNoise *basis, const TnLattice *lattice, const TnFold *fold,
                       const TnBlock *block, TnScratch *scratch, TnPlane *sum)
{
    TnPlane *signal = signal_plane(fold, scratch, sum);
    TN_KERNELS(tn_worley_kernels, basis->simd)
        ->render(&basis->cells, lattice, block, TN_MAP_COMBINE, scratch, signal);
    if (signal != sum)
        TN_KERNELS(tn_plane_kernels, basis->simd)
            ->fold(fold, &block->window, signal, &scratch->feedback, sum);
}

/* The rows of a honeycomb, salted and shifted as Perlin's lattice is. */
static TnLattice isotropic_lattice(const TnBasisNoise *basis, double frequency, int octave,
                                   int copy)
{
    TnLattice lattice = tn_cell_lattice(&basis->space, frequency, TN_POINTS_HEX, octave);
    TnLattice perlin = perlin_lattice(basis, frequency, octave, copy);
    for (int a = 0; a < TN_AXES; a++) {
        lattice.axis[a].salt = perlin.axis[a].salt;
        lattice.axis[a].shift = perlin.axis[a].shift;
    }
    return lattice;
}

static void add_isotropic(const TnBasisNoise *basis, const TnLattice *lattice, const TnFold *fold,
                          const TnBlock *block, TnScratch *scratch, TnPlane *sum)
{
    TnPlane *signal = signal_plane(fold, scratch, sum);
    TN_KERNELS(tn_isotropic_kernels, basis->simd)->render(lattice, block, signal);
    if (signal != sum)
        TN_KERNELS(tn_plane_kernels, basis->simd)
            ->fold(fold, &block->window, signal, &scratch->feedback, sum);
}

const TnBasisKind *tn_basis_kind(TnBasis basis)
{
    static const TnBasisKind KINDS[] = {
        [TN_BASIS_PERLIN] = {perlin_lattice, add_perlin, .center = 0, .amplitude = 1},
        [TN_BASIS_WORLEY] = {worley_lattice, add_worley, .center = 0.5f, .amplitude = 2,
                             .searches = true},
        [TN_BASIS_ISOTROPIC] = {isotropic_lattice, add_isotropic, .center = 0, .amplitude = 1},
    };
    return &KINDS[basis];
}
