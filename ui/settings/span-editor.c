/* The editor of a span: a check box, and the values where the noise is dark and light. */
#include "ui/settings/editors.h"

#include "ui/dials/link-editor.h"
#include "ui/settings/number-field.h"

#include <glib/gi18n-lib.h>

enum { DARK, LIGHT, ENDS };

typedef struct {
    TnModel *model;
    const TnSetting *setting;
    GtkWidget *check, *ends, *chain;
    TnNumberField fields[ENDS];
    TnSpan shown; /* tells the editor's own changes from others */
} Editor;

/* What a span starts as: enough to be seen, and nothing drastic. */
static TnSpan first_span(const TnSetting *setting)
{
    if (setting == TN_SETTING(HEIGHT))
        return (TnSpan){true, -0.05, 0.05};
    if (setting == tn_channel_setting(TN_SURFACE_ROUGHNESS))
        return (TnSpan){true, 0.4, 0.8};
    return (TnSpan){true, setting == tn_channel_setting(TN_SURFACE_METALLIC), 1};
}

static void on_toggled(Editor *editor)
{
    if (editor->model->refreshing)
        return;
    if (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(editor->check))) {
        tn_model_set_compound(editor->model, editor->setting, &(TnSpan){0}, NULL);
        return;
    }
    TnSpan span = first_span(editor->setting);
    tn_model_set_compound(editor->model, editor->setting, &span, NULL);
}

static void set_end(Editor *editor, int end, double value)
{
    TnSpan span = editor->shown;
    if (value == (end == DARK ? span.from : span.to))
        return;
    bool chained = gimp_chain_button_get_active(GIMP_CHAIN_BUTTON(editor->chain));
    if (end == DARK || chained)
        span.from = value;
    if (end == LIGHT || chained)
        span.to = value;
    editor->shown = span;
    tn_model_set_compound(editor->model, editor->setting, &span, &editor->fields[end]);
}

static void set_dark(void *editor, double value)
{
    set_end(editor, DARK, value);
}

static void set_light(void *editor, double value)
{
    set_end(editor, LIGHT, value);
}

static void refresh(gpointer data)
{
    Editor *editor = data;
    const TnSpan *span = tn_model_get_compound(editor->model, editor->setting);
    if (span->from != editor->shown.from || span->to != editor->shown.to || !editor->shown.set)
        gimp_chain_button_set_active(GIMP_CHAIN_BUTTON(editor->chain), span->from == span->to);
    editor->shown = *span;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(editor->check), span->set);
    gtk_widget_set_visible(editor->ends, span->set);
    tn_number_field_show(&editor->fields[DARK], span->from);
    tn_number_field_show(&editor->fields[LIGHT], span->to);
}

static void add_end(Editor *editor, GtkWidget *table, int end)
{
    g_autofree char *name = g_strconcat(editor->setting->key, end == DARK ? "-from" : "-to", NULL);
    GtkWidget *box = tn_row_new(TN_GAP);
    editor->fields[end] = (TnNumberField){.model = editor->model,
                                          .setting = editor->setting,
                                          .changed = end == DARK ? set_dark : set_light,
                                          .data = editor};
    tn_number_field_build(&editor->fields[end], box, name,
                          end == DARK ? _("The value where the layer's noise is black")
                                      : _("The value where the layer's noise is white"));
    tn_table_add(table, end == DARK ? _("Where dark:") : _("Where light:"), box);
    tn_link_editor_add(box, table, editor->model, editor->setting, end, name);
}

TnEditor tn_span_editor_new(TnModel *model, const TnSetting *setting)
{
    Editor *editor = g_new0(Editor, 1);
    editor->model = model;
    editor->setting = setting;
    editor->check = tn_describe(gtk_check_button_new_with_mnemonic(_(setting->label)), setting->key,
                                _(setting->help));
    g_signal_connect_swapped(editor->check, "toggled", G_CALLBACK(on_toggled), editor);

    GtkWidget *box = tn_column_new(0);
    tn_pack(box, editor->check);
    editor->ends = tn_pack(box, tn_row_new(0));
    gtk_widget_set_size_request(tn_pack(editor->ends, gtk_label_new(NULL)), 2 * TN_WIDE_GAP, -1);
    GtkWidget *table = tn_pack_wide(editor->ends, tn_table_new());
    add_end(editor, table, DARK);
    add_end(editor, table, LIGHT);
    g_autofree char *name = g_strconcat(setting->key, "-chain", NULL);
    editor->chain = tn_pack(editor->ends, tn_describe(gimp_chain_button_new(GIMP_CHAIN_RIGHT), name,
                                                      _("Keep both ends at one value")));
    tn_bind_in_sight(box, model, refresh, editor);
    return (TnEditor){box, editor->check};
}
