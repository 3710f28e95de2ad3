/* The grid of cells under one octave: how many, how big, and what they are hashed with. */
#ifndef TN_LATTICE_H
#define TN_LATTICE_H

#include "core/noise/noise.h"
#include "core/noise/rotation.h"

enum { TN_X, TN_Y, TN_Z, TN_AXES };

/* What a seed is split into. The numbers are part of every saved picture. */
typedef enum {
    TN_STREAM_CELLS = 0,
    TN_STREAM_PERLIN = 1, /* and the next two, for curl's other potentials */
    TN_STREAM_WARP = 4,   /* and the next two: one for each axis */
    TN_STREAM_CHANNEL = 7,
    TN_STREAM_SAMPLING = 8,
} TnStream;

uint32_t tn_derive_seed(uint32_t seed, int stream, int index);

/* The real picture's height over its width. */
double tn_frame_aspect(const TnFrame *frame);

/* The tile as one noise sees it. */
typedef struct {
    int dimensions;
    bool tile;
    uint32_t seed;
    double aspect;          /* height over width */
    double length[TN_AXES]; /* true lengths, in cells of the first octave */
    double span[TN_AXES];   /* the same with `stretch` undone: where distances are measured */
    bool paired; /* feature points come in twos, so that every other stamp can be turned */
    bool rotated;
    double stretch, direction[2]; /* the cosine and the sine of `angle` */
} TnSpace;

TnSpace tn_space(const TnNoise *noise, const TnFrame *frame);

/* How many tiles along the picture's axis `to` a step makes that is `cells` of the first octave
 * long, along the pattern's own axis `from`. With no rotation, that is zero unless the axes are the
 * same. */
double tn_space_step(const TnSpace *space, double cells, int from, int to);

typedef struct {
    double count;   /* cells along the tile; if rotated, how many would fit */
    double shift;   /* cells from the lattice's corner to the tile's */
    int32_t period; /* cells after which the axis wraps, or 0: `count`, or the rotation's period */
    float size;     /* a cell's length in the octave's unit; 1 along x */
    uint32_t salt;
} TnAxis;

typedef struct {
    TnAxis axis[TN_AXES];
    TnRotation rotation;
} TnLattice;

/* `frequency` is the octave's, before rounding. The salts and shifts are left at zero. */
TnLattice tn_lattice(const TnSpace *space, double frequency, const TnGrid *grid);

/* The angle in use, in degrees: that of the long side of the cells. */
double tn_lattice_angle(const TnLattice *lattice, const TnSpace *space);

/* How far the corners of its cells are from right angles, in degrees. */
double tn_lattice_slant(const TnLattice *lattice, const TnSpace *space);

TnLattice tn_perlin_lattice(const TnSpace *space, double frequency, int stream, int octave);
TnLattice tn_cell_lattice(const TnSpace *space, double frequency, TnPoints points, int octave);

#endif
