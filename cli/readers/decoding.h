/* What the reader of each format hands its pixels to. It applies the file's orientation and
 * profile. */
#ifndef TN_CLI_DECODING_H
#define TN_CLI_DECODING_H

#include "core/inputs/inputs.h"
#include "core/recipe/error.h"

#include <math.h>
#include <stdio.h>

typedef struct {
    const char *path;
    FILE *file; /* open, and not empty */
    TnInputLoader *loader;
    GError *error; /* the first */

    /* The reader sets these, and then calls tn_decoding_begin(). */
    guint32 width, height; /* as stored */
    int orientation;       /* Exif's, from 1 to 8; anything else is upright */
    const void *profile;   /* ICC, or NULL */
    size_t profile_bytes;

    void *transform;
    bool profile_is_gray;
    guint16 row[TN_MAX_INPUT_SIDE][4]; /* RGBA, for the reader to fill */
} TnDecoding;

bool tn_decoding_begin(TnDecoding *decoding);
/* Takes `count` pixels of `row`, which lie from (x, y) on, `step` columns apart. */
void tn_decoding_put(TnDecoding *decoding, int count, int x, int y, int step);
void tn_decoding_end(TnDecoding *decoding);

/* Keeps the cause if it is the first, and returns false. */
bool tn_decoding_fail(TnDecoding *decoding, const char *cause);

/* From 0 to 1, clamped. */
static inline guint16 tn_sample_from_float(double value)
{
    return value > 0 ? (guint16)lrint(MIN(value, 1) * G_MAXUINT16) : 0;
}

/* From an Exif block that starts at its byte order mark; 0 if it has none. */
int tn_exif_orientation(const guint8 *exif, size_t length);

/* The readers. Each leaves an error in the decoding if it fails. */
void tn_read_png(TnDecoding *decoding);
void tn_read_jpeg(TnDecoding *decoding);
void tn_read_tiff(TnDecoding *decoding);
void tn_read_exr(TnDecoding *decoding);

#endif
