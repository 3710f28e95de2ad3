#include "core/surface/plan/keys.h"

/* Numbers in an array have no padding between them. */
#define ADD_NUMBERS(key, ...)                                                                      \
    tn_key_add(key, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))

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

static TnKey add_signal(TnKey key, const TnPlan *plan, int reader, TnSignal signal)
{
    key = ADD_NUMBERS(key, signal.kind, signal.inverted);
    if (signal.kind == TN_SIGNAL_NONE)
        return key;
    if (signal.kind == TN_SIGNAL_VALUE)
        return TN_KEY_ADD(key, plan->layers[signal.layer].value_key);
    if (!tn_signal_is_of_surface(signal))
        return TN_KEY_ADD(key, plan->layers[signal.layer].cells_key);
    const TnHeightGrid *grid = &plan->layers[reader].beneath;
    key = ADD_NUMBERS(key, plan->settings.relief, plan->settings.layers[reader].reach,
                      grid->supersampling, grid->count[0], grid->count[1], grid->first[0],
                      grid->first[1]);
    return TN_KEY_ADD(key, plan->height_keys[reader]);
}

static TnKey add_height(TnKey key, const TnPlan *plan, int index)
{
    const TnLayer *layer = &plan->settings.layers[index];
    if (!layer->enabled || !layer->height.set)
        return key;
    for (int i = 0; i < TN_MAX_MASK_SIGNALS; i++)
        key = add_signal(key, plan, index, layer->mask[i]);
    key = ADD_NUMBERS(key, layer->mask_low, layer->mask_high, layer->opacity, layer->height.from,
                      layer->height.to, layer->height_blend);
    return TN_KEY_ADD(key, plan->layers[index].value_key);
}

void tn_plan_set_keys(TnPlan *plan, const TnExtent *extent)
{
    const TnSettings *settings = &plan->settings;
    plan->height_keys[0] = 0;
    for (int i = 0; i < settings->layer_count; i++) {
        const TnLayer *layer = &settings->layers[i];
        TnKey key = ADD_NUMBERS(tn_noise_key(&layer->noise, &plan->frame), layer->warp_x,
                                layer->warp_y, settings->projection, plan->samples.raster[TN_X]);
        key = add_signal(add_signal(key, plan, i, layer->warp_by), plan, i, layer->per_cell);
        plan->layers[i].cells_key = key;
        if (extent && layer->noise.range == TN_RANGE_FULL)
            key = ADD_NUMBERS(key, extent->least[i], extent->greatest[i]);
        plan->layers[i].value_key = add_signal(key, plan, i, layer->source);
        plan->height_keys[i + 1] = add_height(plan->height_keys[i], plan, i);
    }
}
