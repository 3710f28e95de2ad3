/* The editor of a curve setting: a graph with points to drag. */
#include "ui/settings/editors.h"

#include "core/noise/spline.h"
#include "ui/dials/link-editor.h"
#include "ui/settings/handle-editor.h"
#include "ui/settings/number-field.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

enum { HEIGHT = 140, KNOT_RADIUS = 4, GRID_CELLS = 4 };

/* Knots must rise strictly, and stay far enough apart to be told from each other. */
static const double MIN_SPACING = 0.01;

static const TnSetting FRACTION = {.kind = TN_KIND_NUMBER, .max = 1, .slider_max = 1};

static const TnCurve STRAIGHT = {2, {{0, 0}, {1, 1}}};

typedef struct {
    TnModel *model;
    const TnSetting *setting;
    TnHandleEditor handles;
    TnCurve curve;               /* the layer's, or STRAIGHT if it has none */
    TnNumberField input, output; /* of the selected point */
    TnLinkEditor *link;
} Editor;

static int count_knots(void *data)
{
    const Editor *editor = data;
    return editor->curve.count;
}

static TnHandlePosition position_of_knot(void *data, int knot)
{
    const Editor *editor = data;
    return (TnHandlePosition){editor->curve.knots[knot].x, editor->curve.knots[knot].y};
}

static int put_knot(Editor *editor, int knot, TnHandlePosition position)
{
    editor->curve.knots[knot].x = position.x;
    editor->curve.knots[knot].y = position.y;
    tn_model_set_compound(editor->model, editor->setting, &editor->curve, editor);
    return knot;
}

static int add_knot(void *data, TnHandlePosition position)
{
    Editor *editor = data;
    TnCurve *curve = &editor->curve;
    int knot = 0;
    while (knot < curve->count && curve->knots[knot].x < position.x - MIN_SPACING)
        knot++;
    if (knot < curve->count && curve->knots[knot].x <= position.x + MIN_SPACING)
        return put_knot(editor, knot, (TnHandlePosition){curve->knots[knot].x, position.y});
    if (curve->count == TN_MAX_KNOTS)
        return -1;
    memmove(&curve->knots[knot + 1], &curve->knots[knot],
            (curve->count++ - knot) * sizeof *curve->knots);
    return put_knot(editor, knot, position);
}

static int move_knot(void *data, int knot, TnHandlePosition position)
{
    Editor *editor = data;
    const TnCurve *curve = &editor->curve;
    double min = knot > 0 ? curve->knots[knot - 1].x + MIN_SPACING : 0;
    double max = knot + 1 < curve->count ? curve->knots[knot + 1].x - MIN_SPACING : 1;
    position.x =
        min > max ? curve->knots[knot].x : round(1000 * CLAMP(position.x, min, max)) / 1000;
    return put_knot(editor, knot, position);
}

static void remove_knot(void *data, int knot)
{
    Editor *editor = data;
    TnCurve *curve = &editor->curve;
    if (curve->count <= STRAIGHT.count)
        return;
    memmove(&curve->knots[knot], &curve->knots[knot + 1],
            (--curve->count - knot) * sizeof *curve->knots);
    tn_model_set_compound(editor->model, editor->setting, curve, NULL);
}

static void show_selected(void *data)
{
    Editor *editor = data;
    editor->handles.selected = MIN(editor->handles.selected, editor->curve.count - 1);
    TnHandlePosition position = position_of_knot(editor, editor->handles.selected);
    bool was_refreshing = editor->model->refreshing;
    editor->model->refreshing = true;
    tn_number_field_show(&editor->input, position.x);
    tn_number_field_show(&editor->output, position.y);
    editor->model->refreshing = was_refreshing;
    tn_link_editor_set_part(editor->link, 2 * editor->handles.selected + 1);
}

static void set_input(void *data, double value)
{
    Editor *editor = data;
    TnHandlePosition position = position_of_knot(editor, editor->handles.selected);
    editor->model->last_edit = NULL;
    if (value != position.x)
        move_knot(editor, editor->handles.selected, (TnHandlePosition){value, position.y});
}

static void set_output(void *data, double value)
{
    Editor *editor = data;
    TnHandlePosition position = position_of_knot(editor, editor->handles.selected);
    editor->model->last_edit = NULL;
    if (value != position.y)
        put_knot(editor, editor->handles.selected, (TnHandlePosition){position.x, value});
}

static const TnHandleOps KNOTS = {.count = count_knots,
                                  .position_of = position_of_knot,
                                  .add = add_knot,
                                  .move = move_knot,
                                  .remove = remove_knot,
                                  .selected = show_selected};

static void draw(void *data, cairo_t *cr)
{
    const Editor *editor = data;
    GtkWidget *area = editor->handles.area;
    double width = 0;
    double height = 0;
    tn_handle_editor_size(&editor->handles, &width, &height);
    cairo_translate(cr, TN_HANDLE_MARGIN + 0.5, TN_HANDLE_MARGIN + 0.5);
    for (int line = 0; line <= GRID_CELLS; line++) {
        cairo_move_to(cr, round(width * line / GRID_CELLS), 0);
        cairo_rel_line_to(cr, 0, height);
        cairo_move_to(cr, 0, round(height * line / GRID_CELLS));
        cairo_rel_line_to(cr, width, 0);
    }
    tn_use_text_color(area, cr, 0.2);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);

    for (int x = 0; x <= (int)width; x++)
        cairo_line_to(cr, x, height * (1 - tn_curve_at(&editor->curve, x / width)));
    tn_use_text_color(area, cr, gtk_widget_is_sensitive(area) ? 1 : 0.4);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);

    for (int i = 0; i < editor->curve.count; i++) {
        cairo_arc(cr, width * editor->curve.knots[i].x, height * (1 - editor->curve.knots[i].y),
                  KNOT_RADIUS, 0, 2 * G_PI);
        tn_use_text_color(area, cr, i == editor->handles.selected ? 1 : 0.25);
        tn_handle_editor_paint_handle(&editor->handles, cr, i);
    }
}

static void refresh(gpointer data)
{
    Editor *editor = data;
    editor->curve = *(const TnCurve *)tn_model_get_compound(editor->model, editor->setting);
    if (!editor->curve.count)
        editor->curve = STRAIGHT;
    show_selected(editor);
    gtk_widget_queue_draw(editor->handles.area);
}

TnEditor tn_curve_editor_new(TnModel *model, const TnSetting *setting)
{
    Editor *editor = g_new0(Editor, 1);
    editor->model = model;
    editor->setting = setting;
    tn_handle_editor_init(&editor->handles, model, &KNOTS, editor);
    GtkWidget *area = tn_describe(editor->handles.area, setting->key,
                                  _("Reshapes the values, from dark on the left to light on the "
                                    "right. Click to add a point, drag to move it, and "
                                    "right-click to remove it."));
    gtk_widget_set_size_request(area, -1, HEIGHT);
    tn_on_draw(area, draw, editor);
    editor->curve = STRAIGHT;

    GtkWidget *box = tn_column_new(TN_GAP / 2);
    tn_pack(box, area);
    GtkWidget *fields = tn_pack(box, tn_row_new(TN_GAP));
    editor->input = (TnNumberField){model, &FRACTION, set_input, editor, .no_slider = true};
    editor->output = (TnNumberField){model, &FRACTION, set_output, editor, .no_slider = true};
    tn_pack(fields, gtk_label_new(_("Input:")));
    tn_number_field_build(&editor->input, fields, "point-input",
                          _("The value that the selected point changes"));
    tn_pack(fields, gtk_label_new(_("Output:")));
    tn_number_field_build(&editor->output, fields, "point-output",
                          _("What the selected point changes it to"));
    editor->link = tn_link_editor_add(fields, box, model, setting, 1, "point-output");
    tn_bind_in_sight(box, model, refresh, editor);
    return (TnEditor){box, area};
}
