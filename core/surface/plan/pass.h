/* Works out the least that must be rendered for some maps: a layer that they do not read is never
 * fitted or rendered. */
#ifndef TN_PASS_H
#define TN_PASS_H

#include "core/surface/maps.h"

typedef struct {
    unsigned changes;    /* the TnNeeds of the surface that it must work on */
    unsigned used;       /* a bit for each TnSignalKind of its own that anything reads */
    unsigned kept;       /* those of them that are read after its turn */
    unsigned looks_at;   /* a bit for each signal of the surface beneath it that it reads */
    bool follows_height; /* its own signals depend on the surface beneath it */
} TnTask;

typedef struct {
    int layer_count;
    /* This many samples at each edge of a window come out wrong, for want of neighbors. */
    int halo;
    TnTask tasks[TN_MAX_RECIPE_LAYERS];
} TnPass;

#define TN_BIT(kind) (1u << (kind))

enum {
    TN_CELL_SIGNALS =
        TN_BIT(TN_SIGNAL_ID) | TN_BIT(TN_SIGNAL_MORTAR) | TN_BIT(TN_SIGNAL_U) | TN_BIT(TN_SIGNAL_V),
    TN_BLURRED_SIGNALS = TN_BIT(TN_SIGNAL_CRESTS) | TN_BIT(TN_SIGNAL_HOLLOWS),
};

/* For the surface that the lowest `layer_count` layers make. `needs` are TnNeeds. */
void tn_pass_init(TnPass *pass, const TnSettings *settings, int layer_count, unsigned needs);

static inline bool tn_signal_is_of_surface(TnSignal signal)
{
    return signal.kind >= TN_SIGNAL_HEIGHT;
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
