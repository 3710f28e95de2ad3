#include "core/surface/settings.h"

#include "core/noise/lattice.h"
#include "core/noise/sources/table.h"

uint32_t tn_channel_seed(uint32_t seed, int channel)
{
    return channel == 0 ? seed : tn_derive_seed(seed, TN_STREAM_CHANNEL, channel);
}

int tn_settings_cell_layer(const TnSettings *settings)
{
    if (settings->layer_count == 1)
        return 0;
    for (int i = 0; i < settings->layer_count; i++) {
        const TnLayer *layer = &settings->layers[i];
        if (layer->enabled && layer->height.set && layer->source.kind == TN_SIGNAL_NONE &&
            tn_noise_has_cells(&layer->noise))
            return i;
    }
    return -1;
}

void tn_settings_isolate(TnSettings *settings, int index, TnIsolate what)
{
    TnLayer *layer = &settings->layers[index];
    settings->layer_count = index + 1;
    settings->map = (TnMap){.output = TN_OUTPUT_HEIGHT};
    layer->enabled = true;
    if (what == TN_ISOLATE_MASK) {
        settings->map.output = TN_OUTPUT_METALLIC;
        for (int i = 0; i < index; i++)
            settings->layers[i].metallic.set = false;
        layer->metallic = (TnSpan){.set = true, .from = 1, .to = 1};
        return;
    }
    for (int i = 0; i < TN_MAX_MASK_SIGNALS; i++)
        layer->mask[i].kind = TN_SIGNAL_NONE;
    layer->opacity = 1;
    layer->height = (TnSpan){.set = true, .from = 0, .to = 1};
    layer->height_blend = TN_HEIGHT_REPLACE;
}
