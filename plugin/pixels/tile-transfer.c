#include "plugin/pixels/tile-transfer.h"

#include <gegl-buffer-backend.h>

static int bytes_in(GeglBuffer *buffer, const GeglRectangle *tile)
{
    return tile->width * tile->height *
           babl_format_get_bytes_per_pixel(gegl_buffer_get_format(buffer));
}

/* NULL for a part of a tile, as at an edge. The buffer keeps it alive. */
static GeglTileSource *backend_for(GeglBuffer *buffer, const GeglRectangle *tile)
{
    GeglTileBackend *backend = NULL;
    g_object_get(buffer, "backend", &backend, NULL);
    g_object_unref(backend);
    bool is_whole = tile->width == gegl_tile_backend_get_tile_width(backend) &&
                    tile->height == gegl_tile_backend_get_tile_height(backend);
    return is_whole ? GEGL_TILE_SOURCE(backend) : NULL;
}

static void release_tile(void *tile)
{
    gegl_tile_unref(tile);
}

GBytes *tn_tile_fetch(GeglBuffer *buffer, const GeglRectangle *tile)
{
    GeglTileSource *backend = backend_for(buffer, tile);
    int size = bytes_in(buffer, tile);
    if (!backend) {
        void *pixels = g_malloc(size);
        gegl_buffer_get(buffer, tile, 1, NULL, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
        return g_bytes_new_take(pixels, size);
    }
    GeglTile *whole =
        gegl_tile_source_get_tile(backend, tile->x / tile->width, tile->y / tile->height, 0);
    return g_bytes_new_with_free_func(gegl_tile_get_data(whole), size, release_tile, whole);
}

void tn_tile_send(GeglBuffer *buffer, const GeglRectangle *tile, const void *pixels)
{
    GeglTileSource *backend = backend_for(buffer, tile);
    if (!backend) {
        gegl_buffer_set(buffer, tile, 0, NULL, pixels, GEGL_AUTO_ROWSTRIDE);
        return;
    }
    GeglTile *whole = gegl_tile_new_bare();
    gegl_tile_set_data_full(whole, (void *)pixels, bytes_in(buffer, tile), NULL, NULL);
    gegl_tile_source_set_tile(backend, tile->x / tile->width, tile->y / tile->height, 0, whole);
    gegl_tile_unref(whole);
}
