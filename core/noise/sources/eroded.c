/* Terrain. The first octave is the mountains, and each one after it carves finer gullies. */
#include "core/noise/bases.h"
#include "core/noise/kernels/perlin/gullies.h"
#include "core/noise/kernels/perlin/isotropic.h"
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

#include <math.h>

/* The mountains' lattice is this many cells to one, to leave room for gullies on their flanks. */
static const double MOUNTAIN_CELLS = 2;

/* The first gullies' depth at erosion=1, and how far an octave turns the next for each unit of its
 * depth times its frequency. */
static const double DEEPEST = 0.44, PULL = 0.96;

/* More would only turn each octave square to the last, and might overflow. */
static const double GREATEST_PULL = 1000;

static void prepare(TnField *field, const TnFrame *frame)
{
    const TnBasisNoise *basis = &field->basis;
    tn_fractal_prepare(field->fractals, basis, &field->noise, frame,
                       (TnSeries){.kind = tn_basis_kind(TN_BASIS_PERLIN), .ratio = 1});
    field->fractals->octaves->lattice =
        tn_basis_kind(TN_BASIS_ISOTROPIC)
            ->lattice(basis, basis->space.length[TN_X] / MOUNTAIN_CELLS, 0, 0);
    field->cells_in_one = MOUNTAIN_CELLS;
    field->bias = field->noise.offset;
}

static void render(const TnField *field, const TnBlock *block, TnScratch *scratch, TnPlane *out)
{
    const TnSimd simd = field->basis.simd;
    const TnGulliesKernels *kernel = TN_KERNELS(tn_gullies_kernels, simd);
    const TnOctave *octaves = field->fractals->octaves;
    TnBlock warped = tn_field_warp(field, block, scratch);
    TnPlane terrain[TN_TERRAIN_PLANES];
    TN_KERNELS(tn_isotropic_kernels, simd)->render_sloped(&octaves->lattice, &warped, terrain);
    kernel->prepare(&block->window, terrain);

    double depth = DEEPEST * field->noise.erosion, frequency = MOUNTAIN_CELLS;
    for (int k = 1; k < field->fractals->count && depth > 1e-12; k++) {
        frequency *= field->noise.lacunarity;
        TnGullies gullies = {&octaves[k].lattice, (float)(depth * octaves[k].visibility),
                             (float)fmin(PULL * depth * frequency, GREATEST_PULL)};
        if (octaves[k].visibility > 0)
            kernel->carve(&gullies, &warped, terrain);
        depth *= field->noise.gain;
    }
    *out = terrain[TN_TERRAIN_HEIGHT];
}

static unsigned also_uses(const TnNoise *noise)
{
    return noise->octaves > 1 ? TN_USES_EROSION : 0;
}

const TnSource tn_source_eroded = {
    .name = "eroded",
    .label = TN_LABEL("Eroded mountains"),
    .octaves = 6,
    .gain = 0.5,
    .uses = TN_USES_LATTICE | TN_USES_OCTAVES | TN_USES_OFFSET | TN_USES_RANGE,
    .also_uses = also_uses,
    .prepare = prepare,
    .render = render,
};
