/* A drawable's pixels as GIMP stores them.
 *
 * Noise is data: 0.5 must be stored as 0.5 whether GIMP calls the drawable linear or gamma. So
 * pixels cross in the drawable's own format, and babl converts only the type of their numbers. */
#ifndef TN_STORAGE_H
#define TN_STORAGE_H

#include "core/parallel/parallel-render.h"
#include "plugin/host/gimp-calls.h"

/* The side of GIMP's tiles. Pixels cross fastest in boxes on their grid. */
enum { TN_TILE_SIDE = 128, TN_TILE_PIXELS = TN_TILE_SIDE * TN_TILE_SIDE };

/* The transfer function that relates numbers to light. GIMP converts between the two when it
 * changes an image's precision, which changes the numbers of data. XCF files hold these values. */
typedef enum { TN_TRANSFER_STORED, TN_TRANSFER_SRGB, TN_TRANSFER_LINEAR } TnTransfer;

typedef struct {
    const Babl *format;
    const Babl *type; /* of each component */
    int colors;       /* 1 or 3 */
    int components;   /* one more with alpha */
    TnTransfer transfer;
} TnStorage;

/* The functions here call it themselves. GIMP 3's colors need it too. */
void tn_start_gegl(void);

TnStorage tn_storage_of(TnItem drawable);

/* 8, 16, or 32 for all that is finer. */
int tn_image_bits(TnImage image);
bool tn_image_is_float(TnImage image);

/* In the image. */
GeglRectangle tn_drawable_bounds(TnItem drawable);

/* The drawable's pixels, or its shadow's. What is written reaches GIMP by the last unref. */
GeglBuffer *tn_storage_open(TnItem drawable, bool shadow);

const Babl *tn_sample_type(TnSample sample);

/* Converts `count` numbers, scaled as fractions of white, with no gamma. */
void tn_convert_samples(const Babl *from_type, const void *from, const Babl *to_type, void *to,
                        size_t count);

/* Converts pixels of `channels` floats in place. A fourth channel is alpha, and stays. */
void tn_convert_transfer(TnTransfer from, TnTransfer to, float *pixels, int channels, size_t count);

/* Steps `tile`, which starts all zero, through the parts of `area` in each of GIMP's tiles. */
bool tn_next_tile(const GeglRectangle *area, GeglRectangle *tile);

/* Copies `area` of `from` to `to` at (x, y), byte for byte. Both have the same bytes a pixel. */
void tn_storage_copy(GeglBuffer *from, const GeglRectangle *area, GeglBuffer *to, int x, int y);

#endif
