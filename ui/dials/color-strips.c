/* Draws the strips of a color, and keeps them in step with its button. */
#include "ui/dials/color-strips.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

enum { STRIP_HEIGHT = 16, MARGIN = 4, SHADES = 12 };

static const struct {
    const char *name, *tooltip;
} STRIPS[TN_STRIPS] = {{"hue", N_("Drag to change the hue")},
                       {"saturation", N_("Drag to make the color grayer or stronger")},
                       {"value", N_("Drag to make the color darker or lighter")}};

static double width_of(const TnColorStrip *strip)
{
    GtkAllocation room;
    gtk_widget_get_allocation(strip->area, &room);
    return MAX(room.width - 2 * MARGIN, 1);
}

static void draw(void *data, cairo_t *cr)
{
    const TnColorStrip *strip = data;
    const int index = (int)(strip - strip->owner->strips);
    double width = width_of(strip), hsv[TN_STRIPS], rgb[3];
    memcpy(hsv, strip->owner->hsv, sizeof hsv);
    double x = round(MARGIN + hsv[index] * width);
    cairo_pattern_t *shades = cairo_pattern_create_linear(MARGIN, 0, MARGIN + width, 0);
    for (int i = 0; i <= SHADES; i++) {
        hsv[index] = (double)i / SHADES;
        /* The hues of a dull color could not be told apart. */
        gtk_hsv_to_rgb(hsv[0], index ? hsv[1] : MAX(hsv[1], 0.4), index ? hsv[2] : MAX(hsv[2], 0.6),
                       &rgb[0], &rgb[1], &rgb[2]);
        cairo_pattern_add_color_stop_rgb(shades, hsv[index], rgb[0], rgb[1], rgb[2]);
    }
    cairo_set_source(cr, shades);
    cairo_rectangle(cr, MARGIN, 2, width, STRIP_HEIGHT - 4);
    cairo_fill(cr);
    cairo_pattern_destroy(shades);
    cairo_rectangle(cr, x - 2.5, 0.5, 5, STRIP_HEIGHT - 1);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_fill_preserve(cr);
    cairo_set_source_rgb(cr, 0, 0, 0);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void redraw(const TnColorStrips *color)
{
    for (int i = 0; i < TN_STRIPS; i++)
        gtk_widget_queue_draw(color->strips[i].area);
}

static void drag_to(const TnColorStrip *strip, double x)
{
    TnColorStrips *color = strip->owner;
    double rgb[3];
    color->hsv[strip - color->strips] = CLAMP((x - MARGIN) / width_of(strip), 0, 1);
    gtk_hsv_to_rgb(color->hsv[0], color->hsv[1], color->hsv[2], &rgb[0], &rgb[1], &rgb[2]);
    for (int c = 0; c < 3; c++)
        color->rgb[c] = (uint8_t)lround(255 * rgb[c]);
    redraw(color);
    color->changed(color->data, color->rgb);
}

static gboolean on_press(const TnColorStrip *strip, const GdkEventButton *event)
{
    strip->owner->model->last_edit = NULL;
    if (event->button == 1)
        drag_to(strip, event->x);
    return TRUE;
}

static gboolean on_motion(const TnColorStrip *strip, const GdkEventMotion *event)
{
    if (event->state & GDK_BUTTON1_MASK)
        drag_to(strip, event->x);
    return TRUE;
}

static void on_chosen(const TnColorStrips *color)
{
    uint8_t rgb[3];
    tn_color_button_get(color->button, rgb);
    if (!color->model->refreshing && memcmp(rgb, color->rgb, sizeof rgb) != 0)
        color->changed(color->data, rgb);
}

void tn_color_strips_show(TnColorStrips *color, const uint8_t rgb[3])
{
    if (memcmp(color->rgb, rgb, sizeof color->rgb) != 0) {
        memcpy(color->rgb, rgb, sizeof color->rgb);
        gtk_rgb_to_hsv(rgb[0] / 255.0, rgb[1] / 255.0, rgb[2] / 255.0, &color->hsv[0],
                       &color->hsv[1], &color->hsv[2]);
        redraw(color);
    }
    uint8_t shown[3];
    tn_color_button_get(color->button, shown);
    if (memcmp(shown, rgb, sizeof shown) != 0)
        tn_color_button_set(color->button, rgb);
}

void tn_color_strips_set_name(const TnColorStrips *color, const char *name)
{
    gtk_widget_set_name(color->button, name);
    for (int i = 0; i < TN_STRIPS; i++) {
        g_autofree char *own = g_strconcat(name, "-", STRIPS[i].name, NULL);
        gtk_widget_set_name(color->strips[i].area, own);
    }
}

GtkWidget *tn_color_strips_build(TnColorStrips *color)
{
    GtkWidget *row = tn_row_new(TN_GAP);
    GtkWidget *column = tn_pack_wide(row, tn_column_new(2));
    for (int i = 0; i < TN_STRIPS; i++) {
        TnColorStrip *strip = &color->strips[i];
        *strip = (TnColorStrip){color, tn_pack(column, gtk_drawing_area_new())};
        tn_describe(strip->area, STRIPS[i].name, _(STRIPS[i].tooltip));
        gtk_widget_set_size_request(strip->area, -1, STRIP_HEIGHT);
        gtk_widget_add_events(strip->area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON1_MOTION_MASK);
        g_signal_connect_swapped(strip->area, "button-press-event", G_CALLBACK(on_press), strip);
        g_signal_connect_swapped(strip->area, "motion-notify-event", G_CALLBACK(on_motion), strip);
        tn_on_draw(strip->area, draw, strip);
    }
    color->button = tn_pack(row, tn_describe(tn_color_button_new(_("Color of the Dial")), "color",
                                             _("Choose the color")));
    g_signal_connect_swapped(color->button, "color-changed", G_CALLBACK(on_chosen), color);
    return row;
}
