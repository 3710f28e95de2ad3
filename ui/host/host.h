/* Everything that differs between GTK 2 in GIMP 2.10 and GTK 3 in GIMP 3. gimp2-widgets.c and
 * gimp3-widgets.c each implement all of it, and the rest of ui/ is built once with each. */
#ifndef TN_UI_HOST_H
#define TN_UI_HOST_H

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>
#include <stdbool.h>
#include <stdint.h>

/* Comes before the first widget. */
void tn_ui_init(void);

/* Keeps a dialog over the image's window, if GIMP has windows. */
void tn_keep_over_image(GtkWidget *dialog);

/* The monitor that the pointer is on, in the units of widget sizes. */
GdkRectangle tn_monitor_area(void);

/* The least size that a window can have. */
GtkRequisition tn_least_size(GtkWidget *window);

/* Device pixels for each unit of a widget's size: 2 on a HiDPI screen. With no widget, the
 * greatest of any monitor. */
int tn_scale_factor(GtkWidget *widget);

/* These show pixbufs whose size is in device pixels, at tn_scale_factor(NULL). */
void tn_image_set_thumbnail(GtkWidget *image, GdkPixbuf *thumbnail);
void tn_cell_show_thumbnails(GtkCellLayout *layout, GtkCellRenderer *cell, int column);

/* Boxes, with `gap` pixels between their children. */
GtkWidget *tn_row_new(int gap);
GtkWidget *tn_column_new(int gap);

GtkWidget *tn_rule_new(void);

/* It does not show its value. */
GtkWidget *tn_slider_new(double min, double max, double step, double page);

/* Where a label's text lies in its room: 0 is the left or the top, and 1 the other side. */
void tn_align(GtkWidget *label, float x, float y);

/* Breaks a label's lines at the width that it is given. It asks for `least_width`. */
void tn_wrap(GtkWidget *label, int min_width);

/* Lets `child`, which has no scrolling of its own, scroll up and down. It has no frame. */
GtkWidget *tn_scrolled_page(GtkWidget *child);

/* Gives a wrapping label exactly this height, and cuts off what does not fit. */
GtkWidget *tn_clipped(GtkWidget *label, int height);

void tn_set_width_in_characters(GtkWidget *entry, int characters);

/* Centers the text of an icon view's cell under its icon. */
void tn_center_caption(GtkCellRenderer *cell);

/* Keeps the text of a grayed field or of a selected icon readable in GIMP's dark theme. */
void tn_keep_legible(GtkWidget *widget);

/* A click on the button does not move the keyboard focus. */
void tn_keep_focus_on_click(GtkWidget *button);

/* The order for systems that put OK before Cancel. */
void tn_order_buttons(GtkWidget *dialog, int count, const int *responses);

/* Opens a menu under a button. */
void tn_menu_open(GtkWidget *menu, GtkWidget *button);

/* `draw` paints a drawing area, whose top left corner is the origin. */
typedef void (*TnDraw)(void *data, cairo_t *cr);
void tn_on_draw(GtkWidget *area, TnDraw draw, void *data);

/* Makes the theme's color for text the source. */
void tn_use_text_color(GtkWidget *widget, cairo_t *cr, double alpha);

/* GIMP's checkerboard, for behind transparent pixels. */
cairo_pattern_t *tn_checks_new(cairo_t *cr);

/* The widget must have a window. */
void tn_set_cursor(GtkWidget *widget, GdkCursorType type);

/* A button that opens GIMP's color chooser, and emits "color-changed" as the color moves. */
GtkWidget *tn_color_button_new(const char *title);
void tn_color_button_get(GtkWidget *button, uint8_t srgb[3]);
void tn_color_button_set(GtkWidget *button, const uint8_t srgb[3]);

/* The names of GIMP's gradients. Free with g_strfreev(). */
char **tn_gimp_gradient_names(void);

/* `count` evenly spaced sRGB colors with alpha, or NULL. Free with g_free(). */
double *tn_gimp_gradient_sample(const char *name, int count);

/* How this GIMP's Script-Fu says things. `image`, `drawable` and `stack` are variables of the
 * script, and what stands in braces is filled in. */
typedef struct {
    const char *latest_image, *active_drawable;
    const char *new_layer, *new_channel; /* {name} */
    const char *call;                    /* {procedure}, {key} of its last argument, {text} */
    const char *call_slices;             /* {width}, {height}, {depth}, {bits}, {text} */
    const char *layers_of_stack;         /* a vector, top first */
} TnDialect;

extern const TnDialect tn_dialect;

#endif
