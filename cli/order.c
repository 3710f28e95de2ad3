#include "cli/order.h"

#include "cli/arguments.h"
#include "cli/inputs.h"
#include "cli/interrupts.h"
#include "core/parallel/render.h"

#include <string.h>

#define SEED_MARK "{seed}"

enum { MOST_THREADS = 1024 };

static bool read_options(TnOrder *order, const char *example, GError **error)
{
    const TnArguments *arguments = order->arguments;

    if (!tn_cli_read_size(arguments->size, &order->frame, error))
        return false;
    if (!arguments->output)
        return tn_refuse(error, "Give a file to write, as in -o %s.", example);
    if (!tn_cli_read_seeds(arguments->seeds, order->seeds, error))
        return false;
    if (order->seeds->len > 1 && !strstr(arguments->output, SEED_MARK))
        return tn_refuse(error,
                         "With --seeds %s, the name needs " SEED_MARK " in it, or each seed "
                         "would overwrite the last. \"%s\" has none.",
                         arguments->seeds, arguments->output);
    return tn_cli_read_bits(arguments->bits, &order->bits, error) &&
           tn_cli_read_count("--threads", arguments->threads, MOST_THREADS, &order->job.threads,
                             error) &&
           tn_cli_read_simd(arguments->simd, &order->frame.simd, error);
}

TnOrder *tn_order_read(const TnArguments *arguments, const char *example, GError **error)
{
    TnOrder *order = g_new0(TnOrder, 1);

    order->arguments = arguments;
    order->seeds = g_array_new(FALSE, FALSE, sizeof(guint32));
    order->recipe = tn_cli_read_recipe(arguments->words, error);
    if (order->recipe && read_options(order, example, error))
        return order;
    tn_order_free(order);
    return NULL;
}

void tn_order_free(TnOrder *order)
{
    g_clear_pointer(&order->recipe, tn_recipe_free);
    g_array_unref(order->seeds);
    g_free(order->path);
    g_free(order->recipe_text);
    g_free(order);
}

void tn_cli_warn_of_idle_key(const char *key)
{
    tn_cli_say("warning: %s has no effect with these settings.", key);
}

static void take_seed(TnOrder *order, int round)
{
    GString *path = g_string_new(order->arguments->output);

    if (order->seeds->len > 0) {
        const guint32 seed = g_array_index(order->seeds, guint32, round);
        g_autofree char *number = g_strdup_printf("%u", seed);
        g_string_replace(path, SEED_MARK, number, 0);
        tn_recipe_set(order->recipe, TN_WHOLE_RECIPE, tn_setting_find("seed"), seed, NULL);
    }
    g_free(order->path);
    g_free(order->recipe_text);
    order->path = g_string_free(path, FALSE);
    order->recipe_text = tn_recipe_to_text(order->recipe, " ");
}

static bool bake(TnOrder *order, const TnOrderSteps *steps, const void *data, GError **error)
{
    order->watch.stage = "Measuring";
    g_autoptr(TnPlan) plan = steps->plan(order, data, error);
    order->watch.stage = "Rendering";
    return plan && steps->write(order, plan, data, error);
}

bool tn_order_run(TnOrder *order, const TnOrderSteps *steps, void *data, GError **error)
{
    char **inputs = order->arguments->inputs;
    const int rounds = order->watch.rounds = MAX((int)order->seeds->len, 1);

    take_seed(order, 0);
    if (!steps->check(order, data, error))
        return false;
    g_autoptr(GHashTable) pictures = tn_cli_read_inputs(inputs, &order->settings, error);
    if (!pictures)
        return false;

    tn_cli_catch_interrupts();
    for (int round = rounds - 1; round >= 0; round--) {
        take_seed(order, round);
        if (!steps->check(order, data, error) || !steps->probe(data, error))
            return false;
    }
    tn_cli_bind_inputs(inputs, pictures, &order->settings);
    steps->warn(order, data);

    bool ok = true;
    tn_cli_watch_begin(&order->watch, &order->job);
    for (int round = 0; ok && round < rounds; round++) {
        order->watch.round = round;
        take_seed(order, round);
        ok = steps->check(order, data, error);
        tn_cli_bind_inputs(inputs, pictures, &order->settings);
        ok = ok && bake(order, steps, data, error);
    }
    tn_cli_watch_clear(&order->watch);
    return ok;
}
