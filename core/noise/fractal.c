/* Weighs a fractal's octaves, fades those finer than a pixel, and adds them. */
#include "core/noise/fractal.h"

#include "core/noise/range-samples.h"

#include <math.h>

/* A weight this far under the greatest cannot change a float, and would make slow denormals. */
static const double NEGLIGIBLE = 1e-24;

/* With this many cells across, one octave's mean stands for those after it. */
static const double TYPICAL_COUNT = 32;

static void set_weights(TnFractal *fractal, double ratio)
{
    double weight = 1;
    for (int k = 0; k < fractal->count; k++) {
        fractal->octaves[k].weight = weight;
        fractal->scale = fmax(fractal->scale, weight);
        fractal->total_gain += weight;
        weight *= ratio;
    }
    for (int k = 0; k < fractal->count; k++) {
        weight = fractal->octaves[k].weight / fractal->scale;
        fractal->octaves[k].weight = weight < NEGLIGIBLE ? 0 : weight;
    }
    while (fractal->octaves[fractal->count - 1].weight == 0)
        fractal->count--;
}

void tn_fractal_prepare(TnFractal *fractal, const TnBasisNoise *basis, const TnNoise *noise,
                        const TnFrame *frame, TnSeries series)
{
    *fractal = (TnFractal){
        .kind = series.kind,
        .fold = {.shape = TN_SHAPE_PLAIN,
                 .center = series.kind->center,
                 .amplitude = series.kind->amplitude,
                 .offset = (float)noise->offset,
                 .gain = (float)noise->gain},
        .count = noise->octaves,
    };
    double frequency = noise->frequency;
    for (int k = 0; k < fractal->count; k++) {
        TnOctave *octave = &fractal->octaves[k];
        octave->lattice = series.kind->lattice(basis, frequency, k, series.copy);
        double cell_pixels = frame->width / octave->lattice.axis[TN_X].count;
        octave->visibility = k == 0 ? 1 : fmin(fmax(cell_pixels - 1, 0), 1);
        frequency *= noise->lacunarity;
    }
    set_weights(fractal, series.ratio);
    fractal->bias = fractal->total_gain * noise->offset;
}

typedef struct {
    const TnFractal *fractal;
    const TnBasisNoise *basis;
    const TnLattice *lattice;
} LoneOctave;

static void render_lone_octave(const void *data, const TnBlock *block, TnScratch *scratch)
{
    const LoneOctave *lone = data;
    TnFold fold = lone->fractal->fold;
    fold.first = true;
    fold.weight = fold.visibility = 1;
    lone->fractal->kind->add(lone->basis, lone->lattice, &fold, block, scratch, scratch->channels);
}

static bool measure_mean(const TnFractal *fractal, const TnBasisNoise *basis, bool draft,
                         const TnParallelFor *parallel, TnOctave *octave)
{
    float values[TN_BLOCK_SIDE * TN_BLOCK_SIDE];
    TnRangeSampling sampling = {
        .space = &basis->space,
        .side = draft ? TN_DRAFT_SAMPLES_SIDE : TN_BLOCK_SIDE,
        .searches = fractal->kind->searches,
        .render = render_lone_octave,
        .data = &(LoneOctave){fractal, basis, &octave->lattice},
    };
    if (!tn_sample_range(&sampling, parallel, values))
        return false;
    int count = sampling.side * sampling.side;
    double total = 0, squares = 0;
    for (int i = 0; i < count; i++) {
        total += values[i];
        squares += (double)values[i] * values[i];
    }
    octave->mean = total / count;
    octave->spread = sqrt(fmax(squares / count - octave->mean * octave->mean, 0));
    return true;
}

bool tn_fractal_measure(TnFractal *fractal, const TnBasisNoise *basis, bool draft,
                        const TnParallelFor *parallel)
{
    if (fractal->kind->center == 0 && fractal->fold.shape == TN_SHAPE_PLAIN)
        return true;
    const TnOctave *typical = NULL;
    for (TnOctave *octave = fractal->octaves; octave < fractal->octaves + fractal->count;
         octave++) {
        if (octave->visibility == 1)
            continue;
        if (typical) {
            octave->mean = typical->mean;
            octave->spread = typical->spread;
        } else if (!measure_mean(fractal, basis, draft, parallel, octave)) {
            return false;
        }
        if (octave->lattice.axis[TN_X].count >= TYPICAL_COUNT)
            typical = octave;
        /* A ridge's mean still passes through the feedback. Any other is a constant. */
        if (fractal->fold.shape != TN_SHAPE_RIDGED)
            fractal->bias +=
                fractal->scale * octave->weight * (1 - octave->visibility) * octave->mean;
    }
    return true;
}

void tn_fractal_render(const TnFractal *fractal, const TnBasisNoise *basis, const TnBlock *block,
                       TnScratch *scratch, TnPlane *out)
{
    TnSubtileRanges ranges;
    ranges.measured = false;
    TnBlock shared = *block;
    shared.ranges = &ranges;
    TnFold fold = fractal->fold;
    for (int k = 0; k < fractal->count; k++) {
        const TnOctave *octave = &fractal->octaves[k];
        fold.first = k == 0;
        fold.weight = (float)octave->weight;
        fold.visibility = (float)octave->visibility;
        fold.mean = (float)octave->mean;
        fold.lost_spread =
            (float)(octave->spread * sqrt(1 - octave->visibility * octave->visibility));
        if (fold.visibility > 0)
            fractal->kind->add(basis, &octave->lattice, &fold, &shared, scratch, out);
        else if (fold.shape == TN_SHAPE_RIDGED)
            TN_KERNELS(tn_plane_kernels, basis->simd)
                ->fold(&fold, &block->window, NULL, &scratch->feedback, out);
    }
}
