/* The table of maps: all that is known of each output. Recipes, the dialog, the command and the
 * reference page take their lists from it. map-list.h says how to add one. */
#ifndef TN_MAPS_H
#define TN_MAPS_H

#include "core/surface/settings.h"

#define TN_NEEDS_CHANNEL(channel) (1U << (8 + (channel)))
#define TN_NEEDS_ROW(output, channel, name)                                                        \
    TN_NEEDS_##channel = TN_NEEDS_CHANNEL(TN_SURFACE_##channel),

/* What a map is made of. */
typedef enum {
    TN_NEEDS_HEIGHT = 1 << 0,
    TN_NEEDS_COLOR = 1 << 1,
    TN_NEEDS_NEIGHBORS = 1 << 2,    /* the heights one pixel around */
    TN_NEEDS_SURROUNDINGS = 1 << 3, /* the blurred heights that occlusion compares */
    TN_NEEDS_CELLS = 1 << 4,        /* the cells of tn_settings_cell_layer(), with no tone */
    TN_NEEDS_FOUR_NOISES = 1 << 5,
    TN_NEEDS_CURL = 1 << 6,
    TN_NEEDS_SIGNALS = 1 << 7, /* those that a pack names */
    /* TN_NEEDS_ROUGHNESS, and so for each surface channel. */
    TN_EACH_SURFACE_CHANNEL(TN_NEEDS_ROW)
    /* All that layers can write. */
    TN_NEEDS_SURFACE = TN_NEEDS_HEIGHT | TN_NEEDS_COLOR |
                       (TN_NEEDS_CHANNEL(TN_SURFACE_CHANNEL_COUNT) - TN_NEEDS_CHANNEL(0)),
} TnNeeds;

#undef TN_NEEDS_ROW

/* How the samples in a pixel become one. */
typedef enum { TN_MEAN_PLAIN, TN_MEAN_NORMAL, TN_MEAN_NONE } TnMean;

struct TnEvaluator;
struct TnPlane;

/* Gives a map's planes for the evaluator's window: `out`, once filled, or the surface's own. It
 * finds the surface composed, and may read what its map `needs`. */
typedef const struct TnPlane *TnShader(struct TnEvaluator *evaluator, struct TnPlane *out);

typedef struct {
    const char *name;  /* in recipes */
    const char *alias; /* another name for it, or NULL */
    const char *label; /* for artists, untranslated */
    int channels;      /* 1, 3 or 4; 0 for a pack, which has its own count */
    bool is_color;     /* sRGB. The others are data, which no gamma may touch */
    bool is_bounded;   /* from 0 to 1 even with range=raw */
    bool is_directed;  /* y-axis turns its green */
    unsigned needs;    /* TnNeeds */
    TnMean mean;
    TnShader *shade;
} TnMapKind;

const TnMapKind *tn_map_kind(TnOutput output);

/* These two look into a pack. */
int tn_map_channels(const TnMap *map);
unsigned tn_map_needs(const TnMap *map);

/* What a fog shader reads from four noises. */
float tn_density(const float rgba[4]);

#endif
