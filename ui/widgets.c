/* Builds the tables, buttons, lists, menus and tabs that the dialogs share. */
#include "ui/widgets.h"

#include <gdk/gdkkeysyms.h>
#include <glib/gi18n-lib.h>

enum { ROW_GAP = 3, COMBO_WIDTH = 96 };

GtkWidget *tn_describe(GtkWidget *widget, const char *name, const char *tooltip)
{
    gtk_widget_set_name(widget, name);
    gimp_help_set_help_data(widget, tooltip, NULL);
    return widget;
}

GtkWidget *tn_pack(GtkWidget *box, GtkWidget *child)
{
    gtk_box_pack_start(GTK_BOX(box), child, FALSE, FALSE, 0);
    return child;
}

GtkWidget *tn_pack_wide(GtkWidget *box, GtkWidget *child)
{
    gtk_box_pack_start(GTK_BOX(box), child, TRUE, TRUE, 0);
    return child;
}

GtkWidget *tn_even_row_new(int gap)
{
    GtkWidget *row = tn_row_new(gap);
    gtk_box_set_homogeneous(GTK_BOX(row), TRUE);
    return row;
}

static GtkWidget *table_with(GtkSizeGroup *labels)
{
    GtkWidget *table = tn_column_new(ROW_GAP);
    g_object_set_data_full(G_OBJECT(table), "tilenoise-labels", labels, g_object_unref);
    return table;
}

GtkWidget *tn_table_new(void)
{
    return table_with(gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL));
}

GtkWidget *tn_table_nest(GtkWidget *table)
{
    return tn_pack(
        table, table_with(g_object_ref(g_object_get_data(G_OBJECT(table), "tilenoise-labels"))));
}

GtkWidget *tn_table_add(GtkWidget *table, const char *label, GtkWidget *control)
{
    GtkWidget *line = tn_pack(table, tn_row_new(TN_GAP));
    GtkWidget *caption = tn_pack(line, gtk_label_new_with_mnemonic(label));
    tn_align(caption, 0, 0.5F);
    gtk_label_set_mnemonic_widget(GTK_LABEL(caption), control);
    gtk_size_group_add_widget(g_object_get_data(G_OBJECT(table), "tilenoise-labels"), caption);
    tn_pack_wide(line, control);
    return caption;
}

static GtkWidget *small_label_new(const char *name)
{
    GtkWidget *label = gtk_label_new(NULL);
    gtk_widget_set_name(label, name);
    gimp_label_set_attributes(GTK_LABEL(label), PANGO_ATTR_STYLE, PANGO_STYLE_ITALIC,
                              PANGO_ATTR_SCALE, PANGO_SCALE_SMALL, -1);
    return label;
}

GtkWidget *tn_remark_new(const char *name)
{
    GtkWidget *label = small_label_new(name);
    tn_align(label, 0, 0.5F);
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    return label;
}

GtkWidget *tn_long_remark_new(const char *name, int min_width)
{
    GtkWidget *label = small_label_new(name);
    tn_wrap(label, min_width);
    return label;
}

/* Stopping the emission skips the control's own handler, and FALSE passes the event to its page. */
static gboolean on_wheel(GtkWidget *control)
{
    if (GTK_IS_COMBO_BOX(control) || !gtk_widget_has_focus(control))
        g_signal_stop_emission_by_name(control, "scroll-event");
    return FALSE;
}

GtkWidget *tn_pass_wheel_on(GtkWidget *control)
{
    g_signal_connect(control, "scroll-event", G_CALLBACK(on_wheel), NULL);
    return control;
}

GtkWidget *tn_combo_new(const char *name, const char *tooltip)
{
    GtkWidget *combo =
        g_object_new(GIMP_TYPE_INT_COMBO_BOX, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_set_size_request(combo, COMBO_WIDTH, -1);
    return tn_describe(tn_pass_wheel_on(combo), name, tooltip);
}

void tn_combo_add(GtkWidget *combo, int value, const char *label)
{
    gimp_int_combo_box_append(GIMP_INT_COMBO_BOX(combo), GIMP_INT_STORE_VALUE, value,
                              GIMP_INT_STORE_LABEL, label, -1);
}

/* A GimpIntStore breaks when it is cleared, so it is replaced. */
void tn_combo_clear(GtkWidget *combo)
{
    g_autoptr(GObject) store = g_object_new(GIMP_TYPE_INT_STORE, NULL);
    gtk_combo_box_set_model(GTK_COMBO_BOX(combo), GTK_TREE_MODEL(store));
}

int tn_combo_get(GtkWidget *combo)
{
    int value = -1;
    gimp_int_combo_box_get_active(GIMP_INT_COMBO_BOX(combo), &value);
    return value;
}

void tn_combo_set(GtkWidget *combo, int value)
{
    gimp_int_combo_box_set_active(GIMP_INT_COMBO_BOX(combo), value);
}

GtkWidget *tn_button_new(const char *label, const char *name, const char *tooltip,
                         GCallback clicked, void *data)
{
    GtkWidget *button = label ? gtk_button_new_with_mnemonic(label) : gtk_button_new();
    g_signal_connect_swapped(button, "clicked", clicked, data);
    return tn_describe(button, name, tooltip);
}

static GtkWidget *with_icon(GtkWidget *button, const char *icon)
{
    gtk_button_set_relief(GTK_BUTTON(button), GTK_RELIEF_NONE);
    gtk_container_add(GTK_CONTAINER(button),
                      gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_MENU));
    return button;
}

GtkWidget *tn_icon_button_new(const char *icon, const char *name, const char *tooltip,
                              GCallback clicked, void *data)
{
    return with_icon(tn_button_new(NULL, name, tooltip, clicked, data), icon);
}

GtkWidget *tn_icon_toggle_new(const char *icon, const char *name, const char *tooltip)
{
    return with_icon(tn_describe(gtk_toggle_button_new(), name, tooltip), icon);
}

GtkWidget *tn_spin_new(double min, double max, double step, int characters)
{
    GtkWidget *spin = gimp_spin_button_new_with_range(min, max, step);
    tn_set_width_in_characters(spin, characters);
    tn_keep_legible(spin);
    return tn_pass_wheel_on(spin);
}

static void *keep_with(GtkWidget *widget, void *block)
{
    g_autofree char *key = g_strdup_printf("tilenoise-%p", block);
    g_object_set_data_full(G_OBJECT(widget), key, block, g_free);
    return block;
}

static void destroy_menu(gpointer menu)
{
    gtk_widget_destroy(menu);
    g_object_unref(menu);
}

GtkWidget *tn_menu_new_for(GtkWidget *widget)
{
    GtkWidget *menu = gtk_menu_new();
    gtk_menu_attach_to_widget(GTK_MENU(menu), widget, NULL);
    g_object_set_data_full(G_OBJECT(widget), "tilenoise-menu", g_object_ref(menu), destroy_menu);
    g_signal_connect_object(widget, "destroy", G_CALLBACK(gtk_widget_destroy), menu,
                            G_CONNECT_SWAPPED);
    return menu;
}

typedef struct {
    TnFillMenu fill;
    TnModel *model;
} MenuButton;

static void open_menu(const MenuButton *opener, GtkWidget *button)
{
    GtkWidget *menu = tn_menu_new_for(button);
    opener->fill(menu, opener->model);
    gtk_widget_show_all(menu);
    tn_menu_open(menu, button);
}

GtkWidget *tn_menu_button_new(const char *label, const char *name, const char *tooltip,
                              TnFillMenu fill, TnModel *model)
{
    MenuButton *opener = g_new(MenuButton, 1);
    *opener = (MenuButton){fill, model};
    GtkWidget *button = tn_button_new(label, name, tooltip, G_CALLBACK(open_menu), opener);
    keep_with(button, opener);
    return button;
}

typedef struct {
    TnMenuAction chosen;
    TnModel *model;
    const char *word;
} MenuItem;

static void choose_item(const MenuItem *item)
{
    item->chosen(item->model, item->word);
}

GtkWidget *tn_menu_add(GtkWidget *menu, const char *label, TnMenuAction chosen, TnModel *model,
                       const char *word)
{
    GtkWidget *widget = gtk_menu_item_new_with_label(label);
    gtk_menu_shell_append(GTK_MENU_SHELL(menu), widget);
    if (chosen) {
        MenuItem item = {chosen, model, keep_with(widget, g_strdup(word))};
        g_signal_connect_swapped(widget, "activate", G_CALLBACK(choose_item),
                                 keep_with(widget, g_memdup2(&item, sizeof item)));
    }
    return widget;
}

void tn_menu_add_rule(GtkWidget *menu)
{
    gtk_menu_shell_append(GTK_MENU_SHELL(menu), gtk_separator_menu_item_new());
}

static gboolean turn_by_key(GtkWidget *page, const GdkEventKey *event)
{
    guint key = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(page), "tilenoise-key"));
    if (!key || event->keyval != key || !tn_has_command_key(event) || !gtk_widget_get_visible(page))
        return FALSE;
    tn_notebook_reveal(page);
    gtk_window_set_focus(GTK_WINDOW(gtk_widget_get_toplevel(page)), NULL);
    gtk_widget_child_focus(page, GTK_DIR_TAB_FORWARD);
    return TRUE;
}

static void listen_for_keys(GtkWidget *notebook)
{
    if (!gtk_widget_is_toplevel(gtk_widget_get_toplevel(notebook)))
        return;
    for (int i = 0; i < gtk_notebook_get_n_pages(GTK_NOTEBOOK(notebook)); i++)
        g_signal_connect_swapped(gtk_widget_get_toplevel(notebook), "key-press-event",
                                 G_CALLBACK(turn_by_key),
                                 gtk_notebook_get_nth_page(GTK_NOTEBOOK(notebook), i));
}

GtkWidget *tn_notebook_new(void)
{
    GtkWidget *notebook = g_object_new(GTK_TYPE_NOTEBOOK, "scrollable", TRUE, NULL);
    g_signal_connect(notebook, "hierarchy-changed", G_CALLBACK(listen_for_keys), NULL);
    return notebook;
}

GtkWidget *tn_notebook_add(GtkWidget *notebook, GtkWidget *page, const char *name,
                           const char *label, const char *tooltip, int digit)
{
    /* Translators: what a tab holds, and its key. */
    g_autofree char *with_key = g_strdup_printf(_("%s (Ctrl+%d)"), tooltip, digit);
    GtkWidget *tab =
        tn_describe(gtk_label_new(label), name, digit == TN_NO_KEY ? tooltip : with_key);
    if (digit != TN_NO_KEY)
        g_object_set_data(G_OBJECT(page), "tilenoise-key", GUINT_TO_POINTER(GDK_KEY_0 + digit));
    gtk_notebook_append_page(GTK_NOTEBOOK(notebook), page, tab);
    return tab;
}

void tn_notebook_reveal(GtkWidget *widget)
{
    for (GtkWidget *parent; (parent = gtk_widget_get_parent(widget)); widget = parent)
        if (GTK_IS_NOTEBOOK(parent))
            gtk_notebook_set_current_page(GTK_NOTEBOOK(parent),
                                          gtk_notebook_page_num(GTK_NOTEBOOK(parent), widget));
}

bool tn_has_command_key(const GdkEventKey *event)
{
    return event->state & (GDK_CONTROL_MASK | GDK_META_MASK);
}

GtkWidget *tn_scrolled(GtkWidget *child)
{
    GtkWidget *window = gtk_scrolled_window_new(NULL, NULL);
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(window), GTK_POLICY_AUTOMATIC,
                                   GTK_POLICY_AUTOMATIC);
    gtk_scrolled_window_set_shadow_type(GTK_SCROLLED_WINDOW(window), GTK_SHADOW_IN);
    gtk_container_add(GTK_CONTAINER(window), child);
    return window;
}

void tn_thumbnail_grid_add_cells(GtkWidget *icons, int thumbnail_column, int text_column, int width)
{
    g_object_set(icons, "item-padding", 1, "column-spacing", 0, "row-spacing", TN_GAP, "margin", 2,
                 NULL);
    GtkCellRenderer *thumbnail = gtk_cell_renderer_pixbuf_new();
    gtk_cell_layout_pack_start(GTK_CELL_LAYOUT(icons), thumbnail, FALSE);
    tn_cell_show_thumbnails(GTK_CELL_LAYOUT(icons), thumbnail, thumbnail_column);
    GtkCellRenderer *title = gtk_cell_renderer_text_new();
    g_object_set(title, "scale", PANGO_SCALE_SMALL, "alignment", PANGO_ALIGN_CENTER, "yalign", 0.0,
                 "xpad", 0, "wrap-mode", PANGO_WRAP_WORD_CHAR, "wrap-width", width, "width", width,
                 NULL);
    tn_center_caption(title);
    gtk_cell_layout_pack_start(GTK_CELL_LAYOUT(icons), title, FALSE);
    gtk_cell_layout_add_attribute(GTK_CELL_LAYOUT(icons), title, "text", text_column);
    tn_keep_legible(icons);
}

void tn_bind(GtkWidget *widget, TnModel *model, GHookFunc refresh, void *part)
{
    tn_model_watch(model, refresh, keep_with(widget, part));
}

typedef struct {
    GtkWidget *widget;
    TnModel *model;
    GHookFunc refresh;
    void *part;
} Binding;

static void refresh_now(const Binding *binding)
{
    bool was_refreshing = binding->model->refreshing;
    binding->model->refreshing = true;
    binding->refresh(binding->part);
    binding->model->refreshing = was_refreshing;
}

static void refresh_in_sight(gpointer data)
{
    const Binding *binding = data;
    if (gtk_widget_get_mapped(binding->widget) ||
        !gtk_widget_get_mapped(gtk_widget_get_toplevel(binding->widget)))
        binding->refresh(binding->part);
}

void tn_bind_in_sight(GtkWidget *widget, TnModel *model, GHookFunc refresh, void *part)
{
    Binding *binding = g_new(Binding, 1);
    *binding = (Binding){widget, model, refresh, keep_with(widget, part)};
    g_signal_connect_swapped(widget, "map", G_CALLBACK(refresh_now), binding);
    tn_bind(widget, model, refresh_in_sight, binding);
}
