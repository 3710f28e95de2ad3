/* The grid of cells under one octave: how many, how big, and what they are hashed with. */
#ifndef TN_LATTICE_H
#define TN_LATTICE_H

#include "core/noise/noise.h"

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
    double length[TN_AXES]; /* true lengths, in cells of the first octave */
    double span[TN_AXES];   /* the same with `stretch` undone: where distances are measured */
} TnSpace;

TnSpace tn_space(const TnNoise *noise, const TnFrame *frame);

typedef struct {
    double count;   /* cells along the tile */
    double shift;   /* cells from the lattice's corner to the tile's */
    int32_t period; /* `count` if the axis wraps, else 0 */
    float size;     /* a cell's length in the octave's unit; 1 along x */
    uint32_t salt;
} TnAxis;

typedef struct {
    TnAxis axis[TN_AXES];
} TnLattice;

/* `frequency` is the octave's, before rounding. */
TnLattice tn_perlin_lattice(const TnSpace *space, double frequency, int stream, int octave);
TnLattice tn_cell_lattice(const TnSpace *space, double frequency, TnPoints points, int octave);

#endif
