#include "ui/export/material.h"

#include "core/export/targets.h"

#include <glib/gi18n-lib.h>

typedef struct {
    TnForm form;
    TnPathRows path;
    GtkWidget *target, *bits;
    TnMaterialChoices *choices;
    TnDescribe describe;
    void *data;
} MaterialDialog;

static void read_controls(MaterialDialog *dialog)
{
    tn_path_rows_read(&dialog->path, &dialog->choices->path);
    dialog->choices->target = tn_combo_get(dialog->target);
    dialog->choices->bits = tn_combo_get(dialog->bits);
    tn_form_describe(&dialog->form, dialog->describe, dialog->data);
}

static GtkWidget *targets_new(int chosen)
{
    GtkWidget *combo = tn_combo_new("target", NULL);
    int count = 0;
    const TnTarget *targets = tn_targets(&count);
    for (int i = 0; i < count; i++)
        tn_combo_add(combo, i, _(targets[i].label));
    tn_combo_set(combo, chosen);
    return combo;
}

bool tn_material_dialog_run(TnMaterialChoices *choices, TnDescribe describe, TnListPaths list_paths,
                            void *data)
{
    MaterialDialog dialog = {
        .form =
            tn_form_new(_("Export Material"), "plug-in-tilenoise-export-material", _("_Export")),
        .choices = choices,
        .describe = describe,
        .data = data,
    };
    GCallback read = G_CALLBACK(read_controls);
    dialog.path = tn_form_add_path(&dialog.form, choices->path,
                                   _("Each file's name starts with this"), read, &dialog);
    dialog.target = tn_form_add(&dialog.form, _("_For:"),
                                _("The engine decides how the maps are packed, and which way green "
                                  "points in the normals"),
                                targets_new(choices->target));
    dialog.bits = tn_form_add_bits(&dialog.form, choices->bits,
                                   _("16 for the height, 8 for the rest"), false);
    g_signal_connect_swapped(dialog.target, "changed", read, &dialog);
    g_signal_connect_swapped(dialog.bits, "changed", read, &dialog);
    read_controls(&dialog);

    bool accepted = false;
    while (!accepted && tn_form_run(&dialog.form)) {
        read_controls(&dialog);
        g_auto(GStrv) paths = list_paths(data);
        accepted = !paths || tn_form_may_replace(&dialog.form, paths);
    }
    tn_form_close(&dialog.form);
    return accepted;
}
