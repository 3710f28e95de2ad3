/* One noise, as plain values. The noise core trusts them: core/recipe checks the ranges and
 * fills in the defaults. docs/settings.md gives each one's range and formula. */
#ifndef TN_SETTINGS_H
#define TN_SETTINGS_H

#include "core/noise/sources/list.h"

#include <stdbool.h>
#include <stdint.h>

enum { TN_MAX_OCTAVES = 16, TN_MAX_KNOTS = 32, TN_MAX_STAMP_SIDES = 32 };

/* A row of sources/list.h. */
#define TN_SOURCE_TYPE(type, name) type,
typedef enum { TN_EACH_SOURCE(TN_SOURCE_TYPE) } TnType;
#undef TN_SOURCE_TYPE

typedef enum { TN_BASIS_PERLIN, TN_BASIS_WORLEY, TN_BASIS_ISOTROPIC } TnBasis;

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

typedef enum { TN_RANGE_FIT, TN_RANGE_FULL, TN_RANGE_RAW, TN_RANGE_EVEN } TnRange;

typedef enum {
    TN_BOND_STACK,
    TN_BOND_RUNNING,
    TN_BOND_RANDOM,
    TN_BOND_HERRINGBONE,
    TN_BOND_BASKET,
    TN_BOND_ASHLAR,
} TnBond;

typedef enum {
    TN_STAMP_DOME,
    TN_STAMP_DISC,
    TN_STAMP_CONE,
    TN_STAMP_STROKE,
    TN_STAMP_LEAF,
    TN_STAMP_ROCK,
    TN_STAMP_BOX,
    TN_STAMP_POLYGON,
    TN_STAMP_STAR,
    TN_STAMP_RING,
    TN_STAMP_PICTURE,
} TnStamp;

typedef enum { TN_PROFILE_SINE, TN_PROFILE_TRIANGLE, TN_PROFILE_SAW, TN_PROFILE_SQUARE } TnProfile;

typedef enum { TN_WEAVE_PLAIN, TN_WEAVE_TWILL, TN_WEAVE_SATIN, TN_WEAVE_KNIT } TnWeave;

typedef enum { TN_RAMP_LINEAR, TN_RAMP_RADIAL, TN_RAMP_ANGULAR } TnRampShape;

typedef enum { TN_ANCHOR_CENTER, TN_ANCHOR_CORNERS, TN_ANCHOR_ENDS } TnAnchor;

typedef struct {
    double x, y;
} TnKnot;

/* No knots, or two or more with x strictly rising. Both parts run from 0 to 1. */
typedef struct {
    int count;
    TnKnot knots[TN_MAX_KNOTS];
} TnCurve;

enum { TN_MAX_INPUT_SIDE = 8192, TN_ALPHA = 3, TN_RGBA = 4 };

/* One channel of the artist's own pixels, row after row, where 65535 is white. */
typedef struct TnInput {
    int width, height;
    const uint16_t *values;
    const struct TnInput *half; /* the next of its mipmaps, which is half as large; or NULL */
} TnInput;

/* A picture at one size. It lies in the middle of a transparent border. */
typedef struct {
    uint32_t first; /* its top left texel */
    int width, height;
    float scale; /* against the picture's own size */
} TnMipLevel;

/* What stamp=picture draws. Each variant has a level for enlarging, then one of its own size, then
 * ever smaller ones. */
typedef struct {
    int variant_count, level_count;
    const TnMipLevel *levels; /* a row for each variant */
    const uint16_t *texels;   /* RGBA, premultiplied, and one more than the levels hold */
    float side;               /* the longest of any variant, in its own pixels */
    float weights[TN_RGBA];   /* of the channels in a stamp's height */
} TnPictureStamp;

/* One source, its octaves and its tone. */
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

    bool tile;               /* round every count of cells, and wrap */
    double pan_x, pan_y;     /* in widths and heights */
    int dimensions;          /* 2 or 3; a stack is 3 whatever this says */
    bool still;              /* the 2D noise, whatever `dimensions` and the frame say */
    double z;                /* the slice's place; 1 is a whole loop */
    double frequency_z;      /* cells along one loop */
    double skew;             /* loops that z gains from top to bottom */
    double warp;             /* the largest displacement, in cells */
    double warp_frequency;   /* cells of the displacing field across the width */
    double stretch;          /* features are this many times taller than wide */
    double angle;            /* degrees anticlockwise, after the stretch */
    double shift_x, shift_y; /* right and down, in widths; within cells, in their unit */
    int scroll_x, scroll_y;  /* whole tiles that it travels in one loop */
    double scale; /* the recipe's, for the shift and for sources with no frequency; 0 is 1 */
    bool in_cell; /* its blocks come with `host_cells` */
    TnAnchor anchor;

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

    TnBond bond;
    double length_variation;
    TnStamp stamp;
    double stamp_size, stamp_length; /* width and length, in cells */
    double stamp_angle;              /* degrees anticlockwise */
    bool stamp_alternate;            /* every other stamp lies crosswise */
    double angle_variation;          /* at 1, stamps point every way */
    double fill;                     /* the share of the points that get a stamp */
    int stamp_sides;                 /* of a polygon, or the points of a star */
    double stamp_inner;              /* a star's or a ring's inner radius, over its outer */
    double stamp_bend;               /* at 1 or -1, the axis is half a circle */
    double outline_variation;
    TnRampShape ramp;
    TnProfile profile;
    TnWeave weave;
    double erosion;
    int picture_repeat; /* 0 leaves the picture where it lies */
    /* Borrowed; a front end sets those that are needed once the recipe is resolved. */
    const TnInput *input, *colors[TN_RGBA]; /* the colors are premultiplied */
    const TnPictureStamp *picture_stamp;

    TnRange range;
    double black, white, gamma; /* levels; black is under white */
    TnCurve curve;
    int bands;
    double band_shift;
    int band_cycles; /* turns that the bands make in one loop of z */
} TnNoise;

#endif
