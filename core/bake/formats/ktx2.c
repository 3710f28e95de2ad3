/* Khronos KTX 2.0, uncompressed, with one level. The descriptor is the basic block of the Khronos
 * Data Format Specification 1.3. */
#include "core/bake/formats/format.h"

#include <string.h>

enum {
    INDEXED_HEADER_BYTES = 104, /* with the index of the one level */
    DESCRIPTOR_VERSION = 2,
    BLOCK_HEADER_BYTES = 24,
    SAMPLE_BYTES = 16,
    MODEL_RGBSDA = 1,
    PRIMARIES_BT709 = 1,
    TRANSFER_LINEAR = 1,
    CHANNEL_ALPHA = 15,
    CHANNEL_SIGNED_FLOAT = 0xC0,
};

static const guint8 identifier[] = {0xAB, 'K',  'T',  'X',  ' ',  '2',
                                    '0',  0xBB, '\r', '\n', 0x1A, '\n'};

/* VK_FORMAT_R8_UNORM, R16_UNORM and R32_SFLOAT, then the same with four channels. */
static const guint32 vulkan_formats[2][3] = {{9, 70, 100}, {37, 91, 109}};

/* The stored values that stand for the two ends of the range: for floats, -1.0 and 1.0. */
static const guint32 sample_ends[3][2] = {{0, 0xFF}, {0, 0xFFFF}, {0xBF800000, 0x3F800000}};

static void pad(GByteArray *bytes, guint multiple)
{
    while (bytes->len % multiple != 0)
        g_byte_array_append(bytes, &(guint8){0}, 1);
}

static GByteArray *describe_texels(guint32 channels, guint32 bits)
{
    GByteArray *descriptor = g_byte_array_new();
    guint32 block_bytes = BLOCK_HEADER_BYTES + SAMPLE_BYTES * channels;
    TN_APPEND_WORDS(descriptor, 4 + block_bytes, 0, block_bytes << 16 | DESCRIPTOR_VERSION,
                    TRANSFER_LINEAR << 16 | PRIMARIES_BT709 << 8 | MODEL_RGBSDA, 0,
                    channels * bits / 8, 0);
    for (guint32 c = 0; c < channels; c++) {
        guint32 kind = (c == 3 ? CHANNEL_ALPHA : c) | (bits == 32 ? CHANNEL_SIGNED_FLOAT : 0);
        TN_APPEND_WORDS(descriptor, kind << 24 | (bits - 1) << 16 | c * bits, 0);
        tn_append_words(descriptor, sample_ends[bits / 16], 2);
    }
    return descriptor;
}

static void append_pair(GByteArray *pairs, const char *key, const char *value)
{
    guint32 key_bytes = strlen(key) + 1;
    guint32 value_bytes = strlen(value) + 1;
    TN_APPEND_WORDS(pairs, key_bytes + value_bytes);
    g_byte_array_append(pairs, (const guint8 *)key, key_bytes);
    g_byte_array_append(pairs, (const guint8 *)value, value_bytes);
    pad(pairs, 4);
}

/* The keys must be in sorted order. */
static GByteArray *list_pairs(const TnWriter *writer)
{
    GByteArray *pairs = g_byte_array_new();
    append_pair(pairs, "KTXorientation", writer->depth > 0 ? "rdi" : "rd");
    append_pair(pairs, "KTXwriter", TN_WRITER_NAME);
    if (writer->recipe)
        append_pair(pairs, TN_RECIPE_KEY, writer->recipe);
    return pairs;
}

static void append_long(GByteArray *header, guint64 value)
{
    TN_APPEND_WORDS(header, (guint32)value, (guint32)(value >> 32));
}

static bool begin(TnWriter *writer, GError **error)
{
    guint channels = tn_texel_channels(writer);
    guint texel_bytes = channels * writer->bits / 8;
    guint alignment = MAX(texel_bytes, 4);
    g_autoptr(GByteArray) descriptor = describe_texels(channels, writer->bits);
    g_autoptr(GByteArray) pairs = list_pairs(writer);
    guint pairs_offset = INDEXED_HEADER_BYTES + descriptor->len;
    guint data_offset = (pairs_offset + pairs->len + alignment - 1) / alignment * alignment;
    guint64 data_bytes =
        (guint64)texel_bytes * writer->width * writer->height * MAX(writer->depth, 1);

    g_autoptr(GByteArray) header = g_byte_array_new();
    g_byte_array_append(header, identifier, sizeof identifier);
    TN_APPEND_WORDS(header, vulkan_formats[channels > 1][writer->bits / 16], writer->bits / 8,
                    writer->width, writer->height, writer->depth);
    /* No array, one face, one level, no supercompression. */
    TN_APPEND_WORDS(header, 0, 1, 1, 0);
    /* The last four words would locate the supercompression's data. */
    TN_APPEND_WORDS(header, INDEXED_HEADER_BYTES, descriptor->len, pairs_offset, pairs->len, 0, 0,
                    0, 0);
    append_long(header, data_offset);
    append_long(header, data_bytes); /* as stored */
    append_long(header, data_bytes); /* and uncompressed */
    g_byte_array_append(header, descriptor->data, descriptor->len);
    g_byte_array_append(header, pairs->data, pairs->len);
    pad(header, alignment);
    return tn_draft_write(writer->draft, header->data, header->len, error);
}

const TnWriterSteps tn_ktx2_steps = {.begin = begin, .rows = tn_write_texel_rows};
