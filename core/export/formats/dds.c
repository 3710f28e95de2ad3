/* DirectDraw Surface, uncompressed, in the legacy pixel formats: more readers take those than
 * the DX10 header. */
#include "core/export/formats/mipmaps.h"

enum {
    MAGIC = 0x20534444, /* "DDS " */
    HEADER_BYTES = 124,
    PIXEL_FORMAT_BYTES = 32,
    HAS_CAPS_SIDES_PITCH_AND_FORMAT = 0x100F,
    HAS_MIPMAPS = 0x20000,
    HAS_DEPTH = 0x800000,
    CAPS_TEXTURE = 0x1000,
    CAPS_COMPLEX = 0x8,
    CAPS_MIPMAPS = 0x400000,
    CAPS2_VOLUME = 0x200000,
    PIXELS_FOURCC = 0x4,
    PIXELS_RGBA = 0x41,
    PIXELS_LUMINANCE = 0x20000,
    D3DFMT_A16B16G16R16 = 36,
    D3DFMT_R32F = 114,
    D3DFMT_A32B32G32R32F = 116,
};

/* Flags, fourCC, bits in a pixel and four masks; for gray and RGBA, at 8, 16 and 32 bits. A
 * fourCC needs no count of bits, but DevIL misreads a flat picture without one. */
static const guint32 pixel_formats[2][3][7] = {
    {
        {PIXELS_LUMINANCE, 0, 8, 0xff},
        {PIXELS_LUMINANCE, 0, 16, 0xffff},
        {PIXELS_FOURCC, D3DFMT_R32F, 32},
    },
    {
        {PIXELS_RGBA, 0, 32, 0xff, 0xff00, 0xff0000, 0xff000000},
        {PIXELS_FOURCC, D3DFMT_A16B16G16R16, 64},
        {PIXELS_FOURCC, D3DFMT_A32B32G32R32F, 128},
    },
};

static bool begin(TnWriter *writer, GError **error)
{
    /* Writers sign the reserved words. NVIDIA's tools read the last two. */
    char reserved[11 * sizeof(guint32)] = "";
    if (writer->is_in_set)
        g_strlcpy(reserved, writer->software, 9 * sizeof(guint32));
    bool volume = writer->depth > 0;
    guint32 pitch = writer->width * tn_texel_channels(writer) * writer->bits / 8;
    guint32 levels = tn_level_count(writer);
    guint32 flags = (volume ? HAS_DEPTH : 0) | (levels > 1 ? HAS_MIPMAPS : 0);
    guint32 caps = (volume || levels > 1 ? CAPS_COMPLEX : 0) | (levels > 1 ? CAPS_MIPMAPS : 0);

    g_autoptr(GByteArray) header = g_byte_array_new();
    TN_APPEND_WORDS(header, MAGIC, HEADER_BYTES, HAS_CAPS_SIDES_PITCH_AND_FORMAT | flags);
    TN_APPEND_WORDS(header, writer->height, writer->width, pitch, writer->depth, levels);
    g_byte_array_append(header, (const guint8 *)reserved, sizeof reserved);
    TN_APPEND_WORDS(header, PIXEL_FORMAT_BYTES);
    tn_append_words(header, pixel_formats[writer->channels > 1][writer->bits / 16],
                    G_N_ELEMENTS(pixel_formats[0][0]));
    TN_APPEND_WORDS(header, CAPS_TEXTURE | caps, volume ? CAPS2_VOLUME : 0, 0, 0, 0);
    return tn_atomic_file_write(writer->file, header->data, header->len, error);
}

static bool end(TnWriter *writer, GError **error)
{
    guint64 offsets[TN_MAX_LEVELS] = {sizeof(guint32) + HEADER_BYTES};
    for (int level = 1; level < tn_level_count(writer); level++)
        offsets[level] = offsets[level - 1] + tn_level_bytes(writer, level - 1);
    return tn_write_mipmaps(writer, offsets, error);
}

const TnWriterSteps tn_dds_steps = {.begin = begin, .rows = tn_write_texel_rows, .end = end};
