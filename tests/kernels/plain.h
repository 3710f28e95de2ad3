/* What each kernel computes, for one sample at a time: in doubles, with libm, and with no work
 * shared or skipped. Only the hashes and the constants of saved pictures are the kernels' own. */
#ifndef TN_PLAIN_H
#define TN_PLAIN_H

#include "core/noise/kernels/patterns/patterns.h"
#include "core/noise/kernels/perlin/gullies.h"
#include "core/noise/kernels/perlin/perlin.h"
#include "core/noise/kernels/worley/worley.h"

/* Where the sample in a block's column x and row y is, in cells of the lattice. */
void plain_position(const TnLattice *lattice, const TnBlock *block, int x, int y,
                    double at[TN_AXES]);

uint32_t plain_mix(uint32_t bits);
uint32_t plain_hash(const TnLattice *lattice, int dimensions, const int64_t cell[TN_AXES]);

/* The `step`th number that is drawn from a hash. */
uint32_t plain_draw(uint32_t hash, int step);

/* Just under 1 long. */
void plain_direction(uint32_t bits, double direction[2]);

double plain_perlin(const TnLattice *lattice, int dimensions, const double at[TN_AXES]);

typedef struct {
    double at[TN_AXES]; /* in cells from its own cell's corner */
    double weight, id;
    uint32_t hash;
} PlainPoint;

/* Returns how many. */
int plain_points(const TnCells *cells, const TnLattice *lattice, int dimensions,
                 const int64_t cell[TN_AXES], PlainPoint points[TN_MAX_POINTS_IN_CELL]);

/* NAN where a value has no closed form, where two points tie, or where the answer lies further off
 * than brute force looks. */
typedef struct {
    double combined, mortar, id, within[2];
} PlainCell;

/* `pixel` is in cells. */
PlainCell plain_worley(const TnCells *cells, const TnLattice *lattice, int dimensions,
                       const double at[TN_AXES], double pixel);

/* Returns the new sum. */
double plain_fold(const TnFold *fold, double signal, double *feedback, double sum);

double plain_tone(const TnTone *tone, double value);

double plain_remap(const TnSpline *spline, double value);

/* The value, and in 2D its slopes along the lattice's x and y. */
void plain_isotropic(const TnLattice *lattice, int dimensions, const double at[TN_AXES],
                     double out[3]);

void plain_prepare_terrain(double terrain[TN_TERRAIN_PLANES]);
void plain_carve(const TnGullies *gullies, const double at[TN_AXES],
                 double terrain[TN_TERRAIN_PLANES]);

/* Every cell map of a pattern, at one sample. */
typedef struct {
    double height, mortar, edge;
    double place[3], local[TN_LOCAL_PLANES];
} PlainMaps;

/* From 0 to just under 1. */
static inline double plain_unit(uint32_t hash, int step)
{
    return (plain_draw(hash, step) >> 8) * 0x1p-24;
}

static inline double plain_clamp(double value)
{
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

/* For one of the things that share a hash. */
static inline uint32_t plain_member(uint32_t hash, int index)
{
    uint32_t bits = hash + (uint32_t)(index + 1) * 0x9e3779b9u;
    return plain_mix(bits ^ bits >> 16);
}

PlainMaps plain_tiles(const TnPattern *pattern, const double at[TN_AXES]);
PlainMaps plain_weave(const TnPattern *pattern, const double at[TN_AXES]);
PlainMaps plain_knit(const TnPattern *pattern, const double at[TN_AXES]);
PlainMaps plain_waves(const TnPattern *pattern, const double at[TN_AXES]);

/* By brute force over the stamps far around. */
PlainMaps plain_scatter(const TnStamps *octave, const TnBlock *block, const double at[TN_AXES]);

/* `host` is the sample's TN_MAP_LOCAL, or NULL. */
PlainMaps plain_shape(const TnPattern *pattern, const double at[TN_AXES], const double *host);
PlainMaps plain_ramp(const TnPattern *pattern, const double at[TN_AXES], const double *host);
void plain_place_picture(const TnPattern *pattern, const double *host, double aspect,
                         double out[3]);

#endif
