/* OpenEXR through its C library: scan lines that are zipped one by one, and color in linear light.
 */
#include "core/export/formats/format.h"
#include "core/export/formats/samples.h"

#include <errno.h>
#include <openexr.h>
#include <string.h>

enum { QUICKEST_ZIP = 1 };

typedef struct {
    exr_context_t context;
    exr_encode_pipeline_t encoder;
    TnAtomicFile *file;
    int row;
    GError *error; /* of the first write that failed */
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
    if (!code)
        code = exr_set_zip_compression_level(context, part, QUICKEST_ZIP);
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
    Exr *state = writer->state = g_new0(Exr, 1);
    state->file = writer->file;
    exr_context_initializer_t callbacks = EXR_DEFAULT_CONTEXT_INITIALIZER;
    callbacks.error_handler_fn = on_error;
    callbacks.write_fn = on_write;
    callbacks.user_data = state;
    exr_result_t code = exr_start_write(&state->context, "-", EXR_WRITE_FILE_DIRECTLY, &callbacks);
    return succeeded(state, code ? code : describe(writer, state->context), error);
}

/* The library has its channels in the order of their names. */
static void point_at(const TnWriter *writer, exr_encode_pipeline_t *encoder, const float *row)
{
    const char *letters = channel_letters(writer);
    for (int i = 0; i < encoder->channel_count; i++) {
        exr_coding_channel_info_t *channel = &encoder->channels[i];
        channel->encode_from_ptr =
            (const uint8_t *)(row + (strchr(letters, channel->channel_name[0]) - letters));
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = (int)sizeof(float) * writer->channels;
        channel->user_line_stride = channel->user_pixel_stride * writer->width;
    }
}

static exr_result_t write_row(const TnWriter *writer, const float *row)
{
    Exr *state = writer->state;
    exr_encode_pipeline_t *encoder = &state->encoder;
    exr_chunk_info_t chunk;
    exr_result_t code = exr_write_scanline_chunk_info(state->context, 0, state->row, &chunk);
    if (!code)
        code = state->row == 0 ? exr_encoding_initialize(state->context, 0, &chunk, encoder)
                               : exr_encoding_update(state->context, 0, &chunk, encoder);
    if (code)
        return code;
    point_at(writer, encoder, row);
    state->row++;
    code = exr_encoding_choose_default_routines(state->context, 0, encoder);
    return code ? code : exr_encoding_run(state->context, 0, encoder);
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
    if (!state->context)
        return EXR_ERR_SUCCESS;
    exr_encoding_destroy(state->context, &state->encoder);
    return exr_finish(&state->context);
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
