/* What a file format provides. To add one, write its file and give it a row in format-table.c. */
#ifndef TN_FORMAT_H
#define TN_FORMAT_H

#include "core/export/atomic-file.h"
#include "core/export/formats/format-table.h"

#include <gio/gio.h>

/* The metadata key under which a file keeps the recipe. */
#define TN_RECIPE_KEY "tilenoise-recipe"
#define TN_WRITER_NAME "Tilenoise " TN_VERSION

/* One file being written. An atlas is a single picture here. */
typedef struct {
    TnAtomicFile *file;
    int width, height;
    int depth;        /* 0 for a single picture */
    int side_by_side; /* slices side by side in each row that it is given; the last may be unused */
    int channels, bits;
    TnContent content;
    bool mipmaps;
    const char *recipe;        /* may be NULL */
    const char *software;      /* TN_WRITER_NAME, or a text that names the material's set */
    bool is_in_set;            /* it is one of a material's files: see leftovers.h */
    GCancellable *cancellable; /* for a step that takes long */
    void *state;               /* the format's own */
} TnWriter;

/* The steps come one at a time, but on any thread. All but `rows` may be left out. */
typedef struct TnWriterSteps {
    bool (*begin)(TnWriter *writer, GError **error);
    /* The next rows, with no gaps, in the machine's byte order, and not past a slice's end. The
     * format may change them. */
    bool (*rows)(TnWriter *writer, guint8 *rows, int count, GError **error);
    bool (*end)(TnWriter *writer, GError **error);
    /* Frees the state, whether or not the file was ended. */
    void (*release)(TnWriter *writer);
    int row_multiple;   /* rows come in multiples of this, but for a slice's last */
    int slices_at_once; /* how many it wants side by side */
} TnWriterSteps;

/* For the formats that are a header and then bare little-endian samples. They are in raw.c. */

size_t tn_writer_row_bytes(const TnWriter *writer);
/* Between the machine's byte order and the file's, either way. */
void tn_order_samples(void *samples, size_t bytes, int bits);
bool tn_write_rows(TnWriter *writer, guint8 *rows, int count, GError **error);
/* GPUs have no use for three channels, so this gives RGB an alpha of 1. */
bool tn_write_texel_rows(TnWriter *writer, guint8 *rows, int count, GError **error);
int tn_texel_channels(const TnWriter *writer);
void tn_append_words(GByteArray *header, const guint32 *words, size_t count);
void tn_append_long(GByteArray *header, guint64 value);

#define TN_APPEND_WORDS(header, ...)                                                               \
    tn_append_words(header, (const guint32[]){__VA_ARGS__},                                        \
                    sizeof((const guint32[]){__VA_ARGS__}) / sizeof(guint32))

#endif
