/* tilenoise material: a recipe becomes the set of files that an engine wants. */
#include "cli/batch.h"
#include "core/export/material.h"
#include "core/recipe/diagnostics/warnings.h"
#include "core/recipe/resolve/material-maps.h"

#include <errno.h>
#include <stdio.h>

enum { NEW_FOLDER_MODE = 0777 };

static TnRecipe *with_output(const TnRecipe *recipe, TnOutput output)
{
    TnRecipe *copy = tn_recipe_copy(recipe);

    tn_recipe_set(copy, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT), output, NULL);
    return copy;
}

/* The settings are those of the material's color, and they pass for all its other maps too. */
static bool resolve(TnBatch *batch, GError **error)
{
    g_autoptr(GPtrArray) maps = tn_material_maps(batch->recipe, error);
    TnPlanOptions unused = {0};

    tn_settings_unref(batch->settings);
    batch->settings = maps ? tn_material_resolve(maps, (TnDestination){0}, &unused, error) : NULL;
    return batch->settings != NULL;
}

/* Unless the target itself makes a folder of the material's name. */
static bool check_is_no_folder(const char *path, const TnTarget *target, GError **error)
{
    for (int i = 0; i < target->file_count; i++) {
        if (g_str_has_prefix(target->files[i].pattern, "{name}/"))
            return true;
    }
    return !g_file_test(path, G_FILE_TEST_IS_DIR) ||
           tn_refuse(error, "\"%s\" is a folder. Add a name for the files, as in -o %s/stone.",
                     path, path);
}

static bool check(TnBatch *batch, void *data, GError **error)
{
    TnMaterialExport *request = data;
    const char *name = batch->arguments->target;
    const TnTarget *target = name ? tn_target_find(name, error) : tn_targets(NULL);
    const char *word = batch->arguments->format;
    const TnFormat *format = target && word ? tn_material_format_find(word, error) : NULL;

    if (!target || (word && !format))
        return false;
    if (batch->frame.depth > 0)
        return tn_refuse(error, "--size cannot be \"%s\": a material is flat. Allowed: WxH.",
                         batch->arguments->size);
    if (!resolve(batch, error))
        return false;
    *request = (TnMaterialExport){
        .path = batch->path,
        .target = target,
        .width = batch->frame.width,
        .height = batch->frame.height,
        .bits = batch->bits,
        .format = format,
        .mipmaps = batch->arguments->mipmaps,
        .source = batch->recipe,
        .inputs = (const char *const *)batch->inputs->pdata,
        .glows = tn_material_glows(batch->settings),
        .recipe = batch->recipe_text,
    };
    return tn_material_export_check(request, error) &&
           check_is_no_folder(batch->path, target, error);
}

static char **list(const void *request)
{
    return tn_material_export_paths(request);
}

static bool is_idle_in_every_map(const TnRecipe *recipe, const char *key)
{
    static const TnOutput outputs[] = {TN_OUTPUT_COLOR,     TN_OUTPUT_NORMAL,   TN_OUTPUT_OCCLUSION,
                                       TN_OUTPUT_ROUGHNESS, TN_OUTPUT_METALLIC, TN_OUTPUT_EMISSION,
                                       TN_OUTPUT_OPACITY};
    bool idle = true;

    for (size_t i = 0; idle && i < G_N_ELEMENTS(outputs); i++) {
        g_autoptr(TnRecipe) map = with_output(recipe, outputs[i]);
        g_auto(GStrv) keys = tn_recipe_idle_keys(map, (TnDestination){0});
        idle = g_strv_contains((const char *const *)keys, key);
    }
    return idle;
}

static void warn_of_y_axis(const TnBatch *batch, const TnTarget *target)
{
    bool is_overruled = tn_recipe_is_set(batch->recipe, TN_WHOLE_RECIPE, TN_SETTING(Y_AXIS));

    for (int i = 0; i < target->file_count; i++)
        is_overruled &=
            target->files[i].has_y_axis && target->files[i].y_axis != batch->settings->y_axis;
    if (is_overruled)
        tn_cli_say("warning: y-axis has no effect: for --target %s, green points %s.",
                   batch->arguments->target ? batch->arguments->target : target->name,
                   target->files->y_axis == TN_Y_UP ? "up" : "down");
}

static void warn(const TnBatch *batch, const void *data)
{
    const TnTarget *target = ((const TnMaterialExport *)data)->target;
    g_auto(GStrv) keys = tn_recipe_idle_keys(batch->recipe, (TnDestination){0});

    for (char **key = keys; *key; key++) {
        if (is_idle_in_every_map(batch->recipe, *key))
            tn_cli_warn_of_idle_key(*key);
    }
    tn_cli_warn(tn_recipe_warnings(batch->recipe, (TnDestination){0}, &batch->frame));
    warn_of_y_axis(batch, target);
    tn_cli_warn(tn_material_export_warnings(data));
}

/* A set usually gets a folder of its own, so that is made. */
static bool probe(const void *data, GError **error)
{
    const TnMaterialExport *request = data;
    g_autofree char *folder = g_path_get_dirname(request->path);

    if (g_mkdir_with_parents(folder, NEW_FOLDER_MODE) == 0)
        return tn_material_export_probe(request, error);
    const int code = errno;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code),
                "Cannot make the folder \"%s\": %s", folder, g_strerror(code));
    return false;
}

static TnPlan *make_plan(const TnBatch *batch, const void *request, GError **error)
{
    return tn_material_export_prepare(request, batch->settings, batch->frame.simd, &batch->job,
                                      error);
}

static bool write_set(TnBatch *batch, const TnPlan *plan, const void *request, GError **error)
{
    g_auto(GStrv) leftovers = tn_material_export_leftovers(request);

    if (!tn_material_export_plan(request, plan, &batch->job, error))
        return false;
    tn_cli_progress_clear(&batch->progress);
    for (char **sentence = leftovers; *sentence; sentence++)
        tn_cli_say("%s", *sentence);
    if (batch->progress.round == 0) {
        g_autofree char *depth = tn_material_export_depth(request);
        puts(depth);
    }
    return true;
}

bool tn_cli_material(const TnArguments *arguments, GError **error)
{
    static const TnBatchSteps steps = {check, list, warn, probe, make_plan, write_set};
    g_autoptr(TnBatch) batch = tn_batch_read(arguments, "textures/stone", error);

    return batch && tn_batch_run(batch, &steps, &(TnMaterialExport){0}, error);
}
