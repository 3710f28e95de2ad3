/* The procedures that write files. An export is remembered for its image alone, so that repeating
 * it cannot overwrite the files of another. */
#include "plugin/procedures/procedures.h"

#include "plugin/document/parasites.h"
#include "plugin/export/export-material.h"
#include "plugin/export/export-volume.h"
#include "plugin/pixels/storage.h"
#include "ui/export/material.h"
#include "ui/export/volume.h"

#include <glib/gi18n-lib.h>

#define VOLUME_TYPE "(^ayiiiib)"
#define MATERIAL_TYPE "(^ayii)"

static char *key_for(const char *kind, TnImage image)
{
    return g_strdup_printf("tilenoise-%s-export-%d", kind, tn_image_id(image));
}

/* Beside the image's own file, under its name with `ending` for the extension. */
static char *suggest_path(TnImage image, const char *ending, const char *otherwise)
{
    g_autofree char *own = tn_image_path(image);
    if (!own)
        return g_build_filename(g_get_home_dir(), otherwise, NULL);
    char *dot = strrchr(own, '.');
    if (dot > strrchr(own, G_DIR_SEPARATOR))
        *dot = '\0';
    return g_strconcat(own, ending, NULL);
}

static bool read_path(const TnCall *call, char **path, GError **error)
{
    *path = g_filename_from_utf8(call->values[0].text, -1, NULL, NULL, error);
    return *path != NULL;
}

typedef struct {
    TnVolume volume;
    TnExportChoices choices;
} VolumeExport;

static void clear_volume_export(VolumeExport *export)
{
    tn_volume_clear(&export->volume);
    g_free(export->choices.path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VolumeExport, clear_volume_export)

static bool recall_volume(const char *key, TnExportChoices *choices)
{
    g_autoptr(GVariant) kept = tn_recall(key, "(ayiiiib)");
    gboolean mipmaps = FALSE;
    if (kept)
        g_variant_get(kept, VOLUME_TYPE, &choices->path, &choices->channels, &choices->bits,
                      &choices->stack_bits, &choices->columns, &mipmaps);
    choices->mipmaps = mipmaps;
    return kept != NULL;
}

static char *describe_volume(void *data, GError **error)
{
    const VolumeExport *export = data;
    return tn_volume_describe(&export->volume, &export->choices, error);
}

static bool ask_for_volume(VolumeExport *export)
{
    export->choices.stack_bits = tn_image_bits(export->volume.image);
    return tn_export_dialog_run(&export->choices, describe_volume, export);
}

static bool write_volume(VolumeExport *export, const char *key, GError **error)
{
    /* The layers may have changed while the dialog was open. */
    TnImage image = export->volume.image;
    tn_volume_clear(&export->volume);
    gimp_progress_init(_("Exporting volume"));
    const TnExportChoices *choices = &export->choices;
    if (!tn_volume_open(image, &export->volume, error) ||
        !tn_volume_export(&export->volume, choices, error))
        return false;
    tn_remember(key, g_variant_new(VOLUME_TYPE, choices->path, choices->channels, choices->bits,
                                   choices->stack_bits, choices->columns, choices->mipmaps));
    return true;
}

static bool choose_volume(const TnCall *call, const char *key, VolumeExport *export, GError **error)
{
    if (call->mode == GIMP_RUN_NONINTERACTIVE)
        return read_path(call, &export->choices.path, error) &&
               tn_read_volume_options(call->values[1].text, &export->choices, error);
    bool recalled = recall_volume(key, &export->choices);
    if (call->mode == GIMP_RUN_WITH_LAST_VALS)
        return recalled || tn_refuse(error, _("This image has not been exported as a volume yet, "
                                              "so there is no export to repeat."));
    if (!recalled)
        export->choices.path = suggest_path(call->image, "-volume.png", "volume.png");
    return ask_for_volume(export);
}

bool tn_run_export(TnCall *call, GError **error)
{
    g_auto(VolumeExport) export = {0};
    g_autofree char *key = key_for("volume", call->image);
    return tn_volume_open(call->image, &export.volume, error) &&
           choose_volume(call, key, &export, error) && write_volume(&export, key, error);
}

bool tn_run_export_as(TnCall *call, GError **error)
{
    g_auto(VolumeExport) export = {0};
    if (!tn_volume_open(call->image, &export.volume, error))
        return false;
    g_autofree char *path = call->file ? g_file_get_path(call->file) : NULL;
    if (!path)
        return tn_refuse(error, _("A volume can be written only to a local file."));

    /* The choices of one format need not suit another. */
    const char *extension = strrchr(path, '.');
    g_autofree char *key = key_for(extension ? extension : "", call->image);
    if (call->mode != GIMP_RUN_NONINTERACTIVE)
        recall_volume(key, &export.choices);
    g_free(export.choices.path);
    export.choices.path = g_steal_pointer(&path);
    export.choices.path_is_final = true;
    bool chosen = call->mode == GIMP_RUN_INTERACTIVE
                      ? ask_for_volume(&export)
                      : tn_read_volume_options(call->values[0].text, &export.choices, error);
    return chosen && write_volume(&export, key, error);
}

typedef struct {
    TnGroupExport group;
    TnMaterialChoices choices;
} MaterialExport;

static void clear_material_export(MaterialExport *export)
{
    tn_group_export_clear(&export->group);
    g_free(export->choices.path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MaterialExport, clear_material_export)

static char *describe_material(void *data, GError **error)
{
    const MaterialExport *export = data;
    return tn_group_export_describe(&export->group, &export->choices, error);
}

static char **list_material_paths(void *data)
{
    const MaterialExport *export = data;
    return tn_group_export_paths(&export->group, &export->choices);
}

static bool choose_material(const TnCall *call, const char *key, MaterialExport *export,
                            GError **error)
{
    TnMaterialChoices *choices = &export->choices;
    if (call->mode == GIMP_RUN_NONINTERACTIVE)
        return read_path(call, &choices->path, error) &&
               tn_read_material_options(call->values[1].text, choices, error);
    g_autoptr(GVariant) kept = tn_recall(key, "(ayii)");
    if (kept)
        g_variant_get(kept, MATERIAL_TYPE, &choices->path, &choices->target, &choices->bits);
    if (call->mode == GIMP_RUN_WITH_LAST_VALS)
        return kept || tn_refuse(error, _("This material has not been exported yet, so there is no "
                                          "export to repeat."));
    if (!kept)
        choices->path = suggest_path(call->image, "", "material");
    return tn_material_dialog_run(choices, describe_material, list_material_paths, export);
}

bool tn_run_export_material(TnCall *call, GError **error)
{
    g_auto(MaterialExport) export = {0};
    if (!tn_group_export_open(call->image, call->drawable, &export.group, error))
        return false;
    TnItem group = export.group.group.item;
    g_autofree char *kind = g_strdup_printf("material-%d", tn_item_id(group));
    g_autofree char *key = key_for(kind, call->image);
    if (!choose_material(call, key, &export, error))
        return false;

    /* The layers may have changed while the dialog was open. */
    tn_group_export_clear(&export.group);
    gimp_progress_init(_("Exporting material"));
    const TnMaterialChoices *choices = &export.choices;
    if (!tn_group_export_open(call->image, group, &export.group, error) ||
        !tn_group_export_write(&export.group, choices, error))
        return false;
    tn_remember(key, g_variant_new(MATERIAL_TYPE, choices->path, choices->target, choices->bits));
    return true;
}
