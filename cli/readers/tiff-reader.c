/* Reads the first page of a TIFF with libtiff. */
#include "cli/readers/decoding.h"
#include "core/export/formats/samples.h"

#include <errno.h>
#include <tiffio.h>

enum { MAX_SAMPLES = 8 };

typedef struct {
    guint16 bits, samples, format, photometric, planes;
    int colors; /* 1 or 3. Alpha is the sample after them */
    bool has_alpha, is_premultiplied;
} Layout;

G_GNUC_PRINTF(4, 0)
static int on_error(TIFF *tiff G_GNUC_UNUSED, void *decoding, const char *module G_GNUC_UNUSED,
                    const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    tn_decoding_fail(decoding, message);
    return 1;
}

/* They are about tags that are not used here. */
static int on_warning(TIFF *tiff G_GNUC_UNUSED, void *data G_GNUC_UNUSED,
                      const char *module G_GNUC_UNUSED, const char *format G_GNUC_UNUSED,
                      va_list arguments G_GNUC_UNUSED)
{
    return 1;
}

static Layout layout_of(TIFF *tiff)
{
    Layout layout = {0};
    guint16 planar = 0, extras = 0, *kinds = NULL;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &layout.bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &layout.samples);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &layout.format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planar);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &layout.photometric);
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    layout.planes = planar == PLANARCONFIG_SEPARATE ? layout.samples : 1;
    layout.colors = layout.photometric == PHOTOMETRIC_RGB ? 3 : 1;
    layout.has_alpha =
        extras > 0 && kinds[0] != EXTRASAMPLE_UNSPECIFIED && layout.samples > layout.colors;
    layout.is_premultiplied = layout.has_alpha && kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    return layout;
}

static bool has_plain_samples(const Layout *layout)
{
    bool is_whole =
        layout->format == SAMPLEFORMAT_UINT && (layout->bits == 8 || layout->bits == 16);
    bool is_float = layout->format == SAMPLEFORMAT_IEEEFP && layout->bits == 32;
    return (is_whole || is_float) && layout->photometric <= PHOTOMETRIC_RGB &&
           layout->samples >= layout->colors && layout->samples <= MAX_SAMPLES;
}

/* A block is a tile or a strip, and its planes lie `plane_bytes` apart. */
static void convert_pixel(const Layout *layout, const guint8 *block, size_t plane_bytes,
                          size_t index, guint16 rgba[4])
{
    double values[4] = {0};
    for (int s = 0; s < layout->colors + layout->has_alpha; s++)
        values[s] = layout->planes > 1
                        ? tn_sample_load(block + s * plane_bytes, index, layout->bits)
                        : tn_sample_load(block, index * layout->samples + s, layout->bits);
    double alpha = layout->has_alpha ? values[layout->colors] : 1;
    for (int c = 0; c < 3; c++) {
        double value =
            values[c % layout->colors] / (layout->is_premultiplied && alpha > 0 ? alpha : 1);
        rgba[c] =
            tn_sample_from_float(layout->photometric == PHOTOMETRIC_MINISWHITE ? 1 - value : value);
    }
    rgba[3] = tn_sample_from_float(alpha);
}

static bool read_block(TIFF *tiff, const Layout *layout, guint32 x, guint32 y, guint8 *block,
                       size_t plane_bytes)
{
    bool ok = true;
    for (guint16 plane = 0; ok && plane < layout->planes; plane++, block += plane_bytes)
        ok = (TIFFIsTiled(tiff)
                  ? TIFFReadTile(tiff, block, x, y, 0, plane)
                  : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane), block, -1)) >= 0;
    return ok;
}

static bool read_plain_samples(TIFF *tiff, const Layout *layout, TnDecoding *decoding)
{
    guint32 across = decoding->width, down = decoding->height;
    TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &across);
    TIFFGetField(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &down);
    down = MIN(down, decoding->height);
    size_t plane_bytes = TIFFIsTiled(tiff) ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
    guint8 *block = g_try_malloc0_n(layout->planes, plane_bytes);
    if (!block)
        return tn_decoding_fail(decoding, g_strerror(ENOMEM));

    bool ok = true;
    for (guint32 top = 0; ok && top < decoding->height; top += down) {
        for (guint32 left = 0; ok && left < decoding->width; left += across) {
            ok = read_block(tiff, layout, left, top, block, plane_bytes);
            guint32 count = MIN(across, decoding->width - left);
            for (guint32 y = 0; ok && y < MIN(down, decoding->height - top); y++) {
                for (guint32 x = 0; x < count; x++)
                    convert_pixel(layout, block, plane_bytes, (size_t)y * across + x,
                                  decoding->row[x]);
                tn_decoding_put(decoding, (int)count, (int)left, (int)(top + y), 1);
            }
        }
    }
    g_free(block);
    return ok;
}

/* Palettes, samples under 8 bits, and JPEG's colors. */
static bool read_as_8_bits(TIFF *tiff, TnDecoding *decoding)
{
    guint32 width = decoding->width, height = decoding->height;
    guint32 *pixels = g_try_new(guint32, (size_t)width * height);
    if (!pixels)
        return tn_decoding_fail(decoding, g_strerror(ENOMEM));
    /* Asked for the file's own orientation, libtiff turns nothing. */
    bool ok = TIFFReadRGBAImageOriented(tiff, width, height, pixels, decoding->orientation, TRUE);
    for (guint32 y = 0; ok && y < height; y++) {
        for (guint32 x = 0; x < width; x++) {
            for (int c = 0; c < 4; c++)
                decoding->row[x][c] = (pixels[(size_t)y * width + x] >> 8 * c & 0xff) * 257;
        }
        tn_decoding_put(decoding, (int)width, 0, (int)y, 1);
    }
    g_free(pixels);
    return ok;
}

static bool read_page(TIFF *tiff, TnDecoding *decoding)
{
    Layout layout = layout_of(tiff);
    if (layout.photometric == PHOTOMETRIC_SEPARATED)
        return tn_decoding_fail(decoding, "It is in CMYK. Convert it to RGB");
    if (!has_plain_samples(&layout) && (layout.bits > 8 || layout.photometric > PHOTOMETRIC_YCBCR))
        return tn_decoding_fail(decoding, "Its samples are of a rare kind. Save it as gray or RGB, "
                                          "with 8 or 16 bits or 32-bit floats");
    guint16 orientation = 0;
    guint32 profile_bytes = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &decoding->width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &decoding->height);
    TIFFGetField(tiff, TIFFTAG_ORIENTATION, &orientation);
    TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &profile_bytes, &decoding->profile);
    decoding->orientation = orientation;
    decoding->profile_bytes = profile_bytes;
    return tn_decoding_begin(decoding) &&
           (has_plain_samples(&layout) ? read_plain_samples(tiff, &layout, decoding)
                                       : read_as_8_bits(tiff, decoding));
}

void tn_read_tiff(TnDecoding *decoding)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, decoding);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, NULL);
    /* "m" turns off mapping, which would count the whole file as memory in use. */
#ifdef G_OS_WIN32
    g_autofree gunichar2 *path = g_utf8_to_utf16(decoding->path, -1, NULL, NULL, NULL);
    TIFF *tiff = TIFFOpenWExt(path, "rm", options);
#else
    TIFF *tiff = TIFFOpenExt(decoding->path, "rm", options);
#endif
    TIFFOpenOptionsFree(options);
    /* libtiff reports a bad tag as an error, even where it goes on without it. */
    if (tiff)
        g_clear_error(&decoding->error);
    if (!tiff || !read_page(tiff, decoding))
        tn_decoding_fail(decoding, "The file is damaged");
    if (tiff)
        TIFFClose(tiff);
}
