/* A hash of the stored bytes of each of GIMP's storage tiles, to tell quickly which have changed.
 * XCF files hold them, so the hash function must stay as it is. */
#ifndef TN_TILE_HASHES_H
#define TN_TILE_HASHES_H

#include "plugin/pixels/storage.h"

/* guint64s, row by row. They start as zero. */
GArray *tn_tile_hashes_new(int width, int height);

/* Where the tile that holds the corner of `box` is, for a drawable of this width. */
guint tn_tile_index(int width, const GeglRectangle *box);

/* Adds a box of tightly packed pixels. Boxes that are cut on the tile grid give the same hashes in
 * any order. */
void tn_tile_hashes_add(GArray *hashes, int width, const GeglRectangle *box, const void *pixels,
                        size_t pixel_bytes);

bool tn_tile_hashes_equal(const GArray *one, const GArray *other);

/* Of the pixels that the drawable has now. */
GArray *tn_tile_hashes_of(TnItem drawable);

#endif
