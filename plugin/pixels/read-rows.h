/* A drawable's stored values, read as floats with no gamma or profile applied. */
#ifndef TN_READ_ROWS_H
#define TN_READ_ROWS_H

#include "plugin/pixels/storage.h"

enum { TN_MAX_ROW_WIDTH = 1024 };

/* Takes up to that many pixels of one row, which start at (x, y) in the area, with four floats for
 * each. Returns false to stop. */
typedef bool (*TnRowTaker)(const float *rgba, int width, int x, int y, void *data);

/* Gray is repeated in red, green and blue, and alpha is 1 if there is none. Memory does not grow
 * with the area. False if the taker stopped. */
bool tn_read_rows(TnItem drawable, const GeglRectangle *area, TnRowTaker take, void *data);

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
