/* Lists GIMP's gradients. GIMP's own gradient button can only show a named gradient, and a recipe
 * holds stops. */
#include "ui/settings/gimp-gradients.h"

#include "core/editing/gradient-stops.h"

#include <glib/gi18n-lib.h>

enum { SAMPLES = 1001, SWATCH_WIDTH = 96, SWATCH_HEIGHT = 16, MIN_HEIGHT = 90 };
enum { COLUMN_SWATCH, COLUMN_NAME, COLUMNS };

typedef struct {
    TnModel *model;
    GtkWidget *list;
    bool picking, entering;
} Picker;

static GdkPixbuf *swatch_new(const double *rgba)
{
    g_autoptr(GdkPixbuf) line = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, SWATCH_WIDTH, 1);
    guchar *out = gdk_pixbuf_get_pixels(line);
    for (int x = 0; x < SWATCH_WIDTH; x++)
        for (int c = 0; c < 3; c++)
            *out++ = ROUND(255 * CLAMP(rgba[4 * x + c], 0, 1));
    return gdk_pixbuf_scale_simple(line, SWATCH_WIDTH, SWATCH_HEIGHT, GDK_INTERP_NEAREST);
}

/* This asks GIMP about each gradient, so it waits until the list is first seen. */
static void fill_list(GtkTreeView *list)
{
    if (gtk_tree_view_get_model(list))
        return;
    GtkListStore *store = gtk_list_store_new(COLUMNS, GDK_TYPE_PIXBUF, G_TYPE_STRING);
    g_auto(GStrv) names = tn_gimp_gradient_names();
    for (int i = 0; names[i]; i++) {
        const char *name = names[i];
        g_autofree double *rgba = tn_gimp_gradient_sample(name, SWATCH_WIDTH);
        if (!rgba)
            continue;
        g_autoptr(GdkPixbuf) swatch = swatch_new(rgba);
        gtk_list_store_insert_with_values(store, NULL, i, COLUMN_SWATCH, swatch, COLUMN_NAME, name,
                                          -1);
    }
    gtk_tree_view_set_model(list, GTK_TREE_MODEL(store));
    gtk_tree_view_set_search_column(list, COLUMN_NAME);
    g_object_unref(store);
}

/* A list that is tabbed into selects its first row, which nobody asked for. */
static gboolean keep_unpicked(GtkWidget *list, GtkDirectionType direction, Picker *picker)
{
    picker->entering = true;
    gboolean taken = GTK_WIDGET_GET_CLASS(list)->focus(list, direction);
    picker->entering = false;
    g_signal_stop_emission_by_name(list, "focus");
    return taken;
}

static void on_picked(GtkTreeSelection *selection, Picker *picker)
{
    GtkTreeModel *store = NULL;
    GtkTreeIter row;
    if (picker->model->refreshing || !gtk_tree_selection_get_selected(selection, &store, &row))
        return;
    if (picker->entering) {
        gtk_tree_selection_unselect_all(selection);
        return;
    }
    g_autofree char *name = NULL;
    gtk_tree_model_get(store, &row, COLUMN_NAME, &name, -1);
    g_autofree double *rgba = tn_gimp_gradient_sample(name, SAMPLES);
    if (!rgba)
        return;

    TnGradient gradient = tn_stops_from_samples(rgba, SAMPLES);
    picker->picking = true;
    tn_model_set_compound(picker->model, TN_SETTING(GRADIENT), &gradient, NULL);
    picker->picking = false;
}

static void refresh(gpointer data)
{
    const Picker *picker = data;
    gtk_widget_set_sensitive(picker->list, tn_model_applies(picker->model, TN_SETTING(GRADIENT)));
    if (!picker->picking)
        gtk_tree_selection_unselect_all(gtk_tree_view_get_selection(GTK_TREE_VIEW(picker->list)));
}

GtkWidget *tn_gimp_gradients_new(TnModel *model)
{
    Picker *picker = g_new0(Picker, 1);
    picker->model = model;
    picker->list = tn_describe(gtk_tree_view_new(), "gradients",
                               _("Color the noise with one of GIMP's gradients"));
    GtkTreeView *list = GTK_TREE_VIEW(picker->list);
    GtkCellRenderer *name = gtk_cell_renderer_text_new();
    g_object_set(name, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_tree_view_insert_column_with_attributes(list, -1, NULL, gtk_cell_renderer_pixbuf_new(),
                                                "pixbuf", COLUMN_SWATCH, NULL);
    gtk_tree_view_insert_column_with_attributes(list, -1, NULL, name, "text", COLUMN_NAME, NULL);
    gtk_tree_view_set_headers_visible(list, FALSE);
    g_signal_connect(list, "focus", G_CALLBACK(keep_unpicked), picker);
    g_signal_connect(list, "map", G_CALLBACK(fill_list), NULL);
    g_signal_connect(gtk_tree_view_get_selection(list), "changed", G_CALLBACK(on_picked), picker);
    GtkWidget *window = tn_scrolled(picker->list);
    gtk_widget_set_size_request(window, -1, MIN_HEIGHT);
    tn_bind_in_sight(window, model, refresh, picker);
    return window;
}
