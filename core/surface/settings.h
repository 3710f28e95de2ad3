/* A whole picture, as plain values: its layers, and the map that is asked of them. The core trusts
 * them: core/recipe checks the ranges and fills in the defaults. */
#ifndef TN_SURFACE_SETTINGS_H
#define TN_SURFACE_SETTINGS_H

#include "core/noise/settings.h"

enum {
    TN_MAX_RECIPE_LAYERS = 24,
    TN_MAX_LAYER_NAME = 32,
    TN_MAX_MASK_SIGNALS = 4,
    TN_MAX_CHANNELS = 4,
    TN_MAX_STOPS = 256,
    TN_MAX_ANTIALIAS = 4,
};

/* Of a surface on which no layer has set one. */
#define TN_START_ROUGHNESS 0.7f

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
    /* Of the surface beneath the layer that reads it. */
    TN_SIGNAL_HEIGHT,
    TN_SIGNAL_CRESTS,
    TN_SIGNAL_HOLLOWS,
    TN_SIGNAL_SLOPE,
} TnSignalKind;

/* Something from 0 to 1 that a layer reads. All zero is none. */
typedef struct {
    TnSignalKind kind;
    int layer; /* the index of the reader itself, or of a lower layer */
    bool inverted;
} TnSignal;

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

typedef struct {
    char name[TN_MAX_LAYER_NAME + 1];
    char picture[TN_MAX_LAYER_NAME + 1]; /* the input that it reads; by default its own name */
    TnPictureChannel picture_channel;
    /* Complete in itself: it holds the picture's pan, tiling and slice, its seed includes the
     * layer's variation, and `scale` has been applied to it and to the lengths below. */
    TnNoise noise;
    bool enabled;
    TnSignal source; /* takes the place of the noise and its range */

    TnSignal mask[TN_MAX_MASK_SIGNALS]; /* those in use come first */
    double mask_low, mask_high, opacity;

    TnSpan height;
    TnHeightBlend height_blend;
    double softness;
    TnGradient gradient;
    TnSignal color_by; /* never none */
    TnColorBlend color_blend;
    TnSpan roughness, metallic, glow;

    TnSignal warp_by;
    double warp_x, warp_y; /* in widths */
    TnSignal per_cell;     /* none, or a lower layer's TN_SIGNAL_ID */
    double reach;          /* of crests and hollows, in widths */
} TnLayer;

/* A row of the table in maps/meson.build. Only those that other code names are listed here. */
typedef enum {
    TN_OUTPUT_HEIGHT, /* the height */
    TN_OUTPUT_VECTOR,
    TN_OUTPUT_COLOR, /* the color */
    TN_OUTPUT_RGBA,
    TN_OUTPUT_DENSITY,
    TN_OUTPUT_NORMAL,
    TN_OUTPUT_OCCLUSION,
    TN_OUTPUT_CELL_COLOR,
    TN_OUTPUT_CELL_UV,
    TN_OUTPUT_MORTAR,
    TN_OUTPUT_CELL_ID,
    TN_OUTPUT_ROUGHNESS,
    TN_OUTPUT_METALLIC,
    TN_OUTPUT_EMISSION,
    TN_OUTPUT_PACK,
} TnOutput;

/* One channel of output=pack: a channel of another map, or zero. Inverted, zero is one. */
typedef struct {
    bool blank;
    TnOutput output; /* not pack, rgba, density or vector */
    int channel;
    bool inverted;
} TnPackedChannel;

typedef struct {
    int count; /* 3 or 4 */
    TnPackedChannel channels[TN_MAX_CHANNELS];
} TnPack;

/* One picture that is made of the layers. */
typedef struct {
    TnOutput output;
    TnPack pack; /* for TN_OUTPUT_PACK */
} TnMap;

typedef enum { TN_Y_UP, TN_Y_DOWN } TnYAxis;
typedef enum { TN_EDGES_WRAP, TN_EDGES_SHARED } TnEdges;
typedef enum { TN_PROJECTION_FLAT, TN_PROJECTION_SPHERE } TnProjection;

/* Over 100 KB, so keep few of them on a stack. */
typedef struct {
    /* Bottom first. A plain recipe has one. For rgba and density there are four, one for each
     * channel, and only their noises count. */
    int layer_count;
    TnLayer layers[TN_MAX_RECIPE_LAYERS];
    TnMap map;
    TnYAxis y_axis; /* what green means in vectors, normals and cell-uv */
    double relief;  /* the height of white over black, in widths */
    int antialias;  /* samples each way in a pixel */
    TnEdges edges;
    TnProjection projection;
    bool dither;
} TnSettings;

/* The seed of one of four noises. Red keeps `seed`; the others are unrelated to any nearby seed. */
uint32_t tn_channel_seed(uint32_t seed, int channel);

/* The layer that mortar and the cell maps show: the lowest with cells and a height, or the only
 * one. -1 if there is none. */
int tn_settings_cell_layer(const TnSettings *settings);

/* Changes the settings so that their map is one gray channel: a layer's value, or the share to
 * which it acts. */
typedef enum { TN_ISOLATE_VALUE, TN_ISOLATE_MASK } TnIsolate;
void tn_settings_isolate(TnSettings *settings, int index, TnIsolate what);

#endif
