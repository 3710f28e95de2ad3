#include "ui/export/atlas-dialog.h"

#include "plugin/request/request.h"

#include <glib/gi18n-lib.h>

typedef struct {
    TnForm form;
    GtkWidget *columns, *rows;
    TnAtlasGrid *grid;
    TnDescribe describe;
    void *data;
} AtlasDialog;

static void read_controls(AtlasDialog *dialog)
{
    dialog->grid->columns = gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(dialog->columns));
    dialog->grid->rows = gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(dialog->rows));
    tn_form_describe(&dialog->form, dialog->describe, dialog->data);
}

bool tn_atlas_dialog_run(TnAtlasGrid *grid, TnDescribe describe, void *data)
{
    AtlasDialog dialog = {
        .form =
            tn_form_new(_("Split Atlas into Slices"), "plug-in-tilenoise-split-atlas", _("_Split")),
        .grid = grid,
        .describe = describe,
        .data = data,
    };
    dialog.columns = tn_form_add(&dialog.form, _("C_olumns:"), _("Slices across the atlas"),
                                 tn_form_spin_new("columns", grid->columns, 1, TN_MAX_DEPTH));
    dialog.rows = tn_form_add(&dialog.form, _("_Rows:"), _("Slices down the atlas"),
                              tn_form_spin_new("rows", grid->rows, 1, TN_MAX_DEPTH));
    g_signal_connect_swapped(dialog.columns, "value-changed", G_CALLBACK(read_controls), &dialog);
    g_signal_connect_swapped(dialog.rows, "value-changed", G_CALLBACK(read_controls), &dialog);
    read_controls(&dialog);

    bool accepted = tn_form_run(&dialog.form);
    tn_form_close(&dialog.form);
    return accepted;
}
