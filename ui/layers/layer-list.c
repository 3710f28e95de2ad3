/* The list of recipe layers: its rows, thumbnails, keys, and drag and drop. */
#include "ui/layers/layer-list.h"

#include "core/preview/debounce.h"
#include "core/recipe/model/layers.h"
#include "ui/layers/edits.h"
#include "ui/preview/thumbnails.h"

#include <gdk/gdkkeysyms.h>
#include <glib/gi18n-lib.h>
#include <string.h>

enum { SIDE = 36, EYE_WIDTH = 28, FOLD_WIDTH = 16, INDENT = 8 };
enum {
    COLUMN_PICTURE,
    COLUMN_NAME,
    COLUMN_MARKUP,
    COLUMN_MASK,
    COLUMN_SHOWN,
    COLUMN_ARROW,
    COLUMN_INDENT,
    COLUMNS
};

typedef struct {
    TnModel *model;
    GtkTreeView *view;
    GtkTreeViewColumn *eyes, *arrows;
    GtkAdjustment *scroll;
    GtkListStore *store;
    GHashTable *unfolded;             /* the ids of the groups whose layers have rows */
    int count;                        /* of rows */
    int layers[TN_MAX_RECIPE_LAYERS]; /* each row's */

    TnThumbnails *thumbnails;
    TnDebounce debounce;
    bool asked[TN_MAX_RECIPE_LAYERS]; /* the row's thumbnails are there, or on their way */
    const TnSettings *pictured;       /* what they show */
    TnFrame frame;
    guint inputs_read;
} List;

static bool find_row(const List *list, int row, GtkTreeIter *iter)
{
    return gtk_tree_model_iter_nth_child(GTK_TREE_MODEL(list->store), iter, NULL, row);
}

/* Takes the path. */
static int row_at(GtkTreePath *path)
{
    int row = gtk_tree_path_get_indices(path)[0];
    gtk_tree_path_free(path);
    return row;
}

static gpointer key_of(const List *list, int layer)
{
    return GINT_TO_POINTER(tn_recipe_layer_id(list->model->chosen, layer));
}

static bool is_unfolded(const List *list, int layer)
{
    return g_hash_table_contains(list->unfolded, key_of(list, layer));
}

static bool has_mask(const TnModel *model, int layer)
{
    const TnSignal *mask = tn_recipe_get_compound(model->chosen, layer, TN_SETTING(MASK));
    return mask->kind != TN_SIGNAL_NONE;
}

/* Each row has two thumbnails: the even one is its own, and the odd one its mask's. */
static void on_thumbnail(int index, GdkPixbuf *thumbnail, void *data)
{
    const List *list = data;
    GtkTreeIter row;
    if (find_row(list, index / 2, &row))
        gtk_list_store_set(list->store, &row, index % 2 ? COLUMN_MASK : COLUMN_PICTURE, thumbnail,
                           -1);
}

/* Only for the rows in sight. */
static void ask_for_thumbnails(gpointer data)
{
    List *list = data;
    const TnModel *model = list->model;
    GtkTreePath *top = NULL, *bottom = NULL;
    if (!gtk_widget_get_mapped(GTK_WIDGET(list->view)) ||
        !gtk_tree_view_get_visible_range(list->view, &top, &bottom))
        return;
    for (int row = row_at(top), last = row_at(bottom); row <= last; row++) {
        TnViewRequest view_request = {model->request.recipe, model->destination, model->inputs,
                                      TN_SHOW_LAYER,         list->layers[row],  model->settings};
        if (list->asked[row] || list->layers[row] >= tn_recipe_n_layers(model->chosen))
            continue;
        list->asked[row] = true;
        tn_thumbnails_add(list->thumbnails, 2 * row, &view_request, &model->frame);
        view_request.show = TN_SHOW_MASK;
        if (has_mask(model, view_request.layer))
            tn_thumbnails_add(list->thumbnails, 2 * row + 1, &view_request, &model->frame);
    }
}

static void ask_soon(List *list)
{
    if (list->thumbnails)
        tn_debounce(&list->debounce, TN_DEBOUNCE_MS, ask_for_thumbnails, list);
}

static void refresh_thumbnails(List *list, bool rows_moved)
{
    const TnModel *model = list->model;
    if (rows_moved || !list->pictured || !model->settings ||
        !tn_settings_equal(list->pictured, model->settings) ||
        list->frame.width != model->frame.width || list->frame.height != model->frame.height ||
        list->inputs_read != model->inputs_read) {
        tn_settings_unref(list->pictured);
        list->pictured = model->settings ? tn_settings_ref(model->settings) : NULL;
        list->frame = model->frame;
        list->inputs_read = model->inputs_read;
        memset(list->asked, 0, sizeof list->asked);
        tn_thumbnails_cancel(list->thumbnails);
    }
    ask_soon(list);
}

/* What the layer changes, in a few words. */
static char *describe(const TnRecipe *recipe, int layer)
{
    static const struct {
        int channel;
        const char *word;
    } SPANS[] = {{-1, N_("height")},
                 {TN_SURFACE_ROUGHNESS, N_("roughness")},
                 {TN_SURFACE_METALLIC, N_("metal")},
                 {TN_SURFACE_GLOW, N_("glow")},
                 {TN_SURFACE_ALPHA, N_("alpha")}};
    if (tn_recipe_layer_is_group(recipe, layer))
        return g_strdup(_("material"));
    if (tn_layer_is_helper(recipe, layer))
        return g_strdup(_("helper layer"));
    const TnGradient *gradient = tn_recipe_get_compound(recipe, layer, TN_SETTING(GRADIENT));
    GString *words =
        g_string_new(gradient->count || tn_layer_has_own_colors(recipe, layer) ? _("color") : "");
    for (size_t i = 0; i < G_N_ELEMENTS(SPANS); i++) {
        int channel = SPANS[i].channel;
        const TnSpan *span = tn_recipe_get_compound(
            recipe, layer, channel < 0 ? TN_SETTING(HEIGHT) : tn_channel_setting(channel));
        /* To say "metal" of a layer that takes it away would mislead. */
        if (span->set && (span->from != 0 || span->to != 0 || channel == TN_SURFACE_ALPHA))
            g_string_append_printf(words, "%s%s", words->len ? ", " : "", _(SPANS[i].word));
    }
    return g_string_free(words, FALSE);
}

static void refresh_row(const List *list, int layer, GtkTreeIter *row)
{
    const TnRecipe *recipe = list->model->chosen;
    const char *name = tn_recipe_layer_name(recipe, layer);
    const char *arrow = !tn_recipe_layer_is_group(recipe, layer) ? ""
                        : is_unfolded(list, layer)               ? "▾"
                                                                 : "▸";
    g_autofree char *words = describe(recipe, layer);
    g_autofree char *markup = g_markup_printf_escaped(
        "%s\n<small><i>%s</i></small>", tn_recipe_layer_short_name(recipe, layer), words);
    gboolean shown = tn_recipe_get(recipe, layer, TN_SETTING(ENABLED)) != 0, was_shown = FALSE;
    g_autofree char *old_name = NULL, *old_markup = NULL, *old_arrow = NULL;
    g_autoptr(GdkPixbuf) mask = NULL;
    gtk_tree_model_get(GTK_TREE_MODEL(list->store), row, COLUMN_NAME, &old_name, COLUMN_MARKUP,
                       &old_markup, COLUMN_ARROW, &old_arrow, COLUMN_SHOWN, &was_shown, COLUMN_MASK,
                       &mask, -1);
    /* A row that is set is measured and drawn again, even if nothing has changed. */
    if (g_strcmp0(old_name, name) != 0 || g_strcmp0(old_markup, markup) != 0 ||
        g_strcmp0(old_arrow, arrow) != 0 || was_shown != shown)
        gtk_list_store_set(list->store, row, COLUMN_NAME, name, COLUMN_MARKUP, markup, COLUMN_ARROW,
                           arrow, COLUMN_SHOWN, shown, COLUMN_INDENT,
                           TN_GAP + INDENT * tn_recipe_layer_depth(recipe, layer), -1);
    if (mask && !has_mask(list->model, layer))
        gtk_list_store_set(list->store, row, COLUMN_MASK, NULL, -1);
}

static gboolean is_no_group(gpointer id, G_GNUC_UNUSED gpointer value, gpointer recipe)
{
    return !tn_recipe_layer_is_group(recipe, tn_layer_with_id(recipe, GPOINTER_TO_INT(id)));
}

/* Gives each layer that is not folded away a row. True if any row has another layer now. */
static bool assign_rows(List *list)
{
    TnRecipe *recipe = list->model->chosen;
    g_hash_table_foreach_remove(list->unfolded, is_no_group, recipe);
    for (int group = list->model->layer; (group = tn_recipe_layer_group(recipe, group)) >= 0;)
        g_hash_table_add(list->unfolded, key_of(list, group));
    bool moved = false;
    int count = 0;
    for (int layer = tn_recipe_n_layers(recipe) - 1; layer >= 0; layer--) {
        moved |= count >= list->count || list->layers[count] != layer;
        list->layers[count++] = layer;
        if (!is_unfolded(list, layer))
            layer -= tn_recipe_inner_count(recipe, layer);
    }
    for (GtkTreeIter row; list->count > count && find_row(list, list->count - 1, &row);
         list->count--)
        gtk_list_store_remove(list->store, &row);
    for (; list->count < count; list->count++) {
        g_autoptr(GdkPixbuf) blank = tn_thumbnail_blank(SIDE);
        gtk_list_store_insert_with_values(list->store, NULL, list->count, COLUMN_PICTURE, blank,
                                          -1);
    }
    return moved;
}

static void show_selected(const List *list, int row)
{
    GtkTreePath *path = gtk_tree_path_new_from_indices(row, -1);
    if (!gtk_tree_selection_path_is_selected(gtk_tree_view_get_selection(list->view), path)) {
        gtk_tree_view_set_cursor(list->view, path, NULL, FALSE);
        gtk_tree_view_scroll_to_cell(list->view, path, NULL, FALSE, 0, 0);
    }
    gtk_tree_path_free(path);
}

static void refresh(gpointer data)
{
    List *list = data;
    bool rows_moved = assign_rows(list), has_groups = false;
    GtkTreeIter iter;
    for (int row = 0; row < list->count && find_row(list, row, &iter); row++) {
        refresh_row(list, list->layers[row], &iter);
        has_groups |= tn_recipe_layer_is_group(list->model->chosen, list->layers[row]);
        if (list->layers[row] == list->model->layer)
            show_selected(list, row);
    }
    gtk_tree_view_column_set_visible(list->arrows, has_groups);
    refresh_thumbnails(list, rows_moved);
}

static void on_selected(List *list, GtkTreeSelection *selection)
{
    GtkTreeIter row;
    if (!list->model->refreshing && gtk_tree_selection_get_selected(selection, NULL, &row))
        tn_model_select(
            list->model,
            list->layers[row_at(gtk_tree_model_get_path(GTK_TREE_MODEL(list->store), &row))]);
}

static void fold(List *list, int group, bool folded)
{
    TnModel *model = list->model;
    if (folded)
        g_hash_table_remove(list->unfolded, key_of(list, group));
    else
        g_hash_table_add(list->unfolded, key_of(list, group));
    if (model->layer < group && model->layer >= group - tn_recipe_inner_count(model->chosen, group))
        model->layer = group;
    model->last_edit = NULL;
    tn_model_changed(model);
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
    int layer = list->layers[row_at(path)];
    bool folds = column == list->arrows && tn_recipe_layer_is_group(list->model->chosen, layer);
    if (!folds && column != list->eyes) {
        if (layer == list->model->layer)
            tn_model_select(list->model, layer); /* which leaves the dials */
        return FALSE;
    }
    if (event->type != GDK_BUTTON_PRESS || event->button != 1)
        return TRUE;
    if (folds)
        fold(list, layer, is_unfolded(list, layer));
    else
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
    else if (event->keyval == GDK_KEY_Left || event->keyval == GDK_KEY_Right)
        fold(list, model->layer, event->keyval == GDK_KEY_Left);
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
    int onto = gtk_tree_view_get_dest_row_at_pos(list->view, x, y, &path, &side) ? row_at(path)
                                                                                 : list->count - 1;
    bool above = side == GTK_TREE_VIEW_DROP_BEFORE || side == GTK_TREE_VIEW_DROP_INTO_OR_BEFORE;
    gtk_drag_finish(context, TRUE, FALSE, time);
    gtk_tree_view_set_drag_dest_row(list->view, NULL, 0);
    tn_layer_drop(list->model, list->layers[onto], above);
    return TRUE;
}

static void on_destroy(List *list)
{
    if (list->scroll)
        g_signal_handlers_disconnect_by_data(list->scroll, list);
    g_clear_object(&list->scroll);
    tn_debounce_cancel(&list->debounce);
    g_clear_pointer(&list->thumbnails, tn_thumbnails_free);
    g_clear_pointer(&list->pictured, tn_settings_unref);
    g_clear_pointer(&list->unfolded, g_hash_table_unref);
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

static void add_columns(List *list)
{
    GtkTreeView *view = list->view;
    GtkCellRenderer *eye = cell_new(GTK_TYPE_CELL_RENDERER_PIXBUF, EYE_WIDTH);
    g_object_set(eye, "icon-name", GIMP_ICON_VISIBLE, NULL);
    gtk_tree_view_insert_column_with_attributes(view, -1, NULL, eye, "visible", COLUMN_SHOWN, NULL);
    list->eyes = gtk_tree_view_get_column(view, 0);
    gtk_tree_view_column_set_min_width(list->eyes, EYE_WIDTH + TN_GAP);
    GtkCellRenderer *arrow = cell_new(GTK_TYPE_CELL_RENDERER_TEXT, FOLD_WIDTH);
    list->arrows =
        gtk_tree_view_column_new_with_attributes(NULL, arrow, "text", COLUMN_ARROW, NULL);
    gtk_tree_view_append_column(view, list->arrows);
    add_thumbnail_column(view, COLUMN_PICTURE);
    add_thumbnail_column(view, COLUMN_MASK);
    GtkCellRenderer *name = gtk_cell_renderer_text_new();
    g_object_set(name, "ellipsize", PANGO_ELLIPSIZE_END, "ypad", 0, NULL);
    gtk_tree_view_insert_column_with_attributes(view, -1, NULL, name, "markup", COLUMN_MARKUP,
                                                "xpad", COLUMN_INDENT, NULL);
}

GtkWidget *tn_layer_list_new(TnModel *model, GtkWidget **window)
{
    List *list = g_new0(List, 1);
    list->model = model;
    list->store = gtk_list_store_new(COLUMNS, GDK_TYPE_PIXBUF, G_TYPE_STRING, G_TYPE_STRING,
                                     GDK_TYPE_PIXBUF, G_TYPE_BOOLEAN, G_TYPE_STRING, G_TYPE_UINT);
    list->unfolded = g_hash_table_new(NULL, NULL);
    list->thumbnails = tn_thumbnails_new(SIDE, on_thumbnail, list);
    GtkWidget *view = gtk_tree_view_new_with_model(GTK_TREE_MODEL(list->store));
    gtk_widget_set_name(view, "layers"); /* a tooltip would cover the rows */
    list->view = GTK_TREE_VIEW(view);
    g_object_set(view, "headers-visible", FALSE, "enable-search", FALSE, "reorderable", TRUE, NULL);
    add_columns(list);

    GtkTreeSelection *selection = gtk_tree_view_get_selection(list->view);
    gtk_tree_selection_set_mode(selection, GTK_SELECTION_BROWSE);
    g_signal_connect_swapped(selection, "changed", G_CALLBACK(on_selected), list);
    g_signal_connect_swapped(view, "button-press-event", G_CALLBACK(on_press), list);
    g_signal_connect_swapped(view, "key-press-event", G_CALLBACK(on_key), list);
    g_signal_connect_swapped(view, "drag-drop", G_CALLBACK(on_drop), list);
    g_signal_connect_swapped(view, "destroy", G_CALLBACK(on_destroy), list);
    tn_bind_in_sight(view, model, refresh, list);

    *window = tn_scrolled(view);
    list->scroll = g_object_ref(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(*window)));
    g_signal_connect_swapped(list->scroll, "value-changed", G_CALLBACK(ask_soon), list);
    g_signal_connect_swapped(view, "size-allocate", G_CALLBACK(ask_soon), list);
    return view;
}
