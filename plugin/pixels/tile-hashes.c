#include "plugin/pixels/tile-hashes.h"

#include "plugin/pixels/tile-transfer.h"

enum { LANES = 4 };

static int tiles_along(int pixels)
{
    return (pixels + TN_TILE_SIDE - 1) / TN_TILE_SIDE;
}

GArray *tn_tile_hashes_new(int width, int height)
{
    return g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint64)),
                            tiles_along(width) * tiles_along(height));
}

guint tn_tile_index(int width, const GeglRectangle *box)
{
    return box->y / TN_TILE_SIDE * tiles_along(width) + box->x / TN_TILE_SIDE;
}

/* One to one in each argument, so a change within one word always changes the hash. */
static inline guint64 mix(guint64 state, guint64 word)
{
    state = (state ^ word) * 0x9e3779b97f4a7c15u;
    return state ^ state >> 29;
}

/* GLib's checksums take several times as long as it takes to fetch the pixels. */
static guint64 hash_row(const guint8 *bytes, size_t size, guint64 row)
{
    guint64 lanes[LANES] = {1, 2, 3, 4}, words[LANES];
    for (; size >= sizeof words; size -= sizeof words, bytes += sizeof words) {
        memcpy(words, bytes, sizeof words);
        for (int i = 0; i < LANES; i++)
            lanes[i] = mix(lanes[i], words[i]);
    }
    guint64 hash = mix(row, size);
    for (size_t i = 0; i < size; i++)
        hash = mix(hash, bytes[i]);
    for (int i = 0; i < LANES; i++)
        hash = mix(hash, lanes[i]);
    return hash;
}

guint64 tn_tile_hash(const GeglRectangle *tile, const void *pixels, size_t pixel_bytes)
{
    size_t row_bytes = tile->width * pixel_bytes;
    guint64 hash = 0;
    for (int y = 0; y < tile->height; y++)
        hash += hash_row((const guint8 *)pixels + y * row_bytes, row_bytes, tile->y + y + 1);
    return hash;
}

guint64 tn_stored_tile_hash(GeglBuffer *buffer, const GeglRectangle *tile)
{
    g_autoptr(GBytes) pixels = tn_tile_fetch(buffer, tile);
    return tn_tile_hash(tile, g_bytes_get_data(pixels, NULL),
                        babl_format_get_bytes_per_pixel(gegl_buffer_get_format(buffer)));
}

bool tn_tile_hashes_equal(const GArray *one, const GArray *other)
{
    return one->len == other->len &&
           memcmp(one->data, other->data, one->len * sizeof(guint64)) == 0;
}

GArray *tn_tile_hashes_of(TnItem drawable)
{
    g_autoptr(GeglBuffer) buffer = tn_storage_open(drawable, false);
    const GeglRectangle *extent = gegl_buffer_get_extent(buffer);
    GArray *hashes = tn_tile_hashes_new(extent->width, extent->height);
    for (GeglRectangle tile = {0}; tn_next_tile(extent, &tile);)
        g_array_index(hashes, guint64, tn_tile_index(extent->width, &tile)) =
            tn_stored_tile_hash(buffer, &tile);
    return hashes;
}
