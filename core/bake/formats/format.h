/* What a file format provides. To add one, write its file and give it a row in table.c. */
#ifndef TN_FORMAT_H
#define TN_FORMAT_H

#include "core/bake/draft.h"

/* The name under which a format with keyed text keeps the recipe. */
#define TN_RECIPE_KEY "tilenoise-recipe"
#define TN_WRITER_NAME "Tilenoise " TN_VERSION

typedef struct TnFormat TnFormat;

/* One file being written. An atlas is a single picture here. */
typedef struct {
    const TnFormat *format;
    TnDraft *draft;
    int width, height;
    int depth; /* 0 for a single picture */
    int channels, bits;
    const char *recipe; /* may be NULL */
    void *state;        /* the format's own */
} TnWriter;

typedef struct {
    bool (*begin)(TnWriter *writer, GError **error);
    /* The next rows, with no gaps, in the machine's byte order, and all from one slice. */
    bool (*rows)(TnWriter *writer, guint8 *rows, int count, GError **error);
    bool (*end)(TnWriter *writer, GError **error);
    /* Frees the state, whether or not the file was ended. */
    void (*release)(TnWriter *writer);
} TnWriterSteps; /* all but `rows` may be NULL */

struct TnFormat {
    const char *extension; /* in lower case, with its dot */
    const TnWriterSteps *steps;
    int usual_bits, most_bits;
    int atlas_side; /* the longest side of an atlas; 0 if the format holds a stack as it is */
};

extern const TnWriterSteps tn_png_steps, tn_tiff_steps, tn_dds_steps, tn_ktx2_steps, tn_nrrd_steps,
    tn_raw_steps;

/* NULL if the extension is unknown. */
const TnFormat *tn_format_for(const char *path);
/* ".png, .tif, ..." */
char *tn_format_list(void);

/* For the formats that are a header and then bare little-endian samples. They are in raw.c. */

size_t tn_writer_row_bytes(const TnWriter *writer);
bool tn_write_rows(TnWriter *writer, guint8 *rows, int count, GError **error);
/* GPUs have no use for three channels, so this gives RGB an alpha of 1. */
bool tn_write_texel_rows(TnWriter *writer, guint8 *rows, int count, GError **error);
int tn_texel_channels(const TnWriter *writer);
void tn_append_words(GByteArray *header, const guint32 *words, size_t count);

#define TN_APPEND_WORDS(header, ...)                                                               \
    tn_append_words(header, (const guint32[]){__VA_ARGS__},                                        \
                    sizeof((const guint32[]){__VA_ARGS__}) / sizeof(guint32))

#endif
