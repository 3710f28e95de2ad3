#include "cli/readers/picture-file.h"

#include "cli/readers/decoding.h"
#include "core/export/formats/format-table.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#ifndef TN_WITH_PNG
#define tn_read_png NULL
#endif
#ifndef TN_WITH_JPEG
#define tn_read_jpeg NULL
#endif
#ifndef TN_WITH_TIFF
#define tn_read_tiff NULL
#endif
#ifndef TN_WITH_EXR
#define tn_read_exr NULL
#endif

typedef struct {
    const char *extension;
    void (*read)(TnDecoding *decoding); /* NULL if the build left it out */
} Reader;

static const Reader readers[] = {
    {".png", tn_read_png},  {".jpg", tn_read_jpeg},  {".jpeg", tn_read_jpeg},
    {".tif", tn_read_tiff}, {".tiff", tn_read_tiff}, {".exr", tn_read_exr},
};

/* A name with no picture's extension, such as /dev/stdin, is a PNG's. */
static const Reader *reader_for(const char *path)
{
    if (!tn_path_has_picture_extension(path))
        return readers;
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        if (g_ascii_strcasecmp(strrchr(path, '.'), readers[i].extension) == 0)
            return &readers[i];
    }
    return NULL;
}

static void read_file(TnDecoding *decoding)
{
    const Reader *reader = reader_for(decoding->path);
    int first = decoding->file ? getc(decoding->file) : EOF;
    if (!decoding->file || ferror(decoding->file))
        tn_decoding_fail(decoding, g_strerror(errno));
    else if (first == EOF || ungetc(first, decoding->file) == EOF)
        tn_decoding_fail(decoding, "The file is empty");
    else if (!reader)
        tn_decoding_fail(decoding, "Its format is not one of PNG, JPEG, TIFF and OpenEXR");
    else if (!reader->read)
        tn_refuse_left_out(reader->extension, &decoding->error);
    else
        reader->read(decoding);
}

bool tn_cli_read_picture(const char *path, TnInputLoader *loader, GError **error)
{
    g_autofree TnDecoding *decoding = g_new0(TnDecoding, 1);
    decoding->path = path;
    decoding->loader = loader;
    decoding->file = g_fopen(path, "rb");
    read_file(decoding);
    tn_decoding_end(decoding);
    if (decoding->file)
        (void)fclose(decoding->file);
    g_autoptr(GError) cause = decoding->error;
    return !cause || tn_refuse(error, "Cannot read the input %s: %s%s", path, cause->message,
                               g_str_has_suffix(cause->message, ".") ? "" : ".");
}
