/* Filters the presets by search and category, and renders the thumbnails that are visible. */
#include "ui/presets/preset-browser.h"

#include "core/preview/debounce.h"
#include "ui/presets/preset-inputs.h"
#include "ui/preview/thumbnails.h"

#include <gdk/gdkkeysyms.h>
#include <glib/gi18n-lib.h>

enum { SIDE = 72, ITEM_WIDTH = 74, SEARCH_CHARACTERS = 8, EVERY_CATEGORY = -1 };
enum { COLUMN_THUMBNAIL, COLUMN_TITLE, COLUMN_TOOLTIP, COLUMNS };

static const TnFrame SQUARE_TILE = {.width = 1024, .height = 1024};

typedef struct {
    GdkPixbuf *thumbnail; /* blank at first */
    bool asked;
    int position; /* in the store, or -1 if the search has left it out */
} Entry;

struct TnPresetBrowser {
    GPtrArray *presets;
    GArray *entries;     /* one for each preset */
    GtkListStore *store; /* those that the search and the category let through */
    GtkWidget *search, *category, *nothing;
    GtkIconView *icons;
    TnThumbnails *thumbnails;
    TnDebounce debounce;
};

static Entry *entry_of(const TnPresetBrowser *browser, int index)
{
    return &g_array_index(browser->entries, Entry, index);
}

static void clear_entry(gpointer data)
{
    Entry *entry = data;
    g_clear_object(&entry->thumbnail);
}

/* -1 if there is none. */
static int index_at(const TnPresetBrowser *browser, int position)
{
    int index = (int)browser->entries->len - 1;
    while (index >= 0 && entry_of(browser, index)->position != position)
        index--;
    return index;
}

/* Each word must start a word of the title, the name or the category. Accents do not count. */
static bool is_found(const TnPresetBrowser *browser, const TnPreset *preset)
{
    int category = tn_combo_get(browser->category);
    if (preset->unlisted ||
        (category != EVERY_CATEGORY && preset->category != &tn_preset_categories()[category]))
        return false;
    g_autofree char *title = g_utf8_make_valid(preset->title, -1);
    g_autofree char *name = g_utf8_make_valid(preset->name, -1);
    g_autofree char *words = g_strjoin(" ", title, name, _(preset->category->label), NULL);
    return g_str_match_string(gtk_entry_get_text(GTK_ENTRY(browser->search)), words, TRUE);
}

/* In place: a row that is set makes GTK 3 lay the grid out again, and a click meanwhile is lost. */
static void on_thumbnail(int index, GdkPixbuf *thumbnail, void *data)
{
    const TnPresetBrowser *browser = data;
    gdk_pixbuf_copy_area(thumbnail, 0, 0, gdk_pixbuf_get_width(thumbnail),
                         gdk_pixbuf_get_height(thumbnail), entry_of(browser, index)->thumbnail, 0,
                         0);
    gtk_widget_queue_draw(GTK_WIDGET(browser->icons));
}

static void ask_for_thumbnail(const TnPresetBrowser *browser, int position)
{
    int index = index_at(browser, position);
    const TnPreset *preset = index < 0 ? NULL : browser->presets->pdata[index];
    if (!preset || !preset->recipe)
        return;
    if (!entry_of(browser, index)->asked) {
        entry_of(browser, index)->asked = true;
        g_autoptr(TnInputs) inputs = preset->built_in ? NULL : tn_preset_inputs_new();
        TnViewRequest view = {.recipe = preset->recipe, .inputs = inputs, .show = TN_SHOW_DEFAULT};
        tn_thumbnails_add(browser->thumbnails, index, &view, &SQUARE_TILE);
    }
    tn_thumbnails_hurry(browser->thumbnails, index);
}

/* Only what is in sight is rendered, and the first of it first. */
static void ask_for_thumbnails(gpointer data)
{
    TnPresetBrowser *browser = data;
    GtkTreePath *first = NULL;
    GtkTreePath *last = NULL;
    if (!gtk_widget_get_mapped(GTK_WIDGET(browser->icons)) ||
        !gtk_icon_view_get_visible_range(browser->icons, &first, &last))
        return;
    for (int i = gtk_tree_path_get_indices(last)[0]; i >= gtk_tree_path_get_indices(first)[0]; i--)
        ask_for_thumbnail(browser, i);
    gtk_tree_path_free(first);
    gtk_tree_path_free(last);
}

static void on_scrolled(TnPresetBrowser *browser)
{
    if (browser->thumbnails)
        tn_debounce(&browser->debounce, 0, ask_for_thumbnails, browser);
}

static void add_preset(const TnPresetBrowser *browser, int index)
{
    const TnPreset *preset = browser->presets->pdata[index];
    Entry *entry = entry_of(browser, index);
    if (!entry->thumbnail)
        entry->thumbnail = tn_thumbnail_blank(SIDE);
    g_autofree char *title = g_utf8_make_valid(preset->title, -1);
    g_autofree char *detail = preset->recipe ? g_strconcat("preset=", preset->name, NULL)
                                             : g_utf8_make_valid(preset->problem, -1);
    g_autofree char *tooltip = g_markup_printf_escaped("<b>%s</b>\n%s", title, detail);
    g_autoptr(GdkPixbuf) icon =
        preset->recipe
            ? g_object_ref(entry->thumbnail)
            : gtk_icon_theme_load_icon(gtk_icon_theme_get_default(), GIMP_ICON_DIALOG_WARNING,
                                       SIDE * tn_scale_factor(NULL), GTK_ICON_LOOKUP_FORCE_SIZE,
                                       NULL);
    gtk_list_store_insert_with_values(browser->store, NULL, entry->position, COLUMN_THUMBNAIL, icon,
                                      COLUMN_TITLE, title, COLUMN_TOOLTIP, tooltip, -1);
}

static void on_search_changed(TnPresetBrowser *browser)
{
    tn_preset_browser_unselect(browser);
    gtk_list_store_clear(browser->store);
    int found = 0;
    for (int i = 0; i < (int)browser->presets->len; i++) {
        entry_of(browser, i)->position =
            is_found(browser, browser->presets->pdata[i]) ? found++ : -1;
        if (entry_of(browser, i)->position >= 0)
            add_preset(browser, i);
    }
    gtk_widget_set_visible(browser->nothing, !found);
    gtk_entry_set_icon_from_icon_name(
        GTK_ENTRY(browser->search), GTK_ENTRY_ICON_SECONDARY,
        gtk_entry_get_text_length(GTK_ENTRY(browser->search)) ? GIMP_ICON_EDIT_CLEAR : NULL);
    on_scrolled(browser);
}

static void clear_search(GtkEntry *search)
{
    gtk_entry_set_text(search, "");
}

static void select_position(const TnPresetBrowser *browser, int position)
{
    GtkTreePath *path = gtk_tree_path_new_from_indices(position, -1);
    gtk_icon_view_select_path(browser->icons, path);
    gtk_icon_view_set_cursor(browser->icons, path, NULL, FALSE);
    gtk_tree_path_free(path);
}

static gboolean on_search_key(TnPresetBrowser *browser, const GdkEventKey *event)
{
    guint key = event->keyval;
    if (key != GDK_KEY_Down && key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
        return FALSE;
    if (index_at(browser, 0) >= 0) {
        gtk_widget_grab_focus(GTK_WIDGET(browser->icons));
        select_position(browser, 0);
    }
    return TRUE;
}

static gboolean on_window_key(GtkWidget *search, const GdkEventKey *event)
{
    if (!tn_has_command_key(event) || gdk_keyval_to_lower(event->keyval) != GDK_KEY_f)
        return FALSE;
    tn_notebook_reveal(search);
    gtk_widget_grab_focus(search);
    return TRUE;
}

static void listen_for_keys(GtkWidget *search)
{
    GtkWidget *window = gtk_widget_get_toplevel(search);
    if (gtk_widget_is_toplevel(window))
        g_signal_connect_swapped(window, "key-press-event", G_CALLBACK(on_window_key), search);
}

static void reveal(TnPresetBrowser *browser, const char *name)
{
    for (int i = 0; i < (int)browser->presets->len; i++) {
        const TnPreset *preset = browser->presets->pdata[i];
        if (preset->built_in || !g_str_equal(preset->name, name))
            continue;
        clear_search(GTK_ENTRY(browser->search));
        tn_combo_set(browser->category, (int)(preset->category - tn_preset_categories()));
        select_position(browser, entry_of(browser, i)->position);
    }
}

void tn_preset_browser_reload(TnPresetBrowser *browser, const char *name)
{
    tn_thumbnails_cancel(browser->thumbnails);
    tn_preset_browser_unselect(browser);
    g_clear_pointer(&browser->presets, g_ptr_array_unref);
    browser->presets = tn_presets_list();
    g_array_set_size(browser->entries, 0);
    g_array_set_size(browser->entries, browser->presets->len);
    on_search_changed(browser);
    if (name)
        reveal(browser, name);
}

void tn_preset_browser_show_category(TnPresetBrowser *browser, const char *name)
{
    const TnPresetCategory *categories = tn_preset_categories();
    for (int i = 0; categories[i].name; i++)
        if (g_str_equal(categories[i].name, name))
            tn_combo_set(browser->category, i);
}

const GPtrArray *tn_preset_browser_presets(const TnPresetBrowser *browser)
{
    return browser->presets;
}

const TnPreset *tn_preset_browser_selected(const TnPresetBrowser *browser)
{
    GList *paths = gtk_icon_view_get_selected_items(browser->icons);
    if (!paths)
        return NULL;
    int index = index_at(browser, gtk_tree_path_get_indices(paths->data)[0]);
    gtk_tree_path_free(paths->data);
    g_list_free(paths);
    return index < 0 ? NULL : browser->presets->pdata[index];
}

void tn_preset_browser_unselect(TnPresetBrowser *browser)
{
    gtk_icon_view_unselect_all(browser->icons);
}

static void on_destroy(TnPresetBrowser *browser)
{
    tn_debounce_cancel(&browser->debounce);
    g_clear_pointer(&browser->thumbnails, tn_thumbnails_free);
}

static void free_browser(gpointer data)
{
    TnPresetBrowser *browser = data;
    g_array_unref(browser->entries);
    g_object_unref(browser->store);
    g_ptr_array_unref(browser->presets);
    g_free(browser);
}

static GtkWidget *finder_new(TnPresetBrowser *browser)
{
    GtkWidget *finder = tn_even_row_new(TN_GAP);
    browser->search = tn_pack_wide(
        finder, tn_describe(gtk_entry_new(), "search",
                            _("Search the presets (Ctrl+F). Enter takes the first, and the arrow "
                              "keys the others.")));
    tn_set_width_in_characters(browser->search, SEARCH_CHARACTERS);
    gtk_entry_set_icon_from_icon_name(GTK_ENTRY(browser->search), GTK_ENTRY_ICON_PRIMARY,
                                      GIMP_ICON_EDIT_FIND);
    browser->category =
        tn_pack_wide(finder, tn_combo_new("category", _("Show one kind of preset")));
    tn_combo_add(browser->category, EVERY_CATEGORY, _("All presets"));
    const TnPresetCategory *categories = tn_preset_categories();
    for (int i = 0; categories[i].name; i++)
        tn_combo_add(browser->category, i, _(categories[i].label));
    tn_combo_set(browser->category, EVERY_CATEGORY);

    g_signal_connect_swapped(browser->search, "changed", G_CALLBACK(on_search_changed), browser);
    g_signal_connect_swapped(browser->category, "changed", G_CALLBACK(on_search_changed), browser);
    g_signal_connect_swapped(browser->search, "key-press-event", G_CALLBACK(on_search_key),
                             browser);
    g_signal_connect(browser->search, "icon-release", G_CALLBACK(clear_search), NULL);
    g_signal_connect(browser->search, "hierarchy-changed", G_CALLBACK(listen_for_keys), NULL);
    return finder;
}

static GtkWidget *icons_new(TnPresetBrowser *browser)
{
    GtkWidget *icons = gtk_icon_view_new_with_model(GTK_TREE_MODEL(browser->store));
    browser->icons = GTK_ICON_VIEW(icons);
    gtk_icon_view_set_tooltip_column(browser->icons, COLUMN_TOOLTIP);
    tn_thumbnail_grid_add_cells(icons, COLUMN_THUMBNAIL, COLUMN_TITLE, ITEM_WIDTH);

    GtkWidget *window = tn_scrolled(icons);
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(window));
    g_signal_connect_swapped(scroll, "value-changed", G_CALLBACK(on_scrolled), browser);
    g_signal_connect_swapped(icons, "size-allocate", G_CALLBACK(on_scrolled), browser);
    g_signal_connect_swapped(icons, "map", G_CALLBACK(on_scrolled), browser);
    return window;
}

TnPresetBrowser *tn_preset_browser_new(GtkWidget *column, const char *name, GCallback selected,
                                       void *data)
{
    TnPresetBrowser *browser = g_new0(TnPresetBrowser, 1);
    browser->store = gtk_list_store_new(COLUMNS, GDK_TYPE_PIXBUF, G_TYPE_STRING, G_TYPE_STRING);
    browser->entries = g_array_new(FALSE, TRUE, sizeof(Entry));
    g_array_set_clear_func(browser->entries, clear_entry);
    browser->thumbnails = tn_thumbnails_new(SIDE, on_thumbnail, browser);
    tn_pack(column, finder_new(browser));
    browser->nothing = tn_pack(column, gtk_label_new(_("No preset matches.")));
    gtk_widget_set_no_show_all(browser->nothing, TRUE);
    tn_pack_wide(column, icons_new(browser));
    gtk_widget_set_name(GTK_WIDGET(browser->icons), name);
    tn_preset_browser_reload(browser, NULL);
    g_signal_connect_swapped(browser->icons, "selection-changed", selected, data);
    g_signal_connect_swapped(column, "destroy", G_CALLBACK(on_destroy), browser);
    g_object_set_data_full(G_OBJECT(column), "tilenoise-preset-browser", browser, free_browser);
    return browser;
}
