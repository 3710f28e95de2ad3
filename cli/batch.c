#include "cli/batch.h"

#include "cli/arguments.h"
#include "cli/input-files.h"
#include "cli/interrupts.h"
#include "core/export/atomic-file.h"
#include "core/parallel/parallel-render.h"

#include <string.h>

#define SEED_MARK "{seed}"

enum { MAX_THREADS = 1024 };

static bool read_options(TnBatch *batch, const char *example, GError **error)
{
    const TnArguments *arguments = batch->arguments;

    if (!tn_cli_read_size(arguments->size, &batch->frame, error))
        return false;
    if (!arguments->output)
        return tn_refuse(error, "Give a file to write, as in -o %s.", example);
    if (!tn_cli_read_seeds(arguments->seeds, batch->seeds, error))
        return false;
    if (batch->seeds->len > 1 && !strstr(arguments->output, SEED_MARK))
        return tn_refuse(error,
                         "With --seeds %s, the name needs " SEED_MARK " in it, or each seed "
                         "would overwrite the last. \"%s\" has none.",
                         arguments->seeds, arguments->output);
    return tn_cli_read_bits(arguments->bits, &batch->bits, error) &&
           tn_cli_read_count("--threads", arguments->threads, MAX_THREADS, &batch->job.threads,
                             error) &&
           tn_cli_read_simd(arguments->simd, &batch->frame.simd, error);
}

static GPtrArray *list_inputs(const TnArguments *arguments)
{
    GPtrArray *paths = g_ptr_array_new();
    const char *recipe = tn_cli_recipe_file(arguments->words);

    if (recipe)
        g_ptr_array_add(paths, (char *)recipe);
    for (char **pair = arguments->inputs; pair && *pair; pair++) {
        if (strchr(*pair, '='))
            g_ptr_array_add(paths, strchr(*pair, '=') + 1);
    }
    g_ptr_array_add(paths, NULL);
    return paths;
}

TnBatch *tn_batch_read(const TnArguments *arguments, const char *example, GError **error)
{
    TnBatch *batch = g_new0(TnBatch, 1);

    batch->arguments = arguments;
    batch->inputs = list_inputs(arguments);
    batch->seeds = g_array_new(FALSE, FALSE, sizeof(guint32));
    batch->recipe = tn_cli_read_recipe(arguments->words, error);
    if (batch->recipe && read_options(batch, example, error))
        return batch;
    tn_batch_free(batch);
    return NULL;
}

void tn_batch_free(TnBatch *batch)
{
    tn_settings_unref(batch->settings);
    g_clear_pointer(&batch->recipe, tn_recipe_free);
    g_ptr_array_unref(batch->inputs);
    g_array_unref(batch->seeds);
    g_free(batch->path);
    g_free(batch->recipe_text);
    g_free(batch);
}

void tn_cli_warn_of_idle_key(const char *key)
{
    tn_cli_say("warning: %s has no effect with these settings.", key);
}

static void take_seed(TnBatch *batch, int round)
{
    GString *path = g_string_new(batch->arguments->output);

    if (batch->seeds->len > 0) {
        const guint32 seed = g_array_index(batch->seeds, guint32, round);
        g_autofree char *number = g_strdup_printf("%u", seed);
        g_string_replace(path, SEED_MARK, number, 0);
        tn_recipe_set(batch->recipe, TN_WHOLE_RECIPE, TN_SETTING(SEED), seed, NULL);
    }
    g_free(batch->path);
    g_free(batch->recipe_text);
    batch->path = g_string_free(path, FALSE);
    batch->recipe_text = tn_recipe_to_text(batch->recipe, " ");
}

/* By identity, since a link or another spelling can name the same file. Frees `outputs`. */
static bool check_inputs_survive(const TnBatch *batch, char **outputs, GError **error)
{
    g_auto(GStrv) owned = outputs;

    for (char **input = (char **)batch->inputs->pdata; *input; input++) {
        g_autofree char *identity =
            g_file_test(*input, G_FILE_TEST_IS_REGULAR) ? tn_file_identity(*input) : NULL;
        for (char **output = owned; identity && *output; output++) {
            g_autofree char *other = tn_file_identity(*output);
            if (g_strcmp0(identity, other) == 0)
                return tn_refuse(error,
                                 "Writing %s would overwrite the input %s. Choose another name "
                                 "with -o, or rename the input.",
                                 *output, *input);
        }
    }
    return true;
}

static bool write_seed(TnBatch *batch, const TnBatchSteps *steps, const void *data, GError **error)
{
    batch->progress.stage = "Measuring";
    g_autoptr(TnPlan) plan = steps->plan(batch, data, error);
    batch->progress.stage = "Rendering";
    return plan && steps->write(batch, plan, data, error);
}

bool tn_batch_run(TnBatch *batch, const TnBatchSteps *steps, void *data, GError **error)
{
    const int rounds = batch->progress.rounds = MAX((int)batch->seeds->len, 1);

    take_seed(batch, 0);
    if (!steps->check(batch, data, error))
        return false;
    g_autoptr(TnInputs) pictures =
        tn_cli_read_inputs(batch->arguments->inputs, batch->settings, error);
    if (!pictures)
        return false;

    for (int round = 0; batch->inputs->len > 1 && round < rounds; round++) {
        take_seed(batch, round);
        if (!steps->check(batch, data, error) ||
            !check_inputs_survive(batch, steps->list(data), error))
            return false;
    }

    tn_cli_catch_interrupts();
    for (int round = rounds - 1; round >= 0; round--) {
        take_seed(batch, round);
        if (!steps->check(batch, data, error) || !steps->probe(data, error))
            return false;
    }
    if (!tn_inputs_bind(pictures, batch->settings, error))
        return false;
    steps->warn(batch, data);

    bool ok = true;
    tn_cli_progress_begin(&batch->progress, &batch->job);
    for (int round = 0; ok && round < rounds; round++) {
        batch->progress.round = round;
        take_seed(batch, round);
        ok = steps->check(batch, data, error) && tn_inputs_bind(pictures, batch->settings, error) &&
             write_seed(batch, steps, data, error);
    }
    tn_cli_progress_clear(&batch->progress);
    return ok;
}
