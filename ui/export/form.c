#include "ui/export/form.h"

#include "ui/questions.h"

#include <glib/gi18n-lib.h>

enum { OUTCOME_WIDTH = 400, OUTCOME_HEIGHT = 90, NUMBER_CHARACTERS = 5 };

TnForm tn_form_new(const char *title, const char *procedure, const char *action)
{
    tn_ui_init();
    TnForm form = {
        .dialog = gimp_dialog_new(title, procedure, NULL, 0, NULL, procedure, _("_Cancel"),
                                  GTK_RESPONSE_CANCEL, action, GTK_RESPONSE_OK, NULL),
        .table = tn_table_new(),
        .icon = gtk_image_new(),
        .outcome = tn_describe(gtk_label_new(NULL), "outcome", NULL),
    };
    tn_order_buttons(form.dialog, 2, (int[]){GTK_RESPONSE_OK, GTK_RESPONSE_CANCEL});
    gtk_window_set_resizable(GTK_WINDOW(form.dialog), FALSE);
    tn_keep_over_image(form.dialog);

    tn_wrap(form.outcome, OUTCOME_WIDTH);
    GtkWidget *content = tn_column_new(TN_WIDE_GAP);
    gtk_container_set_border_width(GTK_CONTAINER(content), TN_WIDE_GAP);
    tn_pack(content, form.table);
    GtkWidget *outcome = tn_pack_wide(content, tn_row_new(TN_GAP));
    GtkWidget *margin = tn_pack(outcome, tn_column_new(0));
    tn_pack(margin, form.icon);
    tn_pack_wide(outcome, form.outcome);
    /* Room for a few lines, so that the buttons stay put as the text changes. */
    gtk_widget_set_size_request(margin, -1, OUTCOME_HEIGHT);
    gtk_container_add(GTK_CONTAINER(gtk_dialog_get_content_area(GTK_DIALOG(form.dialog))), content);
    return form;
}

GtkWidget *tn_form_add(TnForm *form, const char *label, const char *tooltip, GtkWidget *control)
{
    tn_table_add(form->table, label, control);
    gimp_help_set_help_data(control, tooltip, NULL);
    if (GTK_IS_ENTRY(control))
        gtk_entry_set_activates_default(GTK_ENTRY(control), TRUE);
    return control;
}

GtkWidget *tn_form_spin_new(const char *name, int value, int least, int most)
{
    GtkWidget *spin = tn_describe(tn_spin_new(least, most, 1, NUMBER_CHARACTERS), name, NULL);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), value);
    return spin;
}

TnPathRows tn_form_add_path(TnForm *form, const char *path, const char *tooltip, GCallback changed,
                            void *data)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_filename_display_basename(whole);
    TnPathRows rows = {
        .name = tn_describe(gtk_entry_new(), "name", NULL),
        .folder = gtk_file_chooser_button_new(_("Choose a Folder"),
                                              GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER),
        .first_folder = g_path_get_dirname(whole),
    };
    g_object_set_data_full(G_OBJECT(rows.folder), "tilenoise-folder", rows.first_folder, g_free);
    gtk_entry_set_text(GTK_ENTRY(tn_form_add(form, _("_Name:"), tooltip, rows.name)), name);
    tn_form_add(form, _("F_older:"), _("Where the file goes"), rows.folder);
    gtk_file_chooser_set_filename(GTK_FILE_CHOOSER(rows.folder), rows.first_folder);
    g_signal_connect_swapped(rows.name, "changed", changed, data);
    form->folder = rows.folder;
    form->folder_handler =
        g_signal_connect_swapped(rows.folder, "selection-changed", changed, data);
    return rows;
}

void tn_path_rows_read(const TnPathRows *rows, char **path)
{
    g_autofree char *name =
        g_filename_from_utf8(gtk_entry_get_text(GTK_ENTRY(rows->name)), -1, NULL, NULL, NULL);
    g_autofree char *folder = gtk_file_chooser_get_filename(GTK_FILE_CHOOSER(rows->folder));
    const char *parent = folder ? folder : rows->first_folder;
    g_free(*path);
    /* With no name it ends in a slash, and is not taken for a file beside the folder. */
    *path = name && *name ? g_canonicalize_filename(name, parent)
                          : g_strconcat(parent, G_DIR_SEPARATOR_S, NULL);
}

GtkWidget *tn_form_add_bits(TnForm *form, int bits, const char *usual, bool has_floats)
{
    GtkWidget *combo = tn_combo_new("bits", NULL);
    tn_combo_add(combo, 0, usual);
    tn_combo_add(combo, TN_SAMPLE_U8, _("8-bit"));
    tn_combo_add(combo, TN_SAMPLE_U16, _("16-bit"));
    if (has_floats)
        tn_combo_add(combo, TN_SAMPLE_FLOAT, _("32-bit float"));
    tn_combo_set(combo, bits);
    return tn_form_add(form, _("_Bit depth:"), _("Bits for each channel"), combo);
}

bool tn_form_may_replace(const TnForm *form, char *const *paths)
{
    for (; *paths; paths++) {
        if (!g_file_test(*paths, G_FILE_TEST_EXISTS))
            continue;
        g_autofree char *name = g_filename_display_basename(*paths);
        g_autofree char *question = g_strdup_printf(
            paths[1]
                ? _("A file named \"%s\" already exists. Replace it, and any others of this set?")
                : _("A file named \"%s\" already exists. Replace it?"),
            name);
        return tn_confirm(form->dialog, _("Replace File"), _("_Replace"), question);
    }
    return true;
}

void tn_form_describe(TnForm *form, TnDescribe describe, void *data)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = describe(data, &error);
    gtk_label_set_text(GTK_LABEL(form->outcome), text ? text : error->message);
    gtk_image_set_from_icon_name(GTK_IMAGE(form->icon),
                                 text ? GIMP_ICON_DIALOG_INFORMATION : GIMP_ICON_DIALOG_WARNING,
                                 GTK_ICON_SIZE_BUTTON);
    gtk_dialog_set_response_sensitive(GTK_DIALOG(form->dialog), GTK_RESPONSE_OK, text != NULL);
    if (text)
        gtk_dialog_set_default_response(GTK_DIALOG(form->dialog), GTK_RESPONSE_OK);
}

void tn_form_show_problem(TnForm *form, const char *problem)
{
    gtk_label_set_text(GTK_LABEL(form->outcome), problem);
    gtk_image_set_from_icon_name(GTK_IMAGE(form->icon), GIMP_ICON_DIALOG_WARNING,
                                 GTK_ICON_SIZE_BUTTON);
}

bool tn_form_run(TnForm *form)
{
    gtk_widget_show_all(form->dialog);
    return gimp_dialog_run(GIMP_DIALOG(form->dialog)) == GTK_RESPONSE_OK;
}

void tn_form_close(TnForm *form)
{
    /* A folder button goes on signaling as it is destroyed. */
    g_clear_signal_handler(&form->folder_handler, form->folder);
    gtk_widget_destroy(form->dialog);
}
