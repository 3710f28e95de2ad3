/* The dialogs' host in GIMP 2.10, with GTK 2. */
#include "ui/host/host.h"

enum { SWATCH_WIDTH = 40, SWATCH_HEIGHT = 16 };

void tn_ui_init(void)
{
    gimp_ui_init("tilenoise", FALSE);
}

void tn_keep_over_image(GtkWidget *dialog)
{
    gimp_window_set_transient(GTK_WINDOW(dialog));
}

GdkRectangle tn_monitor_area(void)
{
    GdkScreen *screen = NULL;
    GdkRectangle monitor = {0};
    gdk_display_get_pointer(gdk_display_get_default(), &screen, &monitor.x, &monitor.y, NULL);
    gdk_screen_get_monitor_geometry(
        screen, gdk_screen_get_monitor_at_point(screen, monitor.x, monitor.y), &monitor);
    return monitor;
}

GtkRequisition tn_least_size(GtkWidget *window)
{
    GtkRequisition size;
    gtk_widget_size_request(window, &size);
    return size;
}

/* GTK 2 measures everything in device pixels. */
int tn_scale_factor(G_GNUC_UNUSED GtkWidget *widget)
{
    return 1;
}

void tn_image_set_thumbnail(GtkWidget *image, GdkPixbuf *thumbnail)
{
    gtk_image_set_from_pixbuf(GTK_IMAGE(image), thumbnail);
}

void tn_cell_show_thumbnails(GtkCellLayout *layout, GtkCellRenderer *cell, int column)
{
    gtk_cell_layout_add_attribute(layout, cell, "pixbuf", column);
}

GtkWidget *tn_row_new(int gap)
{
    return gtk_hbox_new(FALSE, gap);
}

GtkWidget *tn_column_new(int gap)
{
    return gtk_vbox_new(FALSE, gap);
}

GtkWidget *tn_rule_new(void)
{
    return gtk_hseparator_new();
}

GtkWidget *tn_slider_new(double min, double max, double step, double page)
{
    GtkObject *range = gtk_adjustment_new(min, min, max, step, page, 0);
    GtkWidget *slider = gtk_hscale_new(GTK_ADJUSTMENT(range));
    gtk_scale_set_draw_value(GTK_SCALE(slider), FALSE);
    return slider;
}

void tn_align(GtkWidget *label, float x, float y)
{
    gtk_misc_set_alignment(GTK_MISC(label), x, y);
}

/* A label wraps at a width of its own choosing, unless its layout is told otherwise. */
static gboolean wrap_to_room(GtkWidget *label)
{
    GtkAllocation room;
    gtk_widget_get_allocation(label, &room);
    pango_layout_set_width(gtk_label_get_layout(GTK_LABEL(label)), room.width * PANGO_SCALE);
    return FALSE;
}

void tn_wrap(GtkWidget *label, int min_width)
{
    gtk_label_set_line_wrap(GTK_LABEL(label), TRUE);
    gtk_label_set_line_wrap_mode(GTK_LABEL(label), PANGO_WRAP_WORD_CHAR);
    gtk_widget_set_size_request(label, min_width, -1);
    tn_align(label, 0, 0);
    g_signal_connect(label, "expose-event", G_CALLBACK(wrap_to_room), NULL);
}

GtkWidget *tn_scrolled_page(GtkWidget *child)
{
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "shadow-type", GTK_SHADOW_NONE, NULL);
    GtkWidget *window = gtk_scrolled_window_new(NULL, NULL);
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(window), GTK_POLICY_NEVER,
                                   GTK_POLICY_AUTOMATIC);
    gtk_container_add(GTK_CONTAINER(viewport), child);
    gtk_container_add(GTK_CONTAINER(window), viewport);
    return window;
}

GtkWidget *tn_clipped(GtkWidget *label, int height)
{
    GtkWidget *frame = g_object_new(GTK_TYPE_EVENT_BOX, "height-request", height, NULL);
    gtk_container_add(GTK_CONTAINER(frame), label);
    return frame;
}

void tn_set_width_in_characters(GtkWidget *entry, int characters)
{
    gtk_entry_set_width_chars(GTK_ENTRY(entry), characters);
}

/* The icon view centers the cell, and Pango the lines within it. */
void tn_center_caption(GtkCellRenderer *cell)
{
    g_object_set(cell, "xalign", 0.0, NULL);
}

static guint16 mean(guint16 a, guint16 b)
{
    return (a + b) / 2;
}

/* The dark theme draws selected icons and disabled fields gray on gray. Icons get the colors of an
 * unfocused selection, and fields a mix of text and background. */
static void mend_colors(GtkWidget *widget)
{
    const GtkStyle *style = gtk_widget_get_style(widget);
    if (GTK_IS_ICON_VIEW(widget)) {
        GdkColor text = style->text[GTK_STATE_ACTIVE];
        GdkColor base = style->base[GTK_STATE_ACTIVE];
        gtk_widget_modify_text(widget, GTK_STATE_SELECTED, &text);
        gtk_widget_modify_base(widget, GTK_STATE_SELECTED, &base);
        return;
    }
    GdkColor ink = style->text[GTK_STATE_NORMAL];
    GdkColor paper = style->bg[GTK_STATE_NORMAL];
    GdkColor faint = {0, mean(ink.red, paper.red), mean(ink.green, paper.green),
                      mean(ink.blue, paper.blue)};
    gtk_widget_modify_text(widget, GTK_STATE_INSENSITIVE, &faint);
}

void tn_keep_legible(GtkWidget *widget)
{
    g_signal_connect_after(widget, "realize", G_CALLBACK(mend_colors), NULL);
}

void tn_keep_focus_on_click(GtkWidget *button)
{
    gtk_button_set_focus_on_click(GTK_BUTTON(button), FALSE);
}

void tn_order_buttons(GtkWidget *dialog, int count, const int *responses)
{
    gtk_dialog_set_alternative_button_order_from_array(GTK_DIALOG(dialog), count, (int *)responses);
}

static void place_menu(GtkMenu *menu, int *x, int *y, gboolean *push_in, gpointer button)
{
    GtkAllocation room;
    GtkRequisition size;
    gtk_widget_get_allocation(button, &room);
    gtk_widget_size_request(GTK_WIDGET(menu), &size);
    gdk_window_get_origin(gtk_widget_get_window(button), x, y);
    *x += room.x;
    *y += room.y + room.height;
    if (*y + size.height > gdk_screen_get_height(gtk_widget_get_screen(button)))
        *y = MAX(*y - room.height - size.height, 0);
    *push_in = FALSE;
}

void tn_menu_open(GtkWidget *menu, GtkWidget *button)
{
    gtk_menu_popup(GTK_MENU(menu), NULL, NULL, place_menu, button, 0, gtk_get_current_event_time());
}

typedef struct {
    TnDraw draw;
    void *data;
} Painter;

static gboolean on_expose(GtkWidget *area, const GdkEventExpose *event, const Painter *painter)
{
    cairo_t *cr = gdk_cairo_create(gtk_widget_get_window(area));
    gdk_cairo_region(cr, event->region);
    cairo_clip(cr);
    painter->draw(painter->data, cr);
    cairo_destroy(cr);
    return TRUE;
}

void tn_on_draw(GtkWidget *area, TnDraw draw, void *data)
{
    Painter *painter = g_memdup2(&(Painter){draw, data}, sizeof *painter);
    g_object_set_data_full(G_OBJECT(area), "tilenoise-painter", painter, g_free);
    g_signal_connect(area, "expose-event", G_CALLBACK(on_expose), painter);
}

void tn_use_text_color(GtkWidget *widget, cairo_t *cr, double alpha)
{
    GdkColor ink = gtk_widget_get_style(widget)->fg[GTK_STATE_NORMAL];
    cairo_set_source_rgba(cr, ink.red / 65535.0, ink.green / 65535.0, ink.blue / 65535.0, alpha);
}

cairo_pattern_t *tn_checks_new(cairo_t *cr)
{
    return gimp_cairo_checkerboard_create(cr, GIMP_CHECK_SIZE_SM, NULL, NULL);
}

void tn_set_cursor(GtkWidget *widget, GdkCursorType type)
{
    GdkCursor *cursor = gdk_cursor_new_for_display(gtk_widget_get_display(widget), type);
    gdk_window_set_cursor(gtk_widget_get_window(widget), cursor);
    gdk_cursor_unref(cursor);
}

GtkWidget *tn_color_button_new(const char *title)
{
    GtkWidget *button = gimp_color_button_new(title, SWATCH_WIDTH, SWATCH_HEIGHT,
                                              &(GimpRGB){0, 0, 0, 1}, GIMP_COLOR_AREA_FLAT);
    gimp_color_button_set_update(GIMP_COLOR_BUTTON(button), TRUE);
    return button;
}

void tn_color_button_get(GtkWidget *button, uint8_t srgb[3])
{
    GimpRGB color;
    gimp_color_button_get_color(GIMP_COLOR_BUTTON(button), &color);
    gimp_rgb_clamp(&color);
    gimp_rgb_get_uchar(&color, &srgb[0], &srgb[1], &srgb[2]);
}

void tn_color_button_set(GtkWidget *button, const uint8_t srgb[3])
{
    GimpRGB color;
    gimp_rgba_set_uchar(&color, srgb[0], srgb[1], srgb[2], 255);
    gimp_color_button_set_color(GIMP_COLOR_BUTTON(button), &color);
}

char **tn_gimp_gradient_names(void)
{
    int count = 0;
    char **names = gimp_gradients_get_list("", &count);
    names = g_renew(char *, names, count + 1);
    names[count] = NULL;
    return names;
}

double *tn_gimp_gradient_sample(const char *name, int count)
{
    int length = 0;
    double *rgba = NULL;
    gimp_gradient_get_uniform_samples(name, count, FALSE, &length, &rgba);
    return rgba;
}

#define IMAGE_SIZE "(car (gimp-image-width image)) (car (gimp-image-height image))"

const TnDialect tn_dialect = {
    .latest_image = "(vector-ref (cadr (gimp-image-list)) 0)",
    .active_drawable = "(car (gimp-image-get-active-drawable image))",
    .new_layer = "(car (gimp-layer-new image " IMAGE_SIZE " (if (= (car (gimp-image-base-type "
                 "image)) GRAY) GRAYA-IMAGE RGBA-IMAGE) {name} 100 LAYER-MODE-NORMAL))",
    .new_channel = "(car (gimp-channel-new image " IMAGE_SIZE " {name} 50 '(0 0 0)))",
    .call = "({procedure} RUN-NONINTERACTIVE image drawable {text})",
    .call_slices = "(plug-in-tilenoise-slices RUN-NONINTERACTIVE {width} {height} {depth} {bits} "
                   "{text})",
    .layers_of_stack = "(cadr (gimp-image-get-layers stack))",
};
