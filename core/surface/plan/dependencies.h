/* What a layer reads, and what it writes. The choice of what to render, the cache's keys and the
 * checks of a recipe all ask here. */
#ifndef TN_DEPENDENCIES_H
#define TN_DEPENDENCIES_H

#include "core/surface/maps.h"

/* What a layer reads a signal for. */
typedef enum {
    TN_READ_FOR_MASK = 1 << 0,
    TN_READ_FOR_COLOR = 1 << 1,
    TN_READ_FOR_SOURCE = 1 << 2,
    TN_READ_FOR_PLACE = 1 << 3, /* it moves or shapes the noise, and so its cells too */
    TN_READ_FOR_FILTER = 1 << 4,
} TnReadPurpose;

typedef struct {
    TnReadPurpose purpose;
    const TnSignal *signal; /* within the layer, and never none */
} TnRead;

enum { TN_MAX_READS = TN_MAX_MASK_SIGNALS + TN_FILTER_COUNT + 8 };

/* Returns their count. */
int tn_layer_reads(const TnLayer *layer, TnRead reads[TN_MAX_READS]);

/* The TnNeeds of the surface that the layer's own keys set. */
unsigned tn_layer_sets(const TnLayer *layer);

/* The same, if it is enabled. A group also lays down the rest of its own surface. */
unsigned tn_layer_writes(const TnLayer *layer);

/* The TnNeeds that some enabled layer sets, with all its groups enabled. */
unsigned tn_needs_met(const TnSettings *settings);

bool tn_layer_has_filters(const TnLayer *layer);
/* How many it has that work before that one. */
int tn_layer_filters_before(const TnLayer *layer, int filter);

static inline bool tn_layer_is_warped(const TnLayer *layer)
{
    return layer->warp_by.kind != TN_SIGNAL_NONE && (layer->warp_x != 0 || layer->warp_y != 0);
}

/* True for a source or a group that is warped, shifted or scrolled. Having no noise to move, it is
 * read from other places. */
static inline bool tn_layer_is_resampled(const TnLayer *layer)
{
    const TnNoise *noise = &layer->noise;
    return !tn_layer_has_noise(layer) &&
           (tn_layer_is_warped(layer) || noise->shift_x != 0 || noise->shift_y != 0 ||
            noise->scroll_x != 0 || noise->scroll_y != 0);
}

static inline bool tn_layer_has_stamp_signals(const TnLayer *layer)
{
    return tn_layer_has_noise(layer) && layer->noise.type == TN_TYPE_SCATTER &&
           (layer->fill_by.kind != TN_SIGNAL_NONE || layer->angle_by.kind != TN_SIGNAL_NONE);
}

static inline bool tn_span_varies(TnSpan span)
{
    return span.set && span.from != span.to;
}

/* True if the layer shows only where it rises over the surface, or sinks under it. */
static inline bool tn_layer_competes(const TnLayer *layer)
{
    return layer->height.set &&
           (layer->height_blend == TN_HEIGHT_MAX || layer->height_blend == TN_HEIGHT_MIN);
}

#endif
