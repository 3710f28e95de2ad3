/* Reads JPEG with libjpeg-turbo. */
#include "cli/readers/decoding.h"

#include <jpeglib.h>
/* It needs jpeglib.h first. */
#include <jerror.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

enum { EXIF_MARKER = JPEG_APP0 + 1, ICC_MARKER = JPEG_APP0 + 2 };

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf failure;
    TnDecoding *decoding;
    JOCTET *profile;
    JSAMPLE row[TN_MAX_INPUT_SIDE][3];
} Jpeg;

static void on_error(j_common_ptr jpeg)
{
    Jpeg *state = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    tn_decoding_fail(state->decoding, message);
    longjmp(state->failure, 1);
}

/* With these, the library would go on and make up the pixels that it lacks. */
static void on_message(j_common_ptr jpeg, int level G_GNUC_UNUSED)
{
    int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_MUST_RESYNC || code == JWRN_BOGUS_ICC)
        on_error(jpeg);
}

static bool read_header(Jpeg *state)
{
    static const char exif[] = "Exif\0";
    struct jpeg_decompress_struct *jpeg = &state->jpeg;
    TnDecoding *decoding = state->decoding;
    jpeg_create_decompress(jpeg);
    jpeg_stdio_src(jpeg, decoding->file);
    jpeg_save_markers(jpeg, EXIF_MARKER, G_MAXUINT16);
    jpeg_save_markers(jpeg, ICC_MARKER, G_MAXUINT16);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_CMYK)
        return tn_decoding_fail(decoding, "It is in CMYK. Convert it to RGB");

    decoding->width = jpeg->image_width;
    decoding->height = jpeg->image_height;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (marker->data_length > sizeof exif && memcmp(marker->data, exif, sizeof exif) == 0)
            decoding->orientation =
                tn_exif_orientation(marker->data + sizeof exif, marker->data_length - sizeof exif);
    }
    unsigned length = 0;
    jpeg_read_icc_profile(jpeg, &state->profile, &length);
    decoding->profile = state->profile;
    decoding->profile_bytes = length;
    return tn_decoding_begin(decoding);
}

static void read_pixels(Jpeg *state)
{
    TnDecoding *decoding = state->decoding;
    state->jpeg.out_color_space = JCS_RGB;
    jpeg_start_decompress(&state->jpeg);
    for (guint32 y = 0; y < decoding->height; y++) {
        jpeg_read_scanlines(&state->jpeg, &(JSAMPROW){state->row[0]}, 1);
        for (guint32 x = 0; x < decoding->width; x++) {
            for (int c = 0; c < 4; c++)
                decoding->row[x][c] = c < 3 ? state->row[x][c] * 257 : G_MAXUINT16;
        }
        tn_decoding_put(decoding, (int)decoding->width, 0, (int)y, 1);
    }
}

static void try_to_read(Jpeg *state)
{
    if (setjmp(state->failure))
        return;
    if (read_header(state))
        read_pixels(state);
}

void tn_read_jpeg(TnDecoding *decoding)
{
    g_autofree Jpeg *state = g_new0(Jpeg, 1);
    state->decoding = decoding;
    state->jpeg.client_data = state;
    state->jpeg.err = jpeg_std_error(&state->errors);
    state->errors.error_exit = on_error;
    state->errors.emit_message = on_message;
    try_to_read(state);
    jpeg_destroy_decompress(&state->jpeg);
    free(state->profile);
}
