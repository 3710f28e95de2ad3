/* Writes each map's chunks to one file, or to one file for each slice. */
#include "core/export/export.h"

#include "core/export/formats/format.h"
#include "core/export/formats/samples.h"
#include "core/export/numbering.h"

typedef struct {
    const TnExport *request;
    GPtrArray *set;
    TnWriter writer;
    gint64 rows_left; /* in the open file */
} Output;

TnContent tn_map_content(const TnMap *map)
{
    TnOutput output = map->output;
    if (output == TN_OUTPUT_PACK) {
        /* A pack is what its first three channels are, if they are one whole map. */
        const TnPackedChannel *channels = map->pack.channels;
        output = channels[0].output;
        for (int c = 0; c < 3; c++) {
            if (c >= map->pack.count || !tn_packed_channel_is_map(&channels[c]) ||
                channels[c].output != output || channels[c].channel != c)
                return TN_CONTENT_DATA;
        }
    }
    const TnMapKind *kind = tn_map_kind(output);
    return kind->is_color                 ? TN_CONTENT_COLOR
           : kind->mean == TN_MEAN_NORMAL ? TN_CONTENT_NORMALS
                                          : TN_CONTENT_DATA;
}

static char *file_path(const TnExport *request, int slice)
{
    return request->is_numbered ? tn_numbered_path(request->path, slice) : g_strdup(request->path);
}

char **tn_export_paths(const TnExport *request)
{
    int count = request->is_numbered ? MAX(request->depth, 1) : 1;
    GPtrArray *paths = g_ptr_array_new();
    for (int slice = 0; slice < count; slice++)
        g_ptr_array_add(paths, file_path(request, slice));
    g_ptr_array_add(paths, NULL);
    return (char **)g_ptr_array_free(paths, FALSE);
}

bool tn_export_probe(const TnExport *request, GError **error)
{
    g_auto(GStrv) paths = tn_export_paths(request);
    bool ok = true;
    for (char **path = paths; ok && *path; path++)
        ok = tn_atomic_file_probe(*path, error);
    return ok;
}

static TnWriter writer_for(const TnExport *request, const TnJob *job)
{
    TnWriter writer = {
        .width = request->width,
        .height = request->height,
        .depth = request->is_numbered || request->columns > 0 ? 0 : request->depth,
        .channels = request->channels,
        .bits = request->bits,
        .content = request->channels >= 3 ? request->content : TN_CONTENT_DATA,
        .mipmaps = request->mipmaps,
        .recipe = request->recipe,
        .software = request->software ? request->software : TN_WRITER_NAME,
        .is_in_set = request->software != NULL,
        .cancellable = job->cancellable,
    };
    if (request->columns > 0) {
        writer.width *= request->columns;
        writer.height *= request->depth / request->columns;
    }
    writer.side_by_side = MAX(MIN(request->format->steps->slices_at_once, writer.depth), 1);
    return writer;
}

static bool open_file(Output *output, int slice, GError **error)
{
    TnWriter *writer = &output->writer;
    g_autofree char *path = file_path(output->request, slice);
    writer->file = tn_atomic_file_open(output->set, path, error);
    if (!writer->file)
        return false;
    output->rows_left = (gint64)writer->height *
                        tn_cuts_count((TnCuts){0, MAX(writer->depth, 1), writer->side_by_side});
    const TnWriterSteps *steps = output->request->format->steps;
    return !steps->begin || steps->begin(writer, error);
}

static void release_writer(Output *output)
{
    if (output->writer.state)
        output->request->format->steps->release(&output->writer);
    output->writer.state = NULL;
}

static void count_alpha(const TnPixels *pixels, size_t count, TnAlphaCounts *counts)
{
    static const double margin = 0.05;
    for (size_t i = 0; i < count; i++) {
        double alpha = tn_sample_load(pixels->data, 4 * i + 3, (int)pixels->sample);
        counts->clear += alpha < margin;
        counts->opaque += alpha > 1 - margin;
        counts->partial += alpha >= margin && alpha <= 1 - margin;
    }
}

static bool write_chunk(const TnBox *box, const TnPixels *pixels, void *data, GError **error)
{
    Output *output = data;
    TnWriter *writer = &output->writer;
    const TnWriterSteps *steps = output->request->format->steps;
    if (output->rows_left == 0 && !open_file(output, box->slice, error))
        return false;
    if (output->request->alpha_counts && writer->channels == 4)
        count_alpha(pixels, (size_t)writer->width * box->height, output->request->alpha_counts);
    if (!steps->rows(writer, pixels->data, box->height, error))
        return false;
    output->rows_left -= box->height;
    if (output->rows_left > 0)
        return true;
    if (steps->end && !steps->end(writer, error))
        return false;
    release_writer(output);
    return tn_atomic_file_close(writer->file, error);
}

bool tn_export_maps(const TnExport *requests, int count, TnOrigin origin, GPtrArray *set,
                    const TnJob *job, GError **error)
{
    g_assert(count > 0 && (!origin.plan || tn_plan_map_count(origin.plan) == count));
    Output outputs[TN_MAX_MAPS];
    TnStreamTask stream = {
        .layout.map_count = count, .origin = origin, .sink = write_chunk, .side_by_side = true};
    for (int i = 0; i < count; i++) {
        g_assert(!origin.plan ||
                 requests[i].channels == tn_map_channels(tn_plan_map(origin.plan, i)));
        outputs[i] = (Output){&requests[i], set, writer_for(&requests[i], job), 0};
        stream.layout.channels[i] = requests[i].channels;
        stream.layout.samples[i] = requests[i].sample;
        stream.sink_data[i] = &outputs[i];
    }
    stream.chunks = tn_chunks_whole(&(TnBox){.width = requests->width, .height = requests->height},
                                    MAX(requests->depth, 1),
                                    origin.plan ? tn_plan_block_side(origin.plan) : TN_BLOCK_SIDE);
    stream.chunks.side_by_side = MAX(requests->columns, outputs->writer.side_by_side);
    tn_chunks_cut_rows(&stream.chunks, MAX(requests->format->steps->row_multiple, 1),
                       tn_map_layout_pixel_bytes(&stream.layout));

    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = open_file(&outputs[i], 0, error);
    ok = ok && tn_stream_run(&stream, job, error);
    for (int i = 0; i < count; i++)
        release_writer(&outputs[i]);
    return ok;
}

static bool export_one_map(const TnExport *request, TnOrigin origin, const TnJob *job,
                           GError **error)
{
    g_autoptr(GPtrArray) set = tn_file_set_new();
    return tn_export_maps(request, 1, origin, set, job, error) && tn_file_set_publish(set, error);
}

bool tn_export_reader(const TnExport *request, TnBoxReader reader, void *reader_data,
                      const TnJob *job, GError **error)
{
    return tn_export_probe(request, error) &&
           export_one_map(request, (TnOrigin){NULL, reader, reader_data}, job, error);
}

bool tn_export_plan(const TnExport *request, const TnPlan *plan, const TnJob *job, GError **error)
{
    return export_one_map(request, (TnOrigin){.plan = plan}, job, error);
}
