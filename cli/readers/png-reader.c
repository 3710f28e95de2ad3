/* Reads PNG with libpng. A gamma chunk is not applied, since programs put one on data too. */
#include "cli/readers/decoding.h"

#include <errno.h>
#include <png.h>

enum { INTERLACED_PASSES = 7 };

static void on_error(png_structp png, png_const_charp message)
{
    tn_decoding_fail(png_get_error_ptr(png), message);
    png_longjmp(png, 1);
}

/* They are about chunks that libpng then skips. */
static void on_warning(png_structp png G_GNUC_UNUSED, png_const_charp message G_GNUC_UNUSED)
{
}

static void on_read(png_structp png, png_bytep bytes, size_t count)
{
    FILE *file = png_get_io_ptr(png);
    if (fread(bytes, 1, count, file) < count)
        png_error(png, ferror(file) ? g_strerror(errno) : "The file ends too soon");
}

/* An interlaced file is seven small pictures, whose pixels lie among each other's. Placing them
 * here spares the whole color picture that libpng would need for it. */
static void read_pass(png_structp png, TnDecoding *decoding, bool interlaced, int pass)
{
    int width = (int)decoding->width, height = (int)decoding->height;
    int left = interlaced ? PNG_PASS_START_COL(pass) : 0;
    int top = interlaced ? PNG_PASS_START_ROW(pass) : 0;
    int across = interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
    int down = interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1;

    for (int y = top; y < height && left < width; y += down) {
        png_read_row(png, (png_bytep)decoding->row, NULL);
        tn_decoding_put(decoding, (width - left + across - 1) / across, left, y, across);
    }
}

static bool read_header(png_structp png, png_infop info, TnDecoding *decoding)
{
    png_set_read_fn(png, decoding->file, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    decoding->width = png_get_image_width(png, info);
    decoding->height = png_get_image_height(png, info);
    png_bytep bytes = NULL;
    png_uint_32 length = 0;
    if (png_get_eXIf_1(png, info, &length, &bytes))
        decoding->orientation = tn_exif_orientation(bytes, length);
    if (png_get_iCCP(png, info, &(png_charp){NULL}, &(int){0}, &bytes, &length)) {
        decoding->profile = bytes;
        decoding->profile_bytes = length;
    }
    return tn_decoding_begin(decoding);
}

static void read_pixels(png_structp png, png_infop info, TnDecoding *decoding)
{
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, G_MAXUINT16, PNG_FILLER_AFTER);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    png_read_update_info(png, info);
    bool interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    for (int pass = 0; pass < (interlaced ? INTERLACED_PASSES : 1); pass++)
        read_pass(png, decoding, interlaced, pass);
}

static void try_to_read(png_structp png, png_infop info, TnDecoding *decoding)
{
    if (setjmp(png_jmpbuf(png)))
        return;
    if (read_header(png, info, decoding))
        read_pixels(png, info, decoding);
}

void tn_read_png(TnDecoding *decoding)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, decoding, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (info)
        try_to_read(png, info, decoding);
    else
        tn_decoding_fail(decoding, g_strerror(ENOMEM));
    png_destroy_read_struct(&png, &info, NULL);
}
