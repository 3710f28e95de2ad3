#include "core/surface/plan/keys.h"

#include <string.h>

/* Numbers in an array have no padding between them. */
#define ADD_NUMBERS(key, ...)                                                                      \
    tn_key_add(key, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))

/* The bytes of a layer from the field `first` up to the field `end`. */
#define ADD_FIELDS(key, layer, first, end)                                                         \
    tn_key_add(key, (const char *)(layer) + offsetof(TnLayer, first),                              \
               offsetof(TnLayer, end) - offsetof(TnLayer, first))

TnKey tn_noise_key(const TnNoise *noise, const TnFrame *frame)
{
    /* The noise's padding is hashed too. The worst that can come of it is a needless render. */
    return ADD_NUMBERS(TN_KEY_ADD(0, *noise), frame->width, tn_frame_aspect(frame),
                       frame->depth > 0, frame->draft, frame->simd);
}

TnKey tn_window_key(TnKey key, const TnWindow *window)
{
    return ADD_NUMBERS(key, window->x, window->y, window->width, window->height, window->raster[0],
                       window->raster[1], window->inset[0], window->inset[1], window->loop);
}

TnNoise tn_noise_without_tone(const TnNoise *noise)
{
    TnNoise plain;
    memcpy(&plain, noise, sizeof plain);
    memset(&plain.curve, 0, sizeof plain.curve);
    plain.black = plain.band_shift = 0;
    plain.white = plain.gamma = 1;
    plain.bands = 1;
    plain.band_cycles = 0;
    plain.invert = false;
    return plain;
}

TnKey tn_signal_key(const TnPlan *plan, int reader, TnSignal signal)
{
    TnKey key = ADD_NUMBERS(0, signal.kind, signal.inverted);
    if (signal.kind == TN_SIGNAL_NONE)
        return key;
    if (tn_signal_names_layer(signal)) {
        const TnPlannedLayer *read = &plan->layers[signal.layer];
        TnKey of_layer = signal.kind == TN_SIGNAL_VALUE  ? read->value_key
                         : signal.kind == TN_SIGNAL_MASK ? read->mask_key
                                                         : read->cells_key;
        return TN_KEY_ADD(key, of_layer);
    }
    const TnHeightGrid *grid = &plan->layers[reader].beneath;
    key = ADD_NUMBERS(key, tn_settings_relief_beneath(plan->settings, reader),
                      plan->settings->layers[reader].reach, grid->supersampling, grid->count[0],
                      grid->count[1], grid->first[0], grid->first[1]);
    return TN_KEY_ADD(key, plan->layers[reader].beneath_key);
}

static TnKey add_key(TnKey key, TnKey other)
{
    return TN_KEY_ADD(key, other);
}

static TnKey add_reads(TnKey key, const TnPlan *plan, int index, TnReadPurpose purpose)
{
    TnRead reads[TN_MAX_READS];
    for (int i = tn_layer_reads(&plan->settings->layers[index], reads); i-- > 0;)
        if (reads[i].purpose == purpose)
            key = add_key(key, tn_signal_key(plan, index, *reads[i].signal));
    return key;
}

/* `inner_height` is the key of a group's own height. */
static void set_value_keys(TnPlan *plan, int index, TnKey inner_height, const TnExtent *extent)
{
    const TnLayer *layer = &plan->settings->layers[index];
    TnPlannedLayer *planned = &plan->layers[index];
    TnNoise untoned = tn_noise_without_tone(&layer->noise);
    TnKey key = ADD_NUMBERS(tn_noise_key(&untoned, &plan->frame), plan->settings->projection,
                            plan->samples.raster[TN_X]);
    key = add_reads(ADD_FIELDS(key, layer, source, filters), plan, index, TN_READ_FOR_PLACE);
    planned->cells_key = key;
    if (extent && layer->noise.range == TN_RANGE_FULL)
        key = ADD_NUMBERS(key, extent->least[index], extent->greatest[index]);
    planned->unwarped_key =
        tn_layer_is_group(layer) ? inner_height : tn_signal_key(plan, index, layer->source);
    key = add_key(key, planned->unwarped_key);
    for (int i = 0; i < TN_FILTER_COUNT; i++) {
        const TnFilterSettings *filter = &layer->filters[i];
        planned->filter_keys[i] = key;
        if (filter->amount != 0)
            key = add_key(ADD_NUMBERS(key, i, filter->amount, filter->ratio),
                          tn_signal_key(plan, index, filter->by));
    }
    planned->filter_keys[TN_FILTER_COUNT] = key;
    planned->value_key = add_key(key, tn_noise_key(&layer->noise, &plan->frame));
}

/* A group's layers read nothing outside it, so their own bytes and values say all. */
static TnKey inner_key_of(const TnPlan *plan, int group)
{
    TnKey key = 0;
    for (int i = tn_first_in_group(plan->settings, group); i < group; i++)
        key = add_key(TN_KEY_ADD(key, plan->settings->layers[i]), plan->layers[i].mask_key);
    return ADD_NUMBERS(key, plan->settings->layers[group].inner_relief,
                       plan->pass->tasks[group].inner_needs);
}

void tn_plan_set_keys(TnPlan *plan, const TnExtent *extent)
{
    /* Of each group's height so far. That of the whole is at TN_NO_GROUP. */
    TnKey heights[TN_MAX_RECIPE_LAYERS] = {0};
    for (int i = 0; i < plan->settings->layer_count; i++) {
        const TnLayer *layer = &plan->settings->layers[i];
        TnPlannedLayer *planned = &plan->layers[i];
        planned->beneath_key = heights[layer->group];
        set_value_keys(plan, i, heights[i], extent);
        if (planned->inner_pass)
            planned->inner_key = inner_key_of(plan, i);
        TnKey key = add_key(planned->beneath_key, planned->value_key);
        planned->mask_key =
            add_reads(ADD_FIELDS(key, layer, mask, reach), plan, i, TN_READ_FOR_MASK);
        if (tn_layer_writes(layer) & TN_NEEDS_HEIGHT)
            heights[layer->group] = planned->mask_key;
    }
    plan->height_key = heights[TN_NO_GROUP];
}
