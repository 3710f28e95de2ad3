/* What to draw, as plain values. The noise core trusts them: core/recipe checks the ranges and
 * fills in the defaults. docs/settings.md gives each one's range and formula. */
#ifndef TN_SETTINGS_H
#define TN_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

enum { TN_MAX_OCTAVES = 16, TN_MAX_CHANNELS = 4, TN_MAX_STOPS = 256 };

typedef enum {
    TN_TYPE_WORLEY,
    TN_TYPE_PERLIN,
    TN_TYPE_BILLOW,
    TN_TYPE_RIDGED,
    TN_TYPE_PERLIN_WORLEY,
    TN_TYPE_CURL,
    TN_TYPE_NONE,
} TnType;

typedef enum { TN_BASIS_PERLIN, TN_BASIS_WORLEY } TnBasis;

typedef enum {
    TN_COMBINE_F1,
    TN_COMBINE_F2,
    TN_COMBINE_F3,
    TN_COMBINE_F4,
    TN_COMBINE_F2_MINUS_F1,
    TN_COMBINE_F1_PLUS_F2,
    TN_COMBINE_F1_TIMES_F2,
    TN_COMBINE_F1_OVER_F2,
    TN_COMBINE_CUSTOM,
    TN_COMBINE_SMOOTH,
    TN_COMBINE_EDGE,
    TN_COMBINE_CELL,
    TN_COMBINE_STONES,
} TnCombine;

typedef enum {
    TN_METRIC_EUCLIDEAN,
    TN_METRIC_SQUARED,
    TN_METRIC_MANHATTAN,
    TN_METRIC_CHEBYSHEV,
    TN_METRIC_MINKOWSKI,
} TnMetric;

typedef enum {
    TN_POINTS_GRID,
    TN_POINTS_POISSON,
    TN_POINTS_HEX,
    TN_POINTS_BRICK,
    TN_POINTS_RELAXED,
} TnPoints;

typedef enum { TN_RANGE_FIT, TN_RANGE_FULL, TN_RANGE_RAW } TnRange;

typedef enum {
    TN_OUTPUT_GRAY,
    TN_OUTPUT_VECTOR, /* needs TN_TYPE_CURL */
    TN_OUTPUT_GRADIENT,
    TN_OUTPUT_RGBA,
    TN_OUTPUT_DENSITY,
    TN_OUTPUT_NORMAL,
    TN_OUTPUT_OCCLUSION,
    TN_OUTPUT_CELL_COLOR,
    TN_OUTPUT_CELL_UV,
    TN_OUTPUT_MORTAR,
    TN_OUTPUT_CELL_ID,
} TnOutput;

typedef enum { TN_Y_UP, TN_Y_DOWN } TnYAxis;

/* One noise and its tone. A picture has one; a pack has one for each channel. */
typedef struct {
    TnType type;
    TnBasis basis;     /* what billow and ridged fold */
    double frequency;  /* cells across the width */
    int octaves;       /* 1 to TN_MAX_OCTAVES */
    double lacunarity; /* frequency ratio between octaves */
    double gain;       /* strength ratio between octaves; for ridged, the feedback */
    double offset;     /* added to the signal at each octave */
    double exponent;   /* ridged: how fast finer octaves weaken */
    uint32_t seed;
    bool invert;

    bool tile;             /* round every count of cells, and wrap */
    double pan_x, pan_y;   /* in widths and heights */
    int dimensions;        /* 2 or 3; a stack is 3 whatever this says */
    double z;              /* the slice's place; 1 is a whole loop */
    double frequency_z;    /* cells along one loop */
    double skew;           /* loops that z gains from top to bottom */
    double warp;           /* the largest displacement, in cells */
    double warp_frequency; /* cells of the displacing field across the width */
    double stretch;        /* features are this many times taller than wide */

    TnCombine combine;
    double coefficients[4]; /* custom: the factors of F1 to F4 */
    double smoothness;
    TnMetric metric;
    double minkowski_p;
    TnPoints points;
    double points_per_cell; /* poisson: the mean count */
    double jitter;
    double size_variation; /* at 1, the points' weights span 0.5 to 2 */
    double gap, bevel;     /* stones, in cells */
    double roundness, height_variation, tilt;

    TnRange range;
    double black, white, gamma; /* levels; black is under white */
    int bands;
    double band_shift;
    int band_cycles; /* turns that the bands make in one loop of z */
} TnNoise;

typedef struct {
    double position; /* 0 to 1 */
    uint8_t rgb[3];  /* sRGB */
} TnStop;

/* At least one stop, in rising order. Two stops at one position make a hard step. */
typedef struct {
    int count;
    TnStop stops[TN_MAX_STOPS];
} TnGradient;

typedef struct {
    TnNoise noise;                 /* for every output but rgba and density */
    TnNoise pack[TN_MAX_CHANNELS]; /* for rgba and density, each complete in itself */
    TnOutput output;
    TnGradient gradient;
    TnYAxis y_axis; /* what green means in vectors, normals and cell-uv */
    double relief;  /* the height of white over black, in widths */
} TnSettings;

/* 1, 3 or 4. */
int tn_output_channels(TnOutput output);

/* True for sRGB colour. The other outputs are data, which no gamma may touch. */
bool tn_output_is_color(TnOutput output);

/* True if the output is made from `pack`, not `noise`. */
bool tn_output_is_packed(TnOutput output);

/* True if the output shows the first octave's cells themselves, and so takes no range or tone. */
bool tn_output_is_cell_map(TnOutput output);

/* True if a noise that reaches the output has this range. */
bool tn_settings_use_range(const TnSettings *settings, TnRange range);

/* True if the noise is made from feature points. */
bool tn_noise_has_cells(const TnNoise *noise);

/* The seed of a pack's channel. Red keeps `seed`; the others are unrelated to any nearby seed. */
uint32_t tn_channel_seed(uint32_t seed, int channel);

/* What a fog shader reads from a pack. */
float tn_density(const float rgba[4]);

#endif
