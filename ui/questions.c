/* Builds and runs the modal dialogs that ask for a confirmation or a title. */
#include "ui/questions.h"

#include <glib/gi18n-lib.h>

enum { TITLE_CHARACTERS = 32, TEXT_WIDTH = 360 };

GtkWidget *tn_question_new(GtkWidget *parent, const char *title, const char *accept)
{
    if (GTK_IS_MENU_ITEM(parent))
        parent = gtk_menu_get_attach_widget(GTK_MENU(gtk_widget_get_parent(parent)));
    GtkWidget *dialog = gimp_dialog_new(
        title, "tilenoise-question", gtk_widget_get_toplevel(parent), GTK_DIALOG_MODAL, NULL, NULL,
        _("_Cancel"), GTK_RESPONSE_CANCEL, accept, GTK_RESPONSE_OK, NULL);
    tn_order_buttons(dialog, 2, (int[]){GTK_RESPONSE_OK, GTK_RESPONSE_CANCEL});
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_OK);
    gtk_window_set_resizable(GTK_WINDOW(dialog), FALSE);
    return dialog;
}

static GtkWidget *add_text(GtkWidget *dialog, const char *text)
{
    GtkWidget *box =
        tn_pack(gtk_dialog_get_content_area(GTK_DIALOG(dialog)), tn_column_new(TN_GAP));
    gtk_container_set_border_width(GTK_CONTAINER(box), TN_WIDE_GAP);
    GtkWidget *label = tn_pack(box, gtk_label_new(text));
    tn_wrap(label, TEXT_WIDTH);
    return box;
}

bool tn_confirm(GtkWidget *parent, const char *heading, const char *accept, const char *text)
{
    GtkWidget *dialog = tn_question_new(parent, heading, accept);
    add_text(dialog, text);
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_CANCEL);
    gtk_widget_show_all(dialog);
    bool accepted = gimp_dialog_run(GIMP_DIALOG(dialog)) == GTK_RESPONSE_OK;
    gtk_widget_destroy(dialog);
    return accepted;
}

char *tn_ask_for_title(GtkWidget *parent, const TnQuestion *question, TnTitleHandler use,
                       void *data)
{
    GtkWidget *dialog = tn_question_new(parent, question->heading, question->accept);
    GtkWidget *box = add_text(dialog, question->prompt);
    GtkWidget *entry = tn_pack(box, tn_describe(gtk_entry_new(), "title", NULL));
    gtk_entry_set_text(GTK_ENTRY(entry), question->title);
    gtk_entry_set_width_chars(GTK_ENTRY(entry), TITLE_CHARACTERS);
    gtk_entry_set_activates_default(GTK_ENTRY(entry), TRUE);
    gtk_widget_show_all(dialog);
    GtkWidget *refusal = tn_pack(box, tn_describe(gtk_label_new(NULL), "refusal", NULL));
    tn_wrap(refusal, TEXT_WIDTH);

    char *name = NULL;
    while (!name && gimp_dialog_run(GIMP_DIALOG(dialog)) == GTK_RESPONSE_OK) {
        g_autoptr(GError) error = NULL;
        name = use(data, dialog, gtk_entry_get_text(GTK_ENTRY(entry)), &error);
        gtk_label_set_text(GTK_LABEL(refusal), error ? error->message : "");
        gtk_widget_set_visible(refusal, error != NULL);
        gtk_widget_grab_focus(entry);
    }
    gtk_widget_destroy(dialog);
    return name;
}
