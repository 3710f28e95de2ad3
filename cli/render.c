/* tilenoise render: a recipe becomes a file. */
#include "cli/arguments.h"
#include "cli/order.h"
#include "core/export/export.h"
#include "core/export/numbering.h"
#include "core/recipe/diagnostics/warnings.h"

#include <unistd.h>

/* The recipe decides the channels, the format the samples, and those whether range=raw can be. */
static bool check(TnOrder *order, void *data, GError **error)
{
    TnExport *request = data;
    TnDestination destination = {.stack = order->frame.depth > 0};

    if (g_str_equal(order->path, "-") && isatty(STDOUT_FILENO))
        return tn_refuse(error, "-o - writes binary data. Send it to a pipe or a file.");
    if (!tn_recipe_resolve(order->recipe, destination, &order->settings, error))
        return false;
    *request = (TnExport){
        .path = order->path,
        .width = order->frame.width,
        .height = order->frame.height,
        .depth = order->frame.depth,
        .channels = tn_map_channels(&order->settings.map),
        .bits = order->bits,
        .recipe = order->recipe_text,
        .content = tn_map_content(&order->settings.map),
        .mipmaps = order->arguments->mipmaps,
    };
    if (!tn_cli_read_count("--columns", order->arguments->columns, TN_MAX_DEPTH, &request->columns,
                           error) ||
        !tn_export_check(request, error))
        return false;
    destination.whole = request->sample != TN_SAMPLE_FLOAT;
    return tn_recipe_resolve(order->recipe, destination, &order->settings, error);
}

static void warn(const TnOrder *order, const void *request)
{
    const TnDestination destination = {.stack = order->frame.depth > 0};
    g_auto(GStrv) keys = tn_recipe_idle_keys(order->recipe, destination);

    for (char **key = keys; *key; key++)
        tn_cli_warn_of_idle_key(*key);
    tn_cli_warn(tn_recipe_warnings(order->recipe, destination, &order->frame));
    tn_cli_warn(tn_export_warnings(request));
}

static bool probe(const void *request, GError **error)
{
    return tn_export_probe(request, error);
}

static TnPlan *make_plan(const TnOrder *order, const void *request G_GNUC_UNUSED, GError **error)
{
    return tn_parallel_plan(&order->settings, &order->frame, NULL, &order->job, error);
}

static bool write_file(TnOrder *order, const TnPlan *plan, const void *data, GError **error)
{
    const TnExport *request = data;

    if (!tn_export_plan(request, plan, &order->job, error))
        return false;
    tn_cli_watch_clear(&order->watch);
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
    static const TnOrderSteps steps = {check, warn, probe, make_plan, write_file};
    g_autoptr(TnOrder) order = tn_order_read(arguments, "noise.png", error);

    return order && tn_order_run(order, &steps, &(TnExport){0}, error);
}
