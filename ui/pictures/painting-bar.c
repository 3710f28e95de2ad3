/* Shrinks and restores the window, watches for strokes, and renders the backdrop. */
#include "ui/pictures/painting-bar.h"

#include "core/preview/preview.h"
#include "ui/preview/thumbnails.h"

#include <glib/gi18n-lib.h>

enum { TEXT_WIDTH = 320, BACKDROP_SIDE = 1024, WATCH_MS = 400 };

typedef struct {
    TnModel *model;
    GtkWindow *window;
    GtkWidget *contents, *box, *label;
    /* While it is shown: */
    TnPreview *preview;
    GdkRectangle place; /* of the whole dialog */
    guint watch;
    guint seen, rendered; /* fingerprints of the strokes */
} Bar;

static void on_rendered(G_GNUC_UNUSED const GError *error, void *data)
{
    const Bar *bar = data;
    TnFramebuffer *frame = tn_preview_image(bar->preview)->framebuffer;
    if (!frame || tn_preview_is_busy(bar->preview))
        return;
    g_autoptr(GdkPixbuf) pixels = tn_pixbuf_of_framebuffer(frame);
    g_autoptr(GdkPixbuf) with_alpha = gdk_pixbuf_add_alpha(pixels, FALSE, 0, 0, 0);
    const TnInputPicker *picker = &bar->model->canvas->picker;
    picker->show_backdrop(picker->data, with_alpha);
}

static void render(const Bar *bar)
{
    const TnModel *model = bar->model;
    TnViewRequest view = {model->request.recipe, model->destination, model->inputs,
                          TN_SHOW_DEFAULT,       model->layer,       model->settings};
    g_auto(TnRenderRequest)
        request = {.view = model->problem ? NULL : tn_resolved_view_new(&view, NULL)};
    if (!request.view)
        return;
    tn_render_request_fit(&request, &model->frame, 0,
                          &(TnViewport){BACKDROP_SIDE, BACKDROP_SIDE, .tiles = 1});
    TnScene scene = {TN_SCENE_FLAT, BACKDROP_SIDE, BACKDROP_SIDE, 1, .light = TN_LIGHT_DEFAULT};
    tn_preview_show(bar->preview, &request, &scene, TN_PLAYBACK_STILL);
}

static guint fingerprint(const Bar *bar)
{
    const TnInputPicker *picker = &bar->model->canvas->picker;
    return picker->fingerprint(picker->data, bar->model->painting);
}

/* GIMP tells a plug-in nothing of strokes. Reading them waits until the brush rests. */
static gboolean look_for_strokes(gpointer data)
{
    Bar *bar = data;
    guint before = bar->seen;
    bar->seen = fingerprint(bar);
    if (bar->seen == before && bar->seen != bar->rendered) {
        bar->rendered = bar->seen;
        tn_model_renew_inputs(bar->model);
    }
    return G_SOURCE_CONTINUE;
}

/* The right side has GIMP's docks, and the bottom may have a panel. */
static void shrink_into_corner(GtkWindow *window)
{
    enum { FRAME = 8, TITLE_AND_PANEL = 72 };
    GdkRectangle monitor = tn_monitor_area();
    GtkRequisition size = tn_least_size(GTK_WIDGET(window));
    gtk_window_unmaximize(window);
    gtk_window_resize(window, size.width, size.height);
    gtk_window_move(window, monitor.x + monitor.width - size.width - FRAME,
                    monitor.y + monitor.height - size.height - TITLE_AND_PANEL);
}

static void start(Bar *bar)
{
    const TnInputPicker *picker = &bar->model->canvas->picker;
    g_autofree char *name = picker->name_of(picker->data, bar->model->painting);
    g_autofree char *text = g_strdup_printf(
        _("Take a brush, and paint on “%s”: white adds, and black takes away."), name ? name : "");
    gtk_label_set_text(GTK_LABEL(bar->label), text);
    bar->preview = tn_preview_new(on_rendered, bar);
    bar->seen = bar->rendered = fingerprint(bar);
    bar->watch = g_timeout_add(WATCH_MS, look_for_strokes, bar);

    gtk_window_get_position(bar->window, &bar->place.x, &bar->place.y);
    gtk_window_get_size(bar->window, &bar->place.width, &bar->place.height);
    gtk_widget_hide(bar->contents);
    gtk_widget_show(bar->box);
    shrink_into_corner(bar->window);
    gtk_window_set_keep_above(bar->window, TRUE);
}

static void stop(Bar *bar)
{
    if (!bar->preview)
        return;
    const TnInputPicker *picker = &bar->model->canvas->picker;
    g_clear_handle_id(&bar->watch, g_source_remove);
    g_clear_pointer(&bar->preview, tn_preview_free);
    picker->show_backdrop(picker->data, NULL);
}

static void refresh(gpointer data)
{
    Bar *bar = data;
    if (*bar->model->painting) {
        if (!bar->preview)
            start(bar);
        render(bar);
    } else if (bar->preview) {
        stop(bar);
        gtk_window_set_keep_above(bar->window, FALSE);
        gtk_widget_hide(bar->box);
        gtk_widget_show(bar->contents);
        gtk_window_resize(bar->window, bar->place.width, bar->place.height);
        gtk_window_move(bar->window, bar->place.x, bar->place.y);
    }
}

static void on_back(TnModel *model)
{
    tn_model_paint(model, "");
}

GtkWidget *tn_painting_bar_new(TnModel *model, GtkWindow *window, GtkWidget *contents)
{
    Bar *bar = g_new0(Bar, 1);
    *bar = (Bar){model, window, contents, .box = tn_column_new(TN_GAP)};
    gtk_container_set_border_width(GTK_CONTAINER(bar->box), TN_GAP);
    bar->label = tn_pack(bar->box, tn_describe(gtk_label_new(NULL), "painting-hint", NULL));
    tn_wrap(bar->label, TEXT_WIDTH);
    tn_pack(bar->box, tn_button_new(_("Back to the Settings"), "stop-painting",
                                    _("Take the preview off the canvas, and show the whole dialog"),
                                    G_CALLBACK(on_back), model));
    gtk_widget_show_all(bar->box);
    gtk_widget_hide(bar->box);
    g_signal_connect_swapped(bar->box, "destroy", G_CALLBACK(stop), bar);
    tn_bind(bar->box, model, refresh, bar);
    return bar->box;
}
