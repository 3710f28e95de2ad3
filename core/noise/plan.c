#include "core/noise/plan.h"

#include "core/noise/fit.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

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

static bool add_field(TnPlan *plan, const TnNoise *noise, const TnHelpers *helpers)
{
    bool vector = plan->settings.output == TN_OUTPUT_VECTOR;
    TnField *field = &plan->fields[plan->field_count];
    TnTone *tone = &plan->tones[plan->field_count++];
    if (!tn_field_init(field, noise, &plan->frame))
        return false;
    *tone = make_tone(field, vector);
    if (noise->range != TN_RANGE_FIT || noise->type == TN_TYPE_NONE)
        return true;
    TnInterval fit;
    if (!tn_fit(noise, &plan->frame, vector, helpers, &fit))
        return false;
    stretch_tone(tone, (fit.low - field->bias) / field->scale,
                 (fit.high - field->bias) / field->scale, vector);
    return true;
}

static bool add_fields(TnPlan *plan, const TnHelpers *helpers)
{
    const TnSettings *settings = &plan->settings;
    if (tn_output_is_packed(settings->output)) {
        for (int channel = 0; channel < TN_MAX_CHANNELS; channel++)
            if (!add_field(plan, &settings->pack[channel], helpers))
                return false;
        return true;
    }
    TnNoise noise = settings->noise;
    if (tn_output_is_cell_map(settings->output)) {
        noise.type = TN_TYPE_WORLEY;
        noise.octaves = 1;
        noise.range = TN_RANGE_RAW;
    }
    return add_field(plan, &noise, helpers);
}

static bool work_alone(const TnBox *box, TnWork work, void *work_data, const void *data)
{
    (void)data;
    return work(box, work_data);
}

TnPlan *tn_plan_new(const TnSettings *settings, const TnFrame *frame)
{
    return tn_plan_new_helped(settings, frame, &(TnHelpers){work_alone, NULL});
}

TnPlan *tn_plan_new_helped(const TnSettings *settings, const TnFrame *frame,
                           const TnHelpers *helpers)
{
    TnPlan *plan = malloc(sizeof *plan);
    if (!plan)
        return NULL;
    plan->settings = *settings;
    plan->frame = *frame;
    plan->kernels = tn_kernels(frame->simd);
    plan->field_count = 0;
    if (tn_output_is_color(settings->output))
        tn_ramp_init(&plan->ramp, &settings->gradient);
    if (add_fields(plan, helpers))
        return plan;
    free(plan);
    return NULL;
}

void tn_plan_free(TnPlan *plan)
{
    free(plan);
}

const TnFrame *tn_plan_frame(const TnPlan *plan)
{
    return &plan->frame;
}

const TnSettings *tn_plan_settings(const TnPlan *plan)
{
    return &plan->settings;
}

void tn_plan_set_extent(TnPlan *plan, const TnExtent *extent)
{
    for (int i = 0; i < plan->field_count; i++)
        if (plan->fields[i].noise.range == TN_RANGE_FULL)
            stretch_tone(&plan->tones[i], extent->least[i], extent->greatest[i],
                         plan->settings.output == TN_OUTPUT_VECTOR);
}

void tn_plan_render_gray(const TnPlan *plan, int index, const TnWindow *window, TnScratch *scratch,
                         TnPlane *out)
{
    const TnField *field = &plan->fields[index];
    TnBlock block = tn_field_place(field, window);
    tn_field_render(field, &block, scratch, out);

    TnTone tone = plan->tones[index];
    double shift =
        field->noise.band_shift + (field->noise.z + window->loop) * field->noise.band_cycles;
    tone.band_shift = (float)(shift - floor(shift));
    plan->kernels->tone(&tone, window, out);
}
