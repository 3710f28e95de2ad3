/* tilenoise render: a recipe becomes a file. */
#include "cli/arguments.h"
#include "cli/batch.h"
#include "core/export/export.h"
#include "core/export/numbering.h"
#include "core/recipe/diagnostics/warnings.h"

#include <unistd.h>

static bool resolve(TnBatch *batch, TnDestination destination, GError **error)
{
    tn_settings_unref(batch->settings);
    batch->settings = tn_recipe_resolve(batch->recipe, destination, error);
    return batch->settings != NULL;
}

/* The recipe decides the channels, the format the samples, and those whether range=raw can be. */
static bool check(TnBatch *batch, void *data, GError **error)
{
    TnExport *request = data;
    TnDestination destination = {.stack = batch->frame.depth > 0};

    if (g_str_equal(batch->path, "-") && isatty(STDOUT_FILENO))
        return tn_refuse(error, "-o - writes binary data. Send it to a pipe or a file.");
    if (!resolve(batch, destination, error))
        return false;
    *request = (TnExport){
        .path = batch->path,
        .width = batch->frame.width,
        .height = batch->frame.height,
        .depth = batch->frame.depth,
        .channels = tn_map_channels(&batch->settings->map),
        .bits = batch->bits,
        .recipe = batch->recipe_text,
        .content = tn_map_content(&batch->settings->map),
        .mipmaps = batch->arguments->mipmaps,
    };
    if (!tn_cli_read_count("--columns", batch->arguments->columns, TN_MAX_DEPTH, &request->columns,
                           error) ||
        !tn_export_check(request, error))
        return false;
    destination.whole = request->sample != TN_SAMPLE_FLOAT;
    return resolve(batch, destination, error);
}

static char **list(const void *request)
{
    return tn_export_paths(request);
}

static void warn(const TnBatch *batch, const void *request)
{
    const TnDestination destination = {.stack = batch->frame.depth > 0};
    g_auto(GStrv) keys = tn_recipe_idle_keys(batch->recipe, destination);

    for (char **key = keys; *key; key++)
        tn_cli_warn_of_idle_key(*key);
    tn_cli_warn(tn_recipe_warnings(batch->recipe, destination, &batch->frame));
    tn_cli_warn(tn_export_warnings(request));
}

static bool probe(const void *request, GError **error)
{
    return tn_export_probe(request, error);
}

static TnPlan *make_plan(const TnBatch *batch, const void *request G_GNUC_UNUSED, GError **error)
{
    return tn_parallel_plan(batch->settings, &batch->frame, NULL, &batch->job, error);
}

static bool write_file(TnBatch *batch, const TnPlan *plan, const void *data, GError **error)
{
    const TnExport *request = data;

    if (!tn_export_plan(request, plan, &batch->job, error))
        return false;
    tn_cli_progress_clear(&batch->progress);
    if (request->columns > 0)
        tn_cli_say("%s is an atlas of %dx%d slices. Columns: %d, rows: %d.", request->path,
                   request->width, request->height, request->columns,
                   request->depth / request->columns);
    if (request->is_numbered && request->depth > 0) {
        g_autofree char *first = tn_numbered_path(request->path, 0);
        g_autofree char *last = tn_numbered_path(request->path, request->depth - 1);
        tn_cli_say("The slices are %s to %s.", first, last);
    }
    return true;
}

bool tn_cli_render(const TnArguments *arguments, GError **error)
{
    static const TnBatchSteps steps = {check, list, warn, probe, make_plan, write_file};
    g_autoptr(TnBatch) batch = tn_batch_read(arguments, "noise.png", error);

    return batch && tn_batch_run(batch, &steps, &(TnExport){0}, error);
}
