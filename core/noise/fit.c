#include "core/noise/fit.h"

#include "core/noise/equalize.h"
#include "core/noise/field.h"
#include "core/noise/range-samples.h"

#include <math.h>
#include <stdlib.h>

enum {
    SURVEY_SIDE = 128,
    BINS = 1024,
    /* The survey fades octaves as a picture this wide would, whatever the real size. */
    REFERENCE_WIDTH = 1 << 19,
    /* The extremes lie a little beyond the samples. How far is judged from the outermost few. */
    TAIL_SAMPLES = 8,
    /* With a long tail, up to this many samples in 16384 are clipped for the sake of contrast. */
    MOST_CLIPPED = 4,
};

/* The share of the range that the 1st to 99th percentile should take. */
static const double WANTED_SPAN = 0.66;

/* Just over half a step of 8 bits. */
static const double MARGIN = 0.0025;

typedef struct {
    float values[SURVEY_SIDE * SURVEY_SIDE];
    int count;
    bool vector;
    float least, greatest;
    int histogram[BINS];
    TnField field;
} Survey;

static void render_samples(const void *subject, const TnBlock *block, TnScratch *scratch)
{
    const Survey *survey = subject;
    TnPlane *planes = scratch->channels;
    if (!survey->vector) {
        tn_field_render(&survey->field, block, scratch, planes);
        return;
    }
    tn_field_render_curl(&survey->field, block, scratch, planes);
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x++)
            for (int a = 0; a < TN_AXES; a++) {
                float size = fabsf(planes[a].at[y][x]);
                planes->at[y][x] = size > planes->at[y][x] ? size : planes->at[y][x];
            }
}

static bool take_samples(Survey *survey, bool draft, const TnParallelFor *parallel)
{
    const TnNoise *noise = &survey->field.noise;
    TnSurvey taken = {
        .space = &survey->field.basis.space,
        .side = draft ? TN_DRAFT_SURVEY_SIDE : SURVEY_SIDE,
        .searches = tn_noise_uses(noise) & TN_USES_LAYOUT ? noise->octaves : 0,
        .render = render_samples,
        .subject = survey,
    };
    survey->count = taken.side * taken.side;
    return tn_survey(&taken, parallel, survey->values);
}

static void sort_into_bins(Survey *survey)
{
    float least = survey->values[0], greatest = least;
    for (int i = 0; i < survey->count; i++) {
        least = survey->values[i] < least ? survey->values[i] : least;
        greatest = survey->values[i] > greatest ? survey->values[i] : greatest;
    }
    survey->least = least;
    survey->greatest = greatest;
    if (greatest == least)
        return;
    double scale = (BINS - 0.5) / ((double)greatest - least);
    for (int i = 0; i < survey->count; i++)
        survey->histogram[(int)(((double)survey->values[i] - least) * scale)]++;
}

/* The share of the samples' range that lies beyond the sample `rank` places in from one end. */
static double depth_of(const Survey *survey, bool from_top, int rank)
{
    int bin = 0;
    for (int seen = 0; bin < BINS; bin++) {
        seen += survey->histogram[from_top ? BINS - 1 - bin : bin];
        if (seen > rank)
            break;
    }
    return (double)bin / BINS;
}

/* How far each end moves in, as a share of the samples' range. A plateau has no tail. It is kept
 * just inside the range, unless it is mortar or a stone's top. */
static void choose_insets(const Survey *survey, double insets[2])
{
    const TnNoise *noise = &survey->field.noise;
    bool stones = tn_noise_uses(noise) & TN_USES_DISTANCES && noise->combine == TN_COMBINE_STONES;
    double margin = stones ? 0 : MARGIN, bulk = 1;
    for (int end = 0; end < 2; end++) {
        insets[end] = -0.5 * depth_of(survey, end, TAIL_SAMPLES) - margin;
        bulk -= depth_of(survey, end, survey->count / 100);
    }
    double excess = 1 - insets[0] - insets[1] - bulk / WANTED_SPAN;
    if (excess <= 0 || bulk < 1.0 / 64)
        return;
    int clipped = MOST_CLIPPED * survey->count / (SURVEY_SIDE * SURVEY_SIDE);
    double room[2];
    for (int end = 0; end < 2; end++)
        room[end] = -margin - insets[end];
    int long_end = depth_of(survey, 1, TAIL_SAMPLES) > depth_of(survey, 0, TAIL_SAMPLES);
    room[long_end] += depth_of(survey, long_end, clipped);
    for (int end = 0; end < 2; end++)
        insets[end] += room[end] * fmin(excess / fmax(room[0] + room[1], 1e-9), 1);
}

/* In rendered values. */
static TnInterval choose_interval(Survey *survey)
{
    if (survey->field.source->bounded)
        return (TnInterval){0, 1};
    double insets[2] = {0, 0};
    sort_into_bins(survey);
    double range = (double)survey->greatest - survey->least;
    if (range > 0)
        choose_insets(survey, insets);
    /* A vector's parts take both signs, so the survey's top end is both ends of their range. */
    if (survey->vector)
        insets[1] = depth_of(survey, true, MOST_CLIPPED / 2);
    return (TnInterval){survey->least + range * insets[0], survey->greatest - range * insets[1]};
}

static void learn_fit(Survey *survey, TnFit *fit)
{
    const TnField *field = &survey->field;
    TnInterval ends = choose_interval(survey);
    fit->interval =
        (TnInterval){ends.low * field->scale + field->bias, ends.high * field->scale + field->bias};
    fit->evening.count = 0;
    if (field->noise.range == TN_RANGE_EVEN && !survey->vector)
        tn_even_spline(&fit->evening, survey->values, survey->count, ends.low, ends.high);
}

bool tn_fit(const TnNoise *noise, const TnFrame *frame, bool vector, const TnParallelFor *parallel,
            TnFit *fit)
{
    Survey *survey = calloc(1, sizeof *survey);
    if (!survey)
        return false;
    /* Leaving the offset out of the fit is what lets it lighten or darken the picture. */
    TnNoise centered = *noise;
    if (noise->type != TN_TYPE_RIDGED)
        centered.offset = 0;
    TnFrame reference = *frame;
    reference.aspect = tn_frame_aspect(frame);
    reference.width = REFERENCE_WIDTH;

    survey->vector = vector;
    bool surveyed = tn_field_init(&survey->field, &centered, &reference, parallel) &&
                    take_samples(survey, frame->draft, parallel);
    if (surveyed)
        learn_fit(survey, fit);
    free(survey);
    return surveyed;
}
