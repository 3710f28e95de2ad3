/* The table of sources: all that is known of each kind of noise. Recipes, the dialog, the command
 * and the reference page take their lists from it. sources/list.h says how to add one. */
#ifndef TN_SOURCE_H
#define TN_SOURCE_H

#include "core/noise/fractal.h"

/* The settings that act on a source. The tone steps act on all. */
typedef enum {
    TN_USES_SPACE = 1 << 0, /* tile, warp, warp-frequency, and the pan, shift and scroll */
    TN_USES_FREQUENCY = 1 << 1,
    TN_USES_STRETCH = 1 << 2,
    TN_USES_ANGLE = 1 << 3,
    TN_USES_SEED = 1 << 4,
    TN_USES_DEPTH = 1 << 5,   /* it has a 3D form: dimensions, still, z, frequency-z and skew */
    TN_USES_OCTAVES = 1 << 6, /* octaves, lacunarity and gain */
    TN_USES_OFFSET = 1 << 7,
    TN_USES_RANGE = 1 << 8, /* range=full and range=even. Raw always turns the tone off */
    TN_USES_BASIS = 1 << 9,
    TN_USES_EXPONENT = 1 << 10,
    TN_USES_LAYOUT = 1 << 11, /* points, jitter and points-per-cell */
    TN_USES_SIZE_VARIATION = 1 << 12,
    /* combine and metric, and what they bring: with combine=stones, the next five too. */
    TN_USES_DISTANCES = 1 << 13,
    TN_USES_GAP = 1 << 14,
    TN_USES_BEVEL = 1 << 15,
    TN_USES_ROUNDNESS = 1 << 16,
    TN_USES_HEIGHT_VARIATION = 1 << 17,
    TN_USES_TILT = 1 << 18,
    TN_USES_BOND = 1 << 19,
    TN_USES_LENGTH_VARIATION = 1 << 20,
    TN_USES_STAMPS = 1 << 21, /* stamp, and its size, length, angle and bend */
    TN_USES_PROFILE = 1 << 22,
    TN_USES_WEAVE = 1 << 23,
    TN_USES_EROSION = 1 << 24,
    TN_USES_INPUT = 1 << 25,      /* a picture */
    TN_USES_SCATTERING = 1 << 26, /* fill, angle-variation and stamp-alternate */
    TN_USES_STAMP_SIDES = 1 << 27,
    TN_USES_STAMP_INNER = 1 << 28,
    TN_USES_OUTLINE_VARIATION = 1 << 29,
    TN_USES_RAMP = 1 << 30,

    TN_USES_LATTICE =
        TN_USES_SPACE | TN_USES_FREQUENCY | TN_USES_STRETCH | TN_USES_ANGLE | TN_USES_SEED,
    TN_USES_FRACTAL = TN_USES_LATTICE | TN_USES_DEPTH | TN_USES_OCTAVES | TN_USES_RANGE,
    TN_USES_POINTS = TN_USES_LAYOUT | TN_USES_SIZE_VARIATION,
    TN_USES_STONES =
        TN_USES_GAP | TN_USES_BEVEL | TN_USES_ROUNDNESS | TN_USES_HEIGHT_VARIATION | TN_USES_TILT,
} TnUses;

/* Marks a label for gettext, which the core does not link. */
#define TN_LABEL(text) text

typedef struct TnField TnField;

typedef struct {
    const char *name;  /* in recipes */
    const char *label; /* for artists, untranslated */

    /* Defaults. */
    int octaves;
    double gain, offset;
    bool sharp_corners; /* roundness is 0 */

    unsigned uses;                               /* TnUses, whatever the other settings are */
    unsigned (*also_uses)(const TnNoise *noise); /* and those that depend on them; or NULL */
    bool offset_shapes; /* `offset` changes the pattern, and does more than add a constant */
    bool bounded;       /* its values run from 0 to 1 already, so range=fit leaves them */
    bool fits_in_cells; /* it can be drawn in each cell of another layer */

    /* For a source that is turned by `angle` and has no lattice; or NULL. */
    double (*angle_in_use)(const TnField *field);

    /* Prepares the field's octaves, which must be quick; or NULL. They fade by the frame's width.
     */
    void (*prepare)(TnField *field, const TnFrame *frame);
    /* A sample of the block (block.h) lies at `origin` + (window.x + column + 0.5) / window.raster
     * tiles, and so for y, plus its `displacement` or the `shift`. A source that leaves those out
     * ignores warp-by and per-cell; kernels/positions.h heeds them all.
     * Both take a block before its warp: pass it through tn_field_warp() of warp.h, or `warp` does
     * nothing. Without cells of its own, `render_cells` is NULL. */
    void (*render)(const TnField *field, const TnBlock *block, TnScratch *scratch, TnPlane *out);
    void (*render_cells)(const TnField *field, const TnBlock *block, TnCellMap map,
                         TnScratch *scratch, TnPlane *out);
    /* TN_MAP_COLOR, for a source that has a picture and no cells; or NULL. */
    void (*render_colors)(const TnField *field, const TnBlock *block, TnScratch *scratch,
                          TnPlane *out);
} TnSource;

/* One noise, worked out for one frame. It is plain data, and may be copied. */
struct TnField {
    TnNoise noise;
    const TnSource *source;
    TnBasisNoise basis;
    TnLattice warp[TN_AXES];
    /* One sum; for Perlin-Worley, Perlin's then Worley's; for curl, one for each potential. A
     * source that is no sum keeps its lattices in the first, and leaves the count at zero. */
    int fractal_count;
    TnFractal fractals[TN_AXES];
    double cells_in_one; /* how many of `frequency`'s cells span one of the first lattice */
    double scale, bias;  /* the formula's value is `scale` times a rendered one, plus `bias` */
};

#endif
