/* A hash of the stored bytes of each of GIMP's storage tiles, to tell quickly which have changed.
 * XCF files hold them, so the hash function must stay as it is. */
#ifndef TN_TILE_HASHES_H
#define TN_TILE_HASHES_H

#include "plugin/pixels/storage.h"

/* guint64s, row by row. They start as zero. */
GArray *tn_tile_hashes_new(int width, int height);

/* Where the tile that holds the corner of `box` is, for a drawable of this width. */
guint tn_tile_index(int width, const GeglRectangle *box);

/* `tile` is one of tn_next_tile(), and its pixels are tightly packed. */
guint64 tn_tile_hash(const GeglRectangle *tile, const void *pixels, size_t pixel_bytes);

/* Of the pixels that GIMP has there now. */
guint64 tn_stored_tile_hash(GeglBuffer *buffer, const GeglRectangle *tile);

bool tn_tile_hashes_equal(const GArray *one, const GArray *other);

/* Of the pixels that the drawable has now. */
GArray *tn_tile_hashes_of(TnItem drawable);

#endif
