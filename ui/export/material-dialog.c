#include "ui/export/material-dialog.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum { TARGETS_OWN = -1 };

typedef struct {
    TnForm form;
    TnPathRows path;
    GtkWidget *target, *format, *bits, *mipmaps, *width, *height;
    const TnMaterialSource *source;
    const char *remark;
    TnMaterialChoices *choices;
    TnMaterialExport request;
} MaterialDialog;

static char *describe(void *data, GError **error)
{
    MaterialDialog *dialog = data;
    if (!tn_material_files_request(dialog->source, dialog->choices, &dialog->request, error))
        return NULL;
    g_autofree char *files = tn_material_files_describe(&dialog->request);
    return g_strstrip(g_strjoin("\n\n", files, dialog->remark, NULL));
}

static int value_of(GtkWidget *spin)
{
    return gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(spin));
}

static void read_controls(MaterialDialog *dialog)
{
    TnMaterialChoices *choices = dialog->choices;
    tn_material_choices_clear(choices);
    tn_path_rows_read(&dialog->path, &choices->path);
    choices->target = g_strdup(tn_targets(NULL)[tn_combo_get(dialog->target)].name);
    int format = tn_combo_get(dialog->format);
    if (format != TARGETS_OWN)
        choices->format = g_strdup(tn_formats(&(int){0})[format].extension);
    bool has_mipmaps = format != TARGETS_OWN && tn_formats(&(int){0})[format].has_mipmaps;
    gtk_widget_set_sensitive(dialog->mipmaps, has_mipmaps);
    choices->mipmaps =
        has_mipmaps && gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(dialog->mipmaps));
    choices->bits = tn_combo_get(dialog->bits);
    /* The image's own size is not kept, so that a repeat follows the image. */
    if (value_of(dialog->width) != dialog->source->width ||
        value_of(dialog->height) != dialog->source->height) {
        choices->width = value_of(dialog->width);
        choices->height = value_of(dialog->height);
    }
    tn_form_describe(&dialog->form, describe, dialog);
}

static void on_width_changed(MaterialDialog *dialog)
{
    double aspect = (double)dialog->source->height / dialog->source->width;
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(dialog->height),
                              round(value_of(dialog->width) * aspect));
    read_controls(dialog);
}

static GtkWidget *targets_new(const char *name)
{
    /* This comes first, since it adds a target that is known by its file to the list. */
    const TnTarget *found = name ? tn_target_find(name, NULL) : NULL;
    int count = 0, chosen = 0;
    const TnTarget *targets = tn_targets(&count);
    GtkWidget *combo = tn_combo_new("target", NULL);
    for (int i = 0; i < count; i++) {
        tn_combo_add(combo, i, targets[i].path ? targets[i].label : _(targets[i].label));
        if (found == &targets[i] || g_strcmp0(name, targets[i].name) == 0)
            chosen = i;
    }
    tn_combo_set(combo, chosen);
    return combo;
}

static GtkWidget *formats_new(const char *extension)
{
    const TnFormat *chosen = extension ? tn_material_format_find(extension, NULL) : NULL;
    int count = 0;
    const TnFormat *formats = tn_formats(&count);
    GtkWidget *combo = tn_combo_new("format", NULL);
    tn_combo_add(combo, TARGETS_OWN, _("As the target has it"));
    for (int i = 0; i < count; i++) {
        g_autofree char *label = g_ascii_strup(formats[i].extension + 1, -1);
        if (tn_material_format_find(formats[i].extension, NULL) == &formats[i])
            tn_combo_add(combo, i, label);
    }
    tn_combo_set(combo, chosen ? (int)(chosen - formats) : TARGETS_OWN);
    return combo;
}

static void add_size(MaterialDialog *dialog)
{
    const TnMaterialChoices *choices = dialog->choices;
    bool has_size = choices->width > 0;
    dialog->width =
        tn_form_add(&dialog->form, _("_Width:"),
                    _("The maps are rendered anew at this size. Your own layers are scaled to it."),
                    tn_form_spin_new("width", has_size ? choices->width : dialog->source->width, 1,
                                     TN_MAX_SIDE));
    dialog->height = tn_form_add(
        &dialog->form, _("_Height:"), _("It follows the width, in the image's proportions"),
        tn_form_spin_new("height", has_size ? choices->height : dialog->source->height, 1,
                         TN_MAX_SIDE));
}

static void open_dialog(MaterialDialog *dialog)
{
    const TnMaterialChoices *choices = dialog->choices;
    TnForm *form = &dialog->form;
    *form = tn_form_new(_("Export Material"), "plug-in-tilenoise-export-material", _("_Export"));
    GCallback read = G_CALLBACK(read_controls);
    dialog->path =
        tn_form_add_path(form, choices->path, _("Each file's name starts with this"), read, dialog);
    dialog->target =
        tn_form_add(form, _("_For:"),
                    _("The engine decides how the maps are packed, and which way green "
                      "points in the normals. Your own targets are listed too."),
                    targets_new(choices->target));
    add_size(dialog);
    dialog->format = tn_form_add(form, _("Forma_t:"), _("The format of all the pictures"),
                                 formats_new(choices->format));
    dialog->bits = tn_form_add_bits(form, choices->bits, _("As the target has it"), true);
    dialog->mipmaps = tn_form_add(
        form, "", _("Add the smaller versions that an engine shows from afar"),
        tn_describe(gtk_check_button_new_with_mnemonic(_("_Mipmaps")), "mipmaps", NULL));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(dialog->mipmaps), choices->mipmaps);

    g_signal_connect_swapped(dialog->target, "changed", read, dialog);
    g_signal_connect_swapped(dialog->format, "changed", read, dialog);
    g_signal_connect_swapped(dialog->bits, "changed", read, dialog);
    g_signal_connect_swapped(dialog->mipmaps, "toggled", read, dialog);
    g_signal_connect_swapped(dialog->height, "value-changed", read, dialog);
    g_signal_connect_swapped(dialog->width, "value-changed", G_CALLBACK(on_width_changed), dialog);
    read_controls(dialog);
}

/* True once the user has pressed Export and agreed to replace any files. */
static bool ask(MaterialDialog *dialog)
{
    while (tn_form_run(&dialog->form)) {
        gtk_spin_button_update(GTK_SPIN_BUTTON(dialog->width));
        gtk_spin_button_update(GTK_SPIN_BUTTON(dialog->height));
        read_controls(dialog);
        if (!tn_material_files_request(dialog->source, dialog->choices, &dialog->request, NULL))
            continue;
        g_auto(GStrv) paths = tn_material_export_paths(&dialog->request);
        if (tn_form_may_replace(&dialog->form, paths))
            return true;
    }
    return false;
}

bool tn_material_dialog_run(const TnMaterialSource *source, const char *remark,
                            TnMaterialChoices *choices)
{
    MaterialDialog dialog = {.source = source, .remark = remark, .choices = choices};
    open_dialog(&dialog);
    bool accepted = ask(&dialog);
    tn_form_close(&dialog.form);
    return accepted;
}

static void show_progress(double fraction, void *bar)
{
    gtk_progress_bar_set_fraction(bar, fraction);
    while (gtk_events_pending())
        gtk_main_iteration();
}

/* The window stays alive meanwhile, so that Cancel works. */
static bool write_files(MaterialDialog *dialog, TnInputs *inputs, GError **error)
{
    GtkWidget *window = dialog->form.dialog;
    GtkWidget *bar =
        tn_pack(gtk_dialog_get_content_area(GTK_DIALOG(window)), gtk_progress_bar_new());
    gtk_widget_show(bar);
    gtk_widget_set_sensitive(dialog->form.table, FALSE);
    gtk_dialog_set_response_sensitive(GTK_DIALOG(window), GTK_RESPONSE_OK, FALSE);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    gulong cancel =
        g_signal_connect_swapped(window, "response", G_CALLBACK(g_cancellable_cancel), cancellable);
    gulong stay = g_signal_connect(window, "delete-event", G_CALLBACK(gtk_true), NULL);

    /* The folder button may signal, and the dialog's own choices would then be replaced. */
    g_signal_handler_block(dialog->form.folder, dialog->form.folder_handler);
    TnJob job = {.cancellable = cancellable, .progress = show_progress, .progress_data = bar};
    bool done = tn_material_files_write(&dialog->request, inputs, &job, error);
    g_signal_handler_unblock(dialog->form.folder, dialog->form.folder_handler);

    g_signal_handler_disconnect(window, cancel);
    g_signal_handler_disconnect(window, stay);
    gtk_widget_set_sensitive(dialog->form.table, TRUE);
    gtk_widget_destroy(bar);
    read_controls(dialog);
    return done;
}

bool tn_material_dialog_export(GtkWidget *parent, const TnMaterialSource *source, TnInputs *inputs,
                               TnMaterialChoices *choices)
{
    MaterialDialog dialog = {
        .source = source,
        .remark = _("They come from the recipe alone, and nothing is rendered into the image."),
        .choices = choices};
    open_dialog(&dialog);
    gtk_window_set_transient_for(GTK_WINDOW(dialog.form.dialog), GTK_WINDOW(parent));
    gtk_window_set_modal(GTK_WINDOW(dialog.form.dialog), TRUE);
    bool done = false;
    while (!done && ask(&dialog)) {
        g_autoptr(GError) error = NULL;
        done = write_files(&dialog, inputs, &error);
        if (!done && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
            tn_form_show_problem(&dialog.form, error->message);
    }
    tn_form_close(&dialog.form);
    return done;
}
