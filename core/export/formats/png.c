/* PNG through libpng. There is no gamma or profile chunk, so readers leave the values alone. */
#include "core/export/formats/format.h"

#include <errno.h>
#include <png.h>
#include <zlib.h>

enum { CHUNK_BYTES = 1 << 18 };

typedef struct {
    png_structp png;
    png_infop info;
    TnAtomicFile *file;
    GError **error; /* of the step under way */
} Png;

static void on_error(png_structp png, png_const_charp message)
{
    Png *state = png_get_error_ptr(png);
    tn_atomic_file_fail(state->file, EIO, message, state->error);
    png_longjmp(png, 1);
}

static void on_write(png_structp png, png_bytep bytes, size_t count)
{
    Png *state = png_get_io_ptr(png);
    if (!tn_atomic_file_write(state->file, bytes, count, state->error))
        png_longjmp(png, 1);
}

static void on_flush(png_structp png G_GNUC_UNUSED)
{
}

static void write_header(const TnWriter *writer, png_structp png, png_infop info)
{
    static const int color_types[] = {
        [1] = PNG_COLOR_TYPE_GRAY, [3] = PNG_COLOR_TYPE_RGB, [4] = PNG_COLOR_TYPE_RGBA};
    png_set_IHDR(png, info, writer->width, writer->height, writer->bits,
                 color_types[writer->channels], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    /* Noise has few repeats for deflate to find. docs/formats.md has the measurements. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
    png_set_compression_strategy(png, Z_RLE);
    png_set_compression_buffer_size(png, CHUNK_BYTES);
    if (writer->recipe) {
        png_text text = {.compression = PNG_ITXT_COMPRESSION_NONE,
                         .key = TN_RECIPE_KEY,
                         .text = (char *)writer->recipe};
        png_set_text(png, info, &text, 1);
    }
    png_write_info(png, info);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
}

static bool begin(TnWriter *writer, GError **error)
{
    Png *state = writer->state = g_new0(Png, 1);
    state->file = writer->file;
    state->error = error;
    state->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, state, on_error, NULL);
    state->info = png_create_info_struct(state->png);
    if (!state->info)
        return tn_atomic_file_fail(writer->file, ENOMEM, NULL, error);
    if (setjmp(png_jmpbuf(state->png)))
        return false;
    png_set_write_fn(state->png, state, on_write, on_flush);
    write_header(writer, state->png, state->info);
    return true;
}

static bool write_rows(TnWriter *writer, guint8 *rows, int count, GError **error)
{
    Png *state = writer->state;
    state->error = error;
    if (setjmp(png_jmpbuf(state->png)))
        return false;
    for (int y = 0; y < count; y++)
        png_write_row(state->png, rows + y * tn_writer_row_bytes(writer));
    return true;
}

static bool end(TnWriter *writer, GError **error)
{
    Png *state = writer->state;
    state->error = error;
    if (setjmp(png_jmpbuf(state->png)))
        return false;
    png_write_end(state->png, NULL);
    return true;
}

static void release(TnWriter *writer)
{
    Png *state = writer->state;
    png_destroy_write_struct(&state->png, &state->info);
    g_free(state);
}

const TnWriterSteps tn_png_steps = {
    .begin = begin, .rows = write_rows, .end = end, .release = release};
