/* The editors of numbers, seeds, booleans and choices. */
#include "ui/settings/editors.h"

#include "ui/pictures/picture-commands.h"
#include "ui/settings/number-field.h"

#include <glib/gi18n-lib.h>

typedef struct {
    TnNumberField field; /* for a boolean or a choice, only its model and setting count */
    GtkWidget *control;  /* their check button or combo box */
} Editor;

static void set(void *data, double value)
{
    const Editor *editor = data;
    tn_model_set(editor->field.model, editor->field.setting, value);
}

static void refresh(gpointer data)
{
    Editor *editor = data;
    const TnSetting *setting = editor->field.setting;
    double value = tn_model_get(editor->field.model, setting);
    if (editor->field.model->destination.stack && setting == TN_SETTING(DIMENSIONS))
        value = 3; /* whatever the recipe says */
    if (setting->kind == TN_KIND_BOOLEAN)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(editor->control), value != 0);
    else if (setting->kind == TN_KIND_CHOICE)
        tn_combo_set(editor->control, (int)value);
    else
        tn_number_field_show(&editor->field, value);
}

static Editor *editor_new(TnModel *model, const TnSetting *setting, GtkWidget *widget)
{
    Editor *editor = g_new0(Editor, 1);
    editor->field =
        (TnNumberField){.model = model, .setting = setting, .changed = set, .data = editor};
    editor->control = widget;
    tn_bind_in_sight(widget, model, refresh, editor);
    return editor;
}

static Editor *field_editor_new(TnModel *model, const TnSetting *setting)
{
    Editor *editor = editor_new(model, setting, tn_row_new(TN_GAP));
    tn_number_field_build(&editor->field, editor->control, setting->key, _(setting->help));
    return editor;
}

TnEditor tn_number_editor_new(TnModel *model, const TnSetting *setting)
{
    const Editor *editor = field_editor_new(model, setting);
    return (TnEditor){editor->control, editor->field.spin};
}

static void on_new_seed(Editor *editor)
{
    set(editor, g_random_int());
}

TnEditor tn_seed_editor_new(TnModel *model, const TnSetting *setting)
{
    Editor *editor = field_editor_new(model, setting);
    g_autofree char *name = g_strconcat("new-", setting->key, NULL);
    tn_pack_wide(editor->control, tn_button_new(_("New"), name, _("Pick a seed at random"),
                                                G_CALLBACK(on_new_seed), editor));
    return (TnEditor){editor->control, editor->field.spin};
}

static void on_toggled(Editor *editor)
{
    set(editor, gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(editor->control)));
}

TnEditor tn_boolean_editor_new(TnModel *model, const TnSetting *setting)
{
    GtkWidget *check = tn_describe(gtk_check_button_new_with_mnemonic(_(setting->label)),
                                   setting->key, _(setting->help));
    g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_toggled),
                             editor_new(model, setting, check));
    return (TnEditor){check, check};
}

static void on_chosen(Editor *editor)
{
    TnModel *model = editor->field.model;
    int choice = tn_combo_get(editor->control);
    if (editor->field.setting != TN_SETTING(STAMP) || choice != TN_STAMP_PICTURE ||
        model->refreshing || !model->canvas->picker.pick) {
        set(editor, choice);
        return;
    }
    tn_choose_stamp(model, editor->control);
    tn_model_changed(model); /* after Cancel, the list goes back */
}

TnEditor tn_choice_editor_new(TnModel *model, const TnSetting *setting)
{
    GtkWidget *combo = tn_combo_new(setting->key, _(setting->help));
    for (int i = 0; setting->choices[i].name; i++)
        tn_combo_add(combo, i, _(setting->choices[i].label));
    g_signal_connect_swapped(combo, "changed", G_CALLBACK(on_chosen),
                             editor_new(model, setting, combo));
    return (TnEditor){combo, combo};
}
