/* Writes PNG. ISA-L compresses it, several times faster than the zlib that libpng is tied to.
 * There is no gamma or profile chunk, so readers leave the values alone. */
#include "core/export/formats/deflate.h"
#include "core/export/formats/format.h"

#include <errno.h>
#include <isa-l/crc.h>
#include <string.h>

enum {
    IDAT_BYTES = 1 << 18,
    /* ISA-L copies small inputs to a buffer of its own, so it gets this much at once. */
    BATCH_BYTES = 1 << 18,
    /* Noise has few real repeats, and a far match costs more bits than it saves. So deflate looks
     * back only 8 bytes, which holds the largest pixel. */
    WINDOW_BITS = 3,
    FILTER_PAETH = 4,
    /* Rows are filtered in groups of this many bytes, which the compiler turns into vectors. */
    GROUP = 16,
};

typedef struct {
    TnDeflate deflate;
    guint8 idat[IDAT_BYTES];
    /* This row and the one above, big-endian. Each has GROUP zeros before it and room after it. */
    guint8 *row, *above;
    guint8 *batch; /* filtered rows that wait to be compressed */
    size_t batch_bytes;
    guint8 memory[];
} Png;

static bool write_chunk(TnWriter *writer, const char type[4], const void *data, size_t count,
                        GError **error)
{
    guint32 head[2] = {GUINT32_TO_BE(count)};
    memcpy(&head[1], type, sizeof head[1]);
    guint32 crc = crc32_gzip_refl(0, (const guint8 *)type, sizeof head[1]);
    crc = GUINT32_TO_BE(crc32_gzip_refl(crc, data, count));
    return tn_atomic_file_write(writer->file, head, sizeof head, error) &&
           tn_atomic_file_write(writer->file, data, count, error) &&
           tn_atomic_file_write(writer->file, &crc, sizeof crc, error);
}

static bool write_header(TnWriter *writer, GError **error)
{
    static const char signature[] = "\x89PNG\r\n\x1a\n";
    static const guint8 color_types[] = {[1] = 0, [3] = 2, [4] = 6};
    const guint32 size[] = {GUINT32_TO_BE(writer->width), GUINT32_TO_BE(writer->height)};
    /* The last three are 0: deflate, the standard filters, and no interlacing. */
    guint8 header[13] = {[8] = writer->bits, color_types[writer->channels]};
    memcpy(header, size, sizeof size);
    return tn_atomic_file_write(writer->file, signature, strlen(signature), error) &&
           write_chunk(writer, "IHDR", header, sizeof header, error);
}

/* A set's mark goes in a private chunk, whose last capital tells editors not to copy it. */
static bool write_software(TnWriter *writer, GError **error)
{
    static const char key[] = "Software";
    g_autoptr(GString) text = g_string_new_len(key, sizeof key);
    g_string_append(text, writer->software);
    return write_chunk(writer, writer->is_in_set ? "tnST" : "tEXt", text->str, text->len, error);
}

static bool write_recipe(TnWriter *writer, GError **error)
{
    /* The key, then: not compressed, no method, no language, no translated key. */
    static const char head[] = TN_RECIPE_KEY "\0\0\0\0";
    g_autoptr(GString) text = g_string_new_len(head, sizeof head);
    g_string_append(text, writer->recipe);
    return write_chunk(writer, "iTXt", text->str, text->len, error);
}

static bool begin(TnWriter *writer, GError **error)
{
    size_t padded = tn_writer_row_bytes(writer) + 2 * GROUP;
    Png *png = writer->state = g_try_malloc0(sizeof(Png) + 3 * padded + BATCH_BYTES);
    if (!png)
        return tn_atomic_file_fail(writer->file, ENOMEM, NULL, error);
    png->row = png->memory + GROUP;
    png->above = png->row + padded;
    png->batch = png->memory + 2 * padded;

    struct isal_zstream *stream = tn_deflate_start(&png->deflate, WINDOW_BITS);
    stream->next_out = png->idat;
    stream->avail_out = IDAT_BYTES;
    return write_header(writer, error) && write_software(writer, error) &&
           (!writer->recipe || write_recipe(writer, error));
}

static bool compress_batch(TnWriter *writer, bool is_last, GError **error)
{
    Png *png = writer->state;
    struct isal_zstream *stream = &png->deflate.stream;
    stream->next_in = png->batch;
    stream->avail_in = png->batch_bytes;
    stream->end_of_stream = is_last;
    png->batch_bytes = 0;
    for (bool done = false; !done;) {
        if (isal_deflate(stream) != COMP_OK)
            return tn_atomic_file_fail(writer->file, EIO, NULL, error);
        done = is_last ? stream->internal_state.state == ZSTATE_END : stream->avail_in == 0;
        if (stream->avail_out > 0 && !(done && is_last))
            continue;
        if (!write_chunk(writer, "IDAT", png->idat, IDAT_BYTES - stream->avail_out, error))
            return false;
        stream->next_out = png->idat;
        stream->avail_out = IDAT_BYTES;
    }
    return true;
}

static inline guint8 distance(guint8 a, guint8 b)
{
    return MAX(a, b) - MIN(a, b);
}

/* The neighbor that is nearest to left + above - corner, with no number wider than a byte. */
static inline guint8 paeth(guint8 left, guint8 above, guint8 corner)
{
    guint8 from_left = distance(above, corner), from_above = distance(left, corner);
    /* If both lie on one side of the corner, it is never the nearest. */
    guint8 from_corner = distance(from_left, from_above) | -((left < corner) == (above < corner));
    guint8 nearer = from_left <= from_above ? left : above;
    return MIN(from_left, from_above) <= from_corner ? nearer : corner;
}

static void filter_row(guint8 *restrict out, const guint8 *row, const guint8 *above, size_t bytes,
                       size_t pixel_bytes)
{
    const guint8 *left = row - pixel_bytes, *corner = above - pixel_bytes;
    for (size_t i = 0; i < (bytes + GROUP - 1) / GROUP * GROUP; i++)
        out[i] = row[i] - paeth(left[i], above[i], corner[i]);
}

static void copy_big_endian(void *restrict to, const void *from, size_t bytes, int bits)
{
    if (bits == 8)
        memcpy(to, from, bytes);
    for (size_t i = 0; bits == 16 && i < bytes / 2; i++)
        ((guint16 *)to)[i] = GUINT16_TO_BE(((const guint16 *)from)[i]);
}

static bool write_rows(TnWriter *writer, guint8 *rows, int count, GError **error)
{
    Png *png = writer->state;
    size_t bytes = tn_writer_row_bytes(writer);
    for (int y = 0; y < count; y++) {
        guint8 *row = png->row;
        copy_big_endian(row, rows + y * bytes, bytes, writer->bits);
        png->batch[png->batch_bytes++] = FILTER_PAETH;
        filter_row(png->batch + png->batch_bytes, row, png->above, bytes, bytes / writer->width);
        png->batch_bytes += bytes;
        png->row = png->above;
        png->above = row;
        if (png->batch_bytes >= BATCH_BYTES && !compress_batch(writer, false, error))
            return false;
    }
    return true;
}

static bool end(TnWriter *writer, GError **error)
{
    return compress_batch(writer, true, error) && write_chunk(writer, "IEND", "", 0, error);
}

static void release(TnWriter *writer)
{
    g_free(writer->state);
}

const TnWriterSteps tn_png_steps = {
    .begin = begin, .rows = write_rows, .end = end, .release = release};
