/* Bare little-endian samples: the .raw and .r16 formats, and the body of DDS, KTX2 and NRRD. */
#include "core/export/formats/format.h"

#include <string.h>

enum { PADDED_PIXELS = 1 << 15 };

size_t tn_writer_row_bytes(const TnWriter *writer)
{
    return (size_t)writer->width * writer->channels * writer->bits / 8;
}

int tn_texel_channels(const TnWriter *writer)
{
    return writer->channels == 3 ? 4 : writer->channels;
}

void tn_append_words(GByteArray *header, const guint32 *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        guint32 word = GUINT32_TO_LE(words[i]);
        g_byte_array_append(header, (const guint8 *)&word, sizeof word);
    }
}

void tn_append_long(GByteArray *header, guint64 value)
{
    TN_APPEND_WORDS(header, (guint32)value, (guint32)(value >> 32));
}

void tn_order_samples(void *samples, size_t bytes, int bits)
{
    if (G_BYTE_ORDER == G_BIG_ENDIAN) {
        for (size_t i = 0; bits == 16 && i < bytes / 2; i++)
            ((guint16 *)samples)[i] = GUINT16_SWAP_LE_BE(((guint16 *)samples)[i]);
        for (size_t i = 0; bits == 32 && i < bytes / 4; i++)
            ((guint32 *)samples)[i] = GUINT32_SWAP_LE_BE(((guint32 *)samples)[i]);
    }
}

static bool write_samples(TnWriter *writer, void *samples, size_t bytes, GError **error)
{
    tn_order_samples(samples, bytes, writer->bits);
    return tn_atomic_file_write(writer->file, samples, bytes, error);
}

bool tn_write_rows(TnWriter *writer, guint8 *rows, int count, GError **error)
{
    return write_samples(writer, rows, tn_writer_row_bytes(writer) * count, error);
}

/* Inlined for each size, so that the copies become plain moves. */
static inline void add_alpha(guint8 *rgba, const guint8 *rgb, size_t pixels, const void *one,
                             size_t size)
{
    for (size_t i = 0; i < pixels; i++) {
        memcpy(rgba + 4 * i * size, rgb + 3 * i * size, 3 * size);
        memcpy(rgba + (4 * i + 3) * size, one, size);
    }
}

bool tn_write_texel_rows(TnWriter *writer, guint8 *rows, int count, GError **error)
{
    if (writer->channels != 3)
        return tn_write_rows(writer, rows, count, error);

    size_t size = writer->bits / 8;
    size_t total = (size_t)writer->width * count;
    guint8 *padded = g_malloc(MIN(total, PADDED_PIXELS) * 4 * size);
    bool ok = true;
    for (size_t done = 0; ok && done < total; done += PADDED_PIXELS) {
        size_t pixels = MIN(total - done, PADDED_PIXELS);
        const guint8 *rgb = rows + done * 3 * size;
        if (writer->bits == 8)
            add_alpha(padded, rgb, pixels, &(guint8){G_MAXUINT8}, 1);
        else if (writer->bits == 16)
            add_alpha(padded, rgb, pixels, &(guint16){G_MAXUINT16}, 2);
        else
            add_alpha(padded, rgb, pixels, &(float){1}, 4);
        ok = write_samples(writer, padded, pixels * 4 * size, error);
    }
    g_free(padded);
    return ok;
}

const TnWriterSteps tn_raw_steps = {.rows = tn_write_rows};
