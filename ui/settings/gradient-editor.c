/* The editor of a gradient setting: a color bar with stops to drag. */
#include "ui/settings/editors.h"

#include "core/editing/gradient-stops.h"
#include "ui/dials/link-editor.h"
#include "ui/settings/handle-editor.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

enum { BAR_HEIGHT = 26, STOP_HEIGHT = 17, STOP_HALF_WIDTH = 5, POSITION_CHARACTERS = 4 };

typedef struct {
    TnModel *model;
    const TnSetting *setting;
    TnHandleEditor handles;
    TnGradient gradient; /* the layer's; it may have no stops */
    int layer;           /* whose it is */
    bool refreshing;
    GtkWidget *tools, *color, *position, *remove;
    TnLinkEditor *link; /* of the selected stop's color */
} Editor;

static void commit(Editor *editor, const void *undo_key)
{
    tn_model_set_compound(editor->model, editor->setting, &editor->gradient, undo_key);
}

static int count_stops(void *data)
{
    const Editor *editor = data;
    return editor->gradient.count;
}

static TnHandlePosition position_of_stop(void *data, int stop)
{
    const Editor *editor = data;
    return (TnHandlePosition){editor->gradient.stops[stop].position, 0};
}

static int add_stop(void *data, TnHandlePosition position)
{
    Editor *editor = data;
    int stop = tn_stops_add(&editor->gradient, position.x);
    if (stop >= 0)
        commit(editor, editor);
    return stop;
}

static int move_stop(void *data, int stop, TnHandlePosition position)
{
    Editor *editor = data;
    if (editor->gradient.stops[stop].position == position.x)
        return stop;
    editor->handles.selected = tn_stops_move(&editor->gradient, stop, position.x);
    commit(editor, editor);
    return editor->handles.selected;
}

static void remove_stop(void *data, int stop)
{
    Editor *editor = data;
    if (tn_stops_remove(&editor->gradient, stop))
        commit(editor, editor);
}

static void show_selected(void *data)
{
    Editor *editor = data;
    gtk_widget_set_sensitive(editor->tools, editor->gradient.count > 0);
    gtk_widget_set_sensitive(editor->remove, editor->gradient.count > 1);
    if (!editor->gradient.count)
        return;
    editor->handles.selected = MIN(editor->handles.selected, editor->gradient.count - 1);
    tn_link_editor_set_part(editor->link, 2 * editor->handles.selected + 1);
    const TnStop *stop = &editor->gradient.stops[editor->handles.selected];
    editor->refreshing = true;
    /* Setting the chooser's own color again would lose the hue of a gray. */
    uint8_t shown[3];
    tn_color_button_get(editor->color, shown);
    if (memcmp(shown, stop->rgb, sizeof shown) != 0)
        tn_color_button_set(editor->color, stop->rgb);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(editor->position), 100 * stop->position);
    editor->refreshing = false;
}

static void choose_color(void *data)
{
    const Editor *editor = data;
    gtk_button_clicked(GTK_BUTTON(editor->color));
}

static const TnHandleOps STOPS = {count_stops, position_of_stop, add_stop,     move_stop,
                                  remove_stop, show_selected,    choose_color, .horizontal = true};

static void on_color(Editor *editor)
{
    if (editor->refreshing || editor->handles.selected >= editor->gradient.count)
        return;
    uint8_t *rgb = editor->gradient.stops[editor->handles.selected].rgb;
    uint8_t chosen[3];
    tn_color_button_get(editor->color, chosen);
    if (memcmp(chosen, rgb, sizeof chosen) == 0)
        return;
    memcpy(rgb, chosen, sizeof chosen);
    commit(editor, editor->color);
}

static void on_position(Editor *editor)
{
    if (editor->refreshing || !editor->gradient.count)
        return;
    double tenths = round(10 * gtk_spin_button_get_value(GTK_SPIN_BUTTON(editor->position)));
    int stop = editor->handles.selected;
    /* Passing through the field must not round a stop that lies between its steps. */
    if (tenths != round(1000 * editor->gradient.stops[stop].position))
        move_stop(editor, stop, (TnHandlePosition){tenths / 1000, 0});
}

static void on_remove(Editor *editor)
{
    editor->model->last_edit = NULL;
    remove_stop(editor, editor->handles.selected);
}

static void on_reverse(Editor *editor)
{
    tn_stops_reverse(&editor->gradient);
    editor->handles.selected = editor->gradient.count - 1 - editor->handles.selected;
    commit(editor, NULL);
}

static void draw_stop(const Editor *editor, cairo_t *cr, int index, double width)
{
    const TnStop *stop = &editor->gradient.stops[index];
    cairo_move_to(cr, round(TN_HANDLE_MARGIN + stop->position * width) + 0.5, BAR_HEIGHT - 2.5);
    cairo_rel_line_to(cr, STOP_HALF_WIDTH, STOP_HALF_WIDTH + 1);
    cairo_rel_line_to(cr, 0, STOP_HEIGHT - STOP_HALF_WIDTH - 1);
    cairo_rel_line_to(cr, -2 * STOP_HALF_WIDTH, 0);
    cairo_rel_line_to(cr, 0, STOP_HALF_WIDTH + 1 - STOP_HEIGHT);
    cairo_close_path(cr);
    cairo_set_source_rgb(cr, stop->rgb[0] / 255.0, stop->rgb[1] / 255.0, stop->rgb[2] / 255.0);
    tn_handle_editor_paint_handle(&editor->handles, cr, index);
}

static void draw_placeholder(GtkWidget *area, cairo_t *cr, double width)
{
    g_autoptr(PangoLayout) text =
        gtk_widget_create_pango_layout(area, _("Click to give this layer a color"));
    pango_layout_set_width(text, (int)width * PANGO_SCALE);
    pango_layout_set_ellipsize(text, PANGO_ELLIPSIZE_END);
    pango_layout_set_alignment(text, PANGO_ALIGN_CENTER);
    int height = 0;
    pango_layout_get_pixel_size(text, NULL, &height);
    tn_use_text_color(area, cr, 0.7);
    cairo_rectangle(cr, TN_HANDLE_MARGIN + 0.5, 0.5, width - 1, BAR_HEIGHT - 1);
    cairo_set_line_width(cr, 1);
    cairo_set_dash(cr, (double[]){3}, 1, 0.5);
    cairo_stroke(cr);
    cairo_move_to(cr, TN_HANDLE_MARGIN, (BAR_HEIGHT - height) / 2.0);
    pango_cairo_show_layout(cr, text);
}

static void draw(void *data, cairo_t *cr)
{
    const Editor *editor = data;
    const TnGradient *gradient = &editor->gradient;
    double width = 0;
    double height = 0;
    tn_handle_editor_size(&editor->handles, &width, &height);
    if (!gradient->count) {
        draw_placeholder(editor->handles.area, cr, width);
        return;
    }
    cairo_pattern_t *colors =
        cairo_pattern_create_linear(TN_HANDLE_MARGIN, 0, TN_HANDLE_MARGIN + width, 0);
    for (const TnStop *stop = gradient->stops; stop < gradient->stops + gradient->count; stop++)
        cairo_pattern_add_color_stop_rgb(colors, stop->position, stop->rgb[0] / 255.0,
                                         stop->rgb[1] / 255.0, stop->rgb[2] / 255.0);
    cairo_set_source(cr, colors);
    cairo_rectangle(cr, TN_HANDLE_MARGIN, 0, width, BAR_HEIGHT);
    cairo_fill(cr);
    cairo_pattern_destroy(colors);
    for (int i = 0; i < gradient->count; i++)
        draw_stop(editor, cr, i, width);
    draw_stop(editor, cr, editor->handles.selected, width);
}

static void refresh(gpointer data)
{
    Editor *editor = data;
    editor->gradient = *(const TnGradient *)tn_model_get_compound(editor->model, editor->setting);
    if (editor->layer != editor->model->layer)
        editor->handles.selected = 0;
    editor->layer = editor->model->layer;
    show_selected(editor);
    gtk_widget_queue_draw(editor->handles.area);
}

static GtkWidget *tools_new(Editor *editor)
{
    GtkWidget *tools = tn_row_new(TN_GAP);
    editor->color = tn_describe(tn_color_button_new(_("Color of the Stop")), "stop-color",
                                _("The color of the selected stop"));
    g_signal_connect_swapped(tn_pack_wide(tools, editor->color), "color-changed",
                             G_CALLBACK(on_color), editor);
    editor->position = tn_describe(tn_spin_new(0, 100, 1, POSITION_CHARACTERS), "stop-position",
                                   _("Where the selected stop lies, in percent"));
    gtk_spin_button_set_digits(GTK_SPIN_BUTTON(editor->position), 1);
    g_signal_connect_swapped(tn_pack(tools, editor->position), "value-changed",
                             G_CALLBACK(on_position), editor);
    tn_pack(tools, tn_icon_button_new(GIMP_ICON_OBJECT_FLIP_HORIZONTAL, "reverse-stops",
                                      _("Reverse the gradient"), G_CALLBACK(on_reverse), editor));
    editor->remove = tn_pack(tools, tn_icon_button_new(GIMP_ICON_EDIT_DELETE, "remove-stop",
                                                       _("Remove the selected stop"),
                                                       G_CALLBACK(on_remove), editor));
    return tools;
}

TnEditor tn_gradient_editor_new(TnModel *model, const TnSetting *setting)
{
    Editor *editor = g_new0(Editor, 1);
    editor->model = model;
    editor->setting = setting;
    tn_handle_editor_init(&editor->handles, model, &STOPS, editor);
    GtkWidget *bar = tn_describe(editor->handles.area, setting->key,
                                 _("Click to add a stop, and drag to move it. Double-click a stop "
                                   "to choose its color. Drag it off the bar to remove it."));
    gtk_widget_set_size_request(bar, -1, BAR_HEIGHT + STOP_HEIGHT);
    tn_on_draw(bar, draw, editor);

    GtkWidget *box = tn_column_new(TN_GAP / 2);
    tn_pack(box, bar);
    editor->tools = tn_pack(box, tools_new(editor));
    editor->link = tn_link_editor_add(editor->tools, box, model, setting, 1, "stop-color");
    tn_bind_in_sight(box, model, refresh, editor);
    return (TnEditor){box, bar};
}
