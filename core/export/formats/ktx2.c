/* Khronos KTX 2.0, uncompressed. The descriptor is the basic block of the Khronos
 * Data Format Specification 1.3. */
#include "core/export/formats/mipmaps.h"
#include "core/export/formats/samples.h"

#include <string.h>

enum {
    HEADER_BYTES = 80,
    LEVEL_INDEX_BYTES = 24,
    DESCRIPTOR_VERSION = 2,
    BLOCK_HEADER_BYTES = 24,
    SAMPLE_BYTES = 16,
    MODEL_RGBSDA = 1,
    PRIMARIES_BT709 = 1,
    TRANSFER_LINEAR = 1,
    TRANSFER_SRGB = 2,
    CHANNEL_ALPHA = 15,
    CHANNEL_LINEAR = 0x10,
    CHANNEL_SIGNED_FLOAT = 0xC0,
    VK_FORMAT_R8G8B8A8_SRGB = 43,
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

static GByteArray *describe_texels(guint32 channels, guint32 bits, bool is_srgb)
{
    guint32 transfer = is_srgb ? TRANSFER_SRGB : TRANSFER_LINEAR;
    guint32 alpha = CHANNEL_ALPHA | (is_srgb ? CHANNEL_LINEAR : 0);
    GByteArray *descriptor = g_byte_array_new();
    guint32 block_bytes = BLOCK_HEADER_BYTES + SAMPLE_BYTES * channels;
    TN_APPEND_WORDS(descriptor, 4 + block_bytes, 0, block_bytes << 16 | DESCRIPTOR_VERSION,
                    transfer << 16 | PRIMARIES_BT709 << 8 | MODEL_RGBSDA, 0, channels * bits / 8,
                    0);
    for (guint32 c = 0; c < channels; c++) {
        guint32 kind = (c == 3 ? alpha : c) | (bits == 32 ? CHANNEL_SIGNED_FLOAT : 0);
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
    append_pair(pairs, "KTXwriter", writer->software);
    if (writer->recipe)
        append_pair(pairs, TN_RECIPE_KEY, writer->recipe);
    return pairs;
}

/* Where each level lies, from `start` on. The smallest comes first, and each is aligned. */
static guint64 *lay_out_levels(const TnWriter *writer, guint64 start)
{
    guint alignment = MAX(tn_texel_channels(writer) * writer->bits / 8, 4);
    guint64 *offsets = g_new0(guint64, TN_MAX_LEVELS);
    for (int level = tn_level_count(writer) - 1; level >= 0; level--) {
        offsets[level] = (start + alignment - 1) / alignment * alignment;
        start = offsets[level] + tn_level_bytes(writer, level);
    }
    return offsets;
}

static bool begin(TnWriter *writer, GError **error)
{
    guint channels = tn_texel_channels(writer);
    int levels = tn_level_count(writer);
    bool is_srgb = writer->content == TN_CONTENT_COLOR && writer->bits == 8;
    g_autoptr(GByteArray) descriptor = describe_texels(channels, writer->bits, is_srgb);
    g_autoptr(GByteArray) pairs = list_pairs(writer);
    guint descriptor_offset = HEADER_BYTES + levels * LEVEL_INDEX_BYTES;
    guint pairs_offset = descriptor_offset + descriptor->len;
    const guint64 *offsets = writer->state = lay_out_levels(writer, pairs_offset + pairs->len);

    g_autoptr(GByteArray) header = g_byte_array_new();
    g_byte_array_append(header, identifier, sizeof identifier);
    TN_APPEND_WORDS(
        header, is_srgb ? VK_FORMAT_R8G8B8A8_SRGB : vulkan_formats[channels > 1][writer->bits / 16],
        writer->bits / 8, writer->width, writer->height, writer->depth);
    /* No array, one face, the levels, no supercompression. */
    TN_APPEND_WORDS(header, 0, 1, levels, 0);
    /* The last four words would locate the supercompression's data. */
    TN_APPEND_WORDS(header, descriptor_offset, descriptor->len, pairs_offset, pairs->len, 0, 0, 0,
                    0);
    for (int level = 0; level < levels; level++) {
        tn_append_long(header, offsets[level]);
        tn_append_long(header, tn_level_bytes(writer, level)); /* as stored */
        tn_append_long(header, tn_level_bytes(writer, level)); /* and uncompressed */
    }
    g_byte_array_append(header, descriptor->data, descriptor->len);
    g_byte_array_append(header, pairs->data, pairs->len);
    pad(header, (guint)offsets[levels - 1]);
    /* With one level there is no seeking, so that a pipe can take the file. */
    return tn_atomic_file_write(writer->file, header->data, header->len, error) &&
           (levels == 1 || tn_atomic_file_seek(writer->file, offsets[0], error));
}

/* Vulkan has sRGB formats of 8 bits only, so deeper color is stored as linear light. */
static bool stores_linear_color(const TnWriter *writer)
{
    return writer->content == TN_CONTENT_COLOR && writer->bits > 8;
}

static bool write_rows(TnWriter *writer, guint8 *rows, int count, GError **error)
{
    if (stores_linear_color(writer))
        tn_pixels_to_linear(rows, (size_t)writer->width * count, writer->channels, writer->bits);
    return tn_write_texel_rows(writer, rows, count, error);
}

static bool end(TnWriter *writer, GError **error)
{
    TnWriter stored = *writer;
    if (stores_linear_color(writer))
        stored.content = TN_CONTENT_DATA;
    return tn_write_mipmaps(&stored, writer->state, error);
}

static void release(TnWriter *writer)
{
    g_free(writer->state);
}

const TnWriterSteps tn_ktx2_steps = {
    .begin = begin, .rows = write_rows, .end = end, .release = release};
