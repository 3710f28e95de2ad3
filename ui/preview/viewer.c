/* Builds the toolbar and the footer around the preview, and picks the view to show. */
#include "ui/preview/viewer.h"

#include "core/preview/view-list.h"
#include "ui/preview/player.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { MAX_TILES = 3, SPINNER_SIDE = 16, DEFAULT_COVERAGE = 55, PERCENT_CHARACTERS = 6 };
enum { PAGE_PLAYER, PAGE_COVERAGE };

static const int SOLO_SHOWS[] = {[TN_SOLO_LAYER] = TN_SHOW_LAYER,
                                 [TN_SOLO_MASK] = TN_SHOW_MASK,
                                 [TN_SOLO_MASK_OVER] = TN_SHOW_TINTED_MASK};

typedef struct {
    TnModel *model;
    TnPreviewArea *area;
    TnPlayer *player;
    TnViewOptions view;
    bool refreshing, busy;
    GtkWidget *show, *tiles[MAX_TILES], *actual_size, *spinner;
    GtkWidget *footer, *coverage, *percent;
    TnViewList views;
    int chosen;  /* the user's TnShow: used if it is in the list and no layer is soloed */
    int channel; /* the model's, when last seen */
} Viewer;

static void refresh_views(Viewer *viewer, bool has_slices)
{
    const TnModel *model = viewer->model;
    TnViewList views = tn_view_list(model->request.recipe, model->settings,
                                    model->request.into == TN_INTO_MATERIAL, has_slices);
    if (memcmp(&views, &viewer->views, sizeof views) == 0)
        return;
    viewer->views = views;
    tn_combo_clear(viewer->show);
    for (int i = 0; i < views.count; i++)
        tn_combo_add(viewer->show, views.shows[i], tn_show_label(views.shows[i]));
}

static int pick_show(Viewer *viewer)
{
    const TnModel *model = viewer->model;
    if (viewer->channel != model->channel && viewer->chosen != TN_SHOW_CLOUD)
        viewer->chosen =
            model->channel == TN_WHOLE_RECIPE ? TN_SHOW_RESULT : TN_SHOW_CHANNEL + model->channel;
    viewer->channel = model->channel;
    if (model->solo != TN_SOLO_NONE && tn_view_list_has(&viewer->views, SOLO_SHOWS[model->solo]))
        return SOLO_SHOWS[model->solo];
    return tn_view_list_has(&viewer->views, viewer->chosen) ? viewer->chosen
                                                            : viewer->views.shows[0];
}

static void refresh(gpointer data)
{
    Viewer *viewer = data;
    bool has_slices = tn_has_slices(viewer->model);
    viewer->refreshing = true;
    refresh_views(viewer, has_slices);
    viewer->view.show = pick_show(viewer);
    tn_combo_set(viewer->show, viewer->view.show);
    viewer->refreshing = false;

    TnSceneShape shape = tn_show_shape(viewer->view.show);
    bool cloud = shape == TN_SCENE_CLOUD;
    gtk_widget_set_sensitive(viewer->actual_size, shape == TN_SCENE_FLAT);
    gtk_notebook_set_current_page(GTK_NOTEBOOK(viewer->footer),
                                  cloud ? PAGE_COVERAGE : PAGE_PLAYER);
    tn_player_refresh(viewer->player, has_slices && !cloud && !viewer->model->problem);
    tn_preview_area_show(viewer->area, &viewer->view);
}

static void on_show_chosen(Viewer *viewer)
{
    if (viewer->refreshing)
        return;
    TnModel *model = viewer->model;
    int show = tn_combo_get(viewer->show);
    model->solo = TN_SOLO_NONE;
    for (int solo = TN_SOLO_NONE + 1; solo < (int)G_N_ELEMENTS(SOLO_SHOWS); solo++)
        if (SOLO_SHOWS[solo] == show)
            model->solo = solo;
    if (model->solo == TN_SOLO_NONE) {
        viewer->chosen = show;
        model->lit = show >= TN_SHOW_MAP || (show >= TN_SHOW_LIT && show <= TN_SHOW_PLANE);
    }
    tn_model_changed(model);
}

static void on_view_changed(Viewer *viewer)
{
    if (viewer->refreshing)
        return;
    viewer->view.actual_size = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(viewer->actual_size));
    for (int i = 0; i < MAX_TILES; i++)
        if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(viewer->tiles[i])))
            viewer->view.tiles = i + 1;
    tn_preview_area_show(viewer->area, &viewer->view);
}

static void on_coverage(Viewer *viewer)
{
    int percent = (int)lround(gtk_range_get_value(GTK_RANGE(viewer->coverage)));
    g_autofree char *text = g_strdup_printf("%d %%", percent);
    gtk_label_set_text(GTK_LABEL(viewer->percent), text);
    viewer->view.coverage = percent / 100.0;
    on_view_changed(viewer);
}

static void on_busy(bool busy, void *data)
{
    Viewer *viewer = data;
    viewer->busy = busy;
    bool spin = busy && viewer->view.playback == TN_PLAYBACK_STILL;
    g_object_set(viewer->spinner, "active", spin, NULL);
    gtk_widget_set_child_visible(viewer->spinner, spin);
}

static void on_destroy(Viewer *viewer)
{
    viewer->refreshing = true;
}

static GtkWidget *toolbar_new(Viewer *viewer)
{
    GtkWidget *bar = tn_row_new(TN_GAP);
    tn_pack(bar, gtk_label_new(_("Show:")));
    viewer->show = tn_combo_new(
        "show",
        _("What the preview shows. Drag a flat picture to pan the noise, a sphere, plane or "
          "cloud to turn it, and the sun to move the light."));
    g_signal_connect_swapped(tn_pack_wide(bar, viewer->show), "changed", G_CALLBACK(on_show_chosen),
                             viewer);
    viewer->spinner = tn_describe(gtk_spinner_new(), "busy", _("The preview is being refined"));
    gtk_widget_set_size_request(tn_pack(bar, viewer->spinner), SPINNER_SIDE, SPINNER_SIDE);

    GtkWidget *tiles = tn_pack(bar, tn_row_new(0));
    for (int i = 0; i < MAX_TILES; i++) {
        g_autofree char *label = g_strdup_printf("%d×%d", i + 1, i + 1);
        g_autofree char *name = g_strdup_printf("tiles-%d", i + 1);
        GtkWidget *button = viewer->tiles[i] =
            gtk_radio_button_new_with_label_from_widget(GTK_RADIO_BUTTON(viewer->tiles[0]), label);
        gtk_toggle_button_set_mode(GTK_TOGGLE_BUTTON(button), FALSE);
        tn_describe(button, name,
                    i ? _("Repeat the tile, to see how it joins") : _("Show one tile"));
        g_signal_connect_swapped(tn_pack(tiles, button), "toggled", G_CALLBACK(on_view_changed),
                                 viewer);
    }
    viewer->actual_size = tn_describe(gtk_toggle_button_new_with_label("1:1"), "actual-size",
                                      _("Show actual pixels instead of fitting the window"));
    g_signal_connect_swapped(tn_pack(bar, viewer->actual_size), "toggled",
                             G_CALLBACK(on_view_changed), viewer);
    return bar;
}

static GtkWidget *coverage_new(Viewer *viewer)
{
    GtkWidget *row = tn_row_new(TN_GAP);
    tn_pack(row, gtk_label_new(_("Coverage:")));
    viewer->coverage = tn_describe(tn_slider_new(0, 100, 1, 10), "coverage",
                                   _("How much of the volume is cloud, as a game's shader would "
                                     "set it. It changes only the preview."));
    g_signal_connect_swapped(tn_pack_wide(row, viewer->coverage), "value-changed",
                             G_CALLBACK(on_coverage), viewer);
    viewer->percent = tn_pack(row, tn_describe(gtk_label_new(NULL), "coverage-percent", NULL));
    gtk_label_set_width_chars(GTK_LABEL(viewer->percent), PERCENT_CHARACTERS);
    gtk_range_set_value(GTK_RANGE(viewer->coverage), DEFAULT_COVERAGE);
    return row;
}

GtkWidget *tn_viewer_new(TnModel *model)
{
    Viewer *viewer = g_new0(Viewer, 1);
    viewer->model = model;
    viewer->view = (TnViewOptions){.show = TN_SHOW_RESULT, .tiles = 1};
    viewer->channel = model->channel;
    viewer->area = tn_preview_area_new(model, on_busy, viewer);
    viewer->player = tn_player_new(model, &viewer->view, &viewer->busy, refresh, viewer);

    GtkWidget *box = tn_column_new(TN_GAP / 2);
    tn_pack(box, toolbar_new(viewer));
    GtkWidget *frame = tn_pack_wide(box, gtk_frame_new(NULL));
    gtk_frame_set_shadow_type(GTK_FRAME(frame), GTK_SHADOW_IN);
    gtk_container_add(GTK_CONTAINER(frame), tn_preview_area_widget(viewer->area));
    /* A notebook is as tall as its tallest page, so the picture keeps its size. */
    viewer->footer = tn_pack(box, gtk_notebook_new());
    g_object_set(viewer->footer, "show-tabs", FALSE, "show-border", FALSE, NULL);
    gtk_container_add(GTK_CONTAINER(viewer->footer), tn_player_widget(viewer->player));
    gtk_container_add(GTK_CONTAINER(viewer->footer), coverage_new(viewer));
    g_signal_connect_swapped(box, "destroy", G_CALLBACK(on_destroy), viewer);
    tn_bind(box, model, refresh, viewer);
    return box;
}
