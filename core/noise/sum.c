#include "core/noise/sum.h"

#include "core/noise/points.h"
#include "core/noise/portable-math.h"
#include "core/noise/survey.h"

#include <math.h>

/* A weight this far under the greatest cannot change a float, and would make slow denormals. */
static const double NEGLIGIBLE = 1e-24;

/* With this many cells across, one octave's mean stands for those after it. */
static const double TYPICAL_COUNT = 32;

static void add_octave(const TnSum *sum, const TnBasisNoise *basis, const TnLattice *lattice,
                       const TnFold *fold, const TnBlock *block, TnScratch *scratch, TnPlane *out)
{
    if (!sum->worley && fold->visibility > 0) {
        basis->kernels->perlin(lattice, block, TN_NO_SLOPE, fold, scratch, out);
        return;
    }
    bool as_it_is = fold->first && fold->shape == TN_SHAPE_PLAIN && fold->weight == 1;
    if (fold->visibility > 0)
        basis->kernels->worley(&basis->cells, lattice, block, TN_MAP_COMBINE, scratch,
                               as_it_is ? out : &scratch->signal);
    if (!as_it_is)
        basis->kernels->fold(fold, &block->window, scratch, out);
}

static bool measure_mean(const TnSum *sum, const TnBasisNoise *basis, bool draft, TnOctave *octave)
{
    TnScratch *scratch = tn_scratch_new();
    if (!scratch)
        return false;
    int side = draft ? TN_DRAFT_SURVEY_SIDE : TN_BLOCK_SIDE;
    TnBlock block = tn_survey_block(&basis->space, side, 0, 0, scratch);
    TnFold fold = sum->fold;
    fold.first = true;
    fold.weight = fold.visibility = 1;
    add_octave(sum, basis, &octave->lattice, &fold, &block, scratch, scratch->channels);
    double total = 0, squares = 0;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            double value = scratch->channels->at[y][x];
            total += value;
            squares += value * value;
        }
    octave->mean = total / (side * side);
    octave->spread = sqrt(fmax(squares / (side * side) - octave->mean * octave->mean, 0));
    return tn_scratch_free(scratch);
}

static bool measure_means(TnSum *sum, const TnBasisNoise *basis, bool draft)
{
    if (!sum->worley && sum->fold.shape == TN_SHAPE_PLAIN)
        return true; /* gradient noise averages zero */
    const TnOctave *typical = NULL;
    for (TnOctave *octave = sum->octaves; octave < sum->octaves + sum->count; octave++) {
        if (octave->visibility == 1)
            continue;
        if (typical) {
            octave->mean = typical->mean;
            octave->spread = typical->spread;
        } else if (!measure_mean(sum, basis, draft, octave)) {
            return false;
        }
        if (octave->lattice.axis[TN_X].count >= TYPICAL_COUNT)
            typical = octave;
    }
    return true;
}

static void set_weights(TnSum *sum, double ratio)
{
    double weight = 1;
    for (int k = 0; k < sum->count; k++) {
        sum->octaves[k].weight = weight;
        sum->scale = fmax(sum->scale, weight);
        sum->total_gain += weight;
        weight *= ratio;
    }
    for (int k = 0; k < sum->count; k++) {
        weight = sum->octaves[k].weight / sum->scale;
        sum->octaves[k].weight = weight < NEGLIGIBLE ? 0 : weight;
    }
}

static void set_formula(TnSum *sum, const TnNoise *noise)
{
    sum->fold = (TnFold){
        .shape = TN_SHAPE_PLAIN,
        .center = sum->worley ? 0.5f : 0,
        .amplitude = sum->worley ? 2 : 1,
        .offset = (float)noise->offset,
        .gain = (float)noise->gain,
    };
    if (noise->type == TN_TYPE_RIDGED) {
        /* Musgrave's ridged multifractal, at libnoise's scale. */
        sum->fold.shape = TN_SHAPE_RIDGED;
        set_weights(sum, tn_pow(noise->lacunarity, -noise->exponent));
        sum->scale *= 1.25;
        sum->bias = -1;
        return;
    }
    set_weights(sum, noise->gain);
    sum->bias = sum->total_gain * noise->offset;
    if (noise->type == TN_TYPE_BILLOW) {
        sum->fold.shape = TN_SHAPE_BILLOW;
        sum->scale *= 2;
        sum->bias -= sum->total_gain;
    }
}

bool tn_sum_init(TnSum *sum, const TnBasisNoise *basis, const TnNoise *noise, const TnFrame *frame,
                 int stream)
{
    *sum = (TnSum){.worley = stream == TN_STREAM_CELLS, .count = noise->octaves};
    double frequency = noise->frequency;
    for (int k = 0; k < sum->count; k++) {
        TnOctave *octave = &sum->octaves[k];
        octave->lattice = sum->worley ? tn_inhabited_lattice(basis, frequency, k)
                                      : tn_perlin_lattice(&basis->space, frequency, stream, k);
        double cell_pixels = frame->width / octave->lattice.axis[TN_X].count;
        octave->visibility = k == 0 ? 1 : fmin(fmax(cell_pixels - 1, 0), 1);
        frequency *= noise->lacunarity;
    }
    set_formula(sum, noise);
    while (sum->octaves[sum->count - 1].weight == 0)
        sum->count--;
    if (!measure_means(sum, basis, frame->draft))
        return false;
    /* A ridge's mean still passes through the feedback. Any other is a constant. */
    if (sum->fold.shape != TN_SHAPE_RIDGED)
        for (TnOctave *octave = sum->octaves; octave < sum->octaves + sum->count; octave++)
            sum->bias += sum->scale * octave->weight * (1 - octave->visibility) * octave->mean;
    return true;
}

void tn_sum_render(const TnSum *sum, const TnBasisNoise *basis, const TnBlock *block,
                   TnScratch *scratch, TnPlane *out)
{
    TnFold fold = sum->fold;
    for (int k = 0; k < sum->count; k++) {
        const TnOctave *octave = &sum->octaves[k];
        if (octave->visibility == 0 && fold.shape != TN_SHAPE_RIDGED)
            continue;
        fold.first = k == 0;
        fold.weight = (float)octave->weight;
        fold.visibility = (float)octave->visibility;
        fold.mean = (float)octave->mean;
        fold.lost_spread =
            (float)(octave->spread * sqrt(1 - octave->visibility * octave->visibility));
        add_octave(sum, basis, &octave->lattice, &fold, block, scratch, out);
    }
}

void tn_sum_render_slope(const TnSum *sum, const TnBasisNoise *basis, const TnBlock *block,
                         int axis, TnScratch *scratch, TnPlane *out)
{
    for (int k = 0; k < sum->count; k++) {
        const TnOctave *octave = &sum->octaves[k];
        if (octave->visibility == 0)
            continue;
        TnFold fold = {
            .first = k == 0,
            .weight = (float)(octave->weight * octave->lattice.axis[axis].count),
            .visibility = (float)octave->visibility,
        };
        basis->kernels->perlin(&octave->lattice, block, axis, &fold, scratch, out);
    }
}
