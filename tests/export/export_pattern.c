/* Exports a volume that readers.py can work out for itself, and prints the bits and columns.
 *
 * Usage: export_pattern PATH WIDTH HEIGHT DEPTH CHANNELS BITS COLUMNS [RECIPE]
 *
 * TROUBLE=fail, cancel or kill in the environment makes that happen in the last slice.
 * CONTENT is the number of a TnContent, and MIPMAPS=1 asks for them.
 * Exit status: 2 for a refusal, 1 for a failure. */
#include "core/export/export.h"
#include "core/recipe/error.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    TnExport request;
    TnJob job;
} Run;

static guint32 pattern(guint32 x, guint32 y, guint32 z, guint32 channel)
{
    if (channel == 3 && (x + y + z) % 3 == 0)
        return 0;
    guint32 h = (x + 1) * 0x9E3779B1 ^ (y + 2) * 0x85EBCA77 ^ (z * 4 + channel + 3) * 0xC2B2AE3D;
    return (h ^ h >> 15) * 0x27D4EB2F;
}

static bool make_trouble(const Run *run, GError **error)
{
    const char *trouble = g_getenv("TROUBLE");
    if (g_strcmp0(trouble, "kill") == 0)
        raise(SIGKILL);
    if (g_strcmp0(trouble, "cancel") == 0)
        g_cancellable_cancel(run->job.cancellable);
    if (g_strcmp0(trouble, "fail") != 0)
        return true;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, "The reader failed");
    return false;
}

static bool fill(const TnBox *box, const TnPixels *pixels, void *data, GError **error)
{
    const Run *run = data;
    int channels = run->request.channels;
    for (int y = 0; y < box->height; y++) {
        void *row = (guint8 *)pixels->data + y * pixels->stride;
        for (int i = 0; i < box->width * channels; i++) {
            guint32 value = pattern(box->x + i / channels, box->y + y, box->slice, i % channels);
            if (pixels->sample == TN_SAMPLE_U8)
                ((guint8 *)row)[i] = value >> 24;
            else if (pixels->sample == TN_SAMPLE_U16)
                ((guint16 *)row)[i] = value >> 16;
            else
                ((float *)row)[i] = (float)(value >> 8) / (1 << 24);
        }
    }
    return box->slice < run->request.depth - 1 || make_trouble(run, error);
}

static int number(const char *text)
{
    return text ? (int)strtol(text, NULL, 10) : 0;
}

int main(int argc, char **argv)
{
    g_assert(argc >= 8);
    signal(SIGXFSZ, SIG_IGN);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Run run = {
        .request = {argv[1], number(argv[2]), number(argv[3]), number(argv[4]), number(argv[5]),
                    number(argv[6]), number(argv[7]), argv[8],
                    .content = number(g_getenv("CONTENT")), .mipmaps = number(g_getenv("MIPMAPS"))},
        .job = {.cancellable = cancellable},
    };
    g_autoptr(GError) error = NULL;
    if (!tn_export_check(&run.request, &error) ||
        !tn_export_reader(&run.request, fill, &run, &run.job, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return error->domain == TN_RECIPE_ERROR ? 2 : 1;
    }
    fprintf(stderr, "bits=%d columns=%d\n", run.request.bits, run.request.columns);
    return 0;
}
