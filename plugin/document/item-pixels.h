/* Reads a layer, a group, a channel or a path as it shows on the canvas: with a layer's mask,
 * opacity and live filters, and in sRGB. One that is hidden is read all the same. */
#ifndef TN_ITEM_PIXELS_H
#define TN_ITEM_PIXELS_H

#include "plugin/pixels/orientation.h"
#include "plugin/pixels/storage.h"

/* Takes pictures as TnInputLoader does: `begin` starts a transparent one, and `put` fills it. */
typedef struct {
    bool (*begin)(void *data, int width, int height, GError **error);
    void (*put)(void *data, const uint16_t *rgba, int count, TnUprightRow row);
    void *data;
} TnPixelSink;

typedef struct {
    GeglRectangle box;         /* the part of the canvas that is read */
    TnOrientation orientation; /* in which that lies */
    TnTransfer transfer;
    bool channel_as_alpha; /* a channel is white, and its values say how opaque */
} TnItemReading;

/* A closed path is filled, and an open one is a line. Both are white. */
bool tn_read_item(TnItem item, const TnItemReading *reading, const TnPixelSink *sink,
                  GError **error);

/* On the canvas, and at least one pixel. */
GeglRectangle tn_item_bounds(TnItem item);

#endif
