/* Learns from samples of a noise which values become black and white. */
#include "core/noise/fit.h"

#include "core/noise/equalize.h"
#include "core/noise/field.h"
#include "core/noise/range-samples.h"

#include <math.h>
#include <stdlib.h>

enum {
    SAMPLES_SIDE = 128,
    BINS = 1024,
    /* Sampling fades octaves as a picture this wide would, whatever the real size. */
    REFERENCE_WIDTH = 1 << 19,
    /* The extremes lie a little beyond the samples. How far is judged from the outermost few. */
    TAIL_SAMPLES = 8,
    /* With a long tail, up to this many samples in 16384 are clipped for the sake of contrast. */
    MAX_CLIPPED = 4,
};

/* The share of the range that the 1st to 99th percentile should take. */
static const double WANTED_SPAN = 0.66;

/* Just over half a step of 8 bits. */
static const double MARGIN = 0.0025;

typedef struct {
    float values[SAMPLES_SIDE * SAMPLES_SIDE];
    int count;
    bool vector;
    float min, max;
    int histogram[BINS];
    TnField field;
} RangeSamples;

static void render_samples(const void *data, const TnBlock *block, TnScratch *scratch)
{
    const RangeSamples *samples = data;
    TnPlane *planes = scratch->channels;
    if (!samples->vector) {
        tn_field_render(&samples->field, block, scratch, planes);
        return;
    }
    tn_field_render_curl(&samples->field, block, scratch, planes);
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x++)
            for (int a = 0; a < TN_AXES; a++) {
                float size = fabsf(planes[a].at[y][x]);
                planes->at[y][x] = size > planes->at[y][x] ? size : planes->at[y][x];
            }
}

static bool take_samples(RangeSamples *samples, bool draft, const TnParallelFor *parallel)
{
    const TnNoise *noise = &samples->field.noise;
    TnRangeSampling taken = {
        .space = &samples->field.basis.space,
        .side = draft ? TN_DRAFT_SAMPLES_SIDE : SAMPLES_SIDE,
        .searches = tn_noise_uses(noise) & TN_USES_LAYOUT ? noise->octaves : 0,
        .render = render_samples,
        .data = samples,
    };
    samples->count = taken.side * taken.side;
    return tn_sample_range(&taken, parallel, samples->values);
}

static void sort_into_bins(RangeSamples *samples)
{
    float min = samples->values[0], max = min;
    for (int i = 0; i < samples->count; i++) {
        min = samples->values[i] < min ? samples->values[i] : min;
        max = samples->values[i] > max ? samples->values[i] : max;
    }
    samples->min = min;
    samples->max = max;
    if (max == min)
        return;
    double scale = (BINS - 0.5) / ((double)max - min);
    for (int i = 0; i < samples->count; i++)
        samples->histogram[(int)(((double)samples->values[i] - min) * scale)]++;
}

/* The share of the samples' range that lies beyond the sample `rank` places in from one end. */
static double depth_of(const RangeSamples *samples, bool from_top, int rank)
{
    int bin = 0;
    for (int seen = 0; bin < BINS; bin++) {
        seen += samples->histogram[from_top ? BINS - 1 - bin : bin];
        if (seen > rank)
            break;
    }
    return (double)bin / BINS;
}

/* How far each end moves in, as a share of the samples' range. A flat area at an end is kept
 * just inside the range, unless it is mortar or a stone's top. */
static void choose_insets(const RangeSamples *samples, double insets[2])
{
    const TnNoise *noise = &samples->field.noise;
    bool stones = tn_noise_uses(noise) & TN_USES_DISTANCES && noise->combine == TN_COMBINE_STONES;
    double margin = stones ? 0 : MARGIN, bulk = 1;
    for (int end = 0; end < 2; end++) {
        insets[end] = -0.5 * depth_of(samples, end, TAIL_SAMPLES) - margin;
        bulk -= depth_of(samples, end, samples->count / 100);
    }
    double excess = 1 - insets[0] - insets[1] - bulk / WANTED_SPAN;
    if (excess <= 0 || bulk < 1.0 / 64)
        return;
    int clipped = MAX_CLIPPED * samples->count / (SAMPLES_SIDE * SAMPLES_SIDE);
    double room[2];
    for (int end = 0; end < 2; end++)
        room[end] = -margin - insets[end];
    int long_end = depth_of(samples, 1, TAIL_SAMPLES) > depth_of(samples, 0, TAIL_SAMPLES);
    room[long_end] += depth_of(samples, long_end, clipped);
    for (int end = 0; end < 2; end++)
        insets[end] += room[end] * fmin(excess / fmax(room[0] + room[1], 1e-9), 1);
}

/* In rendered values. */
static TnInterval choose_interval(RangeSamples *samples)
{
    if (samples->field.source->bounded)
        return (TnInterval){0, 1};
    double insets[2] = {0, 0};
    sort_into_bins(samples);
    double range = (double)samples->max - samples->min;
    if (range > 0)
        choose_insets(samples, insets);
    /* A vector's parts take both signs, so the samples' top end is both ends of their range. */
    if (samples->vector)
        insets[1] = depth_of(samples, true, MAX_CLIPPED / 2);
    return (TnInterval){samples->min + range * insets[0], samples->max - range * insets[1]};
}

static void learn_fit(RangeSamples *samples, TnFit *fit)
{
    const TnField *field = &samples->field;
    TnInterval ends = choose_interval(samples);
    fit->interval =
        (TnInterval){ends.low * field->scale + field->bias, ends.high * field->scale + field->bias};
    fit->evening.count = 0;
    if (field->noise.range == TN_RANGE_EVEN && !samples->vector)
        tn_even_spline(&fit->evening, samples->values, samples->count, ends.low, ends.high);
}

bool tn_fit(const TnNoise *noise, const TnFrame *frame, bool vector, const TnParallelFor *parallel,
            TnFit *fit)
{
    RangeSamples *samples = calloc(1, sizeof *samples);
    if (!samples)
        return false;
    /* Leaving the offset out of the fit is what lets it lighten or darken the picture. */
    TnNoise centered = *noise;
    if (noise->type != TN_TYPE_RIDGED)
        centered.offset = 0;
    TnFrame reference = *frame;
    reference.aspect = tn_frame_aspect(frame);
    reference.width = REFERENCE_WIDTH;

    samples->vector = vector;
    bool sampled = tn_field_init(&samples->field, &centered, &reference, parallel) &&
                   take_samples(samples, frame->draft, parallel);
    if (sampled)
        learn_fit(samples, fit);
    free(samples);
    return sampled;
}
