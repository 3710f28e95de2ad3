#include "plugin/pixels/float-buffer.h"

TnFloatBuffer tn_float_buffer_open(TnItem drawable, bool shadow, TnTransfer transfer)
{
    return (TnFloatBuffer){tn_storage_open(drawable, shadow), tn_storage_of(drawable), transfer,
                           g_byte_array_new()};
}

void tn_float_buffer_close(TnFloatBuffer *buffer)
{
    g_clear_object(&buffer->buffer);
    g_clear_pointer(&buffer->stored, g_byte_array_unref);
}

static void *room_for(const TnFloatBuffer *buffer, size_t pixels)
{
    size_t bytes = pixels * babl_format_get_bytes_per_pixel(buffer->storage.format);
    return g_byte_array_set_size(buffer->stored, bytes)->data;
}

void tn_float_buffer_read(const TnFloatBuffer *buffer, const GeglRectangle *box, float *rgba)
{
    const TnStorage *storage = &buffer->storage;
    size_t count = (size_t)box->width * box->height, components = storage->components;
    void *stored = room_for(buffer, count);
    gegl_buffer_get(buffer->buffer, box, 1, storage->format, stored, GEGL_AUTO_ROWSTRIDE,
                    GEGL_ABYSS_NONE);
    tn_convert_samples(storage->type, stored, babl_type("float"), rgba, count * components);

    /* From the last pixel back, so that none is overwritten before it is read. */
    size_t second = storage->colors / 3;
    bool has_alpha = storage->components > storage->colors;
    for (size_t i = count; components < 4 && i-- > 0;) {
        const float *from = rgba + i * components;
        float pixel[] = {from[0], from[second], from[2 * second],
                         has_alpha ? from[storage->colors] : 1};
        memcpy(rgba + 4 * i, pixel, sizeof pixel);
    }
    tn_convert_transfer(storage->transfer, buffer->transfer, rgba, 4, count);
}

bool tn_float_buffer_is_blank(const TnFloatBuffer *buffer, const GeglRectangle *box)
{
    const TnStorage *storage = &buffer->storage;
    if (storage->components == storage->colors)
        return false;
    const guint8 *stored = room_for(buffer, (size_t)box->width * box->height);
    gegl_buffer_get(buffer->buffer, box, 1, storage->format, (void *)stored, GEGL_AUTO_ROWSTRIDE,
                    GEGL_ABYSS_NONE);
    size_t size = babl_format_get_bytes_per_pixel(storage->format) / storage->components;
    guint8 alpha = 0;
    for (size_t byte = size * storage->colors; byte < size * storage->components; byte++) {
        for (size_t i = byte; i < buffer->stored->len; i += size * storage->components)
            alpha |= stored[i];
    }
    return alpha == 0;
}

void tn_float_buffer_write(const TnFloatBuffer *buffer, const GeglRectangle *box, float *rgba)
{
    const TnStorage *storage = &buffer->storage;
    size_t count = (size_t)box->width * box->height, components = storage->components;
    tn_convert_transfer(buffer->transfer, storage->transfer, rgba, 4, count);
    for (size_t i = 0; components < 4 && i < count; i++) {
        for (size_t c = 0; c < components; c++)
            rgba[i * components + c] = rgba[4 * i + (c < (size_t)storage->colors ? c : 3)];
    }
    void *stored = room_for(buffer, count);
    tn_convert_samples(babl_type("float"), rgba, storage->type, stored, count * components);
    gegl_buffer_set(buffer->buffer, box, 0, storage->format, stored, GEGL_AUTO_ROWSTRIDE);
}

float *tn_float_tile_new(void)
{
    return g_malloc0_n(TN_TILE_PIXELS, 4 * sizeof(float));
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
