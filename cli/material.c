/* tilenoise material: a recipe becomes the set of files that an engine wants. */
#include "core/export/material.h"
#include "cli/order.h"
#include "core/recipe/diagnostics/warnings.h"
#include "core/recipe/resolve/material-maps.h"

#include <errno.h>

enum { NEW_FOLDER_MODE = 0777 };

static TnRecipe *with_output(const TnRecipe *recipe, TnOutput output)
{
    TnRecipe *copy = tn_recipe_copy(recipe);

    tn_recipe_set(copy, TN_WHOLE_RECIPE, tn_setting_find("output"), output, NULL);
    return copy;
}

/* The settings are those of the material's color, and they pass for all its other maps too. */
static bool resolve(TnOrder *order, GError **error)
{
    g_autoptr(GPtrArray) maps = tn_material_maps(order->recipe, error);
    TnPlanOptions unused = {0};

    if (!maps || !tn_material_resolve(maps, (TnDestination){0}, &order->settings, &unused, error))
        return false;
    /* The usual refusal would advise 32 bits, which a material cannot have. */
    return tn_material_resolve(maps, (TnDestination){.whole = true}, &order->settings, &unused,
                               NULL) ||
           tn_refuse(error, "range=raw needs floating point, and a material's PNG files have none. "
                            "Allowed: fit, full or even.");
}

static bool check(TnOrder *order, void *data, GError **error)
{
    TnMaterialExport *request = data;
    const char *name = order->arguments->target;
    const TnTarget *target = name ? tn_target_find(name, error) : tn_targets(NULL);

    if (!target)
        return false;
    if (order->frame.depth > 0)
        return tn_refuse(error, "--size cannot be \"%s\": a material is flat. Allowed: WxH.",
                         order->arguments->size);
    if (!resolve(order, error))
        return false;
    *request = (TnMaterialExport){
        .path = order->path,
        .target = target,
        .width = order->frame.width,
        .height = order->frame.height,
        .bits = order->bits,
        .glows = tn_material_glows(&order->settings),
        .recipe = order->recipe_text,
    };
    return tn_material_export_check(request, error);
}

static bool is_idle_in_every_map(const TnRecipe *recipe, const char *key)
{
    static const TnOutput outputs[] = {TN_OUTPUT_COLOR,     TN_OUTPUT_NORMAL,   TN_OUTPUT_OCCLUSION,
                                       TN_OUTPUT_ROUGHNESS, TN_OUTPUT_METALLIC, TN_OUTPUT_EMISSION};
    bool idle = true;

    for (size_t i = 0; idle && i < G_N_ELEMENTS(outputs); i++) {
        g_autoptr(TnRecipe) map = with_output(recipe, outputs[i]);
        g_auto(GStrv) keys = tn_recipe_idle_keys(map, (TnDestination){0});
        idle = g_strv_contains((const char *const *)keys, key);
    }
    return idle;
}

static void warn(const TnOrder *order, const void *data)
{
    const TnTarget *target = ((const TnMaterialExport *)data)->target;
    g_auto(GStrv) keys = tn_recipe_idle_keys(order->recipe, (TnDestination){0});

    for (char **key = keys; *key; key++) {
        if (is_idle_in_every_map(order->recipe, *key))
            tn_cli_warn_of_idle_key(*key);
    }
    tn_cli_warn(tn_recipe_warnings(order->recipe, (TnDestination){0}, &order->frame));
    if (!target->follows_recipe && order->settings.y_axis != target->y_axis &&
        tn_recipe_is_set(order->recipe, TN_WHOLE_RECIPE, tn_setting_find("y-axis")))
        tn_cli_say("warning: y-axis has no effect: for --target %s, green points %s.", target->name,
                   target->y_axis == TN_Y_UP ? "up" : "down");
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

static TnPlan *make_plan(const TnOrder *order, const void *request, GError **error)
{
    return tn_material_export_prepare(request, &order->settings, order->frame.simd, &order->job,
                                      error);
}

static bool write_set(TnOrder *order, const TnPlan *plan, const void *request, GError **error)
{
    return tn_material_export_plan(request, plan, &order->job, error);
}

bool tn_cli_material(const TnArguments *arguments, GError **error)
{
    static const TnOrderSteps steps = {check, warn, probe, make_plan, write_set};
    g_autoptr(TnOrder) order = tn_order_read(arguments, "textures/stone", error);

    return order && tn_order_run(order, &steps, &(TnMaterialExport){0}, error);
}
