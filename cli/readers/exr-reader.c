/* Reads the first part of an OpenEXR file with its C library. Color is linear light there, and
 * becomes sRGB. A gray picture is data, such as a height, and stays as it is. */
#include "cli/readers/decoding.h"
#include "core/export/formats/samples.h"

#include <openexr.h>
#include <string.h>

enum { ALPHA = 3 };

typedef struct {
    TnDecoding *decoding;
    exr_context_t context;
    exr_decode_pipeline_t decoder;
    bool is_gray, has_alpha, is_premultiplied;
    /* One tile, or one chunk of scan lines, as four planes. OpenEXR 3.1 mixes up the channels of
     * half floats if it is asked to interleave them. */
    float *block;
    size_t plane_length;
} Exr;

static void on_error(exr_const_context_t context G_GNUC_UNUSED, exr_result_t code G_GNUC_UNUSED,
                     const char *message)
{
    g_debug("OpenEXR: %s", message);
}

/* Its place in a pixel, or -1. */
static int place_of(const Exr *state, const char *channel)
{
    static const char letters[] = "RGBA";
    if (state->is_gray && !g_str_equal(channel, "A"))
        return 0;
    const char *letter = strlen(channel) == 1 ? strchr(letters, channel[0]) : NULL;
    return letter ? (int)(letter - letters) : -1;
}

static bool check_channels(Exr *state, const exr_attr_chlist_t *list)
{
    int colors = 0;
    bool is_subsampled = false;
    for (int i = 0; i < list->num_channels; i++) {
        int place = place_of(state, list->entries[i].name.str);
        state->has_alpha |= place == ALPHA;
        colors += place >= 0 && place < ALPHA;
        is_subsampled |= list->entries[i].x_sampling != 1 || list->entries[i].y_sampling != 1;
    }
    state->is_gray = list->num_channels - state->has_alpha == 1;
    /* Tilenoise's own files keep their color under alpha. */
    const char *software = "";
    exr_attr_get_string(state->context, 0, "software", &(int32_t){0}, &software);
    state->is_premultiplied = state->has_alpha && !g_str_has_prefix(software, "Tilenoise");
    return (!is_subsampled && (state->is_gray || colors == 3)) ||
           tn_decoding_fail(state->decoding,
                            "It must have the channels R, G and B, or a single one");
}

static exr_result_t decode_block(Exr *state, const exr_chunk_info_t *chunk)
{
    exr_decode_pipeline_t *decoder = &state->decoder;
    exr_result_t code = decoder->channels
                            ? exr_decoding_update(state->context, 0, chunk, decoder)
                            : exr_decoding_initialize(state->context, 0, chunk, decoder);
    for (int i = 0; !code && i < decoder->channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder->channels[i];
        int place = place_of(state, channel->channel_name);
        channel->decode_to_ptr =
            place < 0 ? NULL : (uint8_t *)&state->block[place * state->plane_length];
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = channel->user_pixel_stride * chunk->width;
    }
    if (!code)
        code = exr_decoding_choose_default_routines(state->context, 0, decoder);
    return code ? code : exr_decoding_run(state->context, 0, decoder);
}

static void put_block(const Exr *state, const exr_chunk_info_t *chunk, int left, int top)
{
    TnDecoding *decoding = state->decoding;
    int count = MIN(chunk->width, (int)decoding->width - left);
    for (int y = 0; y < MIN(chunk->height, (int)decoding->height - top); y++) {
        for (int x = 0; x < count; x++) {
            float pixel[4];
            for (int c = 0; c < 4; c++)
                pixel[c] = state->block[c * state->plane_length + (size_t)y * chunk->width + x];
            double alpha = state->has_alpha ? pixel[ALPHA] : 1;
            double divisor = state->is_premultiplied && alpha > 0 ? alpha : 1;
            for (int c = 0; c < 3; c++)
                decoding->row[x][c] = tn_sample_from_float(
                    state->is_gray ? pixel[0] / divisor : tn_linear_to_srgb(pixel[c] / divisor));
            decoding->row[x][ALPHA] = tn_sample_from_float(alpha);
        }
        tn_decoding_put(decoding, count, left, top + y, 1);
    }
}

static exr_result_t read_blocks(Exr *state, bool is_tiled, int first_line)
{
    int width = (int)state->decoding->width, height = (int)state->decoding->height;
    int32_t across = width, down = 1;
    exr_result_t code = is_tiled ? exr_get_tile_sizes(state->context, 0, 0, 0, &across, &down)
                                 : exr_get_scanlines_per_chunk(state->context, 0, &down);
    state->plane_length = (size_t)across * down;
    state->block = code ? NULL : g_try_malloc0_n(state->plane_length, 4 * sizeof(float));
    if (!state->block)
        return code ? code : EXR_ERR_OUT_OF_MEMORY;
    for (int top = 0; !code && top < height; top += down) {
        for (int left = 0; !code && left < width; left += across) {
            exr_chunk_info_t chunk;
            code = is_tiled
                       ? exr_read_tile_chunk_info(state->context, 0, left / across, top / down, 0,
                                                  0, &chunk)
                       : exr_read_scanline_chunk_info(state->context, 0, first_line + top, &chunk);
            if (!code)
                code = decode_block(state, &chunk);
            if (!code)
                put_block(state, &chunk, left, top);
        }
    }
    return code;
}

static exr_result_t read_part(Exr *state)
{
    exr_storage_t storage = EXR_STORAGE_LAST_TYPE;
    exr_attr_box2i_t window;
    const exr_attr_chlist_t *channels = NULL;
    exr_result_t code = exr_get_storage(state->context, 0, &storage);
    if (!code)
        code = exr_get_data_window(state->context, 0, &window);
    if (!code)
        code = exr_get_channels(state->context, 0, &channels);
    if (code)
        return code;
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return EXR_ERR_FEATURE_NOT_IMPLEMENTED;
    state->decoding->width = (guint32)window.max.x - window.min.x + 1;
    state->decoding->height = (guint32)window.max.y - window.min.y + 1;
    if (!check_channels(state, channels) || !tn_decoding_begin(state->decoding))
        return EXR_ERR_UNKNOWN;
    return read_blocks(state, storage == EXR_STORAGE_TILED, window.min.y);
}

void tn_read_exr(TnDecoding *decoding)
{
    Exr state = {.decoding = decoding};
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.error_handler_fn = on_error;
    exr_result_t code = exr_start_read(&state.context, decoding->path, &options);
    if (!code) {
        code = read_part(&state);
        exr_decoding_destroy(state.context, &state.decoder);
        exr_finish(&state.context);
    }
    g_free(state.block);
    if (code == EXR_ERR_FEATURE_NOT_IMPLEMENTED)
        tn_decoding_fail(decoding,
                         "Its compression or layout cannot be read. Save it flat, with ZIP");
    else if (code)
        tn_decoding_fail(decoding, exr_get_default_error_message(code));
}
