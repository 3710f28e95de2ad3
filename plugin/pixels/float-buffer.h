/* Reads and writes any drawable as RGBA floats, with no profile applied. */
#ifndef TN_FLOAT_BUFFER_H
#define TN_FLOAT_BUFFER_H

#include "plugin/pixels/storage.h"

typedef struct {
    GeglBuffer *buffer;
    TnStorage storage;
    TnTransfer transfer; /* of the floats */
    GByteArray *stored;
} TnFloatBuffer;

/* Of the drawable's pixels, or its shadow's. What is written reaches GIMP when it is closed. */
TnFloatBuffer tn_float_buffer_open(TnItem drawable, bool shadow, TnTransfer transfer);
void tn_float_buffer_close(TnFloatBuffer *buffer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TnFloatBuffer, tn_float_buffer_close)

/* Gray is repeated in red, green and blue, and alpha is 1 if there is none. */
void tn_float_buffer_read(const TnFloatBuffer *buffer, const GeglRectangle *box, float *rgba);

/* Whether the box is wholly transparent. */
bool tn_float_buffer_is_blank(const TnFloatBuffer *buffer, const GeglRectangle *box);

/* A gray drawable gets red. `rgba` is used as scratch memory. */
void tn_float_buffer_write(const TnFloatBuffer *buffer, const GeglRectangle *box, float *rgba);

/* Room for the pixels of one tile. */
float *tn_float_tile_new(void);

/* Rec. 709's weights, in a form that leaves a gray pixel exactly as it is. */
static inline float tn_gray_of(const float rgb[3])
{
    return rgb[1] + 0.2126f * (rgb[0] - rgb[1]) + 0.0722f * (rgb[2] - rgb[1]);
}

static inline bool tn_is_opaque(const float rgba[4])
{
    return rgba[3] > 0.9999f;
}

/* Stores a row from (x, y) on, rounded to nearest. False if a value had to be clipped. */
bool tn_store_row(const float *values, int channels, int width, const TnPixels *pixels, int x,
                  int y);

#endif
