/* The unit of work: a square of samples small enough for its planes to stay in cache. */
#ifndef TN_BLOCK_H
#define TN_BLOCK_H

#include "core/noise/buffer.h"
#include "core/noise/lattice.h"

/* Kernels work on whole vectors, and on rows in groups, so they read and write past a block's own
 * samples. A plane has room for that, and may hold anything there. */
enum { TN_ROW_GROUP = 4, TN_PLANE_ROWS = TN_BLOCK_SIDE + TN_ROW_GROUP };

typedef struct TnPlane {
    _Alignas(TN_ALIGNMENT) float at[TN_PLANE_ROWS][TN_BLOCK_SIDE];
} TnPlane;

/* Which samples of a raster laid over the tile. They may lie outside it. */
typedef struct {
    int x, y;
    int width, height; /* TN_BLOCK_SIDE at most, where a plane holds them */
    int raster[2];     /* samples across and down the tile */
    double loop;       /* how far the slice is along its stack, from 0 to 1 */
    double inset[2];   /* how far each sample is from the middle of its square, in samples */
} TnWindow;

/* A signal that is read at each stamp's middle. x and y are in tiles from the picture's corner, and
 * may lie outside it. */
typedef struct {
    float (*read)(void *data, double x, double y); /* or NULL */
    void *data;
} TnStampSignal;

/* What the kernels have measured of a block's displacement. kernels/subtile-ranges.h has the
 * layout. */
typedef struct {
    bool measured;
    _Alignas(TN_ALIGNMENT) float axes[TN_AXES][8 * TN_BLOCK_SIDE];
} TnSubtileRanges;

/* A window placed in one noise's space. */
typedef struct {
    TnWindow window;
    int dimensions;
    double origin[TN_AXES]; /* of the raster, in tiles */
    double skew;
    const TnPlane *displacement; /* a plane for each dimension, in tiles; or NULL */
    float pixel;                 /* the width that edges are softened over, in tiles */
    /* In place of a displacement: the same bits as planes filled with `shift`, but sooner. */
    bool shifted;
    float shift[TN_AXES];
    bool gathered; /* all samples start at the origin, so the displacement alone places them */
    const TnPlane *host_cells; /* for in-cell: another layer's TN_MAP_LOCAL */
    TnStampSignal fill_by, angle_by;
    TnSubtileRanges *ranges; /* lets octaves measure the displacement once; or NULL */
} TnBlock;

/* One thread's working memory. */
typedef struct {
    TnPlane signal, feedback;
    TnPlane channels[TN_AXES];
    TnPlane parts[TN_AXES]; /* of a curl vector */
    TnPlane slopes[TN_AXES];
    TnPlane scatter[TN_AXES], displacement[TN_AXES];
    TnBuffer columns, candidates; /* the search for feature points */
    TnBuffer fragments;           /* of pictures that are stamped on one another */
    bool out_of_memory;
    TnBuffer self;
} TnScratch;

/* NULL if memory runs out. */
TnScratch *tn_scratch_new(void);

/* False if memory ran out at any time, so that the work done with it is void. */
bool tn_scratch_free(TnScratch *scratch);

/* Grows one of its buffers, or notes the failure. */
bool tn_scratch_reserve(TnScratch *scratch, TnBuffer *buffer, size_t size);

void tn_plane_fill(TnPlane *plane, const TnWindow *window, float value);

static inline float tn_clamp_unit(float value)
{
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

static inline int tn_block_extent(int remaining)
{
    return remaining < TN_BLOCK_SIDE ? remaining : TN_BLOCK_SIDE;
}

#endif
