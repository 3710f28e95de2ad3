#include "core/export/formats/mipmaps.h"

#include "core/export/formats/samples.h"

#include <string.h>

enum { MAX_TAPS = 3 };

typedef struct {
    int width, height, depth;
    size_t row_bytes;
} Level;

static Level level_of(const TnWriter *writer, int level)
{
    int width = MAX(writer->width >> level, 1);
    return (Level){width, MAX(writer->height >> level, 1), MAX(writer->depth >> level, 1),
                   (size_t)width * tn_texel_channels(writer) * writer->bits / 8};
}

int tn_level_count(const TnWriter *writer)
{
    int longest = MAX(MAX(writer->width, writer->height), writer->depth);
    return writer->mipmaps ? (int)g_bit_storage(longest) : 1;
}

guint64 tn_level_bytes(const TnWriter *writer, int level)
{
    Level size = level_of(writer, level);
    return (guint64)size.row_bytes * size.height * size.depth;
}

/* The texels along one axis that a texel of the next level covers, from twice its index on, and
 * their shares of it. An odd length is halved downwards, so each covers a little more than two. */
typedef struct {
    int count;
    double shares[MAX_TAPS];
} Taps;

static Taps taps_of(int index, int length)
{
    int half = length / 2;
    if (length == 1)
        return (Taps){1, {1}};
    if (length % 2 == 0)
        return (Taps){2, {0.5, 0.5}};
    return (Taps){3,
                  {(double)(half - index) / length, (double)half / length, (index + 1.0) / length}};
}

typedef struct {
    TnWriter *writer;
    int channels;
    Level from, to;
    guint64 from_offset, to_offset;
    guint8 *rows;    /* as many as a texel covers in one slice */
    double *columns; /* the mean over those rows and slices, for each of their samples */
} Halving;

static void add_row(const Halving *halving, const guint8 *row, double share)
{
    const TnWriter *writer = halving->writer;
    size_t count = (size_t)halving->from.width * halving->channels;
    for (size_t i = 0; i < count; i++) {
        double value = tn_sample_load(row, i, writer->bits);
        if (writer->content == TN_CONTENT_COLOR && i % 4 < 3)
            value = tn_srgb_to_linear(value);
        halving->columns[i] += share * value;
    }
}

static bool average_rows(const Halving *halving, int y, int z, GError **error)
{
    const Level *from = &halving->from;
    TnAtomicFile *file = halving->writer->file;
    Taps down = taps_of(y, from->height), deep = taps_of(z, from->depth);
    memset(halving->columns, 0, sizeof(double) * from->width * halving->channels);
    for (int k = 0; k < deep.count; k++) {
        guint64 row = (guint64)(2 * z + k) * from->height + (guint64)2 * y;
        size_t bytes = down.count * from->row_bytes;
        if (!tn_atomic_file_seek(file, halving->from_offset + row * from->row_bytes, error) ||
            !tn_atomic_file_read(file, halving->rows, bytes, error))
            return false;
        tn_order_samples(halving->rows, bytes, halving->writer->bits);
        for (int j = 0; j < down.count; j++)
            add_row(halving, halving->rows + j * from->row_bytes, deep.shares[k] * down.shares[j]);
    }
    return true;
}

/* Normals that cancel out leave a flat surface. */
static void normalize(double rgb[3])
{
    double x = rgb[0] - 0.5, y = rgb[1] - 0.5, z = rgb[2] - 0.5;
    double length = sqrt(x * x + y * y + z * z);
    for (int c = 0; c < 3; c++)
        rgb[c] = length > 0 ? 0.5 + 0.5 * (rgb[c] - 0.5) / length : c == 2 ? 1 : 0.5;
}

static void store_texel(const Halving *halving, int x)
{
    const TnWriter *writer = halving->writer;
    int channels = halving->channels;
    Taps across = taps_of(x, halving->from.width);
    double texel[4] = {0};
    for (int i = 0; i < across.count; i++) {
        for (int c = 0; c < channels; c++)
            texel[c] += across.shares[i] * halving->columns[(2 * x + i) * channels + c];
    }
    if (writer->content == TN_CONTENT_NORMALS)
        normalize(texel);
    for (int c = 0; c < channels; c++) {
        bool is_light = writer->content == TN_CONTENT_COLOR && c < 3;
        tn_sample_store(halving->rows, (size_t)x * channels + c, writer->bits,
                        is_light ? tn_linear_to_srgb(texel[c]) : texel[c]);
    }
}

static bool halve(const Halving *halving, GError **error)
{
    const TnWriter *writer = halving->writer;
    const Level *to = &halving->to;
    for (int row = 0; row < to->height * to->depth; row++) {
        if (g_cancellable_set_error_if_cancelled(writer->cancellable, error) ||
            !average_rows(halving, row % to->height, row / to->height, error))
            return false;
        for (int x = 0; x < to->width; x++)
            store_texel(halving, x);
        tn_order_samples(halving->rows, to->row_bytes, writer->bits);
        if (!tn_atomic_file_seek(writer->file, halving->to_offset + (guint64)row * to->row_bytes,
                                 error) ||
            !tn_atomic_file_write(writer->file, halving->rows, to->row_bytes, error))
            return false;
    }
    return true;
}

bool tn_write_mipmaps(TnWriter *writer, const guint64 *offsets, GError **error)
{
    int channels = tn_texel_channels(writer);
    guint8 *rows = g_malloc_n(MAX_TAPS, level_of(writer, 0).row_bytes);
    double *columns = g_malloc_n(writer->width, sizeof(double) * channels);
    bool ok = true;
    for (int level = 1; ok && level < tn_level_count(writer); level++)
        ok =
            halve(&(Halving){writer, channels, level_of(writer, level - 1), level_of(writer, level),
                             offsets[level - 1], offsets[level], rows, columns},
                  error);
    g_free(columns);
    g_free(rows);
    return ok;
}
