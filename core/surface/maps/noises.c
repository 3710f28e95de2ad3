/* The maps that show noises as they are, with no surface. */
#include "core/surface/eval/globe.h"
#include "core/surface/eval/signals.h"

float tn_density(const float rgba[4])
{
    /* The weights of the Buto fog shader, which add up to 1. */
    return 0.53f * rgba[0] + 0.27f * rgba[1] + 0.13f * rgba[2] + 0.07f * rgba[3];
}

static const TnPlane *shade_vector(TnEvaluator *evaluator, TnPlane *out)
{
    const TnPlan *plan = evaluator->plan;
    const TnToned *toned = &plan->layers->toned;
    const TnNoise *noise = &toned->field.noise;
    TnBlock block = tn_place_window(evaluator, &toned->field, false);
    tn_field_render_curl(&toned->field, &block, evaluator->workspace->scratch, out);
    bool turned = noise->invert && noise->range != TN_RANGE_RAW;
    for (int a = 0; a < TN_AXES; a++) {
        TnTone tone = toned->tone;
        if (turned != (a == TN_Y && plan->settings->y_axis == TN_Y_UP))
            tone.scale = -tone.scale;
        plan->kernels->tone(&tone, &evaluator->window, &out[a]);
    }
    return out;
}

static const TnPlane *shade_rgba(TnEvaluator *evaluator, TnPlane *out)
{
    for (int c = 0; c < TN_MAX_CHANNELS; c++)
        evaluator->plan->blends->copy((TnTerm){tn_read_value(evaluator, c), 0, 1},
                                      &evaluator->window, &out[c]);
    return out;
}

static const TnPlane *shade_density(TnEvaluator *evaluator, TnPlane *restrict out)
{
    const TnPlane *noises[TN_MAX_CHANNELS];
    for (int c = 0; c < TN_MAX_CHANNELS; c++)
        noises[c] = tn_read_value(evaluator, c);
    for (int y = 0; y < evaluator->window.height; y++)
        for (int x = 0; x < evaluator->window.width; x++)
            out->at[y][x] = tn_density((float[]){noises[0]->at[y][x], noises[1]->at[y][x],
                                                 noises[2]->at[y][x], noises[3]->at[y][x]});
    return out;
}

const TnMapKind tn_map_vector = {
    .name = "vector",
    .label = TN_LABEL("Flow vectors"),
    .channels = 3,
    .is_directed = true,
    .needs = TN_NEEDS_CURL,
    .shade = shade_vector,
};

const TnMapKind tn_map_rgba = {
    .name = "rgba",
    .label = TN_LABEL("Four noises (RGBA)"),
    .channels = 4,
    .needs = TN_NEEDS_FOUR_NOISES,
    .shade = shade_rgba,
};

const TnMapKind tn_map_density = {
    .name = "density",
    .label = TN_LABEL("Fog density"),
    .channels = 1,
    .needs = TN_NEEDS_FOUR_NOISES,
    .shade = shade_density,
};
