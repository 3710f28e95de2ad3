/* Draws a control's knob, and starts, changes and ends its link to a dial. */
#include "ui/dials/link-editor.h"

#include "core/editing/dial-links.h"
#include "core/recipe/model/layers.h"
#include "ui/questions.h"
#include "ui/settings/number-field.h"

#include <glib/gi18n-lib.h>

enum { KNOB_SIDE = 16 };

struct TnLinkEditor {
    TnModel *model;
    TnControl control;
    TnSetting limits;
    char name[2 * TN_MAX_LAYER_NAME];
    bool follows;
    TnLink link;
    GtkWidget *knob, *line;
    GtkWidget *label, *range; /* NULL until the control first follows a dial */
    TnNumberField ends[2];
};

static void follow(GtkWidget *item, TnLinkEditor *editor)
{
    const char *dial = g_object_get_data(G_OBJECT(item), "tilenoise-dial");
    g_autoptr(GError) refusal = NULL;
    TnRecipe *recipe = tn_recipe_copy(editor->model->chosen);
    if (dial)
        tn_link_start(recipe, editor->control, dial, &refusal);
    else
        tn_link_end(recipe, editor->control, &refusal);
    tn_model_take(editor->model, recipe, NULL, refusal);
}

static char *follow_new(void *data, G_GNUC_UNUSED GtkWidget *dialog, const char *name,
                        GError **error)
{
    TnLinkEditor *editor = data;
    g_autoptr(TnRecipe) recipe = tn_recipe_copy(editor->model->chosen);
    if (!tn_link_start(recipe, editor->control, name, error))
        return NULL;
    tn_model_take(editor->model, g_steal_pointer(&recipe), NULL, NULL);
    return g_strdup(name);
}

static void ask_for_new_dial(TnLinkEditor *editor)
{
    const TnModel *model = editor->model;
    const TnSetting *setting = editor->control.setting;
    const char *what = tn_control_is_color(editor->control) ? "color" : setting->key;
    const char *layer = tn_recipe_layer_short_name(model->chosen, model->layer);
    g_autofree char *name = model->layered && setting->scope == TN_SCOPE_LAYER
                                ? g_strdup_printf("%.14s %.17s", layer, what)
                                : g_strdup(what);
    TnQuestion question = {_("New Dial"), _("The dial's name, in letters, digits and spaces:"),
                           _("_Create"), g_strdelimit(name, "-", ' ')};
    g_free(tn_ask_for_title(editor->knob, &question, follow_new, editor));
}

static gboolean on_press(TnLinkEditor *editor, const GdkEventButton *event)
{
    if (event->type != GDK_BUTTON_PRESS)
        return TRUE;
    const TnRecipe *recipe = editor->model->chosen;
    int group = tn_recipe_dial_group(recipe, editor->control.layer, editor->control.setting);
    GtkWidget *menu = tn_menu_new_for(editor->knob);
    g_signal_connect_swapped(tn_menu_add(menu, _("Follow a New Dial…"), NULL, NULL, NULL),
                             "activate", G_CALLBACK(ask_for_new_dial), editor);
    for (int i = 0; i < tn_recipe_dial_count(recipe, group); i++) {
        const TnDial *dial = tn_recipe_dial(recipe, group, i);
        if (dial->is_color != tn_control_is_color(editor->control) ||
            (editor->follows && g_str_equal(dial->name, editor->link.dial)))
            continue;
        g_autofree char *title = tn_dial_label(dial->name);
        g_autofree char *label = g_strdup_printf(_("Follow “%s”"), title);
        GtkWidget *item = tn_menu_add(menu, label, NULL, NULL, NULL);
        g_object_set_data_full(G_OBJECT(item), "tilenoise-dial", g_strdup(dial->name), g_free);
        g_signal_connect(item, "activate", G_CALLBACK(follow), editor);
    }
    if (editor->follows) {
        tn_menu_add_rule(menu);
        g_signal_connect(tn_menu_add(menu, _("Stop Following"), NULL, NULL, NULL), "activate",
                         G_CALLBACK(follow), editor);
    }
    gtk_widget_show_all(menu);
    tn_menu_open(menu, editor->knob);
    return TRUE;
}

static void draw(void *data, cairo_t *cr)
{
    const TnLinkEditor *editor = data;
    GtkAllocation room;
    gtk_widget_get_allocation(editor->knob, &room);
    const double radius = KNOB_SIDE / 2.0 - 2;
    cairo_translate(cr, room.width / 2.0, room.height / 2.0);
    if (editor->follows)
        cairo_set_source_rgb(cr, 0.95, 0.6, 0.15);
    else
        tn_use_text_color(editor->knob, cr, gtk_widget_is_sensitive(editor->knob) ? 0.5 : 0.2);
    cairo_set_line_width(cr, editor->follows ? 2.5 : 1.2);
    cairo_arc(cr, 0, 0, radius, 0, 2 * G_PI);
    cairo_move_to(cr, 0, 0);
    cairo_line_to(cr, radius / G_SQRT2, -radius / G_SQRT2);
    cairo_stroke(cr);
}

static void set_end(TnLinkEditor *editor, const TnNumberField *field, int index, double value)
{
    TnLink link = editor->link;
    if (!editor->follows || link.values[index] == value)
        return;
    link.values[index] = value;
    g_autoptr(GError) refusal = NULL;
    TnRecipe *recipe = tn_recipe_copy(editor->model->chosen);
    tn_link_set(recipe, editor->control, &link, &refusal);
    tn_model_take(editor->model, recipe, field, refusal);
}

static void set_first(void *data, double value)
{
    TnLinkEditor *editor = data;
    set_end(editor, &editor->ends[0], 0, value);
}

static void set_last(void *data, double value)
{
    TnLinkEditor *editor = data;
    set_end(editor, &editor->ends[1], MAX(editor->link.count - 1, 0), value);
}

static void build_line(TnLinkEditor *editor)
{
    g_autofree char *name = g_strconcat(editor->name, "-follows", NULL);
    editor->label = tn_pack_wide(editor->line, tn_remark_new(name));
    tn_align(editor->label, 1, 0.5F);
    editor->range = tn_pack(editor->line, tn_row_new(TN_GAP / 2));
    for (int end = 0; end < 2 && !tn_control_is_color(editor->control); end++) {
        g_autofree char *field = g_strdup_printf("%s-at-%d", editor->name, end);
        editor->ends[end] = (TnNumberField){editor->model, &editor->limits,
                                            end ? set_last : set_first, editor, .no_slider = true};
        tn_number_field_build(&editor->ends[end], editor->range, field,
                              end ? _("Its value when the dial is at the right")
                                  : _("Its value when the dial is at the left"));
    }
    gtk_widget_show(editor->label);
    gtk_widget_show_all(editor->range);
}

static void refresh(gpointer data)
{
    TnLinkEditor *editor = data;
    const TnModel *model = editor->model;
    bool followed = editor->follows;
    editor->control.layer = tn_model_edited(model);
    editor->follows = tn_link_get(model->chosen, editor->control, &editor->link);
    gtk_widget_set_visible(editor->knob,
                           model->layered || tn_recipe_dial_count(model->chosen, TN_WHOLE_RECIPE));
    gtk_widget_set_visible(editor->line, editor->follows);
    if (followed != editor->follows)
        gtk_widget_queue_draw(editor->knob);
    if (!editor->follows)
        return;
    if (!editor->label)
        build_line(editor);
    g_autofree char *title = tn_dial_label(editor->link.dial);
    g_autofree char *text = g_strdup_printf(_("Follows “%s”"), title);
    if (!g_str_equal(text, gtk_label_get_text(GTK_LABEL(editor->label))))
        gtk_label_set_text(GTK_LABEL(editor->label), text);
    gtk_widget_set_visible(editor->range, editor->link.count > 0);
    for (int end = 0; end < 2 && editor->link.count; end++)
        tn_number_field_show(&editor->ends[end],
                             editor->link.values[end * (editor->link.count - 1)]);
}

void tn_link_editor_set_part(TnLinkEditor *editor, int part)
{
    bool was_refreshing = editor->model->refreshing;
    editor->control.part = part;
    editor->model->refreshing = true;
    refresh(editor);
    editor->model->refreshing = was_refreshing;
}

TnLinkEditor *tn_link_editor_add(GtkWidget *row, GtkWidget *column, TnModel *model,
                                 const TnSetting *setting, int part, const char *name)
{
    TnLinkEditor *editor = g_new0(TnLinkEditor, 1);
    editor->model = model;
    editor->control = (TnControl){TN_WHOLE_RECIPE, setting, part};
    editor->limits = tn_control_limits(editor->control);
    g_strlcpy(editor->name, name, sizeof editor->name);

    g_autofree char *knob_name = g_strconcat(name, "-dial", NULL);
    editor->knob =
        tn_pack(row, tn_describe(gtk_drawing_area_new(), knob_name, _("Make this follow a dial")));
    gtk_widget_set_size_request(editor->knob, KNOB_SIDE, KNOB_SIDE);
    gtk_widget_add_events(editor->knob, GDK_BUTTON_PRESS_MASK);
    g_signal_connect_swapped(editor->knob, "button-press-event", G_CALLBACK(on_press), editor);
    tn_on_draw(editor->knob, draw, editor);
    editor->line = tn_pack(column, tn_row_new(TN_GAP));
    gtk_widget_set_no_show_all(editor->knob, TRUE);
    gtk_widget_set_no_show_all(editor->line, TRUE);
    tn_bind_in_sight(column, model, refresh, editor);
    return editor;
}
