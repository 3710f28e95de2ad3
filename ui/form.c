#include "ui/form.h"

#include <glib/gi18n-lib.h>

enum { OUTCOME_WIDTH = 380, OUTCOME_HEIGHT = 72 };

TnForm tn_form_new(const char *title, const char *procedure, const char *action)
{
    gimp_ui_init("tilenoise", FALSE);
    TnForm form = {
        .dialog = gimp_dialog_new(title, procedure, NULL, 0, NULL, procedure, _("_Cancel"),
                                  GTK_RESPONSE_CANCEL, action, GTK_RESPONSE_OK, NULL),
        .table = gtk_table_new(1, 2, FALSE),
        .icon = gtk_image_new(),
        .outcome = gtk_label_new(NULL),
    };
    gtk_dialog_set_alternative_button_order(GTK_DIALOG(form.dialog), GTK_RESPONSE_OK,
                                            GTK_RESPONSE_CANCEL, -1);
    gtk_window_set_resizable(GTK_WINDOW(form.dialog), FALSE);
    gimp_window_set_transient(GTK_WINDOW(form.dialog));
    gtk_table_set_row_spacings(GTK_TABLE(form.table), 6);
    gtk_table_set_col_spacings(GTK_TABLE(form.table), 12);

    gtk_label_set_line_wrap(GTK_LABEL(form.outcome), TRUE);
    gtk_label_set_line_wrap_mode(GTK_LABEL(form.outcome), PANGO_WRAP_WORD_CHAR);
    gtk_widget_set_size_request(form.outcome, OUTCOME_WIDTH, -1);
    gtk_misc_set_alignment(GTK_MISC(form.outcome), 0, 0);
    gtk_misc_set_alignment(GTK_MISC(form.icon), 0, 0);
    /* Room for a few lines, so that the buttons stay put as the text changes. */
    gtk_widget_set_size_request(form.icon, -1, OUTCOME_HEIGHT);

    GtkWidget *outcome = gtk_hbox_new(FALSE, 6);
    gtk_box_pack_start(GTK_BOX(outcome), form.icon, FALSE, FALSE, 0);
    gtk_box_pack_start(GTK_BOX(outcome), form.outcome, TRUE, TRUE, 0);
    GtkWidget *content = gtk_vbox_new(FALSE, 12);
    gtk_container_set_border_width(GTK_CONTAINER(content), 12);
    gtk_box_pack_start(GTK_BOX(content), form.table, FALSE, FALSE, 0);
    gtk_box_pack_start(GTK_BOX(content), outcome, TRUE, TRUE, 0);
    gtk_container_add(GTK_CONTAINER(gtk_dialog_get_content_area(GTK_DIALOG(form.dialog))), content);
    return form;
}

GtkWidget *tn_form_add(TnForm *form, const char *label, const char *tooltip, GtkWidget *control)
{
    gimp_table_attach_aligned(GTK_TABLE(form->table), 0, form->rows++, label, 0, 0.5f, control, 1,
                              GTK_IS_SPIN_BUTTON(control));
    gimp_help_set_help_data(control, tooltip, NULL);
    if (GTK_IS_ENTRY(control))
        gtk_entry_set_activates_default(GTK_ENTRY(control), TRUE);
    return control;
}

GtkWidget *tn_form_spin_new(int value, int least, int most)
{
    GtkWidget *spin = gimp_spin_button_new_with_range(least, most, 1);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), value);
    return spin;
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

bool tn_form_run(TnForm *form)
{
    gtk_widget_show_all(form->dialog);
    return gimp_dialog_run(GIMP_DIALOG(form->dialog)) == GTK_RESPONSE_OK;
}
