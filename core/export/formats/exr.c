/* Writes OpenEXR, with color in linear light. Its C library lays out the file. The scan lines are
 * zipped here, one by one, since ISA-L is several times faster than the library's zlib. */
#include "core/export/formats/deflate.h"
#include "core/export/formats/format.h"
#include "core/export/formats/samples.h"

#include <errno.h>
#include <half.h>
#include <openexr.h>
#include <string.h>

typedef struct {
    exr_context_t context;
    TnAtomicFile *file;
    int row;
    GError *error; /* of the first write that failed */
    TnDeflate deflate;
    guint8 *planar, *split, *deltas, *zipped; /* the stages of one row */
    guint8 memory[];
} Exr;

static const char *channel_letters(const TnWriter *writer)
{
    return writer->channels == 1 ? "Y" : "RGBA";
}

static int64_t on_write(exr_const_context_t context G_GNUC_UNUSED, void *data, const void *bytes,
                        uint64_t count, uint64_t offset,
                        exr_stream_error_func_ptr_t report G_GNUC_UNUSED)
{
    Exr *state = data;
    bool ok = !state->error && tn_atomic_file_seek(state->file, offset, &state->error) &&
              tn_atomic_file_write(state->file, bytes, count, &state->error);
    return ok ? (int64_t)count : -1;
}

/* The library would print it. */
static void on_error(exr_const_context_t context G_GNUC_UNUSED, exr_result_t code G_GNUC_UNUSED,
                     const char *message)
{
    g_debug("OpenEXR: %s", message);
}

static bool succeeded(const Exr *state, exr_result_t code, GError **error)
{
    if (state->error) {
        g_propagate_error(error, g_error_copy(state->error));
        return false;
    }
    return code == EXR_ERR_SUCCESS ||
           tn_atomic_file_fail(state->file, EIO, exr_get_default_error_message(code), error);
}

static exr_result_t describe(const TnWriter *writer, exr_context_t context)
{
    int part = 0;
    exr_result_t code = exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!code)
        code = exr_initialize_required_attr_simple(context, part, writer->width, writer->height,
                                                   EXR_COMPRESSION_ZIPS);
    for (int c = 0; !code && c < writer->channels; c++)
        code = exr_add_channel(context, part, (char[]){channel_letters(writer)[c], '\0'},
                               writer->bits == 16 ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                               EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    if (!code)
        code = exr_attr_set_string(context, part, "software", writer->software);
    if (!code && writer->recipe)
        code = exr_attr_set_string(context, part, TN_RECIPE_KEY, writer->recipe);
    return code ? code : exr_write_header(context);
}

static bool begin(TnWriter *writer, GError **error)
{
    size_t bytes = tn_writer_row_bytes(writer);
    Exr *state = writer->state = g_try_malloc0(sizeof(Exr) + 4 * bytes);
    if (!state)
        return tn_atomic_file_fail(writer->file, ENOMEM, NULL, error);
    state->planar = state->memory;
    state->split = state->planar + bytes;
    state->deltas = state->split + bytes;
    state->zipped = state->deltas + bytes;
    state->file = writer->file;
    exr_context_initializer_t callbacks = EXR_DEFAULT_CONTEXT_INITIALIZER;
    callbacks.error_handler_fn = on_error;
    callbacks.write_fn = on_write;
    callbacks.user_data = state;
    exr_result_t code = exr_start_write(&state->context, "-", EXR_WRITE_FILE_DIRECTLY, &callbacks);
    return succeeded(state, code ? code : describe(writer, state->context), error);
}

/* A row holds one channel after another, in the order of their names: A, B, G, R. */
static void make_planar(const TnWriter *writer, const float *row, void *planar)
{
    size_t width = writer->width, channels = writer->channels;
    for (size_t plane = 0; plane < channels; plane++) {
        const float *from = row + channels - 1 - plane;
        for (size_t x = 0; writer->bits == 16 && x < width; x++)
            ((guint16 *)planar)[plane * width + x] = imath_float_to_half(from[x * channels]);
        for (size_t x = 0; writer->bits == 32 && x < width; x++)
            ((float *)planar)[plane * width + x] = from[x * channels];
    }
    tn_order_samples(planar, tn_writer_row_bytes(writer), writer->bits);
}

/* The format's predictor: the even bytes, then the odd ones, each less the one before. */
static void predict(const guint8 *restrict planar, guint8 *restrict split, guint8 *restrict deltas,
                    size_t bytes)
{
    for (size_t i = 0; i < bytes / 2; i++) {
        split[i] = planar[2 * i];
        split[bytes / 2 + i] = planar[2 * i + 1];
    }
    deltas[0] = split[0];
    for (size_t i = 1; i < bytes; i++)
        deltas[i] = split[i] - split[i - 1] + 128;
}

static exr_result_t write_row(const TnWriter *writer, const float *row)
{
    Exr *state = writer->state;
    size_t bytes = tn_writer_row_bytes(writer);
    make_planar(writer, row, state->planar);
    predict(state->planar, state->split, state->deltas, bytes);

    struct isal_zstream *stream = tn_deflate_start(&state->deflate, ISAL_DEF_MAX_HIST_BITS);
    stream->next_in = state->deltas;
    stream->avail_in = bytes;
    stream->end_of_stream = true;
    stream->next_out = state->zipped;
    stream->avail_out = bytes - 1;
    /* A row that does not shrink is stored as it is. */
    bool shrank = isal_deflate_stateless(stream) == COMP_OK;
    return exr_write_scanline_chunk(state->context, 0, state->row++,
                                    shrank ? state->zipped : state->planar,
                                    shrank ? stream->total_out : bytes);
}

static bool write_rows(TnWriter *writer, guint8 *rows, int count, GError **error)
{
    float *values = (float *)rows;
    size_t row_values = (size_t)writer->width * writer->channels;
    if (writer->content == TN_CONTENT_COLOR)
        tn_pixels_to_linear(values, (size_t)writer->width * count, writer->channels, 32);
    bool ok = true;
    for (int y = 0; ok && y < count; y++)
        ok = !g_cancellable_set_error_if_cancelled(writer->cancellable, error) &&
             succeeded(writer->state, write_row(writer, values + y * row_values), error);
    return ok;
}

static exr_result_t finish(Exr *state)
{
    return state->context ? exr_finish(&state->context) : EXR_ERR_SUCCESS;
}

static bool end(TnWriter *writer, GError **error)
{
    return succeeded(writer->state, finish(writer->state), error);
}

static void release(TnWriter *writer)
{
    Exr *state = writer->state;
    finish(state);
    g_clear_error(&state->error);
    g_free(state);
}

const TnWriterSteps tn_exr_steps = {
    .begin = begin, .rows = write_rows, .end = end, .release = release};
