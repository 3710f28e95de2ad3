/* Runs that window. A click takes a picture at once; the keys select one, for OK to take. */
#include "ui/pictures/picture-chooser.h"

#include "ui/preview/thumbnails.h"
#include "ui/questions.h"

#include <glib/gi18n-lib.h>

enum { WIDTH = 720, HEIGHT = 480, SIDE = 72, ITEM_WIDTH = 92, HINT_WIDTH = 600 };
enum { COLUMN_THUMBNAIL, COLUMN_NAME, COLUMN_INDEX, COLUMNS };

typedef struct {
    const TnInputPicker *picker;
    GArray *candidates;
    GtkDialog *dialog;
    GtkIconView *icons;
    GtkListStore *store;
    int drawn; /* how many rows have their thumbnails */
    guint idle;
} Chooser;

/* A leaf that is drawn on a layer as large as the canvas would be a speck. */
static GdkPixbuf *without_margins(GdkPixbuf *pixels)
{
    int left = G_MAXINT, top = G_MAXINT, right = 0, bottom = 0;
    for (int y = 0; y < gdk_pixbuf_get_height(pixels); y++) {
        const guint8 *row =
            gdk_pixbuf_read_pixels(pixels) + (size_t)y * gdk_pixbuf_get_rowstride(pixels);
        for (int x = 0; x < gdk_pixbuf_get_width(pixels); x++) {
            if (row[4 * x + 3] == 0)
                continue;
            left = MIN(left, x);
            top = MIN(top, y);
            right = MAX(right, x + 1);
            bottom = y + 1;
        }
    }
    return right ? gdk_pixbuf_new_subpixbuf(pixels, left, top, right - left, bottom - top)
                 : g_object_ref(pixels);
}

/* On a gray that shows both black and white. */
static void draw_thumbnail(GdkPixbuf *thumbnail, GdkPixbuf *pixels)
{
    g_autoptr(GdkPixbuf) part = without_margins(pixels);
    int side = gdk_pixbuf_get_width(thumbnail), room = side - side / 12;
    int width = gdk_pixbuf_get_width(part), height = gdk_pixbuf_get_height(part);
    int longer = MAX(width, height);
    width = MAX(width * room / longer, 1);
    height = MAX(height * room / longer, 1);
    g_autoptr(GdkPixbuf) small = gdk_pixbuf_scale_simple(part, width, height, GDK_INTERP_BILINEAR);
    int x = (side - width) / 2, y = (side - height) / 2;
    gdk_pixbuf_fill(thumbnail, 0xa0a0a0ff);
    gdk_pixbuf_composite(small, thumbnail, x, y, width, height, x, y, 1, 1, GDK_INTERP_NEAREST,
                         G_MAXUINT8);
}

static const TnInputCandidate *candidate_at(const Chooser *chooser, GtkTreeIter *row)
{
    int index = 0;
    gtk_tree_model_get(GTK_TREE_MODEL(chooser->store), row, COLUMN_INDEX, &index, -1);
    return &g_array_index(chooser->candidates, TnInputCandidate, index);
}

/* In place: a row that is set makes GTK 3 lay the grid out again, and a click meanwhile is lost. */
static gboolean draw_next(gpointer data)
{
    Chooser *chooser = data;
    GtkTreeModel *rows = GTK_TREE_MODEL(chooser->store);
    GtkTreeIter row;
    if (!gtk_tree_model_iter_nth_child(rows, &row, NULL, chooser->drawn++)) {
        chooser->idle = 0;
        return G_SOURCE_REMOVE;
    }
    g_autoptr(GdkPixbuf) thumbnail = NULL;
    gtk_tree_model_get(rows, &row, COLUMN_THUMBNAIL, &thumbnail, -1);
    g_autoptr(GdkPixbuf) pixels =
        chooser->picker->thumbnail(chooser->picker->data, candidate_at(chooser, &row));
    if (pixels)
        draw_thumbnail(thumbnail, pixels);
    gtk_widget_queue_draw(GTK_WIDGET(chooser->icons));
    return G_SOURCE_CONTINUE;
}

static const TnInputCandidate *selected(const Chooser *chooser)
{
    GList *paths = gtk_icon_view_get_selected_items(chooser->icons);
    GtkTreeIter row;
    bool found =
        paths && gtk_tree_model_get_iter(GTK_TREE_MODEL(chooser->store), &row, paths->data);
    g_list_free_full(paths, (GDestroyNotify)gtk_tree_path_free);
    return found ? candidate_at(chooser, &row) : NULL;
}

static void on_selected(const Chooser *chooser)
{
    GdkEvent *event = gtk_get_current_event();
    gtk_dialog_set_response_sensitive(chooser->dialog, GTK_RESPONSE_OK, selected(chooser) != NULL);
    if (selected(chooser) && event && event->type == GDK_BUTTON_PRESS)
        gtk_dialog_response(chooser->dialog, GTK_RESPONSE_OK);
    g_clear_pointer(&event, gdk_event_free);
}

static void on_activated(const Chooser *chooser)
{
    gtk_dialog_response(chooser->dialog, GTK_RESPONSE_OK);
}

static void fill_store(Chooser *chooser)
{
    for (guint i = 0; i < chooser->candidates->len; i++) {
        const TnInputCandidate *each = &g_array_index(chooser->candidates, TnInputCandidate, i);
        if (each->is_result)
            continue;
        g_autoptr(GdkPixbuf) blank = tn_thumbnail_blank(SIDE);
        g_autofree char *label = tn_candidate_label(chooser->candidates, each);
        gtk_list_store_insert_with_values(chooser->store, NULL, G_MAXINT, COLUMN_THUMBNAIL, blank,
                                          COLUMN_NAME, label, COLUMN_INDEX, i, -1);
    }
}

static GtkWidget *icons_new(Chooser *chooser)
{
    GtkWidget *icons = gtk_icon_view_new_with_model(GTK_TREE_MODEL(chooser->store));
    chooser->icons = GTK_ICON_VIEW(icons);
    gtk_widget_set_name(icons, "pictures");
    tn_thumbnail_grid_add_cells(icons, COLUMN_THUMBNAIL, COLUMN_NAME, ITEM_WIDTH);
    g_signal_connect_swapped(icons, "selection-changed", G_CALLBACK(on_selected), chooser);
    g_signal_connect_swapped(icons, "item-activated", G_CALLBACK(on_activated), chooser);
    return tn_scrolled(icons);
}

void tn_choose_picture(GtkWidget *parent, TnModel *model, const TnPictureQuestion *question)
{
    const TnInputPicker *picker = &model->canvas->picker;
    GtkWidget *dialog = tn_question_new(parent, question->title, _("_OK"));
    g_autoptr(GArray) candidates = picker->list(picker->data, question->kinds);
    GtkListStore *store = gtk_list_store_new(COLUMNS, GDK_TYPE_PIXBUF, G_TYPE_STRING, G_TYPE_INT);
    Chooser chooser = {picker, candidates, GTK_DIALOG(dialog), .store = store};
    fill_store(&chooser);

    gtk_window_set_resizable(GTK_WINDOW(dialog), TRUE);
    gtk_window_set_default_size(GTK_WINDOW(dialog), WIDTH, HEIGHT);
    GtkWidget *box =
        tn_pack_wide(gtk_dialog_get_content_area(GTK_DIALOG(dialog)), tn_column_new(TN_GAP));
    gtk_container_set_border_width(GTK_CONTAINER(box), TN_GAP);
    tn_wrap(tn_pack(box, gtk_label_new(question->hint)), HINT_WIDTH);
    tn_pack_wide(box, icons_new(&chooser));
    on_selected(&chooser);
    gtk_widget_show_all(dialog);
    GtkWidget *refusal = tn_pack(box, tn_describe(gtk_label_new(NULL), "refusal", NULL));
    tn_wrap(refusal, HINT_WIDTH);
    gimp_label_set_attributes(GTK_LABEL(refusal), PANGO_ATTR_WEIGHT, PANGO_WEIGHT_BOLD, -1);
    chooser.idle = g_idle_add(draw_next, &chooser);

    while (gimp_dialog_run(GIMP_DIALOG(dialog)) == GTK_RESPONSE_OK) {
        g_autoptr(GError) error = NULL;
        const TnInputCandidate *candidate = selected(&chooser);
        if (candidate && question->use(model, candidate, &error))
            break;
        gtk_label_set_text(GTK_LABEL(refusal), error ? error->message : "");
        gtk_widget_show(refusal);
        gtk_icon_view_unselect_all(chooser.icons);
    }
    g_clear_handle_id(&chooser.idle, g_source_remove);
    g_signal_handlers_disconnect_by_data(chooser.icons, &chooser);
    gtk_widget_destroy(dialog);
    g_object_unref(store);
}
