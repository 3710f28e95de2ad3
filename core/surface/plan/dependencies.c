#include "core/surface/plan/dependencies.h"

static void add_read(TnRead **next, TnReadPurpose purpose, const TnSignal *signal)
{
    if (signal->kind != TN_SIGNAL_NONE)
        *(*next)++ = (TnRead){purpose, signal};
}

int tn_layer_reads(const TnLayer *layer, TnRead reads[TN_MAX_READS])
{
    TnRead *next = reads;
    for (int i = 0; i < TN_MAX_MASK_SIGNALS; i++)
        add_read(&next, TN_READ_FOR_MASK, &layer->mask[i]);
    add_read(&next, TN_READ_FOR_SOURCE, &layer->source);
    add_read(&next, TN_READ_FOR_COLOR, &layer->color_by);
    add_read(&next, TN_READ_FOR_PLACE, &layer->warp_by);
    add_read(&next, TN_READ_FOR_PLACE, &layer->per_cell);
    add_read(&next, TN_READ_FOR_PLACE, &layer->in_cell);
    add_read(&next, TN_READ_FOR_PLACE, &layer->fill_by);
    add_read(&next, TN_READ_FOR_PLACE, &layer->angle_by);
    for (int i = 0; i < TN_FILTER_COUNT; i++)
        if (layer->filters[i].amount != 0)
            add_read(&next, TN_READ_FOR_FILTER, &layer->filters[i].by);
    return (int)(next - reads);
}

unsigned tn_layer_sets(const TnLayer *layer)
{
    unsigned sets =
        (layer->height.set ? TN_NEEDS_HEIGHT : 0) |
        (layer->gradient.count > 0 || tn_layer_has_picture_colors(layer) ? TN_NEEDS_COLOR : 0);
    for (int c = 0; c < TN_SURFACE_CHANNEL_COUNT; c++)
        sets |= layer->channels[c].span.set ? TN_NEEDS_CHANNEL(c) : 0;
    return sets;
}

unsigned tn_layer_writes(const TnLayer *layer)
{
    unsigned inherited = tn_layer_is_group(layer) ? TN_NEEDS_SURFACE & ~TN_NEEDS_HEIGHT : 0;
    return layer->enabled ? tn_layer_sets(layer) | inherited : 0;
}

unsigned tn_needs_met(const TnSettings *settings)
{
    unsigned needs = 0;
    for (int i = settings->layer_count - 1; i >= 0; i--) {
        const TnLayer *layer = &settings->layers[i];
        if (layer->enabled)
            needs |= tn_layer_sets(layer);
        else
            i -= layer->inner_count;
    }
    return needs;
}

int tn_layer_filters_before(const TnLayer *layer, int filter)
{
    int count = 0;
    for (int i = 0; i < filter; i++)
        count += layer->filters[i].amount != 0;
    return count;
}

bool tn_layer_has_filters(const TnLayer *layer)
{
    return tn_layer_filters_before(layer, TN_FILTER_COUNT) > 0;
}
