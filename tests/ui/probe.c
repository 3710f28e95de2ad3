/* A GTK module that lets a test see a dialog. It only reads: input comes from the X server.
 * Each connection to the socket named by TILENOISE_PROBE gets a key file, with a group for each
 * visible widget that has a name. The same path with "-all" gives each control on a tab, hidden or
 * not, with that tab's name as its text. */
#include <gtk/gtk.h>

#include <string.h>

G_MODULE_EXPORT void gtk_module_init(int *argc, char ***argv);

enum { SCAN_STEP = 12 };

static void describe_box(GKeyFile *out, const char *name, const char *key, GtkWidget *widget,
                         GdkRectangle place)
{
    GtkWidget *top = gtk_widget_get_toplevel(widget);
    int origin[2];
    gtk_widget_translate_coordinates(widget, top, place.x, place.y, &place.x, &place.y);
    gdk_window_get_origin(gtk_widget_get_window(top), &origin[0], &origin[1]);
    int box[] = {origin[0] + place.x, origin[1] + place.y, place.width, place.height};
    g_key_file_set_integer_list(out, name, key, box, G_N_ELEMENTS(box));
}

static void describe_place(GKeyFile *out, const char *name, GtkWidget *widget, GdkRectangle place)
{
    describe_box(out, name, "box", widget, place);
    g_key_file_set_boolean(out, name, "sensitive", gtk_widget_is_sensitive(widget));
}

static char *text_of_row(GtkTreeModel *model, GtkTreeIter *row)
{
    char *text = NULL;
    gtk_tree_model_get(model, row, 1, &text, -1); /* every list here has its label second */
    return text;
}

static GtkTreePath *row_at(GtkWidget *list, int x, int y)
{
    GtkTreePath *path = NULL;
    if (GTK_IS_ICON_VIEW(list)) {
        gtk_icon_view_convert_widget_to_bin_window_coords(GTK_ICON_VIEW(list), x, y, &x, &y);
        return gtk_icon_view_get_path_at_pos(GTK_ICON_VIEW(list), x, y);
    }
    gtk_tree_view_get_path_at_pos(GTK_TREE_VIEW(list), x, y, &path, NULL, NULL, NULL);
    return path;
}

static gboolean is_selected(GtkWidget *list, GtkTreePath *path)
{
    return GTK_IS_ICON_VIEW(list) ? gtk_icon_view_path_is_selected(GTK_ICON_VIEW(list), path)
                                  : gtk_tree_selection_path_is_selected(
                                        gtk_tree_view_get_selection(GTK_TREE_VIEW(list)), path);
}

/* The rows in sight, as LIST/LABEL, each with a point that is on it. */
static void describe_rows(GKeyFile *out, const char *name, GtkWidget *list, GtkAllocation size)
{
    g_autoptr(GObject) model = NULL;
    g_object_get(list, "model", &model, NULL);
    for (int y = SCAN_STEP; model && y < size.height - SCAN_STEP; y += SCAN_STEP) {
        for (int x = GTK_IS_TREE_VIEW(list) ? size.width / 2 : SCAN_STEP; x < size.width;
             x += 2 * SCAN_STEP) {
            GtkTreePath *path = row_at(list, x, y);
            GtkTreeIter row;
            if (path && gtk_tree_model_get_iter(GTK_TREE_MODEL(model), &row, path)) {
                g_autofree char *label = text_of_row(GTK_TREE_MODEL(model), &row);
                g_autofree char *row_name = g_strdup_printf("%s/%s", name, label);
                if (!g_key_file_has_group(out, g_strdelimit(row_name, "[]", '_'))) {
                    describe_place(out, row_name, list, (GdkRectangle){x, y, 1, 1});
                    g_key_file_set_boolean(out, row_name, "active", is_selected(list, path));
                }
            }
            gtk_tree_path_free(path);
        }
    }
}

static void describe_choices(GKeyFile *out, const char *name, GtkComboBox *combo)
{
    GtkTreeModel *model = gtk_combo_box_get_model(combo);
    g_autoptr(GString) choices = g_string_new(NULL);
    GtkTreeIter row;
    for (int i = 0; gtk_tree_model_iter_nth_child(model, &row, NULL, i); i++) {
        g_autofree char *label = text_of_row(model, &row);
        g_string_append_printf(choices, i ? "|%s" : "%s", label);
        if (i == gtk_combo_box_get_active(combo))
            g_key_file_set_string(out, name, "text", label);
    }
    g_key_file_set_string(out, name, "choices", choices->str);
}

/* What is on a page that scrolls gets the box of the part of the page that is in sight. */
static void describe_page(GKeyFile *out, const char *name, GtkWidget *widget)
{
    GtkWidget *page = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
    if (!page)
        return;
    GtkAllocation size;
    gtk_widget_get_allocation(page, &size);
    describe_box(out, name, "page", page, (GdkRectangle){0, 0, size.width, size.height});
}

/* An item of a drop-down list's menu. */
static char *name_of_choice(GtkCellView *cells)
{
    GtkTreeModel *model = gtk_cell_view_get_model(cells);
    GtkTreePath *path = gtk_cell_view_get_displayed_row(cells);
    GtkTreeIter row;
    g_autofree char *label =
        path && gtk_tree_model_get_iter(model, &row, path) ? text_of_row(model, &row) : NULL;
    gtk_tree_path_free(path);
    return label ? g_strdelimit(g_strconcat("choice/", label, NULL), "[]\n", '_') : NULL;
}

static char *name_of(GtkWidget *widget)
{
    const char *name = gtk_widget_get_name(widget);
    if (GTK_IS_WINDOW(widget) && gtk_window_get_title(GTK_WINDOW(widget)))
        return g_strconcat("window/", gtk_window_get_title(GTK_WINDOW(widget)), NULL);
    if (GTK_IS_MENU(widget))
        return g_strdup("menu");
    if (GTK_IS_MENU_ITEM(widget) && GTK_IS_CELL_VIEW(gtk_bin_get_child(GTK_BIN(widget))))
        return name_of_choice(GTK_CELL_VIEW(gtk_bin_get_child(GTK_BIN(widget))));
    if (GTK_IS_MENU_ITEM(widget) && GTK_IS_LABEL(gtk_bin_get_child(GTK_BIN(widget))))
        return g_strdelimit(
            g_strconcat("item/", gtk_menu_item_get_label(GTK_MENU_ITEM(widget)), NULL), "[]\n",
            '_');
    if (strcmp(name, G_OBJECT_TYPE_NAME(widget)) != 0 || strcmp(name, "GimpColorHexEntry") == 0)
        return g_strdup(name);
    if (!GTK_IS_LABEL(widget))
        return NULL;
    return g_strdelimit(g_strconcat("label/", gtk_label_get_text(GTK_LABEL(widget)), NULL), "[]\n",
                        '_');
}

static void describe(GtkWidget *widget, gpointer out)
{
    if (!gtk_widget_get_mapped(widget))
        return;
    if (GTK_IS_CONTAINER(widget))
        gtk_container_forall(GTK_CONTAINER(widget), describe, out);
    g_autofree char *name = name_of(widget);
    if (!name)
        return;

    GtkAllocation size;
    gtk_widget_get_allocation(widget, &size);
    describe_place(out, name, widget, (GdkRectangle){0, 0, size.width, size.height});
    g_key_file_set_boolean(out, name, "tooltip", gtk_widget_get_has_tooltip(widget));
    g_key_file_set_boolean(out, name, "focus",
                           GTK_IS_WINDOW(widget) ? gtk_window_is_active(GTK_WINDOW(widget))
                                                 : gtk_widget_has_focus(widget));
    describe_page(out, name, widget);
    if (GTK_IS_TOGGLE_BUTTON(widget))
        g_key_file_set_boolean(out, name, "active",
                               gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(widget)));
    if (GTK_IS_ENTRY(widget))
        g_key_file_set_string(out, name, "text", gtk_entry_get_text(GTK_ENTRY(widget)));
    else if (GTK_IS_LABEL(widget))
        g_key_file_set_string(out, name, "text", gtk_label_get_text(GTK_LABEL(widget)));
    else if (GTK_IS_COMBO_BOX(widget))
        describe_choices(out, name, GTK_COMBO_BOX(widget));
    else if (GTK_IS_ICON_VIEW(widget) || GTK_IS_TREE_VIEW(widget))
        describe_rows(out, name, widget, size);
}

static const char *tab_of(GtkWidget *widget)
{
    for (GtkWidget *parent; (parent = gtk_widget_get_parent(widget)); widget = parent) {
        if (GTK_IS_NOTEBOOK(parent) && gtk_notebook_page_num(GTK_NOTEBOOK(parent), widget) >= 0) {
            GtkWidget *tab = gtk_notebook_get_tab_label(GTK_NOTEBOOK(parent), widget);
            return tab ? gtk_widget_get_name(tab) : NULL;
        }
    }
    return NULL;
}

static void describe_tab(GtkWidget *widget, gpointer out)
{
    if (GTK_IS_CONTAINER(widget))
        gtk_container_foreach(GTK_CONTAINER(widget), describe_tab, out);
    g_autofree char *name = name_of(widget);
    const char *tab = tab_of(widget);
    if (!name || !tab)
        return;
    g_key_file_set_string(out, name, "box", "0;0;0;0;");
    g_key_file_set_string(out, name, "text", tab);
    g_key_file_set_boolean(out, name, "tooltip", gtk_widget_get_has_tooltip(widget));
}

/* Input that was sent before the question has been handled, and drawn, before the answer. */
static gboolean answer(gpointer connection)
{
    gdk_display_sync(gdk_display_get_default());
    if (gdk_events_pending())
        return G_SOURCE_CONTINUE;
    g_autoptr(GKeyFile) out = g_key_file_new();
    GList *windows = gtk_window_list_toplevels();
    /* GTK 3 would wait for its next frame to give widgets their new places. */
    for (GList *window = windows; window; window = window->next)
        if (gtk_widget_get_mapped(window->data) && gtk_window_get_title(window->data))
            gtk_container_check_resize(window->data);
    g_list_foreach(windows, (GFunc)(g_object_get_data(connection, "all") ? describe_tab : describe),
                   out);
    g_list_free(windows);
    gsize length = 0;
    g_autofree char *text = g_key_file_to_data(out, &length, NULL);
    g_output_stream_write_all(g_io_stream_get_output_stream(connection), text, length, NULL, NULL,
                              NULL);
    g_io_stream_close(connection, NULL, NULL);
    return G_SOURCE_REMOVE;
}

static gboolean on_incoming(G_GNUC_UNUSED GSocketService *service, GSocketConnection *connection,
                            GObject *all)
{
    g_object_set_data(G_OBJECT(connection), "all", all);
    g_idle_add_full(G_PRIORITY_LOW, answer, g_object_ref(connection), g_object_unref);
    return TRUE;
}

static gboolean show_no_tooltip(G_GNUC_UNUSED GtkWidget *widget, G_GNUC_UNUSED int x,
                                G_GNUC_UNUSED int y, G_GNUC_UNUSED gboolean by_keyboard,
                                G_GNUC_UNUSED GtkTooltip *tooltip)
{
    return FALSE;
}

/* `tag` is passed to on_incoming(). */
static void listen_at(GSocketService *service, const char *path, GObject *tag)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(path);
    if (!g_socket_listener_add_address(G_SOCKET_LISTENER(service), address, G_SOCKET_TYPE_STREAM,
                                       G_SOCKET_PROTOCOL_DEFAULT, tag, NULL, &error))
        g_warning("%s", error->message);
}

void gtk_module_init(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
    static GSocketService *service;
    /* A tooltip could cover the preview, or take a click. GTK 3 has no setting against them. */
    GTK_WIDGET_CLASS(g_type_class_ref(GTK_TYPE_WIDGET))->query_tooltip = show_no_tooltip;
    service = g_socket_service_new();
    g_signal_connect(service, "incoming", G_CALLBACK(on_incoming), NULL);
    g_autofree char *all = g_strconcat(g_getenv("TILENOISE_PROBE"), "-all", NULL);
    listen_at(service, all, G_OBJECT(service));
    listen_at(service, g_getenv("TILENOISE_PROBE"), NULL);
}
