#include "cli/png-input.h"

#include "core/recipe/error.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <png.h>

enum { RGBA = 4, INTERLACED_PASSES = 7 };

typedef struct {
    FILE *file;
    char *problem;
    guint16 row[TN_MAX_INPUT_SIDE][RGBA];
    TnInputLoader *loader;
    int width, height;
} Reading;

static void on_error(png_structp png, png_const_charp message)
{
    Reading *reading = png_get_error_ptr(png);
    reading->problem = g_strdup(message);
    png_longjmp(png, 1);
}

/* They are about chunks that are not used here, such as profiles. */
static void on_warning(png_structp png G_GNUC_UNUSED, png_const_charp message G_GNUC_UNUSED)
{
}

static void on_read(png_structp png, png_bytep bytes, size_t count)
{
    const Reading *reading = png_get_io_ptr(png);
    if (fread(bytes, 1, count, reading->file) < count)
        png_error(png, ferror(reading->file) ? g_strerror(errno) : "The file ends too soon");
}

/* An interlaced file is seven small pictures, whose pixels lie among each other's. Placing them
 * here spares the whole color picture that libpng would need for it. */
static void read_pass(png_structp png, Reading *reading, bool interlaced, int pass)
{
    int left = interlaced ? PNG_PASS_START_COL(pass) : 0;
    int top = interlaced ? PNG_PASS_START_ROW(pass) : 0;
    int across = interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
    int down = interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1;

    for (int y = top; y < reading->height && left < reading->width; y += down) {
        png_read_row(png, (png_bytep)reading->row, NULL);
        tn_input_loader_put(reading->loader, reading->row[0],
                            (reading->width - left + across - 1) / across, left, y, across, 0);
    }
}

static void read_picture(png_structp png, png_infop info, Reading *reading)
{
    png_set_read_fn(png, reading, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    int width = (int)png_get_image_width(png, info), height = (int)png_get_image_height(png, info);
    if (MAX(width, height) > TN_MAX_INPUT_SIDE) {
        reading->problem = g_strdup_printf("It is %dx%d, and an input can be %dx%d at most", width,
                                           height, TN_MAX_INPUT_SIDE, TN_MAX_INPUT_SIDE);
        return;
    }
    reading->width = width;
    reading->height = height;
    if (!tn_input_loader_begin(reading->loader, width, height, NULL))
        png_error(png, "There is not enough memory");

    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, G_MAXUINT16, PNG_FILLER_AFTER);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    png_read_update_info(png, info);
    bool interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    for (int pass = 0; pass < (interlaced ? INTERLACED_PASSES : 1); pass++)
        read_pass(png, reading, interlaced, pass);
}

static void try_to_read(png_structp png, png_infop info, Reading *reading)
{
    if (!setjmp(png_jmpbuf(png)))
        read_picture(png, info, reading);
}

bool tn_cli_load_png(const char *path, TnInputLoader *loader, GError **error)
{
    Reading reading = {.file = g_fopen(path, "rb"), .loader = loader};
    if (reading.file) {
        png_structp png =
            png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, on_error, on_warning);
        png_infop info = png_create_info_struct(png);
        if (info)
            try_to_read(png, info, &reading);
        else
            reading.problem = g_strdup(g_strerror(ENOMEM));
        png_destroy_read_struct(&png, &info, NULL);
        fclose(reading.file);
    } else {
        reading.problem = g_strdup(g_strerror(errno));
    }
    if (!reading.problem)
        return true;
    tn_refuse(error, "Cannot read the input %s: %s.", path, reading.problem);
    g_free(reading.problem);
    return false;
}
