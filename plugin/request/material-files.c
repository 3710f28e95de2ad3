#include "plugin/request/material-files.h"

#include <glib/gi18n-lib.h>

bool tn_material_files_request(const TnMaterialSource *source, const TnMaterialChoices *choices,
                               TnMaterialExport *request, GError **error)
{
    bool has_size = choices->width > 0;
    *request = (TnMaterialExport){.path = choices->path,
                                  .width = has_size ? choices->width : source->width,
                                  .height = has_size ? choices->height : source->height,
                                  .bits = choices->bits,
                                  .mipmaps = choices->mipmaps,
                                  .source = source->recipe,
                                  .glows = source->glows};
    if (choices->target && !(request->target = tn_target_find(choices->target, error)))
        return false;
    if (choices->format && !(request->format = tn_material_format_find(choices->format, error)))
        return false;
    return tn_material_export_check(request, error);
}

char *tn_material_files_remarks(const TnMaterialExport *request)
{
    g_auto(GStrv) warnings = tn_material_export_warnings(request);
    g_auto(GStrv) leftovers = tn_material_export_leftovers(request);
    g_autofree char *first = g_strjoinv(" ", warnings), *second = g_strjoinv(" ", leftovers);
    return g_strstrip(g_strjoin(" ", first, second, NULL));
}

char *tn_material_files_describe(const TnMaterialExport *request)
{
    g_auto(GStrv) paths = tn_material_export_paths(request);
    for (char **path = paths; *path; path++) {
        g_autofree char *whole = *path;
        *path = g_filename_display_basename(whole);
    }
    g_autofree char *names = g_strjoinv(", ", paths);
    g_autofree char *files =
        g_strdup_printf(_("%d x %d pixels: %s."), request->width, request->height, names);
    g_autofree char *depth = tn_material_export_depth(request);
    g_autofree char *remarks = tn_material_files_remarks(request);
    return g_strstrip(g_strjoin("\n\n", files, depth, remarks, NULL));
}

bool tn_material_files_write(const TnMaterialExport *request, TnInputs *inputs, const TnJob *job,
                             GError **error)
{
    g_autoptr(TnSettings) settings = NULL;
    if (!(settings = tn_recipe_resolve(request->source, (TnDestination){0}, error)) ||
        !tn_material_export_probe(request, error) || !tn_inputs_bind(inputs, settings, error))
        return false;
    g_autofree char *text = tn_recipe_to_text(request->source, " ");
    TnMaterialExport with_recipe = *request;
    with_recipe.recipe = text;
    g_autoptr(TnPlan) plan =
        tn_material_export_prepare(&with_recipe, settings, TN_SIMD_BEST, job, error);
    return plan && tn_material_export_plan(&with_recipe, plan, job, error);
}
