/* Passes single tiles to and from GIMP, past GEGL's cache. That would copy each twice more, into
 * memory that the processor has long forgotten. A tile that goes this way must not also be read or
 * written through the same buffer. */
#ifndef TN_TILE_TRANSFER_H
#define TN_TILE_TRANSFER_H

#include "plugin/pixels/storage.h"

/* `tile` is one of tn_next_tile(). Pixels are tightly packed, in the buffer's own format. */
GBytes *tn_tile_fetch(GeglBuffer *buffer, const GeglRectangle *tile);
void tn_tile_send(GeglBuffer *buffer, const GeglRectangle *tile, const void *pixels);

#endif
