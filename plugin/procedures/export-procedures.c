/* The procedures that write files. */
#include "plugin/procedures/procedures.h"

#include "plugin/document/parasites.h"
#include "plugin/export/export-material.h"
#include "plugin/export/export-volume.h"
#include "plugin/pixels/storage.h"
#include "plugin/procedures/last-exports.h"
#include "ui/export/material-dialog.h"
#include "ui/export/volume-dialog.h"

#include <glib/gi18n-lib.h>

#define EXPORT_AS_TYPE "(iiib)"

static bool read_path(const TnCall *call, char **path, GError **error)
{
    *path = g_filename_from_utf8(call->values[0].text, -1, NULL, NULL, error);
    return *path != NULL;
}

typedef struct {
    TnLayerVolume volume;
    TnExportChoices choices;
} VolumeExport;

static void clear_volume_export(VolumeExport *export)
{
    tn_volume_clear(&export->volume);
    g_free(export->choices.path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VolumeExport, clear_volume_export)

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

static bool write_volume(VolumeExport *export, GError **error)
{
    /* The layers may have changed while the dialog was open. */
    TnImage image = export->volume.image;
    tn_volume_clear(&export->volume);
    gimp_progress_init(_("Exporting volume"));
    return tn_volume_open(image, &export->volume, error) &&
           tn_volume_export(&export->volume, &export->choices, error);
}

static bool choose_volume(const TnCall *call, VolumeExport *export, GError **error)
{
    if (call->mode == GIMP_RUN_NONINTERACTIVE)
        return read_path(call, &export->choices.path, error) &&
               tn_read_volume_options(call->values[1].text, &export->choices, error);
    tn_recall_volume_export(call->image, &export->choices);
    bool recalled = export->choices.path != NULL;
    if (call->mode == GIMP_RUN_WITH_LAST_VALS)
        return recalled || tn_refuse(error, _("This image has not been exported as a volume yet, "
                                              "so there is no export to repeat."));
    if (!recalled)
        export->choices.path = tn_suggest_export_path(call->image, "-volume.png", "volume.png");
    return ask_for_volume(export);
}

bool tn_run_export(TnCall *call, GError **error)
{
    g_auto(VolumeExport) export = {0};
    if (!tn_volume_open(call->image, &export.volume, error) ||
        !choose_volume(call, &export, error) || !write_volume(&export, error))
        return false;
    tn_keep_volume_export(call->image, &export.choices);
    return true;
}

bool tn_run_export_as(TnCall *call, GError **error)
{
    g_auto(VolumeExport) export = {0};
    if (!tn_volume_open(call->image, &export.volume, error))
        return false;
    g_autofree char *path = call->file ? g_file_get_path(call->file) : NULL;
    if (!path)
        return tn_refuse(error, _("A volume can be written only to a local file."));

    /* The choices of one format need not suit another. GIMP itself remembers the file. */
    const char *extension = strrchr(path, '.');
    g_autofree char *key = g_strdup_printf("tilenoise-export%s-%d", extension ? extension : "",
                                           tn_image_id(call->image));
    g_autoptr(GVariant) kept =
        call->mode == GIMP_RUN_NONINTERACTIVE ? NULL : tn_recall(key, EXPORT_AS_TYPE);
    TnExportChoices *choices = &export.choices;
    gboolean mipmaps = FALSE;
    if (kept)
        g_variant_get(kept, EXPORT_AS_TYPE, &choices->channels, &choices->bits,
                      &choices->stack_bits, &mipmaps);
    choices->mipmaps = mipmaps;
    export.choices.path = g_steal_pointer(&path);
    export.choices.path_is_final = true;
    bool chosen = call->mode == GIMP_RUN_INTERACTIVE
                      ? ask_for_volume(&export)
                      : tn_read_volume_options(call->values[0].text, &export.choices, error);
    if (!chosen || !write_volume(&export, error))
        return false;
    tn_remember(key, g_variant_new(EXPORT_AS_TYPE, choices->channels, choices->bits,
                                   choices->stack_bits, choices->mipmaps));
    return true;
}

static bool ask_for_material(const TnGroupExport *export, TnMaterialChoices *choices)
{
    if (!choices->path)
        choices->path = tn_suggest_export_path(export->image, "", "material");
    g_autofree char *paint = tn_group_export_list_paint(export);
    return tn_material_dialog_run(&export->source, paint, choices);
}

static bool choose_material(const TnCall *call, bool repeats, const TnGroupExport *export,
                            TnMaterialChoices *choices, GError **error)
{
    if (call->mode == GIMP_RUN_NONINTERACTIVE && !repeats)
        return read_path(call, &choices->path, error) &&
               tn_read_material_options(call->values[1].text, choices, error);
    tn_recall_material_export(call->image, export->owner.item, choices);
    if (call->mode == GIMP_RUN_INTERACTIVE && !(repeats && choices->path))
        return ask_for_material(export, choices);
    return choices->path || tn_refuse(error, _("This material has not been exported yet, so there "
                                               "is no export to repeat."));
}

static bool export_material(const TnCall *call, bool repeats, GError **error)
{
    g_auto(TnGroupExport) export = {0};
    g_auto(TnMaterialChoices) choices = {0};
    if (!tn_group_export_open(call->image, call->drawable, &export, error) ||
        !choose_material(call, repeats, &export, &choices, error))
        return false;

    /* The layers may have changed while the dialog was open. */
    TnItem group = export.owner.item;
    tn_group_export_clear(&export);
    gimp_progress_init(_("Exporting material"));
    if (!tn_group_export_open(call->image, group, &export, error) ||
        !tn_group_export_write(&export, &choices, error))
        return false;
    tn_keep_material_export(call->image, group, &choices);
    return true;
}

bool tn_run_export_material(TnCall *call, GError **error)
{
    return export_material(call, false, error);
}

bool tn_run_export_material_again(TnCall *call, GError **error)
{
    return export_material(call, true, error);
}
