/* The dialogs' host in GIMP 3, with GTK 3. */
#include "ui/host/host.h"

enum { SWATCH_WIDTH = 40, SWATCH_HEIGHT = 16 };

/* The theme's roomy controls would not fit a laptop's screen. */
static const char STYLE[] =
    "#tilenoise spinbutton button { min-width: 8px; padding: 0 3px; }"
    "#tilenoise spinbutton, #tilenoise spinbutton entry,"
    "#tilenoise entry, #tilenoise button { min-height: 20px; }"
    "#tilenoise button { min-width: 14px; padding-left: 5px; padding-right: 5px; }"
    "#tilenoise layout button { padding: 0; }"
    "#tilenoise scale { padding: 4px 8px; }"
    "#tilenoise tab { min-width: 0; padding: 2px 5px; margin: 0; }";

void tn_ui_init(void)
{
    gimp_ui_init("tilenoise");
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_data(style, STYLE, -1, NULL);
    gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(style),
                                              GTK_STYLE_PROVIDER_PRIORITY_USER);
}

void tn_keep_over_image(GtkWidget *dialog)
{
    /* libgimpui complains of the empty handle that a GIMP without windows gives. */
    g_autoptr(GBytes) handle = gimp_progress_get_window_handle();
    if (handle && g_bytes_get_size(handle) > 0)
        gimp_window_set_transient(GTK_WINDOW(dialog));
}

GdkRectangle tn_monitor_area(void)
{
    GdkDisplay *display = gdk_display_get_default();
    GdkRectangle monitor = {0};
    gdk_device_get_position(gdk_seat_get_pointer(gdk_display_get_default_seat(display)), NULL,
                            &monitor.x, &monitor.y);
    gdk_monitor_get_geometry(gdk_display_get_monitor_at_point(display, monitor.x, monitor.y),
                             &monitor);
    return monitor;
}

GtkRequisition tn_least_size(GtkWidget *window)
{
    GtkRequisition size;
    gtk_widget_get_preferred_size(window, &size, NULL);
    gtk_widget_get_preferred_height_for_width(window, size.width, &size.height, NULL);
    return size;
}

int tn_scale_factor(GtkWidget *widget)
{
    if (widget)
        return gtk_widget_get_scale_factor(widget);
    GdkDisplay *display = gdk_display_get_default();
    int scale = 1;
    for (int i = 0; i < gdk_display_get_n_monitors(display); i++)
        scale = MAX(scale, gdk_monitor_get_scale_factor(gdk_display_get_monitor(display, i)));
    return scale;
}

/* Images and cells stretch a pixbuf on a HiDPI screen, but not a surface that has that scale. */
static void set_surface(gpointer object, GdkPixbuf *thumbnail)
{
    cairo_surface_t *surface =
        thumbnail ? gdk_cairo_surface_create_from_pixbuf(thumbnail, tn_scale_factor(NULL), NULL)
                  : NULL;
    g_object_set(object, "surface", surface, NULL);
    cairo_surface_destroy(surface);
}

void tn_image_set_thumbnail(GtkWidget *image, GdkPixbuf *thumbnail)
{
    set_surface(image, thumbnail);
}

static void fill_cell(G_GNUC_UNUSED GtkCellLayout *layout, GtkCellRenderer *cell,
                      GtkTreeModel *model, GtkTreeIter *row, gpointer column)
{
    g_autoptr(GdkPixbuf) thumbnail = NULL;
    gtk_tree_model_get(model, row, GPOINTER_TO_INT(column), &thumbnail, -1);
    set_surface(cell, thumbnail);
}

void tn_cell_show_thumbnails(GtkCellLayout *layout, GtkCellRenderer *cell, int column)
{
    gtk_cell_layout_set_cell_data_func(layout, cell, fill_cell, GINT_TO_POINTER(column), NULL);
}

GtkWidget *tn_row_new(int gap)
{
    return gtk_box_new(GTK_ORIENTATION_HORIZONTAL, gap);
}

GtkWidget *tn_column_new(int gap)
{
    return gtk_box_new(GTK_ORIENTATION_VERTICAL, gap);
}

GtkWidget *tn_rule_new(void)
{
    return gtk_separator_new(GTK_ORIENTATION_HORIZONTAL);
}

GtkWidget *tn_slider_new(double min, double max, double step, double page)
{
    GtkAdjustment *range = gtk_adjustment_new(min, min, max, step, page, 0);
    GtkWidget *slider = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, range);
    gtk_scale_set_draw_value(GTK_SCALE(slider), FALSE);
    return slider;
}

void tn_align(GtkWidget *label, float x, float y)
{
    gtk_label_set_xalign(GTK_LABEL(label), x);
    gtk_label_set_yalign(GTK_LABEL(label), y);
}

void tn_wrap(GtkWidget *label, int min_width)
{
    gtk_label_set_line_wrap(GTK_LABEL(label), TRUE);
    gtk_label_set_line_wrap_mode(GTK_LABEL(label), PANGO_WRAP_WORD_CHAR);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
    gtk_widget_set_size_request(label, min_width, -1);
    tn_align(label, 0, 0);
}

GtkWidget *tn_scrolled_page(GtkWidget *child)
{
    GtkWidget *window = gtk_scrolled_window_new(NULL, NULL);
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(window), GTK_POLICY_NEVER,
                                   GTK_POLICY_AUTOMATIC);
    gtk_scrolled_window_set_overlay_scrolling(GTK_SCROLLED_WINDOW(window), FALSE);
    gtk_container_add(GTK_CONTAINER(window), child);
    return window;
}

GtkWidget *tn_clipped(GtkWidget *label, int height)
{
    GtkWidget *window = tn_scrolled_page(label);
    g_object_set(window, "vscrollbar-policy", GTK_POLICY_EXTERNAL, "height-request", height, NULL);
    return window;
}

void tn_set_width_in_characters(GtkWidget *entry, int characters)
{
    gtk_entry_set_width_chars(GTK_ENTRY(entry), characters);
    gtk_entry_set_max_width_chars(GTK_ENTRY(entry), characters);
}

void tn_center_caption(GtkCellRenderer *cell)
{
    g_object_set(cell, "xalign", 0.5, NULL);
}

/* GIMP 3's themes need no help. */
void tn_keep_legible(G_GNUC_UNUSED GtkWidget *widget)
{
}

void tn_keep_focus_on_click(GtkWidget *button)
{
    gtk_widget_set_focus_on_click(button, FALSE);
}

void tn_order_buttons(GtkWidget *dialog, int count, const int *responses)
{
    gimp_dialog_set_alternative_button_order_from_array(GIMP_DIALOG(dialog), count,
                                                        (int *)responses);
}

void tn_menu_open(GtkWidget *menu, GtkWidget *button)
{
    gtk_menu_popup_at_widget(GTK_MENU(menu), button, GDK_GRAVITY_SOUTH_WEST, GDK_GRAVITY_NORTH_WEST,
                             NULL);
}

typedef struct {
    TnDraw draw;
    void *data;
} Painter;

static gboolean on_draw(const Painter *painter, cairo_t *cr)
{
    painter->draw(painter->data, cr);
    return TRUE;
}

void tn_on_draw(GtkWidget *area, TnDraw draw, void *data)
{
    Painter *painter = g_memdup2(&(Painter){draw, data}, sizeof *painter);
    g_object_set_data_full(G_OBJECT(area), "tilenoise-painter", painter, g_free);
    g_signal_connect_swapped(area, "draw", G_CALLBACK(on_draw), painter);
}

void tn_use_text_color(GtkWidget *widget, cairo_t *cr, double alpha)
{
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    GdkRGBA ink;
    gtk_style_context_get_color(style, gtk_style_context_get_state(style), &ink);
    cairo_set_source_rgba(cr, ink.red, ink.green, ink.blue, alpha);
}

cairo_pattern_t *tn_checks_new(cairo_t *cr)
{
    return gimp_cairo_checkerboard_create(cr, GIMP_CHECK_SIZE_SM, NULL, NULL);
}

void tn_set_cursor(GtkWidget *widget, GdkCursorType type)
{
    g_autoptr(GdkCursor) cursor = gdk_cursor_new_for_display(gtk_widget_get_display(widget), type);
    gdk_window_set_cursor(gtk_widget_get_window(widget), cursor);
}

GtkWidget *tn_color_button_new(const char *title)
{
    GeglColor *black = gegl_color_new("black");
    GtkWidget *button =
        gimp_color_button_new(title, SWATCH_WIDTH, SWATCH_HEIGHT, black, GIMP_COLOR_AREA_FLAT);
    gimp_color_button_set_update(GIMP_COLOR_BUTTON(button), TRUE);
    g_object_unref(black);
    return button;
}

void tn_color_button_get(GtkWidget *button, uint8_t srgb[3])
{
    GeglColor *color = gimp_color_button_get_color(GIMP_COLOR_BUTTON(button));
    gegl_color_get_pixel(color, babl_format("R'G'B' u8"), srgb);
    g_object_unref(color);
}

void tn_color_button_set(GtkWidget *button, const uint8_t srgb[3])
{
    GeglColor *color = gegl_color_new("black");
    gegl_color_set_pixel(color, babl_format("R'G'B' u8"), srgb);
    gimp_color_button_set_color(GIMP_COLOR_BUTTON(button), color);
    g_object_unref(color);
}

char **tn_gimp_gradient_names(void)
{
    g_autofree GimpGradient **gradients = gimp_gradients_get_list("");
    GPtrArray *names = g_ptr_array_new();
    for (int i = 0; gradients && gradients[i]; i++)
        g_ptr_array_add(names, gimp_resource_get_name(GIMP_RESOURCE(gradients[i])));
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}

double *tn_gimp_gradient_sample(const char *name, int count)
{
    GimpGradient *gradient = gimp_gradient_get_by_name(name);
    GeglColor **colors =
        gradient ? gimp_gradient_get_uniform_samples(gradient, count, FALSE) : NULL;
    if (!colors)
        return NULL;
    double *rgba = g_new0(double, 4 * (size_t)count);
    for (int i = 0; i < count && colors[i]; i++)
        gegl_color_get_pixel(colors[i], babl_format("R'G'B'A double"), &rgba[4 * i]);
    gimp_color_array_free(colors);
    return rgba;
}

#define IMAGE_SIZE "(car (gimp-image-get-width image)) (car (gimp-image-get-height image))"

const TnDialect tn_dialect = {
    .latest_image = "(vector-ref (car (gimp-get-images)) 0)",
    .active_drawable = "(vector-ref (car (gimp-image-get-selected-drawables image)) 0)",
    .new_layer = "(car (gimp-layer-new image {name} " IMAGE_SIZE " (if (= (car "
                 "(gimp-image-get-base-type image)) GRAY) GRAYA-IMAGE RGBA-IMAGE) 100 "
                 "LAYER-MODE-NORMAL))",
    .new_channel = "(car (gimp-channel-new image {name} " IMAGE_SIZE " 50 '(0 0 0)))",
    .call = "({procedure} #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (vector "
            "drawable) #:{key} {text})",
    .call_slices = "(plug-in-tilenoise-slices #:run-mode RUN-NONINTERACTIVE #:width {width} "
                   "#:height {height} #:depth {depth} #:bits {bits} #:recipe {text})",
    .layers_of_stack = "(car (gimp-image-get-layers stack))",
};
