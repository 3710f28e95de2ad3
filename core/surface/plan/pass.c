#include "core/surface/plan/pass.h"

static void read_signal(TnPass *pass, int reader, TnSignal signal)
{
    if (tn_signal_is_of_surface(signal)) {
        pass->tasks[reader].looks_at |= TN_BIT(signal.kind);
    } else if (signal.kind != TN_SIGNAL_NONE) {
        pass->tasks[signal.layer].used |= TN_BIT(signal.kind);
        if (signal.layer != reader)
            pass->tasks[signal.layer].kept |= TN_BIT(signal.kind);
    }
}

static unsigned offered_by(const TnLayer *layer)
{
    if (!layer->enabled || layer->opacity == 0)
        return 0;
    return (layer->height.set ? TN_NEEDS_HEIGHT : 0) |
           (layer->gradient.count > 0 ? TN_NEEDS_COLOR : 0) |
           (layer->roughness.set ? TN_NEEDS_ROUGHNESS : 0) |
           (layer->metallic.set ? TN_NEEDS_METALLIC : 0) | (layer->glow.set ? TN_NEEDS_GLOW : 0);
}

static void read_for_changes(TnPass *pass, const TnLayer *layer, int index)
{
    unsigned changes = pass->tasks[index].changes;
    for (int i = 0; i < TN_MAX_MASK_SIGNALS; i++)
        read_signal(pass, index, layer->mask[i]);
    if (changes & TN_NEEDS_COLOR && layer->gradient.count > 1)
        read_signal(pass, index, layer->color_by);
    if ((changes & TN_NEEDS_HEIGHT && tn_span_varies(layer->height)) ||
        (changes & TN_NEEDS_ROUGHNESS && tn_span_varies(layer->roughness)) ||
        (changes & TN_NEEDS_METALLIC && tn_span_varies(layer->metallic)) ||
        (changes & TN_NEEDS_GLOW && tn_span_varies(layer->glow)))
        read_signal(pass, index, (TnSignal){.kind = TN_SIGNAL_VALUE, .layer = index});
}

static void read_for_signals(TnPass *pass, const TnLayer *layer, int index)
{
    bool has_noise = layer->source.kind == TN_SIGNAL_NONE;
    read_signal(pass, index, layer->source);
    if (has_noise || pass->tasks[index].used & TN_CELL_SIGNALS) {
        read_signal(pass, index, layer->warp_by);
        read_signal(pass, index, layer->per_cell);
    }
    pass->tasks[index].follows_height =
        tn_signal_is_of_surface(layer->source) || tn_signal_is_of_surface(layer->warp_by);
}

static void read_for_maps(TnPass *pass, const TnSettings *settings, unsigned needs)
{
    int cell_layer = tn_settings_cell_layer(settings);
    if (needs & TN_NEEDS_CELLS && cell_layer >= 0)
        pass->tasks[cell_layer].kept = pass->tasks[cell_layer].used = TN_CELL_SIGNALS;
    int noises = needs & TN_NEEDS_FOUR_NOISES ? TN_MAX_CHANNELS : needs & TN_NEEDS_CURL ? 1 : 0;
    for (int i = 0; i < noises; i++)
        pass->tasks[i].kept = pass->tasks[i].used = TN_BIT(TN_SIGNAL_VALUE);
}

void tn_pass_init(TnPass *pass, const TnSettings *settings, int layer_count, unsigned needs)
{
    *pass = (TnPass){.layer_count = layer_count, .halo = needs & TN_NEEDS_NEIGHBORS ? 1 : 0};
    read_for_maps(pass, settings, needs);
    for (int i = layer_count - 1; i >= 0; i--) {
        const TnLayer *layer = &settings->layers[i];
        TnTask *task = &pass->tasks[i];
        task->changes = offered_by(layer) & needs;
        if (task->changes && tn_layer_competes(layer))
            task->changes |= TN_NEEDS_HEIGHT;
        if (task->changes)
            read_for_changes(pass, layer, i);
        if (task->used)
            read_for_signals(pass, layer, i);
        if (task->looks_at || task->changes & TN_NEEDS_HEIGHT)
            needs |= TN_NEEDS_HEIGHT;
        /* A slope spoils one more ring of samples, but only for what is built on it. */
        if (task->looks_at & TN_BIT(TN_SIGNAL_SLOPE) &&
            (pass->halo == 0 || task->kept || task->changes & TN_NEEDS_HEIGHT))
            pass->halo++;
    }
}
