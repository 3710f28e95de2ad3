/* What render and material share: their options, and doing their work once for each seed. */
#ifndef TN_CLI_BATCH_H
#define TN_CLI_BATCH_H

#include "cli/cli.h"
#include "cli/console.h"
#include "core/recipe/recipe.h"
#include "core/surface/plan.h"

typedef struct {
    const TnArguments *arguments;
    TnRecipe *recipe;
    TnFrame frame;
    int bits;
    TnJob job;
    TnProgressLine progress;
    GPtrArray *inputs; /* the paths of the files that are read, and NULL */
    GArray *seeds;     /* empty without --seeds */

    /* For the seed in hand. */
    char *path, *recipe_text;
    TnSettings *settings;
} TnBatch;

/* `example` is a name that -o could have. */
TnBatch *tn_batch_read(const TnArguments *arguments, const char *example, GError **error);
void tn_batch_free(TnBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TnBatch, tn_batch_free)

/* What a command does for one seed, in this order. `data` is the command's own. */
typedef struct {
    /* Fills the settings, and refuses bad input. It comes again before each later step. */
    bool (*check)(TnBatch *batch, void *data, GError **error);
    char **(*list)(const void *data);                     /* the files that it will write */
    void (*warn)(const TnBatch *batch, const void *data); /* for the first seed only */
    bool (*probe)(const void *data, GError **error); /* for every seed, before any is planned */
    TnPlan *(*plan)(const TnBatch *batch, const void *data, GError **error);
    bool (*write)(TnBatch *batch, const TnPlan *plan, const void *data, GError **error);
} TnBatchSteps;

bool tn_batch_run(TnBatch *batch, const TnBatchSteps *steps, void *data, GError **error);

void tn_cli_warn_of_idle_key(const char *key);

#endif
