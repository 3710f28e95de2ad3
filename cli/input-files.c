#include "cli/input-files.h"

#include "cli/console.h"
#include "cli/readers/picture-file.h"
#include "core/recipe/error.h"
#include "core/recipe/presets/preset-pictures.h"

#include <string.h>

static bool gives(const char *pair, const char *picture)
{
    g_autofree char *name = g_strndup(pair, strcspn(pair, "="));
    return tn_picture_is_named(name, picture);
}

/* As with every option, the last one counts. */
static const char *path_for(char **pairs, const char *picture)
{
    const char *path = NULL;
    for (char **pair = pairs; pair && *pair; pair++) {
        if (gives(*pair, picture))
            path = strchr(*pair, '=') + 1;
    }
    return path;
}

static bool check_pairs(char **pairs, GError **error)
{
    for (char **pair = pairs; pair && *pair; pair++) {
        const char *equals = strchr(*pair, '=');
        if (!equals || equals == *pair || !equals[1])
            return tn_refuse(error,
                             "--input cannot be \"%s\". Allowed: a layer's name and a file, as "
                             "in paint=mask.png.",
                             *pair);
    }
    return true;
}

static bool check_layer(void *pairs, const TnLayer *layer, GError **error)
{
    if (path_for(pairs, layer->picture))
        return true;
    g_autoptr(GError) lost = NULL;
    g_auto(GStrv) files = tn_preset_picture_files(layer->picture, &lost);
    return files ||
           tn_refuse(error,
                     "%s%sThe layer \"%s\" reads a picture. Give it, as in --input %s=FILE.png.",
                     lost ? lost->message : "", lost ? " " : "", layer->name, layer->picture);
}

/* A stamp takes every file of its name, each as a variant. */
static char **files_for(char **pairs, const char *picture, bool all)
{
    const char *last = path_for(pairs, picture);
    if (!last)
        return tn_preset_picture_files(picture, NULL);
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (char **pair = pairs; *pair; pair++) {
        const char *path = strchr(*pair, '=') + 1;
        if (gives(*pair, picture) && (all || path == last))
            g_strv_builder_add(files, path);
    }
    return g_strv_builder_end(files);
}

static bool load_picture(void *pairs, const char *picture, TnInputLoader *loader, GError **error)
{
    const bool all = tn_input_loader_wants_variants(loader);
    g_auto(GStrv) files = files_for(pairs, picture, all);
    if (!files)
        return tn_refuse(error, "The picture %s has gone.", picture);
    bool sound = tn_cli_read_picture(files[0], loader, error);
    for (char **file = files + 1; sound && all && *file; file++)
        sound = tn_cli_read_picture(*file, loader, error);
    return sound;
}

static void show_progress(void *pairs G_GNUC_UNUSED, double fraction)
{
    static TnProgressLine line = {.stage = "Making seamless"};
    static TnJob job;
    if (fraction == 0)
        tn_cli_progress_begin(&line, &job);
    if (job.progress)
        job.progress(fraction, job.progress_data);
    if (fraction == 1)
        tn_cli_progress_clear(&line);
}

static void warn_of_idle_pairs(char **pairs, const TnSettings *settings)
{
    g_auto(GStrv) pictures = tn_input_pictures(settings);
    for (char **pair = pairs; pair && *pair; pair++) {
        bool is_read = false;
        for (char **picture = pictures; *picture; picture++)
            is_read |= gives(*pair, *picture);
        if (!is_read)
            tn_cli_say("warning: --input %s has no effect: no layer reads a picture of that name.",
                       *pair);
    }
}

TnInputs *tn_cli_read_inputs(char **pairs, TnSettings *settings, GError **error)
{
    const TnInputSource source = {check_layer, load_picture, pairs, show_progress};
    if (!check_pairs(pairs, error) || !tn_inputs_check(&source, settings, error))
        return NULL;
    warn_of_idle_pairs(pairs, settings);

    g_autoptr(TnInputs) inputs = tn_inputs_new(&source);
    if (!tn_inputs_bind(inputs, settings, error))
        return NULL;
    tn_cli_warn(tn_inputs_warnings(inputs, settings));
    return g_steal_pointer(&inputs);
}
