/* The list of recipe layers: its rows, thumbnails, keys, and drag and drop. */
#include "ui/layers/layer-list.h"

#include "core/preview/debounce.h"
#include "core/recipe/model/layers.h"
#include "ui/layers/edits.h"
#include "ui/preview/thumbnails.h"

#include <gdk/gdkkeysyms.h>
#include <glib/gi18n-lib.h>

enum { SIDE = 36, EYE_WIDTH = 28 };
enum { COLUMN_PICTURE, COLUMN_NAME, COLUMN_MARKUP, COLUMN_MASK, COLUMN_SHOWN, COLUMNS };

typedef struct {
    TnModel *model;
    GtkTreeView *view;
    GtkListStore *store;
    TnThumbnails *thumbnails;
    TnDebounce debounce;
    char *pictured; /* the recipe that the thumbnails were last asked for */
} List;

static int count_rows(const List *list)
{
    return gtk_tree_model_iter_n_children(GTK_TREE_MODEL(list->store), NULL);
}

/* Turns a row into a layer, and a layer into a row. */
static int flip(const List *list, int index)
{
    return count_rows(list) - 1 - index;
}

static bool find_row(const List *list, int layer, GtkTreeIter *row)
{
    return layer < count_rows(list) &&
           gtk_tree_model_iter_nth_child(GTK_TREE_MODEL(list->store), row, NULL, flip(list, layer));
}

/* Takes the path. */
static int layer_at(const List *list, GtkTreePath *path)
{
    int layer = flip(list, gtk_tree_path_get_indices(path)[0]);
    gtk_tree_path_free(path);
    return layer;
}

static const void *compound_of(const TnModel *model, int layer, const char *key)
{
    return tn_recipe_get_compound(model->request.recipe, model->layered ? layer : TN_WHOLE_RECIPE,
                                  tn_setting_find(key));
}

static bool has_mask(const TnModel *model, int layer)
{
    const TnSignal *mask = compound_of(model, layer, "mask");
    return mask->kind != TN_SIGNAL_NONE;
}

/* Each layer has two thumbnails: the even one is its own, and the odd one its mask's. */
static void on_thumbnail(int index, GdkPixbuf *thumbnail, void *data)
{
    const List *list = data;
    GtkTreeIter row;
    if (find_row(list, index / 2, &row))
        gtk_list_store_set(list->store, &row, index % 2 ? COLUMN_MASK : COLUMN_PICTURE, thumbnail,
                           -1);
}

static void ask_for_thumbnails(gpointer data)
{
    List *list = data;
    const TnModel *model = list->model;
    for (int index = 2 * count_rows(list) - 1; index >= 0; index--) {
        TnViewRequest view_request = {.recipe = model->request.recipe,
                                      .destination = {.stack = model->destination.stack},
                                      .inputs = model->inputs,
                                      .show = index % 2 ? TN_SHOW_MASK : TN_SHOW_LAYER,
                                      .layer = index / 2};
        if (index % 2 == 0 || has_mask(model, view_request.layer))
            tn_thumbnails_add(list->thumbnails, index, &view_request, &model->frame);
    }
}

static void refresh_thumbnails(List *list)
{
    const TnModel *model = list->model;
    g_autofree char *text = tn_recipe_to_text(model->request.recipe, " ");
    g_autofree char *old = list->pictured;
    list->pictured = g_strdup_printf("%s %d %d %u", text, model->frame.width, model->frame.height,
                                     model->inputs_read);
    if (g_strcmp0(old, list->pictured) == 0)
        return;
    tn_thumbnails_cancel(list->thumbnails);
    tn_debounce(&list->debounce, TN_DEBOUNCE_MS, ask_for_thumbnails, list);
}

/* What the layer changes, in a few words. */
static char *describe(const TnModel *model, int layer)
{
    static const struct {
        const char *key, *word;
    } SPANS[] = {{"height", N_("height")},
                 {"roughness", N_("roughness")},
                 {"metallic", N_("metal")},
                 {"glow", N_("glow")}};
    GString *words = g_string_new(NULL);
    bool acts = false;
    const TnGradient *gradient = compound_of(model, layer, "gradient");
    if (gradient->count)
        g_string_append(words, _("color"));
    for (size_t i = 0; i < G_N_ELEMENTS(SPANS); i++) {
        const TnSpan *span = compound_of(model, layer, SPANS[i].key);
        acts |= span->set;
        /* To say "metal" of a layer that takes it away would mislead. */
        if (span->set && (span->from != 0 || span->to != 0))
            g_string_append_printf(words, "%s%s", words->len ? ", " : "", _(SPANS[i].word));
    }
    if (!words->len && !acts)
        g_string_append(words, _("only serves other layers"));
    return g_string_free(words, FALSE);
}

static void refresh_row(const List *list, int layer)
{
    const TnModel *model = list->model;
    const char *name = tn_model_layer_name(model, layer);
    g_autofree char *words = describe(model, layer);
    g_autofree char *markup = g_markup_printf_escaped("%s\n<small><i>%s</i></small>", name, words);
    gboolean shown = !model->layered ||
                     tn_recipe_get(model->request.recipe, layer, tn_setting_find("enabled")) != 0;
    GtkTreeIter row;
    g_autofree char *old_markup = NULL;
    gboolean was_shown = FALSE;
    g_autoptr(GdkPixbuf) mask = NULL;
    find_row(list, layer, &row);
    gtk_tree_model_get(GTK_TREE_MODEL(list->store), &row, COLUMN_MARKUP, &old_markup, COLUMN_SHOWN,
                       &was_shown, COLUMN_MASK, &mask, -1);
    /* A row that is set is measured and drawn again, even if nothing has changed. */
    if (g_strcmp0(old_markup, markup) != 0 || was_shown != shown)
        gtk_list_store_set(list->store, &row, COLUMN_NAME, name, COLUMN_MARKUP, markup,
                           COLUMN_SHOWN, shown, -1);
    if (mask && !has_mask(model, layer))
        gtk_list_store_set(list->store, &row, COLUMN_MASK, NULL, -1);
}

static void refresh(gpointer data)
{
    List *list = data;
    const TnModel *model = list->model;
    int count = tn_recipe_n_layers(model->request.recipe);
    GtkTreeIter row;
    while (count_rows(list) > count && find_row(list, count_rows(list) - 1, &row))
        gtk_list_store_remove(list->store, &row);
    while (count_rows(list) < count) {
        g_autoptr(GdkPixbuf) blank = tn_thumbnail_blank(SIDE);
        gtk_list_store_insert_with_values(list->store, NULL, 0, COLUMN_PICTURE, blank, -1);
    }
    for (int layer = 0; layer < count; layer++)
        refresh_row(list, layer);

    GtkTreePath *path = gtk_tree_path_new_from_indices(flip(list, model->layer), -1);
    if (!gtk_tree_selection_path_is_selected(gtk_tree_view_get_selection(list->view), path))
        gtk_tree_view_set_cursor(list->view, path, NULL, FALSE);
    gtk_tree_path_free(path);
    if (gtk_widget_get_mapped(GTK_WIDGET(list->view)))
        refresh_thumbnails(list);
}

static void on_selected(List *list, GtkTreeSelection *selection)
{
    GtkTreeIter row;
    if (!list->model->refreshing && gtk_tree_selection_get_selected(selection, NULL, &row))
        tn_model_select(list->model,
                        layer_at(list, gtk_tree_model_get_path(GTK_TREE_MODEL(list->store), &row)));
}

static gboolean on_press(List *list, const GdkEventButton *event)
{
    /* What was being typed belongs to the layer that is still selected. */
    gtk_widget_grab_focus(GTK_WIDGET(list->view));
    GtkTreePath *path = NULL;
    GtkTreeViewColumn *column = NULL;
    if (!gtk_tree_view_get_path_at_pos(list->view, (int)event->x, (int)event->y, &path, &column,
                                       NULL, NULL))
        return FALSE;
    int layer = layer_at(list, path);
    if (column != gtk_tree_view_get_column(list->view, 0))
        return FALSE;
    if (event->type == GDK_BUTTON_PRESS && event->button == 1)
        tn_layer_toggle(list->model, layer);
    return TRUE;
}

static gboolean on_key(List *list, const GdkEventKey *event)
{
    TnModel *model = list->model;
    if (event->keyval == GDK_KEY_Delete)
        tn_layer_delete(model);
    else if (event->keyval == GDK_KEY_space)
        tn_layer_toggle(model, model->layer);
    else if (event->keyval == GDK_KEY_Up && tn_has_command_key(event))
        tn_layer_raise(model);
    else if (event->keyval == GDK_KEY_Down && tn_has_command_key(event))
        tn_layer_lower(model);
    else if (event->keyval == GDK_KEY_F2)
        g_signal_emit_by_name(list->view, "select-cursor-row", TRUE, &(gboolean){FALSE});
    else
        return FALSE;
    return TRUE;
}

/* The recipe is moved, and the list follows it, so a refused move never shows. */
static gboolean on_drop(List *list, GdkDragContext *context, int x, int y, guint time)
{
    GtkTreePath *path = NULL;
    GtkTreeViewDropPosition side = GTK_TREE_VIEW_DROP_AFTER;
    int onto = gtk_tree_view_get_dest_row_at_pos(list->view, x, y, &path, &side)
                   ? layer_at(list, path)
                   : 0;
    int gap =
        onto + (side == GTK_TREE_VIEW_DROP_BEFORE || side == GTK_TREE_VIEW_DROP_INTO_OR_BEFORE);
    gtk_drag_finish(context, TRUE, FALSE, time);
    gtk_tree_view_set_drag_dest_row(list->view, NULL, 0);
    tn_layer_move(list->model, gap > list->model->layer ? gap - 1 : gap);
    return TRUE;
}

static void on_destroy(List *list)
{
    tn_debounce_cancel(&list->debounce);
    g_clear_pointer(&list->thumbnails, tn_thumbnails_free);
    g_clear_pointer(&list->pictured, g_free);
    g_clear_object(&list->store);
}

static GtkCellRenderer *cell_new(GType type, int width)
{
    return g_object_new(type, "width", width, NULL);
}

static void add_thumbnail_column(GtkTreeView *view, int source)
{
    GtkCellRenderer *cell = cell_new(GTK_TYPE_CELL_RENDERER_PIXBUF, SIDE);
    GtkTreeViewColumn *column = gtk_tree_view_column_new_with_attributes(NULL, cell, NULL);
    tn_cell_show_thumbnails(GTK_CELL_LAYOUT(column), cell, source);
    gtk_tree_view_append_column(view, column);
}

static void add_columns(GtkTreeView *view)
{
    GtkCellRenderer *eye = cell_new(GTK_TYPE_CELL_RENDERER_PIXBUF, EYE_WIDTH);
    g_object_set(eye, "icon-name", GIMP_ICON_VISIBLE, NULL);
    gtk_tree_view_insert_column_with_attributes(view, -1, NULL, eye, "visible", COLUMN_SHOWN, NULL);
    gtk_tree_view_column_set_min_width(gtk_tree_view_get_column(view, 0), EYE_WIDTH + TN_GAP);
    add_thumbnail_column(view, COLUMN_PICTURE);
    add_thumbnail_column(view, COLUMN_MASK);
    GtkCellRenderer *name = gtk_cell_renderer_text_new();
    g_object_set(name, "ellipsize", PANGO_ELLIPSIZE_END, "xpad", TN_GAP, "ypad", 0, NULL);
    gtk_tree_view_insert_column_with_attributes(view, -1, NULL, name, "markup", COLUMN_MARKUP,
                                                NULL);
}

GtkWidget *tn_layer_list_new(TnModel *model)
{
    List *list = g_new0(List, 1);
    list->model = model;
    list->store = gtk_list_store_new(COLUMNS, GDK_TYPE_PIXBUF, G_TYPE_STRING, G_TYPE_STRING,
                                     GDK_TYPE_PIXBUF, G_TYPE_BOOLEAN);
    list->thumbnails = tn_thumbnails_new(SIDE, on_thumbnail, list);
    GtkWidget *view = gtk_tree_view_new_with_model(GTK_TREE_MODEL(list->store));
    gtk_widget_set_name(view, "layers"); /* a tooltip would cover the rows */
    list->view = GTK_TREE_VIEW(view);
    g_object_set(view, "headers-visible", FALSE, "enable-search", FALSE, "reorderable", TRUE, NULL);
    add_columns(list->view);

    GtkTreeSelection *selection = gtk_tree_view_get_selection(list->view);
    gtk_tree_selection_set_mode(selection, GTK_SELECTION_BROWSE);
    g_signal_connect_swapped(selection, "changed", G_CALLBACK(on_selected), list);
    g_signal_connect_swapped(view, "button-press-event", G_CALLBACK(on_press), list);
    g_signal_connect_swapped(view, "key-press-event", G_CALLBACK(on_key), list);
    g_signal_connect_swapped(view, "drag-drop", G_CALLBACK(on_drop), list);
    g_signal_connect_swapped(view, "destroy", G_CALLBACK(on_destroy), list);
    tn_bind_in_sight(view, model, refresh, list);
    return view;
}
