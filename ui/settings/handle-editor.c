/* The mouse and keyboard handling that the gradient and curve editors share. */
#include "ui/settings/handle-editor.h"

#include <gdk/gdkkeysyms.h>
#include <math.h>

/* In pixels. */
enum { GRAB_REACH = 8, TEAR_OFF_REACH = 48 };

enum { STEPS = 1000, KEY_STEPS = 100 };

void tn_handle_editor_size(const TnHandleEditor *editor, double *width, double *height)
{
    GtkAllocation size;
    gtk_widget_get_allocation(editor->area, &size);
    *width = MAX(size.width - 2 * TN_HANDLE_MARGIN, 1);
    *height = MAX(size.height - 2 * TN_HANDLE_MARGIN, 1);
}

void tn_handle_editor_paint_handle(const TnHandleEditor *editor, cairo_t *cr, int handle)
{
    bool selected = handle == editor->selected && gtk_widget_is_sensitive(editor->area);
    cairo_fill_preserve(cr);
    tn_use_text_color(editor->area, cr, selected ? 1 : 0.55);
    cairo_set_line_width(cr, !selected ? 1 : gtk_widget_has_focus(editor->area) ? 2.5 : 2);
    cairo_stroke(cr);
}

/* Rounded, so that a recipe stays readable. */
static TnHandlePosition tidy(double x, double y)
{
    return (TnHandlePosition){round(CLAMP(x, 0, 1) * STEPS) / STEPS,
                              round(CLAMP(y, 0, 1) * STEPS) / STEPS};
}

static TnHandlePosition position_at(const TnHandleEditor *editor, double x, double y)
{
    double width = 0;
    double height = 0;
    tn_handle_editor_size(editor, &width, &height);
    return tidy((x - TN_HANDLE_MARGIN) / width, 1 - (y - TN_HANDLE_MARGIN) / height);
}

/* Sets the offset from a handle to a pixel, and returns its length. */
static double offset_to(const TnHandleEditor *editor, int handle, double x, double y,
                        double offset[2])
{
    double width = 0;
    double height = 0;
    tn_handle_editor_size(editor, &width, &height);
    TnHandlePosition position = editor->ops->position_of(editor->data, handle);
    offset[0] = x - TN_HANDLE_MARGIN - position.x * width;
    offset[1] = editor->ops->horizontal ? 0 : y - TN_HANDLE_MARGIN - (1 - position.y) * height;
    return hypot(offset[0], offset[1]);
}

static int handle_at(const TnHandleEditor *editor, double x, double y)
{
    int nearest = -1;
    double min = GRAB_REACH;
    for (int i = 0; i < editor->ops->count(editor->data); i++) {
        /* Of two in one place, the selected one is meant. */
        double distance =
            offset_to(editor, i, x, y, (double[2]){0}) - (i == editor->selected ? 0.5 : 0);
        if (distance < min) {
            min = distance;
            nearest = i;
        }
    }
    return nearest;
}

static void select_handle(TnHandleEditor *editor, int handle)
{
    editor->selected = MAX(MIN(handle, editor->ops->count(editor->data) - 1), 0);
    gtk_widget_queue_draw(editor->area);
    if (editor->ops->selected)
        editor->ops->selected(editor->data);
}

static void remove_selected(TnHandleEditor *editor)
{
    editor->ops->remove(editor->data, editor->selected);
    select_handle(editor, editor->selected);
}

static gboolean on_press(TnHandleEditor *editor, const GdkEventButton *event)
{
    if (event->type != GDK_BUTTON_PRESS) {
        editor->dragging = false;
        if (event->type == GDK_2BUTTON_PRESS && event->button == 1 && editor->ops->open &&
            handle_at(editor, event->x, event->y) >= 0)
            editor->ops->open(editor->data);
        return TRUE;
    }
    gtk_widget_grab_focus(editor->area);
    editor->model->last_edit = NULL;
    int handle = handle_at(editor, event->x, event->y);
    if (handle < 0 && event->button == 1)
        handle = editor->ops->add(editor->data, position_at(editor, event->x, event->y));
    if (handle < 0)
        return TRUE;
    select_handle(editor, handle);
    offset_to(editor, handle, event->x, event->y, editor->grip);
    editor->dragging = event->button == 1;
    if (event->button == 3)
        remove_selected(editor);
    return TRUE;
}

/* Only up and down, since a handle is dragged past the left or right edge to put it at the end. */
static bool is_torn_off(const TnHandleEditor *editor, double y)
{
    double width = 0;
    double height = 0;
    tn_handle_editor_size(editor, &width, &height);
    return editor->ops->horizontal &&
           fabs(y - TN_HANDLE_MARGIN - height / 2) > height / 2 + TEAR_OFF_REACH;
}

static gboolean on_motion(TnHandleEditor *editor, const GdkEventMotion *event)
{
    if (!editor->dragging) {
        tn_set_cursor(editor->area, handle_at(editor, event->x, event->y) < 0 ? GDK_CROSSHAIR
                                    : editor->ops->horizontal ? GDK_SB_H_DOUBLE_ARROW
                                                              : GDK_FLEUR);
    } else if (is_torn_off(editor, event->y)) {
        tn_set_cursor(editor->area, GDK_X_CURSOR);
    } else if (editor->selected < editor->ops->count(editor->data)) {
        tn_set_cursor(editor->area, GDK_FLEUR);
        TnHandlePosition position =
            position_at(editor, event->x - editor->grip[0], event->y - editor->grip[1]);
        select_handle(editor, editor->ops->move(editor->data, editor->selected, position));
    }
    return TRUE;
}

static gboolean on_release(TnHandleEditor *editor, const GdkEventButton *event)
{
    if (editor->dragging && is_torn_off(editor, event->y))
        remove_selected(editor);
    editor->dragging = false;
    return TRUE;
}

static void nudge(TnHandleEditor *editor, double dx, double dy)
{
    TnHandlePosition position = editor->ops->position_of(editor->data, editor->selected);
    position = tidy(position.x + dx / KEY_STEPS, position.y + dy / KEY_STEPS);
    select_handle(editor, editor->ops->move(editor->data, editor->selected, position));
}

/* Halfway to the next handle. */
static void add_beside(TnHandleEditor *editor)
{
    int last = editor->ops->count(editor->data) - 1;
    int left = MAX(MIN(editor->selected, last - 1), 0);
    TnHandlePosition a = editor->ops->position_of(editor->data, left);
    TnHandlePosition b =
        left < last ? editor->ops->position_of(editor->data, left + 1) : (TnHandlePosition){1, 1};
    int added = editor->ops->add(editor->data, tidy((a.x + b.x) / 2, (a.y + b.y) / 2));
    if (added >= 0)
        select_handle(editor, added);
}

static gboolean on_key(TnHandleEditor *editor, const GdkEventKey *event)
{
    guint key = event->keyval;
    if (editor->selected >= editor->ops->count(editor->data) ||
        event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK))
        return FALSE;
    if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        nudge(editor, key == GDK_KEY_Left ? -1 : 1, 0);
    else if ((key == GDK_KEY_Down || key == GDK_KEY_Up) && !editor->ops->horizontal)
        nudge(editor, 0, key == GDK_KEY_Down ? -1 : 1);
    else if (key == GDK_KEY_space)
        select_handle(editor, (editor->selected + 1) % editor->ops->count(editor->data));
    else if (key == GDK_KEY_Insert || key == GDK_KEY_plus)
        add_beside(editor);
    else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
        remove_selected(editor);
    else if (key == GDK_KEY_Return && editor->ops->open)
        editor->ops->open(editor->data);
    else
        return FALSE;
    return TRUE;
}

void tn_handle_editor_init(TnHandleEditor *editor, TnModel *model, const TnHandleOps *ops,
                           void *data)
{
    GtkWidget *area = gtk_drawing_area_new();
    *editor = (TnHandleEditor){.area = area, .model = model, .ops = ops, .data = data};
    gtk_widget_set_can_focus(area, TRUE);
    gtk_widget_add_events(area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                    GDK_POINTER_MOTION_MASK | GDK_KEY_PRESS_MASK);
    g_signal_connect_swapped(area, "button-press-event", G_CALLBACK(on_press), editor);
    g_signal_connect_swapped(area, "button-release-event", G_CALLBACK(on_release), editor);
    g_signal_connect_swapped(area, "motion-notify-event", G_CALLBACK(on_motion), editor);
    g_signal_connect_swapped(area, "key-press-event", G_CALLBACK(on_key), editor);
    g_signal_connect(area, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
}
