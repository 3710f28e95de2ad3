/* Applies the range, levels, curve and bands to a rendered noise. */
#include "core/noise/tone.h"

#include "core/noise/fit.h"

#include <float.h>
#include <math.h>

/* A range this narrow, for its size, is only the rounding of a constant. */
static const double FLAT = 1e-6;

static TnTone make_tone(const TnField *field, bool vector)
{
    const TnNoise *noise = &field->noise;
    TnTone tone = {.scale = (float)field->scale, .bias = (float)field->bias};
    if (noise->range == TN_RANGE_RAW)
        return tone;
    tone.clamp = true;
    if (vector) {
        tone.bias = 0.5f;
        return tone;
    }
    tone.levels = noise->black > 0 || noise->white < 1;
    tone.black = (float)noise->black;
    tone.levels_range = fmaxf((float)noise->white - tone.black, FLT_MIN);
    tone.exponent = noise->gamma == 1 ? 0 : (float)(1 / noise->gamma);
    if (noise->bands > 1 || noise->band_shift > 0 || noise->band_cycles != 0)
        tone.bands = (float)noise->bands;
    tone.invert = noise->invert;
    return tone;
}

/* Makes two rendered values black and white. A vector's zero stays in the middle. */
static void stretch_tone(TnTone *tone, double low, double high, bool vector)
{
    if (vector) {
        tone->scale = (float)(0.5 / fmax(fmax(high, -low), FLT_MIN));
    } else if (high - low > FLAT * fmax(fabs(low), fabs(high)) + FLT_MIN) {
        tone->origin = (float)low;
        tone->bias = 0;
        /* Rounded up, so that the greatest value reaches 1. */
        tone->scale = (float)((1 + FLT_EPSILON) / ((float)high - tone->origin));
    }
}

bool tn_toned_init(TnToned *toned, const TnNoise *noise, const TnFrame *frame, bool vector,
                   const TnParallelFor *parallel)
{
    TnField *field = &toned->field;
    if (!tn_field_init(field, noise, frame, parallel))
        return false;
    toned->vector = vector;
    toned->tone = make_tone(field, vector);
    TnRange range = field->noise.range;
    toned->evening.count = 0;
    tn_spline_init(&toned->curve, noise->curve.knots,
                   range == TN_RANGE_RAW ? 0 : noise->curve.count);
    if (range != TN_RANGE_EVEN && (range != TN_RANGE_FIT || field->source->bounded))
        return true;
    TnFit fit = {0};
    if (!tn_fit(noise, frame, vector, parallel, &fit))
        return false;
    toned->evening = fit.evening;
    if (!field->source->bounded)
        stretch_tone(&toned->tone, (fit.interval.low - field->bias) / field->scale,
                     (fit.interval.high - field->bias) / field->scale, vector);
    return true;
}

void tn_toned_set_extent(TnToned *toned, float min, float max)
{
    stretch_tone(&toned->tone, min, max, toned->vector);
}

/* Applies `first` and the spline, and takes the range step out of the rest. */
static void apply_through(const TnPlaneKernels *kernels, TnTone first, const TnSpline *spline,
                          TnTone *rest, const TnWindow *window, TnPlane *plane)
{
    first.bands = 0;
    first.invert = false;
    kernels->tone(&first, window, plane);
    kernels->remap(spline, window, plane);
    rest->origin = rest->bias = 0;
    rest->scale = 1;
}

void tn_toned_apply(const TnToned *toned, const TnWindow *window, TnPlane *plane)
{
    const TnNoise *noise = &toned->field.noise;
    TnTone tone = toned->tone;
    double shift = noise->band_shift + (noise->z + window->loop) * noise->band_cycles;
    tone.band_shift = (float)(shift - floor(shift));
    const TnPlaneKernels *kernels = TN_KERNELS(tn_plane_kernels, toned->field.basis.simd);
    if (toned->evening.count > 0) {
        TnTone range = {tone.origin, tone.scale, tone.bias, .clamp = true};
        apply_through(kernels, range, &toned->evening, &tone, window, plane);
    }
    if (toned->curve.count > 0) {
        apply_through(kernels, tone, &toned->curve, &tone, window, plane);
        tone.levels = false;
        tone.exponent = 0;
    }
    kernels->tone(&tone, window, plane);
}
