/* A whole picture, as plain values: its layers, and the map that is asked of them. The core trusts
 * them: core/recipe checks the ranges and fills in the defaults. */
#ifndef TN_SURFACE_SETTINGS_H
#define TN_SURFACE_SETTINGS_H

#include "core/noise/settings.h"
#include "core/surface/filters/list.h"
#include "core/surface/map-list.h"
#include "core/surface/oklab.h"

#include <stddef.h>

enum {
    TN_MAX_RECIPE_LAYERS = 256, /* with groups, and all that they hold */
    TN_MAX_GROUP_DEPTH = 4,
    TN_MAX_RECIPE_FILTERS = 64, /* a filter that reads another takes stack and memory */
    TN_MAX_LAYER_NAME = 32,
    /* A layer's name after those of its groups, as in "plaster/trowel". */
    TN_MAX_LAYER_PATH = (TN_MAX_GROUP_DEPTH + 1) * (TN_MAX_LAYER_NAME + 1) - 1,
    TN_MAX_MASK_SIGNALS = 4,
    TN_MAX_CHANNELS = 4,
    TN_MAX_STOPS = 256,
    TN_MAX_ANTIALIAS = 4,
};

#define TN_OUTPUT_ROW(output, ...) output,
typedef enum { TN_EACH_MAP(TN_OUTPUT_ROW, TN_OUTPUT_ROW) TN_OUTPUT_COUNT } TnOutput;
#undef TN_OUTPUT_ROW

#define TN_CHANNEL_ROW(output, channel, name) TN_SURFACE_##channel,
enum { TN_EACH_SURFACE_CHANNEL(TN_CHANNEL_ROW) TN_SURFACE_CHANNEL_COUNT };
#undef TN_CHANNEL_ROW

#define TN_FILTER_ROW(filter, name) filter,
enum { TN_EACH_FILTER(TN_FILTER_ROW) TN_FILTER_COUNT };
#undef TN_FILTER_ROW

typedef struct {
    double position; /* 0 to 1 */
    uint8_t rgb[3];  /* sRGB */
} TnStop;

/* Stops in rising order, or none. Two stops at one position make a hard step. */
typedef struct {
    int count;
    TnStop stops[TN_MAX_STOPS];
} TnGradient;

/* from + (to - from) * the layer's value. */
typedef struct {
    bool set;
    double from, to;
} TnSpan;

typedef enum {
    TN_SIGNAL_NONE,
    /* Of the layer that TnSignal names. */
    TN_SIGNAL_VALUE,
    TN_SIGNAL_ID,
    TN_SIGNAL_MORTAR,
    TN_SIGNAL_U,
    TN_SIGNAL_V,
    TN_SIGNAL_EDGE,
    TN_SIGNAL_LOCAL, /* TN_MAP_LOCAL, which only in-cell reads. Recipes have no word for it */
    TN_SIGNAL_MASK,  /* the share to which it acts, or would if it were enabled */
    TN_SIGNAL_COLOR, /* its picture's own colors, which only its own color-by reads */
    /* Of the surface beneath the layer that reads it. */
    TN_SIGNAL_HEIGHT,
    TN_SIGNAL_CRESTS,
    TN_SIGNAL_HOLLOWS,
    TN_SIGNAL_SLOPE,
    TN_SIGNAL_KINDS,
} TnSignalKind;

/* Something from 0 to 1 that a layer reads. All zero is none. */
typedef struct {
    TnSignalKind kind;
    int layer; /* the index of the reader itself, or of a lower layer */
    bool inverted;
} TnSignal;

static inline bool tn_signal_is_of_surface(TnSignal signal)
{
    return signal.kind >= TN_SIGNAL_HEIGHT;
}

static inline bool tn_signal_names_layer(TnSignal signal)
{
    return signal.kind != TN_SIGNAL_NONE && !tn_signal_is_of_surface(signal);
}

static inline bool tn_signal_is_of_cells(TnSignal signal)
{
    return signal.kind > TN_SIGNAL_VALUE && signal.kind < TN_SIGNAL_MASK;
}

typedef enum {
    TN_HEIGHT_ADD,
    TN_HEIGHT_REPLACE,
    TN_HEIGHT_MULTIPLY,
    TN_HEIGHT_MAX,
    TN_HEIGHT_MIN,
} TnHeightBlend;

typedef enum {
    TN_COLOR_NORMAL,
    TN_COLOR_MULTIPLY,
    TN_COLOR_SCREEN,
    TN_COLOR_OVERLAY,
} TnColorBlend;

typedef enum {
    TN_PICTURE_GRAY,
    TN_PICTURE_ALPHA,
    TN_PICTURE_RED,
    TN_PICTURE_GREEN,
    TN_PICTURE_BLUE,
} TnPictureChannel;

typedef enum { TN_SPAN_NORMAL, TN_SPAN_MULTIPLY } TnSpanBlend;

/* What a layer does to one of the surface's channels. */
typedef struct {
    TnSpan span;
    TnSpanBlend blend;
} TnChannelSettings;

/* A filter with no amount is off. */
typedef struct {
    double amount; /* in widths */
    double ratio;
    TnSignal by;
} TnFilterSettings;

/* A group comes after the layers that it holds, so none has this index. */
enum { TN_NO_GROUP = 0 };

/* plan/keys.c hashes runs of these fields, so put a new one beside those that act like it. */
typedef struct {
    char name[TN_MAX_LAYER_PATH + 1];
    bool enabled;
    int group;           /* the index of the group that holds it, or TN_NO_GROUP */
    int inner_count;     /* of a group: the layers just before it that it holds, at any depth */
    double inner_relief; /* of a group's own surface */

    char picture[TN_MAX_LAYER_NAME + 1]; /* the input that it reads; by default its own name */
    TnPictureChannel picture_channel;
    bool seamless;
    /* Complete in itself: it holds the picture's pan, tiling and slice, its seed includes the
     * layer's variation, and `scale` has been applied to it and to the lengths below. */
    TnNoise noise;

    /* What its value is made from, beside the noise. */
    TnSignal source; /* takes the place of the noise and its range */
    TnSignal warp_by;
    double warp_x, warp_y; /* in widths */
    TnSignal per_cell;     /* none, or a lower layer's TN_SIGNAL_ID */
    TnSignal in_cell; /* none, or a lower layer's TN_SIGNAL_LOCAL. It counts if `noise` says so */
    TnSignal fill_by, angle_by;
    TnFilterSettings filters[TN_FILTER_COUNT];

    /* Where it acts, and what it does to the height. */
    TnSignal mask[TN_MAX_MASK_SIGNALS]; /* those in use come first */
    double mask_low, mask_high, opacity;
    TnSpan height;
    TnHeightBlend height_blend;
    double softness;

    double reach; /* of crests and hollows, in widths */
    TnChannelSettings channels[TN_SURFACE_CHANNEL_COUNT];
    TnSignal color_by; /* never none */
    TnColorBlend color_blend;
    TnGradient gradient;
    TnOklabMap picture_tint; /* its own and its groups', which the gradient has had already */
} TnLayer;

static inline bool tn_layer_has_picture_colors(const TnLayer *layer)
{
    return layer->color_by.kind == TN_SIGNAL_COLOR;
}

static inline bool tn_layer_is_group(const TnLayer *layer)
{
    return layer->inner_count > 0;
}

/* False if its value is a signal, or a group's height. */
static inline bool tn_layer_has_noise(const TnLayer *layer)
{
    return layer->source.kind == TN_SIGNAL_NONE && !tn_layer_is_group(layer);
}

bool tn_layer_has_cells(const TnLayer *layer);

/* One channel of output=pack: a channel of another map, a signal, or zero. Inverted, zero is one.
 */
typedef struct {
    bool blank;
    TnOutput output; /* not pack, rgba, density or vector */
    int channel;
    bool inverted;
    TnSignal signal; /* a layer's, which takes the place of the map; or none */
} TnPackedChannel;

static inline bool tn_packed_channel_is_map(const TnPackedChannel *channel)
{
    return !channel->blank && channel->signal.kind == TN_SIGNAL_NONE;
}

typedef struct {
    int count; /* 1, 3 or 4 */
    TnPackedChannel channels[TN_MAX_CHANNELS];
} TnPack;

/* One picture that is made of the layers. */
typedef struct {
    TnOutput output;
    TnPack pack; /* for TN_OUTPUT_PACK */
} TnMap;

/* A gray map that shows one of a layer's signals. */
static inline TnMap tn_map_of_signal(TnSignal signal)
{
    return (TnMap){TN_OUTPUT_PACK, {1, {{.signal = signal}}}};
}

typedef enum { TN_Y_UP, TN_Y_DOWN } TnYAxis;
typedef enum { TN_EDGES_WRAP, TN_EDGES_SHARED } TnEdges;
typedef enum { TN_PROJECTION_FLAT, TN_PROJECTION_SPHERE, TN_PROJECTION_POLAR } TnProjection;

/* Shared by reference. Whoever makes them may change them until a plan or a thread has them. */
typedef struct {
    TnMap map;
    TnYAxis y_axis; /* what green means in vectors, normals and cell-uv */
    double relief;  /* the height of white over black, in widths */
    int antialias;  /* samples each way in a pixel */
    TnEdges edges;
    TnProjection projection;
    bool dither;
    /* Bottom first. A plain recipe has one. For rgba and density there are four, one for each
     * channel, and only their values count. */
    int layer_count;
    TnLayer layers[];
} TnSettings;

/* All zero but for the count. These two give NULL if memory runs out. */
TnSettings *tn_settings_new(int layer_count);
TnSettings *tn_settings_copy(const TnSettings *settings);
const TnSettings *tn_settings_ref(const TnSettings *settings);
/* Takes NULL too. */
void tn_settings_unref(const TnSettings *settings);

bool tn_settings_equal(const TnSettings *a, const TnSettings *b);

/* The seed of one of four noises. Red keeps `seed`; the others are unrelated to any nearby seed. */
uint32_t tn_channel_seed(uint32_t seed, int channel);

/* The lowest layer with a height, or the one that is so inside it if it is a group. 0 if none. */
int tn_settings_main_layer(const TnSettings *settings);

/* The layer that mortar and the cell maps show: the lowest with cells and a height, or the only
 * one. -1 if there is none. */
int tn_settings_cell_layer(const TnSettings *settings);

/* The relief of the surface that a layer lies on. */
double tn_settings_relief_beneath(const TnSettings *settings, int index);

#endif
