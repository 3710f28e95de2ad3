/* Saves bound inputs and restores them, so that a render can be repeated after its pictures have
 * been painted on. XCF files hold this format: a zlib stream, which has for each picture its key
 * and a newline, and a Header. Each variant follows, with its width and height, and then each of
 * its planes: the size of a sample in bytes, and the samples. Numbers have 16 bits, little-endian.
 */
#include "core/inputs/debanding.h"
#include "core/inputs/input-store.h"

#include <gio/gio.h>
#include <string.h>

enum { STORED = 0, FASTEST = 1 };

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

typedef struct {
    guint16 variant_count, plane_count, is_8_bit;
} Header;

static void write_all(GOutputStream *stream, const void *data, size_t size)
{
    g_output_stream_write_all(stream, data, size, NULL, NULL, NULL);
}

// NOLINTBEGIN(*.Malloc): the analyzer misses g_autofree
static void write_plane(GOutputStream *stream, const uint16_t *values, size_t count)
{
    g_autofree guint8 *bytes = g_malloc(count);
    unsigned finer_bits = 0;
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (guint8)values[i];
        finer_bits |= bytes[i] ^ values[i] >> 8;
    }
    const guint16 size = finer_bits ? 2 : 1;
    write_all(stream, &size, sizeof size);
    write_all(stream, finer_bits ? (const void *)values : bytes, size * count);
}
// NOLINTEND(*.Malloc)

static void write_picture(void *key, void *data, void *stream)
{
    const TnStoredPicture *stored = data;
    const Header header = {stored->variants->len, tn_stored_variant(stored, 0)->plane_count,
                           stored->is_8_bit};
    g_output_stream_printf(stream, NULL, NULL, NULL, "%s\n", (char *)key);
    write_all(stream, &header, sizeof header);
    for (guint i = 0; i < header.variant_count; i++) {
        const TnPicture *picture = tn_stored_variant(stored, i);
        write_all(stream, (guint16[]){picture->width, picture->height}, 2 * sizeof(guint16));
        for (int c = 0; c < picture->plane_count; c++)
            write_plane(stream, tn_picture_plane(picture, c), tn_picture_area(picture));
    }
}

static gboolean is_photograph(void *key G_GNUC_UNUSED, void *stored, void *data G_GNUC_UNUSED)
{
    return ((TnStoredPicture *)stored)->seamless.values != NULL;
}

GBytes *tn_inputs_save(const TnInputs *inputs)
{
    if (g_hash_table_size(inputs->stored) == 0)
        return NULL;
    /* A photograph takes seconds to deflate, and hardly shrinks. */
    const int level = g_hash_table_find(inputs->stored, is_photograph, NULL) ? STORED : FASTEST;
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GZlibCompressor) zlib = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, level);
    g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(zlib));
    g_hash_table_foreach(inputs->stored, write_picture, stream);
    g_output_stream_close(stream, NULL, NULL);
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
}

static bool read_exactly(GDataInputStream *stream, void *to, size_t size)
{
    gsize count = 0;
    g_input_stream_read_all(G_INPUT_STREAM(stream), to, size, &count, NULL, NULL);
    return count == size;
}

static bool read_plane(GDataInputStream *stream, uint16_t *values, size_t count)
{
    guint16 size;
    if (!read_exactly(stream, &size, sizeof size) || size < 1 || size > 2 ||
        !read_exactly(stream, values, size * count))
        return false;
    for (size_t i = count; size == 1 && i-- > 0;)
        values[i] = ((guint8 *)values)[i] * TN_8_BIT_STEP;
    return true;
}

static bool read_picture(GDataInputStream *stream, const char *key, TnStoredPicture *stored)
{
    const char *colon = strrchr(key, ':');
    const gint64 how = colon ? g_ascii_strtoll(colon + 1, NULL, 10) : 0;
    Header header;
    if (!read_exactly(stream, &header, sizeof header) || header.variant_count < 1 ||
        header.variant_count > TN_MAX_VARIANTS ||
        header.plane_count != (how < TN_LOAD_RGBA ? 1 : TN_RGBA))
        return false;
    stored->is_8_bit = header.is_8_bit;
    g_array_set_size(stored->variants, header.variant_count);
    for (guint i = 0; i < header.variant_count; i++) {
        TnPicture *picture = tn_stored_variant(stored, i);
        guint16 sides[2];
        if (!read_exactly(stream, sides, sizeof sides) || MIN(sides[0], sides[1]) < 1 ||
            MAX(sides[0], sides[1]) > TN_MAX_INPUT_SIDE ||
            !tn_picture_init(picture, sides[0], sides[1], header.plane_count))
            return false;
        for (int c = 0; c < picture->plane_count; c++)
            if (!read_plane(stream, tn_picture_plane(picture, c), tn_picture_area(picture)))
                return false;
    }
    return true;
}

TnInputs *tn_inputs_restore(GBytes *saved)
{
    g_autoptr(GInputStream) memory = g_memory_input_stream_new_from_bytes(saved);
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    g_autoptr(GInputStream) plain = g_converter_input_stream_new(memory, G_CONVERTER(zlib));
    g_autoptr(GDataInputStream) stream = g_data_input_stream_new(plain);

    g_autoptr(TnInputs) inputs = tn_inputs_new(&(TnInputSource){0});
    g_autoptr(GError) damage = NULL;
    for (char *key; (key = g_data_input_stream_read_line(stream, NULL, NULL, &damage));) {
        TnStoredPicture *stored = tn_stored_picture_new();
        g_hash_table_replace(inputs->stored, key, stored);
        if (!read_picture(stream, key, stored))
            return NULL;
    }
    return damage ? NULL : g_steal_pointer(&inputs);
}
