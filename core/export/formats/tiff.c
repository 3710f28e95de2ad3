/* Uncompressed TIFF through libtiff, with a page for each slice. */
#include "core/export/formats/format.h"

#include <errno.h>
#include <tiffio.h>
#include <unistd.h>

enum {
    STRIP_BYTES = 1 << 18,
    /* More than the tags and strip tables of any classic TIFF of ours. */
    OVERHEAD_BYTES = 16 << 20,
};

typedef struct {
    TIFF *tiff;
    int descriptor;
    int page, row;
    int errno_code;
    char *problem; /* libtiff's first complaint */
} Tiff;

G_GNUC_PRINTF(4, 0)
static int on_error(TIFF *tiff G_GNUC_UNUSED, void *data, const char *module G_GNUC_UNUSED,
                    const char *format, va_list arguments)
{
    Tiff *state = data;
    if (!state->problem) {
        state->errno_code = errno;
        state->problem = g_strdup_vprintf(format, arguments);
    }
    return 1;
}

/* "No space left on device" says more than libtiff's "Write error at scanline 7". */
static bool fail(const TnWriter *writer, GError **error)
{
    const Tiff *state = writer->state;
    if (state->errno_code != 0)
        return tn_atomic_file_fail(writer->file, state->errno_code, NULL, error);
    return tn_atomic_file_fail(writer->file, EIO, state->problem, error);
}

/* libtiff's own file functions would take our descriptor for a HANDLE on Windows. */

static tmsize_t on_read(thandle_t state, void *bytes, tmsize_t count)
{
    return read(((const Tiff *)state)->descriptor, bytes, count);
}

static tmsize_t on_write(thandle_t state, void *bytes, tmsize_t count)
{
    tmsize_t done = 0;
    while (done < count) {
        gssize written =
            write(((const Tiff *)state)->descriptor, (char *)bytes + done, count - done);
        if (written < 0)
            return -1;
        done += written;
    }
    return done;
}

static toff_t on_seek(thandle_t state, toff_t offset, int whence)
{
    return lseek(((const Tiff *)state)->descriptor, (off_t)offset, whence);
}

static toff_t on_size(thandle_t state)
{
    toff_t place = on_seek(state, 0, SEEK_CUR), size = on_seek(state, 0, SEEK_END);
    on_seek(state, place, SEEK_SET);
    return size;
}

/* The atomic file closes the descriptor. */
static int on_close(thandle_t state G_GNUC_UNUSED)
{
    return 0;
}

static bool begin(TnWriter *writer, GError **error)
{
    Tiff *state = writer->state = g_new0(Tiff, 1);
    guint64 bytes = (guint64)tn_writer_row_bytes(writer) * writer->height * MAX(writer->depth, 1);
    const char *mode = bytes + OVERHEAD_BYTES > G_MAXUINT32 ? "w8" : "w";
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return tn_atomic_file_fail(writer->file, ENOMEM, NULL, error);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, state);
    errno = 0;
    state->descriptor = tn_atomic_file_descriptor(writer->file);
    state->tiff = TIFFClientOpenExt("", mode, state, on_read, on_write, on_seek, on_close, on_size,
                                    NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return state->tiff || fail(writer, error);
}

static void describe_page(const TnWriter *writer, TIFF *tiff, int page)
{
    size_t strip_rows = STRIP_BYTES / tn_writer_row_bytes(writer);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, writer->width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, writer->height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, writer->channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, writer->bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                 writer->bits == 32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 writer->channels == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, (guint32)CLAMP(strip_rows, 1, (size_t)writer->height));
    if (writer->channels == 4)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(guint16){EXTRASAMPLE_UNASSALPHA});
    if (writer->depth > 0) {
        TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_PAGE);
        TIFFSetField(tiff, TIFFTAG_PAGENUMBER, page, writer->depth);
    }
    if (page == 0)
        TIFFSetField(tiff, TIFFTAG_SOFTWARE, writer->software);
    if (page == 0 && writer->recipe)
        TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, writer->recipe);
}

static bool write_rows(TnWriter *writer, guint8 *rows, int count, GError **error)
{
    Tiff *state = writer->state;
    errno = 0;
    if (state->row == 0)
        describe_page(writer, state->tiff, state->page);
    for (int y = 0; y < count; y++) {
        guint8 *row = rows + y * tn_writer_row_bytes(writer);
        if (TIFFWriteScanline(state->tiff, row, state->row++, 0) < 0)
            return fail(writer, error);
    }
    if (state->row == writer->height) {
        state->row = 0;
        state->page++;
        if (!TIFFWriteDirectory(state->tiff))
            return fail(writer, error);
    }
    return !state->problem || fail(writer, error);
}

static void release(TnWriter *writer)
{
    Tiff *state = writer->state;
    if (state->tiff)
        TIFFClose(state->tiff);
    g_free(state->problem);
    g_free(state);
}

const TnWriterSteps tn_tiff_steps = {.begin = begin, .rows = write_rows, .release = release};
