#include "plugin/pixels/storage.h"

enum { COPY_WIDTH = 1024, COPY_HEIGHT = 128 };

/* GEGL is needed for its buffers alone, so it starts late and light. */
void tn_start_gegl(void)
{
    static bool started;
    if (started)
        return;
    started = true;

    /* Loading every operation would take longer than most renders. This folder has none. */
    g_autofree char *no_operations = g_build_filename(gimp_get_progname(), "none", NULL);
    g_setenv("GEGL_PATH", no_operations, TRUE);
    gegl_init(NULL, NULL);
    /* Tiles go to GIMP only when they leave this cache. */
    g_object_set(gegl_config(), "tile-cache-size", (guint64)16 << 20, NULL);
}

TnStorage tn_storage_of(TnItem drawable)
{
    tn_start_gegl();
    const Babl *format = gimp_drawable_get_format(drawable);
    int components = babl_format_get_n_components(format);
    return (TnStorage){
        .format = format,
        .type = babl_format_get_type(format, 0),
        .colors = components < 3 ? 1 : 3,
        .components = components,
        .transfer = babl_get_model_flags(format) & BABL_MODEL_FLAG_LINEAR ? TN_TRANSFER_LINEAR
                                                                          : TN_TRANSFER_SRGB,
    };
}

int tn_image_bits(TnImage image)
{
    GimpPrecision precision = gimp_image_get_precision(image);
    return precision < GIMP_PRECISION_U16_LINEAR   ? 8
           : precision < GIMP_PRECISION_U32_LINEAR ? 16
                                                   : 32;
}

bool tn_image_is_float(TnImage image)
{
    return gimp_image_get_precision(image) >= GIMP_PRECISION_HALF_LINEAR;
}

GeglRectangle tn_drawable_bounds(TnItem drawable)
{
    GeglRectangle bounds = {0, 0, gimp_drawable_get_width(drawable),
                            gimp_drawable_get_height(drawable)};
    gimp_drawable_get_offsets(drawable, &bounds.x, &bounds.y);
    return bounds;
}

GeglBuffer *tn_storage_open(TnItem drawable, bool shadow)
{
    tn_start_gegl();
    return shadow ? gimp_drawable_get_shadow_buffer(drawable) : gimp_drawable_get_buffer(drawable);
}

const Babl *tn_sample_type(TnSample sample)
{
    return babl_type(sample == TN_SAMPLE_U8 ? "u8" : sample == TN_SAMPLE_U16 ? "u16" : "float");
}

void tn_convert_samples(const Babl *from_type, const void *from, const Babl *to_type, void *to,
                        size_t count)
{
    babl_process(babl_fish(babl_format_n(from_type, 1), babl_format_n(to_type, 1)), from, to,
                 (long)count);
}

void tn_convert_transfer(TnTransfer from, TnTransfer to, float *pixels, int channels, size_t count)
{
    if (from == to || from == TN_TRANSFER_STORED || to == TN_TRANSFER_STORED)
        return;
    const Babl *linear = babl_format(channels == 4 ? "RGBA float" : "Y float");
    const Babl *srgb = babl_format(channels == 4 ? "R'G'B'A float" : "Y' float");
    babl_process(to == TN_TRANSFER_SRGB ? babl_fish(linear, srgb) : babl_fish(srgb, linear), pixels,
                 pixels, (long)(channels == 4 ? count : count * channels));
}

bool tn_next_tile(const GeglRectangle *area, GeglRectangle *tile)
{
    int right = area->x + area->width, bottom = area->y + area->height;
    if (tile->width == 0) {
        *tile = *area;
    } else if ((tile->x += tile->width) == right) {
        tile->x = area->x;
        tile->y += tile->height;
    }
    tile->width = MIN(TN_TILE_SIDE - tile->x % TN_TILE_SIDE, right - tile->x);
    tile->height = MIN(TN_TILE_SIDE - tile->y % TN_TILE_SIDE, bottom - tile->y);
    return tile->width > 0 && tile->height > 0;
}

void tn_storage_copy(GeglBuffer *from, const GeglRectangle *area, GeglBuffer *to, int x, int y)
{
    size_t pixel_bytes = babl_format_get_bytes_per_pixel(gegl_buffer_get_format(from));
    g_autofree void *bytes = g_malloc(pixel_bytes * COPY_WIDTH * COPY_HEIGHT);

    for (int top = 0; top < area->height; top += COPY_HEIGHT) {
        for (int left = 0; left < area->width; left += COPY_WIDTH) {
            int width = MIN(COPY_WIDTH, area->width - left);
            int height = MIN(COPY_HEIGHT, area->height - top);
            gegl_buffer_get(from, GEGL_RECTANGLE(area->x + left, area->y + top, width, height), 1,
                            NULL, bytes, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
            gegl_buffer_set(to, GEGL_RECTANGLE(x + left, y + top, width, height), 0, NULL, bytes,
                            GEGL_AUTO_ROWSTRIDE);
        }
    }
} // NOLINT(*.Malloc): the analyzer misses g_autofree
