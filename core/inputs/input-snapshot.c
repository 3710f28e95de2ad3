/* Saves bound inputs and restores them, so that a render can be repeated after its pictures have
 * been painted on. XCF files hold this format: a zlib stream, which has for each input its key and
 * a newline, its width and height in 16 bits, and its values, all little-endian. */
#include "core/inputs/input-store.h"

#include <gio/gio.h>

enum { FASTEST = 1 };

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static size_t size_of(const TnInput *input)
{
    return (size_t)input->width * input->height * sizeof *input->values;
}

GBytes *tn_inputs_save(const TnInputs *inputs)
{
    if (g_hash_table_size(inputs->stored) == 0)
        return NULL;
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GZlibCompressor) zlib = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, FASTEST);
    g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(zlib));

    GHashTableIter each;
    g_hash_table_iter_init(&each, inputs->stored);
    for (void *key, *stored; g_hash_table_iter_next(&each, &key, &stored);) {
        const TnInput *input = &((TnStoredInput *)stored)->input;
        guint16 sides[] = {input->width, input->height};
        g_output_stream_printf(stream, NULL, NULL, NULL, "%s\n", (char *)key);
        g_output_stream_write_all(stream, sides, sizeof sides, NULL, NULL, NULL);
        g_output_stream_write_all(stream, input->values, size_of(input), NULL, NULL, NULL);
    }
    g_output_stream_close(stream, NULL, NULL);
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
}

static bool read_exactly(GDataInputStream *stream, void *to, size_t size)
{
    gsize count = 0;
    g_input_stream_read_all(G_INPUT_STREAM(stream), to, size, &count, NULL, NULL);
    return count == size;
}

static bool read_input(GDataInputStream *stream, TnInput *input)
{
    guint16 sides[2];
    if (!read_exactly(stream, sides, sizeof sides) || MAX(sides[0], sides[1]) > TN_MAX_INPUT_SIDE)
        return false;
    *input = (TnInput){.width = sides[0], .height = sides[1]};
    uint16_t *values = g_try_malloc(size_of(input));
    input->values = values;
    return values && read_exactly(stream, values, size_of(input));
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
        TnStoredInput *stored = g_new0(TnStoredInput, 1);
        g_hash_table_insert(inputs->stored, key, stored);
        if (!read_input(stream, &stored->input))
            return NULL;
    }
    return damage ? NULL : g_steal_pointer(&inputs);
}
