/* Runs the window of presets. A click takes one at once; the keys select one, for OK to take. */
#include "ui/presets/preset-picker.h"

#include "ui/presets/preset-browser.h"
#include "ui/questions.h"

#include <glib/gi18n-lib.h>

enum { WIDTH = 820, HEIGHT = 640 };

typedef struct {
    GtkDialog *dialog;
    TnPresetBrowser *browser;
} Picker;

static void on_selected(const Picker *picker)
{
    bool selected = picker->browser && tn_preset_browser_selected(picker->browser);
    GdkEvent *event = gtk_get_current_event();
    gtk_dialog_set_response_sensitive(picker->dialog, GTK_RESPONSE_OK, selected);
    if (selected && event && event->type == GDK_BUTTON_PRESS)
        gtk_dialog_response(picker->dialog, GTK_RESPONSE_OK);
    g_clear_pointer(&event, gdk_event_free);
}

void tn_pick_preset(GtkWidget *parent, const char *title, const char *category, TnPresetUse use,
                    TnModel *model)
{
    GtkWidget *dialog = tn_question_new(parent, title, _("_OK"));
    gtk_window_set_resizable(GTK_WINDOW(dialog), TRUE);
    gtk_window_set_default_size(GTK_WINDOW(dialog), WIDTH, category ? HEIGHT / 2 : HEIGHT);
    GtkWidget *box =
        tn_pack_wide(gtk_dialog_get_content_area(GTK_DIALOG(dialog)), tn_column_new(TN_GAP));
    gtk_container_set_border_width(GTK_CONTAINER(box), TN_GAP);
    Picker picker = {GTK_DIALOG(dialog), NULL};
    picker.browser = tn_preset_browser_new(box, "offered", G_CALLBACK(on_selected), &picker);
    if (category)
        tn_preset_browser_show_category(picker.browser, category);
    on_selected(&picker);
    gtk_widget_show_all(dialog);
    bool accepted = gimp_dialog_run(GIMP_DIALOG(dialog)) == GTK_RESPONSE_OK;
    const TnPreset *preset = accepted ? tn_preset_browser_selected(picker.browser) : NULL;
    if (preset && preset->recipe)
        use(model, preset);
    else if (preset)
        tn_model_warn(model, preset->problem);
    tn_preset_browser_unselect(picker.browser);
    gtk_widget_destroy(dialog);
}
