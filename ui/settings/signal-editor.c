/* The editor of a signal or a mask: one drop-down list, or up to four whose signals are multiplied.
 */
#include "ui/settings/editors.h"

#include "core/recipe/model/layers.h"

#include <glib/gi18n-lib.h>

enum { NO_SIGNAL = -1 };

typedef struct {
    TnModel *model;
    const TnSetting *setting;
    int count; /* of lines */
    struct {
        GtkWidget *box, *combo, *invert;
    } lines[TN_MAX_MASK_SIGNALS];
    GPtrArray *choices; /* TnSignalChoices, as the lists have them */
    guint layout;       /* the model's, when they were listed */
} Editor;

static const TnSignalChoice *choice_at(const GPtrArray *choices, guint index)
{
    return choices->pdata[index];
}

static bool defaults_to_self(const TnSetting *setting)
{
    return setting->kind == TN_KIND_SIGNAL && setting->reads_itself;
}

static void on_changed(Editor *editor)
{
    if (editor->model->refreshing)
        return;
    TnSignal signals[TN_MAX_MASK_SIGNALS] = {0};
    int used = 0;
    for (int i = 0; i < editor->count; i++) {
        int index = tn_combo_get(editor->lines[i].combo);
        if (index == NO_SIGNAL)
            continue;
        signals[used] = choice_at(editor->choices, index)->signal;
        signals[used++].inverted =
            gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(editor->lines[i].invert));
    }
    tn_model_set_compound(editor->model, editor->setting, signals, NULL);
}

static bool are_alike(const GPtrArray *a, const GPtrArray *b)
{
    bool alike = a && a->len == b->len;
    for (guint i = 0; alike && i < a->len; i++)
        alike = g_str_equal(choice_at(a, i)->label, choice_at(b, i)->label);
    return alike;
}

static void refresh_choices(Editor *editor)
{
    const TnModel *model = editor->model;
    if (editor->choices && editor->layout == model->layout)
        return;
    editor->layout = model->layout;
    g_autoptr(GPtrArray) old = editor->choices;
    editor->choices =
        tn_recipe_signal_choices(model->request.recipe, tn_model_edited(model), editor->setting);
    if (are_alike(old, editor->choices))
        return;
    for (int line = 0; line < editor->count; line++) {
        GtkWidget *combo = editor->lines[line].combo;
        tn_combo_clear(combo);
        if (!defaults_to_self(editor->setting))
            tn_combo_add(combo, NO_SIGNAL, line ? _("Nothing more") : _("None"));
        for (guint i = 0; i < editor->choices->len; i++)
            tn_combo_add(combo, (int)i, choice_at(editor->choices, i)->label);
    }
}

static int index_of(const GPtrArray *choices, TnSignal signal)
{
    for (guint i = 0; i < choices->len; i++) {
        TnSignal choice = choice_at(choices, i)->signal;
        if (choice.kind == signal.kind &&
            (choice.layer == signal.layer || signal.kind >= TN_SIGNAL_HEIGHT))
            return (int)i;
    }
    return NO_SIGNAL;
}

static void refresh(gpointer data)
{
    Editor *editor = data;
    refresh_choices(editor);
    const TnSignal *signals = tn_model_get_compound(editor->model, editor->setting);
    for (int i = 0; i < editor->count; i++) {
        TnSignal signal = signals[i];
        if (signal.kind == TN_SIGNAL_NONE && defaults_to_self(editor->setting))
            signal = (TnSignal){.kind = TN_SIGNAL_VALUE, .layer = editor->model->layer};
        tn_combo_set(editor->lines[i].combo, index_of(editor->choices, signal));
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(editor->lines[i].invert), signal.inverted);
        gtk_widget_set_sensitive(editor->lines[i].invert, signal.kind != TN_SIGNAL_NONE);
        gtk_widget_set_visible(editor->lines[i].box,
                               i == 0 || signals[i - 1].kind != TN_SIGNAL_NONE);
    }
}

static void on_destroy(Editor *editor)
{
    g_clear_pointer(&editor->choices, g_ptr_array_unref);
}

static GtkWidget *line_new(Editor *editor, int line)
{
    const TnSetting *setting = editor->setting;
    g_autofree char *name =
        line ? g_strdup_printf("%s-%d", setting->key, line + 1) : g_strdup(setting->key);
    g_autofree char *invert_name = g_strconcat(name, "-invert", NULL);
    GtkWidget *box = editor->lines[line].box = tn_row_new(TN_GAP);
    if (line)
        tn_pack(box, gtk_label_new("×"));
    editor->lines[line].combo = tn_pack_wide(box, tn_combo_new(name, _(setting->help)));
    g_signal_connect_swapped(editor->lines[line].combo, "changed", G_CALLBACK(on_changed), editor);

    GtkWidget *invert = editor->lines[line].invert =
        tn_pack(box, tn_icon_toggle_new(GIMP_ICON_INVERT, invert_name,
                                        _("Invert: swap where it is high and where it is low")));
    g_signal_connect_swapped(invert, "toggled", G_CALLBACK(on_changed), editor);
    if (setting->kind == TN_KIND_CELLS)
        gtk_widget_set_no_show_all(invert, TRUE);
    return box;
}

TnEditor tn_signal_editor_new(TnModel *model, const TnSetting *setting)
{
    Editor *editor = g_new0(Editor, 1);
    editor->model = model;
    editor->setting = setting;
    editor->count = setting->kind == TN_KIND_MASK ? TN_MAX_MASK_SIGNALS : 1;
    GtkWidget *box = tn_column_new(TN_GAP / 2);
    for (int line = 0; line < editor->count; line++)
        tn_pack(box, line_new(editor, line));
    g_signal_connect_swapped(box, "destroy", G_CALLBACK(on_destroy), editor);
    tn_bind_in_sight(box, model, refresh, editor);
    return (TnEditor){box, editor->lines[0].combo};
}
