#include "plugin/pixels/read-rows.h"

enum { TILE_SIDE = 128 };

static void widen(const TnStorage *storage, const float *values, int width, float *rgba)
{
    int second = storage->colors / 3;
    bool has_alpha = storage->components > storage->colors;
    for (int x = 0; x < width; x++, values += storage->components, rgba += 4) {
        rgba[0] = values[0];
        rgba[1] = values[second];
        rgba[2] = values[2 * second];
        rgba[3] = has_alpha ? values[storage->colors] : 1;
    }
}

bool tn_read_rows(TnItem drawable, const GeglRectangle *area, TnRowTaker take, void *data)
{
    TnStorage storage = tn_storage_of(drawable);
    int row_bytes =
        MIN(area->width, TN_MAX_ROW_WIDTH) * babl_format_get_bytes_per_pixel(storage.format);
    guint8 *stored = g_malloc_n(MIN(area->height, TILE_SIDE), row_bytes);
    float values[4 * TN_MAX_ROW_WIDTH], rgba[4 * TN_MAX_ROW_WIDTH];
    g_autoptr(GeglBuffer) buffer = tn_storage_open(drawable, false);

    bool wanted = true;
    for (int top = 0; wanted && top < area->height; top += TILE_SIDE) {
        for (int left = 0; wanted && left < area->width; left += TN_MAX_ROW_WIDTH) {
            GeglRectangle box = {area->x + left, area->y + top,
                                 MIN(TN_MAX_ROW_WIDTH, area->width - left),
                                 MIN(TILE_SIDE, area->height - top)};
            gegl_buffer_get(buffer, &box, 1, storage.format, stored, row_bytes, GEGL_ABYSS_NONE);
            for (int y = 0; wanted && y < box.height; y++) {
                tn_convert_samples(storage.type, stored + y * row_bytes, babl_type("float"), values,
                                   (size_t)box.width * storage.components);
                widen(&storage, values, box.width, rgba);
                wanted = take(rgba, box.width, left, top + y, data);
            }
        }
    }
    g_free(stored);
    return wanted;
}

bool tn_store_row(const float *values, int channels, int width, const TnPixels *pixels, int x,
                  int y)
{
    TnSample sample = pixels->sample;
    size_t count = (size_t)width * channels;
    void *samples = (guint8 *)pixels->data + y * pixels->stride + (size_t)x * channels * sample / 8;
    if (sample == TN_SAMPLE_FLOAT) {
        memcpy(samples, values, count * sizeof(float));
        return true;
    }
    bool fit = true;
    float white = sample == TN_SAMPLE_U8 ? G_MAXUINT8 : G_MAXUINT16;
    for (size_t i = 0; i < count; i++) {
        float level = values[i] * white + 0.5f;
        if (!(level >= 0 && level < white + 1)) {
            fit = false;
            level = level > 0 ? white : 0;
        }
        if (sample == TN_SAMPLE_U8)
            ((guint8 *)samples)[i] = (guint8)level;
        else
            ((guint16 *)samples)[i] = (guint16)level;
    }
    return fit;
}
