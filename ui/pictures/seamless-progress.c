/* Draws straight into the window. The main loop must not run meanwhile: it would read the pictures
 * again, from within the call that is reading them. */
#include "ui/pictures/seamless-progress.h"

#include "ui/widgets.h"

#include <glib/gi18n-lib.h>

enum { BAR_HEIGHT = 10, PANEL_HEIGHT = 64 };

static void draw(GtkWidget *area, cairo_t *cr, double fraction)
{
    GtkAllocation room;
    gtk_widget_get_allocation(area, &room);
    int width = room.width - 2 * TN_WIDE_GAP, top = (room.height - PANEL_HEIGHT) / 2;
    cairo_set_source_rgb(cr, 0.15, 0.15, 0.15);
    cairo_rectangle(cr, 0, top, room.width, PANEL_HEIGHT);
    cairo_fill(cr);

    cairo_translate(cr, TN_WIDE_GAP, top + TN_WIDE_GAP);
    cairo_set_source_rgb(cr, 0.4, 0.4, 0.4);
    cairo_rectangle(cr, 0, 0, width, BAR_HEIGHT);
    cairo_fill(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_rectangle(cr, 0, 0, width * fraction, BAR_HEIGHT);
    cairo_fill(cr);
    g_autoptr(PangoLayout) text =
        gtk_widget_create_pango_layout(area, _("Making the picture seamless"));
    cairo_move_to(cr, 0, BAR_HEIGHT + TN_GAP);
    pango_cairo_show_layout(cr, text);
}

void tn_draw_seamless_progress(void *area, double fraction)
{
    if (!gtk_widget_is_drawable(area))
        return;
    /* GTK 3 has no other way to draw outside its main loop. */
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    cairo_t *cr = gdk_cairo_create(gtk_widget_get_window(area));
    G_GNUC_END_IGNORE_DEPRECATIONS
    draw(area, cr, fraction);
    cairo_destroy(cr);
    gdk_display_flush(gtk_widget_get_display(area));
    gtk_widget_queue_draw(area);
}
